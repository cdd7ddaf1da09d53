// Counterfactual replays. A replay with overrides takes its random numbers from a record of the
// original run (site_streams.cpp). A mended run outlasts the failure that ended the original, so
// the record is made by a program without goals, and is made again for twice as long whenever a
// replay passes its end. The same overrides thus give the same run, whatever is observed of it.

#include "engine/replay/replayer.hpp"

#include <algorithm>
#include <limits>

#include "engine/replay/decisions.hpp"
#include "engine/replay/descriptions.hpp"
#include "engine/replay/team_overrides.hpp"
#include "support/random.hpp"

namespace sosie::engine {
namespace {

/// Makes original runs, and records their streams.
class OriginalRuns {
 public:
  OriginalRuns(const EntityTable& entity_table, Executor executor, const Request& request,
               const std::atomic<bool>& stop)
      : lowered_(lower(entity_table, observation_)),
        tiering_(lowered_.program,
                 executor == Executor::interpret ? executor : Executor::automatic),
        request_(request),
        run_({entity_table, observation_, lowered_, tiering_}, request, stop, nullptr),
        decisions_(entity_table, lowered_.layout, run_.memory()) {
    run_.runtime().decisions = &decisions_;
  }

  /// Returns false if it was asked to stop.
  bool record(std::int64_t number, std::int64_t last_tick, StreamRecord& record) {
    Replay unused;
    decisions_.begin(SiteStreams::Mode::recording, record, random::run_key(request_.seed, number),
                     {}, {}, unused);
    run_.memory()[cells::max_steps] = last_tick;
    const Status status = run_.start(number, {});
    const bool goes_on = status == Status::done && run_.memory()[cells::steps] == last_tick;
    record.last_tick = goes_on ? last_tick : std::numeric_limits<std::int64_t>::max();
    return status != Status::abandoned;
  }

 private:
  const Observation observation_{.goals = {}, .can_replay = true};
  const Lowered lowered_;
  Tiering tiering_;
  const Request& request_;
  TieredRun run_;
  Decisions decisions_;
};

class EngineReplayer final : public Replayer {
 public:
  EngineReplayer(const SharedCode& code, Executor executor, const Request& request,
                 const std::atomic<bool>& stop)
      : code_(code),
        executor_(executor),
        request_(request),
        stop_(stop),
        replay_request_(request),
        run_(code, replay_request_, stop, nullptr),
        decisions_(code.entity_table, code.lowered.layout, run_.memory()),
        describer_(code.entity_table, code.lowered.layout) {
    run_.runtime().decisions = &decisions_;
    record_.extend = [this](std::int64_t tick) { extend_record(tick); };
    replay_request_.rows = [this](double time, std::span<const Word> values) {
      if (request_.rows) {
        request_.rows(time, values);
      }
    };
    const auto is_drawn = [](const Group& group) { return group.drawn.has_value(); };
    if (!request.setup.team && !request.team_of_run &&
        std::ranges::any_of(code.entity_table.model().groups(), is_drawn)) {
      team_draw_.emplace(code.entity_table, std::nullopt);
      replay_request_.team_of_run = [this](std::int64_t) -> const Team& { return replay_.team; };
    }
  }

  Replay replay(std::int64_t run, std::span<const Override> overrides, ReplayLogs logs) override {
    if (recorded_run_ != run) {
      forget_record();
      recorded_run_ = run;
    }
    replay_ = {.outcomes = std::vector<Outcome>(code_.lowered.goals.size()),
               .is_used = std::vector<bool>(overrides.size())};
    const std::uint64_t key = random::run_key(request_.seed, run);
    if (team_draw_) {
      draw_team(code_.entity_table, *team_draw_, key, overrides, logs.has_events, replay_);
    }
    decisions_.begin(overrides.empty() ? SiteStreams::Mode::ordinary : SiteStreams::Mode::following,
                     record_, key, overrides, logs, replay_);
    const Status status = run_.start(run, GoalSet(replay_.outcomes.size(), true));
    replay_.end = run_.conclude(status, replay_.outcomes);
    longest_replay_ = std::max(longest_replay_, run_.memory()[cells::steps]);
    if (is_record_cut_) {
      replay_.end = RunEnd::abandoned;
      forget_record();
    } else if (replay_.end == RunEnd::failed) {
      replay_.failure = run_.failure();
    }
    replay_.messages = decisions_.finish();
    describer_.place(replay_.events);
    return std::move(replay_);
  }

  [[nodiscard]] std::string describe(const ChanceEvent& event,
                                     const ChanceValue& value) const override {
    return describer_.describe(event, value);
  }

 private:
  void forget_record() {
    record_.streams.clear();
    record_.entries = 0;
    record_.last_tick = -1;
    longest_replay_ = 0;
    is_record_cut_ = false;
  }

  void extend_record(std::int64_t tick) {
    constexpr std::int64_t fewest_ticks = 16;
    if (!originals_) {
      originals_.emplace(code_.entity_table, executor_, request_, stop_);
    }
    const std::int64_t ticks = 2 * std::max({tick, longest_replay_, fewest_ticks});
    is_record_cut_ =
        !originals_->record(recorded_run_.value(), std::min(ticks, request_.max_steps), record_);
  }

  SharedCode code_;
  Executor executor_;
  const Request& request_;
  const std::atomic<bool>& stop_;
  /// The caller's request, with the team of the current replay.
  Request replay_request_;
  TieredRun run_;
  Decisions decisions_;
  DecisionDescriber describer_;
  std::optional<TeamDraw> team_draw_;  ///< given if teams are drawn
  Replay replay_;

  std::optional<OriginalRuns> originals_;
  StreamRecord record_;
  std::optional<std::int64_t> recorded_run_;
  std::int64_t longest_replay_ = 0;  ///< of that run, in ticks
  bool is_record_cut_ = false;       ///< by a request to stop
};

}  // namespace

std::unique_ptr<Replayer> make_replayer(const SharedCode& code, Executor executor,
                                        const Request& request, const std::atomic<bool>& stop) {
  return std::make_unique<EngineReplayer>(code, executor, request, stop);
}

}  // namespace sosie::engine
