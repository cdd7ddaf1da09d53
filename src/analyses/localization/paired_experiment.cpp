// A paired experiment: two versions of a system make the same runs, which nothing has used before.
// Random streams are keyed by names, so the two runs of a pair differ only by what the change
// causes, and the mean of their differences is known far sooner than either mean.
//
// A bounded difference gets a confidence sequence by betting, which holds whenever the experiment
// stops. An unbounded one has no sound interval. A pilot then fixes the number of further runs, and
// those alone give Student's interval, which is marked as approximate.

#include "analyses/localization/paired_experiment.hpp"

#include <algorithm>
#include <cmath>

#include "runs/ranks/runs.hpp"
#include "stats/betting.hpp"
#include "stats/binomial.hpp"
#include "support/interrupted.hpp"

namespace sosie::localization {
namespace {

constexpr std::int64_t first_pairs = 64;
constexpr std::int64_t pilot_pairs = 100;
constexpr std::int64_t least_pairs_for_student = 30;
/// An interval is narrow once its half-width is at most this share of the harm.
constexpr double narrow_share = 0.15;

class ScoreCollector final : public Consumer {
 public:
  ScoreCollector(const Objective& objective, HarmUnit unit, std::size_t goals)
      : objective_(objective), unit_(unit), goals_(goals, unit == HarmUnit::margin) {
    goals_.front() = true;
  }

  [[nodiscard]] GoalSet wanted() const override { return goals_; }

  void take(const RunBatch& batch) override {
    for (std::int64_t position = 0; position < batch.complete; ++position) {
      const std::span<const Outcome> outcomes = batch.outcomes_at(position);
      const Record record = objective_.judge(outcomes, unit_ == HarmUnit::margin);
      scores.push_back(score_of(record));
      cut_off += outcomes.front().cut_off ? 1 : 0;
    }
  }

  std::vector<double> scores;
  std::int64_t cut_off = 0;

 private:
  [[nodiscard]] double score_of(const Record& record) const {
    if (unit_ == HarmUnit::probability) {
      return record.passes;
    }
    return unit_ == HarmUnit::time ? record.time_margin : record.margin;
  }

  const Objective& objective_;
  HarmUnit unit_;
  GoalSet goals_;
};

std::string briefing_for(const Version& version) {
  return version.simulator_name + '\n' + ranks::packed_setup(version.request.setup);
}

double risk_for_each(const ConfirmationPlan& plan) {
  return (1 - plan.confidence) / static_cast<double>(std::max<std::size_t>(plan.suspects, 1));
}

double narrow_width(double harm, const ConfirmationPlan& plan) {
  return std::min(narrow_share * harm, plan.widest);
}

double mean_of(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) {
    sum += value;
  }
  return values.empty() ? 0 : sum / static_cast<double>(values.size());
}

bool is_decided(const stats::BettingSequence& differences, const ConfirmationPlan& plan) {
  const double low = differences.low(1 - plan.confidence);
  const double high = differences.high(1 - plan.confidence);
  if (high < plan.least_harm) {
    return true;
  }
  const double harm = differences.sample().mean();
  const bool is_narrow = !plan.measures_harm || (high - low) / 2 <= narrow_width(harm, plan);
  return is_narrow && harm >= plan.least_harm && differences.low(risk_for_each(plan)) > 0;
}

}  // namespace

/// The scores of pairs of runs.
class PairedExperiments::Sample {
 public:
  std::vector<double> as_it_is;
  std::vector<double> mended;

  [[nodiscard]] std::int64_t size() const { return std::ssize(mended); }

  [[nodiscard]] stats::Moments differences() const {
    std::vector<double> before = as_it_is;
    std::vector<double> after = mended;
    make_finite(before, after);
    stats::Moments moments;
    for (std::size_t run = 0; run < after.size(); ++run) {
      moments.add(after[run] - before[run]);
    }
    return moments;
  }
};

PairedExperiments::PairedExperiments(const Objective& objective, Execution execution,
                                     std::int64_t most_runs)
    : objective_(objective),
      execution_(std::move(execution)),
      unit_(objective.is_expectation() ? HarmUnit::measure : HarmUnit::probability),
      most_runs_(most_runs),
      // Searches number their runs from 0, and make no more than this.
      next_fresh_run_(limits::count) {}

bool PairedExperiments::is_interrupted() const {
  return or_never(execution_.interrupt);
}

double PairedExperiments::value_of_score(double score) const {
  if (!objective_.prefers_less() || unit_ == HarmUnit::margin || unit_ == HarmUnit::time) {
    return score;
  }
  return (objective_.is_expectation() ? 0 : 1) - score;
}

std::int64_t PairedExperiments::fresh_runs(std::int64_t count) {
  return std::exchange(next_fresh_run_, next_fresh_run_ + count);
}

std::vector<double> PairedExperiments::scores(const Version& version, std::int64_t first,
                                              std::int64_t count) {
  if (count <= 0 || is_interrupted()) {
    return {};
  }
  Execution execution = execution_;
  if (execution.rank_pool != nullptr) {
    execution.briefing = briefing_for(version);
  }
  if (execution_.on_progress) {
    execution.on_progress = [&](std::int64_t done) { execution_.on_progress(runs_ + done); };
    execution.on_progress(0);
  }
  ScoreCollector collector(objective_, unit_, version.simulator->goal_count());
  // A job has many short series, and the runs so far are the best guess at those to come.
  const RunSeries series{first, std::max(count, std::min(runs_, runs_left())), count};
  const JobEnd end = run_series(*version.simulator, version.request, series, collector, execution);
  runs_ += std::ssize(collector.scores);
  cut_off_ += collector.cut_off;
  if (end.failure) {
    Version failed = version;
    if (const auto team_of_run = std::exchange(failed.request.team_of_run, {})) {
      failed.request.setup.team = team_of_run(end.failure->run);
    }
    throw VersionFailure(*end.failure, std::move(failed));
  }
  return std::move(collector.scores);
}

std::optional<GoalValue> PairedExperiments::value_of(const Version& version, std::int64_t runs,
                                                     double confidence) {
  std::vector<double> values = scores(version, 0, std::min(runs, runs_left()));
  if (values.empty()) {
    return std::nullopt;
  }
  std::ranges::transform(values, values.begin(), [&](double one) { return value_of_score(one); });
  GoalValue value{.estimate = mean_of(values), .runs = std::ssize(values)};
  const Range support = version.simulator->support(0);
  if (!objective_.is_expectation()) {
    const std::int64_t successes = std::ranges::count(values, 1.0);
    value.interval = is_interrupted()
                         ? stats::confidence_sequence(successes, value.runs, confidence)
                         : stats::clopper_pearson(successes, value.runs, confidence);
  } else if (!std::isfinite(value.estimate)) {
    value.interval = {value.estimate, value.estimate};
  } else if (support.bounded()) {
    stats::BettingSequence sequence(support, runs);
    std::ranges::for_each(
        values, [&](double one) { sequence.add(std::clamp(one, support.low, support.high)); });
    value.interval = {sequence.low(1 - confidence), sequence.high(1 - confidence)};
  } else {
    stats::Moments moments;
    std::ranges::for_each(values, [&](double one) { moments.add(one); });
    value.interval =
        value.runs > 1 ? stats::mean_interval(moments, support, 1 - confidence) : support;
    value.is_approximate = true;
  }
  return value;
}

void PairedExperiments::add_pairs(Sample& sample, const Version& as_it_is, const Version& mended,
                                  std::int64_t count) {
  count = std::clamp<std::int64_t>(runs_left() / 2, 0, count);
  const std::int64_t first = fresh_runs(count);
  const std::vector<double> before = scores(as_it_is, first, count);
  const std::vector<double> after = scores(mended, first, std::ssize(before));
  sample.as_it_is.insert(sample.as_it_is.end(), before.begin(), before.begin() + std::ssize(after));
  sample.mended.insert(sample.mended.end(), after.begin(), after.end());
}

Confirmation PairedExperiments::estimates_of(const Sample& sample) const {
  return {.as_it_is = value_of_score(mean_of(sample.as_it_is)),
          .mended = value_of_score(mean_of(sample.mended)),
          .harm = sample.size() > 0 ? sample.differences().mean() : 0,
          .runs = sample.size()};
}

Confirmation PairedExperiments::confirm_by_betting(const Version& as_it_is, const Version& mended,
                                                   const ConfirmationPlan& plan, double width) {
  Sample sample;
  stats::BettingSequence differences({-width, width}, std::nullopt);
  while (true) {
    const std::size_t known = sample.mended.size();
    const std::int64_t round = std::max(first_pairs, sample.size() / 2);
    add_pairs(sample, as_it_is, mended, std::min(round, plan.most_runs - sample.size()));
    for (std::size_t run = known; run < sample.mended.size(); ++run) {
      differences.add(std::clamp(sample.mended[run] - sample.as_it_is[run], -width, width));
    }
    if (sample.mended.size() == known || is_decided(differences, plan)) {
      break;
    }
  }
  Confirmation result = estimates_of(sample);
  result.interval = {differences.low(1 - plan.confidence), differences.high(1 - plan.confidence)};
  result.is_confirmed = result.harm >= plan.least_harm && differences.low(risk_for_each(plan)) > 0;
  return result;
}

Confirmation PairedExperiments::confirm_measure(const Version& as_it_is, const Version& mended,
                                                const ConfirmationPlan& plan) {
  Sample pilot;
  add_pairs(pilot, as_it_is, mended,
            std::min(pilot_pairs, std::min(plan.most_runs, runs_left() / 2) / 4));
  ConfirmationPlan rest = plan;
  rest.most_runs = std::min(plan.most_runs - pilot.size(), runs_left() / 2);
  const stats::Moments guess = pilot.differences();
  const double harm = pilot.size() > 1 ? std::max(guess.mean(), plan.least_harm) : 0;
  const Range support = as_it_is.simulator->support(0).joined(mended.simulator->support(0));
  const double width = support.high - support.low;
  if (unit_ == HarmUnit::measure && support.bounded() && width > 0 &&
      (harm <= 0 ||
       stats::runs_for_betting(guess, {-width, width}, harm / 3, risk_for_each(plan)) <=
           static_cast<double>(rest.most_runs))) {
    return confirm_by_betting(as_it_is, mended, rest, width);
  }
  // A pilot that has seen no difference may have missed rare ones.
  const std::int64_t wanted =
      harm > 0 && guess.variance() > 0
          ? stats::runs_for_mean(guess.variance(), narrow_width(harm, plan), risk_for_each(plan))
          : 10 * pilot_pairs;
  Sample sample;
  add_pairs(sample, as_it_is, mended, std::min(std::max(wanted, 4 * pilot_pairs), rest.most_runs));
  Confirmation result = estimates_of(sample);
  result.is_approximate = true;
  if (sample.size() >= least_pairs_for_student) {
    const stats::Moments differences = sample.differences();
    result.interval = stats::mean_interval(differences, {}, 1 - plan.confidence);
    result.is_confirmed = result.harm >= plan.least_harm &&
                          stats::mean_interval(differences, {}, risk_for_each(plan)).low > 0;
  }
  return result;
}

Confirmation PairedExperiments::confirm(const Version& as_it_is, const Version& mended,
                                        const ConfirmationPlan& plan) {
  return unit_ == HarmUnit::probability ? confirm_by_betting(as_it_is, mended, plan, 1)
                                        : confirm_measure(as_it_is, mended, plan);
}

void make_finite(std::vector<double>& first, std::vector<double>& second) {
  Range finite{infinity, -infinity};
  for (const std::vector<double>* side : {&first, &second}) {
    for (const double score : *side) {
      finite = std::isfinite(score) ? finite.joined({score, score}) : finite;
    }
  }
  finite = finite.bounded() ? finite : Range{0, 0};
  // An infinite score must stay worse, or better, than every finite one.
  const double beyond = finite.high > finite.low ? finite.high - finite.low : 1;
  for (std::vector<double>* side : {&first, &second}) {
    for (double& score : *side) {
      score = std::clamp(score, finite.low - beyond, finite.high + beyond);
    }
  }
}

std::pair<std::string, Setup> read_briefing(const std::string& briefing) {
  const std::size_t end = briefing.find('\n');
  return {briefing.substr(0, end), ranks::unpacked_setup(briefing.substr(end + 1))};
}

}  // namespace sosie::localization
