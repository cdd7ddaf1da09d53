// Times the periods between which `MethodChoice` decides, and hands each run to the method of its
// period. A run that the graph or a lane cannot complete is made again alone. That gives its fault
// or its outcome as if no other method existed.

#include "engine/chain_worker.hpp"

#include <ctime>

#include "engine/graph/graph_runs.hpp"
#include "engine/lanes/lane_runs.hpp"

namespace sosie::engine {
namespace {

/// Starting a run and handing in its outcome cost about as much as so many fast steps.
constexpr std::int64_t work_of_start = 6;
constexpr double first_work_between_looks = 64;

/// The time of this thread alone, which leaves out waiting for others.
double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

class ChainWorker final : public Worker {
 public:
  ChainWorker(ChainMethods& methods, const Request& request, const std::atomic<bool>& stop)
      : methods_(methods),
        request_(request),
        stop_(stop),
        single_(methods.code(), request, stop, nullptr),
        choice_(LaneCode::host_lanes()) {
    choose();
  }

  RunEnd run(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) override {
    if (take_from_batch(number, outcomes)) {
      return RunEnd::complete;
    }
    if (period_.work >= next_look_) {
      look_at_clock();
    }
    if (chosen_ == Method::lanes) {
      make_batch(number, goals);
    }
    if (take_from_batch(number, outcomes) ||
        (period_.method == Method::graph && walk(number, goals, outcomes))) {
      return RunEnd::complete;
    }
    const Status status = single_.start(number, goals);
    count(1, single_.memory()[cells::steps]);
    if (status != Status::done) {
      return status == Status::faulted ? RunEnd::failed : RunEnd::abandoned;
    }
    single_.read_outcomes(outcomes, true);
    return RunEnd::complete;
  }

  [[nodiscard]] Diagnostic failure() const override { return single_.failure(); }

  void expect_runs_before(std::int64_t end) override {
    expected_end_ = end;
    batch_.clear();
  }

  std::int64_t batch_size(std::int64_t proposed) override {
    can_ask_for_batches_ = true;
    return chosen_ == Method::lanes ? std::max(proposed, choice_.runs_in_batch()) : proposed;
  }

 private:
  void count(std::int64_t runs, std::int64_t steps) {
    period_.runs += runs;
    period_.work += static_cast<double>(steps + work_of_start * runs);
  }

  bool take_from_batch(std::int64_t number, std::span<Outcome> outcomes) {
    const std::size_t first = static_cast<std::size_t>(number - first_in_batch_) * outcomes.size();
    if (number < first_in_batch_ || first >= batch_.size()) {
      return false;
    }
    std::copy_n(batch_.begin() + static_cast<std::ptrdiff_t>(first), outcomes.size(),
                outcomes.begin());
    return true;
  }

  void make_batch(std::int64_t first, const GoalSet& goals) {
    const std::int64_t wanted = choice_.runs_in_batch();
    const std::int64_t expected = expected_end_ - first;
    // A short rest would leave most lanes empty, and give a wrong idea of their speed.
    const bool is_worthwhile = 2 * expected >= wanted;
    change_period(is_worthwhile ? Method::lanes : choice_.fastest_alone());
    if (is_worthwhile) {
      batch_.clear();
      first_in_batch_ = first;
      const std::int64_t runs = expected < 2 * wanted ? expected : wanted;
      const std::int64_t steps = lanes_.value().make(first, runs, goals, batch_);
      count(std::ssize(batch_) / std::ssize(goals), steps);
    }
  }

  bool walk(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) {
    GraphRuns& runs = graph_.value();
    const bool is_complete = runs.make(number, goals, outcomes);
    if (is_complete) {
      count(1, runs.steps());
    }
    return is_complete;
  }

  /// Reading the clock costs as much as many steps, so the looks become rarer within a period.
  void look_at_clock() {
    next_look_ = 1.5 * period_.work;
    if (thread_seconds() - period_start_ >= choice_.period_seconds()) {
      end_period();
      choose();
    }
  }

  /// Compiles the walker once most steps are found in the graph. Tells whether the next period will
  /// be faster than this one.
  bool review_graph() {
    constexpr double misses_worth_compiling = 0.1;
    constexpr double misses_of_full_graph = 0.002;
    const double misses =
        static_cast<double>(graph_.value().graph().misses() - misses_before_) / std::max(period_.work, 1.0);
    if (misses < misses_worth_compiling) {
      methods_.graph_code()->walker_tiering.compile();
    }
    return was_walker_interpreted_ || misses > misses_of_full_graph;
  }

  void end_period() {
    period_.seconds = thread_seconds() - period_start_;
    if (period_.method == Method::graph) {
      period_.may_speed_up = review_graph();
    }
    choice_.note(period_);
  }

  void begin_period(Method method) {
    if (method == Method::interpreter || method == Method::native) {
      method = methods_.code().tiering.compiled() != nullptr ? Method::native : Method::interpreter;
    }
    period_ = {method};
    next_look_ = first_work_between_looks;
    misses_before_ = graph_ ? graph_->graph().misses() : 0;
    was_walker_interpreted_ = graph_ && methods_.graph_code()->walker_tiering.compiled() == nullptr;
    period_start_ = thread_seconds();
  }

  void change_period(Method method) {
    if (method != period_.method) {
      end_period();
      begin_period(method);
    }
  }

  void choose() {
    drop_useless_graph();
    choice_.set_sure_runs(methods_.sure_runs_of_thread());
    do {
      for (const Method method : all_methods) {
        choice_.set_setup_seconds(method, is_out(method) ? infinity : methods_.setup_seconds(method));
      }
      chosen_ = choice_.next();
    } while (!set_up(chosen_));
    begin_period(chosen_);
  }

  [[nodiscard]] bool is_out(Method method) const {
    if (method == Method::lanes) {
      return !can_ask_for_batches_ && expected_end_ <= choice_.runs_in_batch();
    }
    return method == Method::graph && is_graph_dropped_;
  }

  /// A graph that is full and still not the fastest will not become so.
  void drop_useless_graph() {
    if (graph_ && graph_->graph().has_overflowed() && choice_.fastest_alone() != Method::graph) {
      graph_.reset();
      is_graph_dropped_ = true;
    }
  }

  /// If this fails, the method's setup time has become infinite.
  bool set_up(Method method) {
    if (method == Method::native) {
      methods_.code().tiering.compile();
    } else if (method == Method::graph && !graph_) {
      set_up_graph();
    } else if (method == Method::lanes && !lanes_) {
      if (const LaneCode* const code = methods_.lane_code()) {
        lanes_.emplace(*code, methods_.code(), request_, stop_);
      }
    }
    return (method != Method::graph || graph_) && (method != Method::lanes || lanes_);
  }

  void set_up_graph() {
    GraphCode* const code = methods_.graph_code();
    if (code == nullptr) {
      return;
    }
    graph_.emplace(*code, methods_.code(), request_, stop_, methods_.bytes_of_graph());
    // One run can be long enough to use up many times what the graph was allowed.
    graph_->graph().may_go_on = [this] {
      const double allowed = std::max(choice_.seconds_left_to_learn(), 2 * choice_.period_seconds());
      return choice_.fastest_alone() == Method::graph || thread_seconds() - period_start_ < allowed;
    };
  }

  ChainMethods& methods_;
  const Request& request_;
  const std::atomic<bool>& stop_;
  TieredRun single_;
  std::optional<GraphRuns> graph_;
  std::optional<LaneRuns> lanes_;

  MethodChoice choice_;
  /// The current period has another method only while lanes wait for enough runs.
  Method chosen_ = Method::interpreter;
  MethodChoice::Period period_;
  double period_start_ = 0;
  double next_look_ = 0;
  std::int64_t misses_before_ = 0;
  bool was_walker_interpreted_ = false;
  bool is_graph_dropped_ = false;

  bool can_ask_for_batches_ = false;
  std::int64_t expected_end_ = 0;
  /// The outcomes of the runs that lanes have made in advance.
  std::vector<Outcome> batch_;
  std::int64_t first_in_batch_ = 0;
};

}  // namespace

std::unique_ptr<Worker> start_chain_worker(ChainMethods& methods, const Request& request,
                                           const std::atomic<bool>& stop) {
  return std::make_unique<ChainWorker>(methods, request, stop);
}

}  // namespace sosie::engine
