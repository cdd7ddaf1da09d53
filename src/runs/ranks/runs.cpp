// A run depends only on the request and its number, so any rank can make any batch. The leader
// sends the numbers, and the other rank, which has read the model itself, replies with the
// outcomes.

#include "runs/ranks/runs.hpp"

#include <cstring>
#include <shared_mutex>
#include <utility>

#include "runs/ranks/rank_pool.hpp"
#include "support/packing.hpp"

namespace sosie {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Team, constituents, links)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AttributeValue, constituent, attribute, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LinkValue, link, property, value)

namespace ranks {
namespace {

struct Order {
  std::string briefing;
  /// The first run of the series, and the runs of it that each worker slot can expect.
  std::int64_t series = 0;
  std::int64_t expected = 0;
  std::int64_t first = 0;
  std::int64_t count = 0;
  GoalSet goals;
  /// If runs have teams of their own, this maps the first run with each team to that team.
  std::map<std::int64_t, Team> teams = {};
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Order, briefing, series, expected, first, count, goals, teams)

class RunServer {
 public:
  explicit RunServer(std::function<Stage(const std::string&)> set_stage)
      : set_stage_(std::move(set_stage)) {}

  /// The first reply has the outcomes as they lie in memory, and a second one any failure.
  void answer(const Order& order, const Say& say, const std::atomic<bool>& stop) {
    const std::shared_lock lock = staged_for(order);
    Request request = stage_.request;
    if (!order.teams.empty()) {
      request.team_of_run = [&](std::int64_t run) -> const Team& {
        return std::prev(order.teams.upper_bound(run))->second;
      };
    }
    RunBatch batch{order.first, order.count, order.goals};
    {
      // The worker ends before the reply, so that the next batch can reuse a program's process.
      RunLoop loop(*stage_.simulator, request, stop);
      batch.make(loop);
    }
    std::string bytes(
        static_cast<std::size_t>(batch.complete) * batch.goals.size() * sizeof(Outcome), '\0');
    std::memcpy(bytes.data(), batch.outcomes.data(), bytes.size());
    say(std::move(bytes));
    if (batch.complete < batch.count) {
      say(packed(batch.failure));
    }
  }

 private:
  std::shared_lock<std::shared_mutex> staged_for(const Order& order) {
    while (true) {
      if (std::shared_lock lock(mutex_); briefing_ == order.briefing && series_ == order.series) {
        return lock;
      }
      const std::scoped_lock lock(mutex_);
      if (briefing_ != order.briefing) {
        briefing_.reset();
        stage_ = set_stage_(order.briefing);
        briefing_ = order.briefing;
      }
      series_ = order.series;
      stage_.simulator->anticipate(order.expected, 1);
    }
  }

  std::function<Stage(const std::string&)> set_stage_;
  std::shared_mutex mutex_;
  std::optional<std::string> briefing_;
  std::int64_t series_ = 0;
  Stage stage_;
};

}  // namespace

std::string packed_setup(const Setup& setup) {
  nlohmann::json json = {{"attributes", setup.attributes}, {"links", setup.link_values}};
  if (setup.team) {
    json["team"] = *setup.team;
  }
  return packed(json);
}

Setup unpacked_setup(const std::string& bytes) {
  const nlohmann::json json = nlohmann::json::from_msgpack(bytes);
  Setup setup;
  json.at("attributes").get_to(setup.attributes);
  json.at("links").get_to(setup.link_values);
  if (json.contains("team")) {
    setup.team = json.at("team").get<Team>();
  }
  return setup;
}

void make_elsewhere(int rank, RunBatch& batch, const Request& request, const RunSeries& series,
                    const Execution& execution, const std::atomic<bool>& stop) {
  Order order{execution.briefing, series.first, series.at_least / execution.worker_slots(),
              batch.first,        batch.count,  batch.goals};
  const Team* last = nullptr;
  for (std::int64_t run = batch.first; request.team_of_run && run < batch.first + batch.count;
       ++run) {
    if (const Team& team = request.team_of_run(run); std::exchange(last, &team) != &team) {
      order.teams.emplace(run, team);
    }
  }
  bool has_outcomes = false;
  const auto take = [&](const std::string& reply) {
    if (std::exchange(has_outcomes, true)) {
      batch.failure = unpacked_whole<Diagnostic>(reply);
    } else if (!reply.empty()) {
      batch.outcomes.resize(reply.size() / sizeof(Outcome));
      std::memcpy(batch.outcomes.data(), reply.data(), reply.size());
      batch.complete = std::ssize(batch.outcomes) / std::ssize(batch.goals);
    }
  };
  execution.rank_pool->call(rank, packed(order), take, [&] { return stop.load(); });
}

Service service_for_runs(std::function<Stage(const std::string&)> set_stage) {
  return [server = std::make_shared<RunServer>(std::move(set_stage))](
             const std::string& request, const Say& say, const std::atomic<bool>& stop) {
    server->answer(unpacked_whole<Order>(request), say, stop);
  };
}

}  // namespace ranks
}  // namespace sosie
