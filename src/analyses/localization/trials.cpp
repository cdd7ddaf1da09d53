#include "analyses/localization/trials.hpp"

#include "support/interrupted.hpp"

namespace sosie::localization {

/// Turns the runs of some teams into records. The runs of a team have consecutive numbers.
class Trials::Collector final : public Consumer {
 public:
  Collector(Trials& trials, std::span<const Team> teams, std::int64_t runs_each,
            std::vector<Record>& records)
      : trials_(trials),
        teams_(teams),
        runs_each_(runs_each),
        first_run_(trials.log_.runs),
        records_(records) {}

  [[nodiscard]] std::size_t position_of(std::int64_t run) const {
    return static_cast<std::size_t>((run - first_run_) / runs_each_);
  }

  [[nodiscard]] GoalSet wanted() const override {
    GoalSet goals(trials_.objective_.goals().size(), trials_.with_margin_);
    goals.front() = true;
    return goals;
  }

  void take(const RunBatch& batch) override {
    for (std::int64_t position = 0; position < batch.complete; ++position) {
      take_run(batch.first + position, batch.outcomes_at(position));
    }
  }

 private:
  void take_run(std::int64_t run, std::span<const Outcome> outcomes) {
    ++trials_.log_.runs;
    trials_.log_.cut_off += outcomes.front().cut_off ? 1 : 0;
    trials_.log_.steps += outcomes.front().steps;
    if (trials_.with_margin_) {
      trials_.margin_steps_ += outcomes.back().steps;
    }
    Record record = trials_.objective_.judge(outcomes, trials_.with_margin_);
    passes_ += record.passes;
    if ((run - first_run_ + 1) % runs_each_ == 0) {
      if (runs_each_ > 1) {
        record = {{}, passes_, static_cast<double>(runs_each_)};
      }
      record.members = entities_of(trials_.entity_table_, teams_[position_of(run)]);
      records_.push_back(std::move(record));
      passes_ = 0;
    }
  }

  Trials& trials_;
  std::span<const Team> teams_;
  std::int64_t runs_each_;
  std::int64_t first_run_;
  std::vector<Record>& records_;
  double passes_ = 0;
};

Trials::Trials(Simulator& simulator, Request request, const EntityTable& entity_table,
               const Objective& objective, Execution execution)
    : simulator_(simulator),
      request_(std::move(request)),
      entity_table_(entity_table),
      objective_(objective),
      execution_(std::move(execution)) {}

std::vector<Record> Trials::run(const std::vector<Team>& teams, std::int64_t runs_each,
                                bool forgiving) {
  std::vector<Record> records;
  std::span<const Team> left = teams;
  std::int64_t retried_run = -1;
  log_.interrupted |= or_never(execution_.interrupt);
  while (!left.empty() && !has_ended()) {
    Collector collector(*this, left, runs_each, records);
    request_.team_of_run = [&](std::int64_t run) -> const Team& {
      return left[collector.position_of(run)];
    };
    const RunSeries series{log_.runs, std::ssize(left) * runs_each, std::ssize(left) * runs_each};
    Execution execution = execution_;
    if (execution_.on_progress) {
      execution.on_progress = [&](std::int64_t done) {
        execution_.on_progress(series.first + done);
      };
      execution.on_progress(0);
    }
    const JobEnd end = run_series(simulator_, request_, series, collector, execution);
    log_.interrupted = end.interrupted;
    if (!end.failure) {
      break;
    }
    left = left.subspan(collector.position_of(end.failure->run));
    const TeamFailure failure{*end.failure, left.front()};
    if (with_margin_) {
      // The margin may have caused the failure, so the same run is repeated without it.
      with_margin_ = false;
      log_.margin_dropped = "measuring it made a run fail";
      retried_run = failure.failure.run;
      continue;
    }
    if (retried_run == failure.failure.run) {
      with_margin_ = true;
      log_.margin_dropped.reset();
    }
    if (forgiving) {
      ++log_.runs;
      ++log_.teams_set_aside;
      log_.first_set_aside = log_.first_set_aside.value_or(failure);
      left = left.subspan(1);
    } else {
      log_.failure = failure;
    }
  }
  drop_margin_if_costly();
  return records;
}

void Trials::drop_margin_if_costly() {
  // This many ticks cost less than starting a run and its share of the inference.
  constexpr std::int64_t free_steps = 200;
  constexpr std::int64_t greatest_cost_ratio = 10;
  if (with_margin_ && margin_steps_ > greatest_cost_ratio * (log_.steps + free_steps * log_.runs)) {
    with_margin_ = false;
    log_.margin_dropped = "runs would be far longer with it";
  }
}

}  // namespace sosie::localization
