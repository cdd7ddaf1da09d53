// Sequential tests of a threshold, by a confidence sequence or, on request, by Wald's test.
//
// A confidence sequence holds at all numbers of runs at once. So runs may be made until it lies on
// one side of the threshold, and the verdict is wrong only if the interval is. Unlike Wald's test,
// this needs no indifference region, in which either verdict may come. In exchange there is a third
// answer, `undecided`, when the interval is narrow enough and still contains the threshold.

#include "analyses/estimation/threshold.hpp"

#include <fmt/core.h>

#include <bit>

#include "stats/binomial.hpp"
#include "support/text.hpp"

namespace sosie::estimation {
namespace {

using Side = stats::Sprt::Side;

/// Within this distance of 0 or 1, the half-width shrinks in proportion to the distance.
constexpr double near_the_ends = 0.05;
constexpr double scale_at_the_ends = 0.1;

double resolution_at(double bound, double epsilon) {
  if (is_certainty(bound)) {
    return epsilon * scale_at_the_ends;
  }
  const double margin = std::min(bound, 1 - bound);
  return std::min(epsilon * std::min(1.0, margin / near_the_ends), margin / 2);
}

/// An interval costs more than a short run, so it is computed only 16 times while the number of
/// runs doubles.
bool is_time_to_look(std::int64_t runs) {
  constexpr std::uint64_t looks = 16;
  const auto count = static_cast<std::uint64_t>(runs);
  const std::uint64_t gap = std::max<std::uint64_t>(1, std::bit_floor(count) / looks);
  return count > 0 && (count & (gap - 1)) == 0;
}

Range sequence_for(std::int64_t successes, const Tally& tally, const Risks& risks) {
  const double bound = tally.goal->threshold.value().bound;
  const auto at = [&](double risk) {
    // A bound of 0 or 1 is decided by one run, so the sequence needs no focus there.
    return stats::focused_confidence_sequence(successes, tally.runs, risk,
                                              is_certainty(bound) ? 0.5 : bound);
  };
  return risks.low_end == risks.high_end ? at(risks.low_end)
                                         : Range{at(risks.low_end).low, at(risks.high_end).high};
}

/// `reading_is_settled` says whether an interval excludes the threshold or is narrow enough. It
/// must hold both with the cut-off runs at their least values and at their greatest. If these two
/// cases lie on opposite sides of the threshold, more runs will not bring them together.
template <typename Reading, typename Predicate>
bool are_both_settled(const Reading& least, const Reading& most, const Tally& tally,
                      const Predicate& reading_is_settled) {
  return reading_is_settled(least) && (tally.cut_off == 0 || reading_is_settled(most));
}

bool is_probability_settled(const Plan& plan, const Tally& tally, const Options& options) {
  const Threshold& threshold = tally.goal->threshold.value();
  const Risks risks = risks_of(*tally.goal, options);
  return are_both_settled(
      tally.successes, tally.successes + tally.cut_off, tally, [&](std::int64_t successes) {
        const Range interval = sequence_for(successes, tally, risks);
        const double share = static_cast<double>(successes) / static_cast<double>(tally.runs);
        return verdict_of(interval, threshold) != Verdict::undecided ||
               std::max(share - interval.low, interval.high - share) <= plan.resolution;
      });
}

bool is_mean_settled(const Plan& plan, const Tally& tally, const Options& options) {
  const Threshold& threshold = tally.goal->threshold.value();
  if (verdict_of(tally.support, threshold) != Verdict::undecided) {
    return true;
  }
  const Risks risks = risks_of(*tally.goal, options);
  const auto is_settled = [&](const stats::BettingSequence& bets) {
    const double mean = bets.sample().mean();
    const double risk = threshold.bound < mean ? risks.low_end : risks.high_end;
    if (bets.excludes(threshold.bound, risk)) {
      // The verdict is read from the interval's ends, which are rounded outward, so check those
      // too.
      const Range interval{bets.low(risks.low_end), bets.high(risks.high_end)};
      return verdict_of(interval, threshold) != Verdict::undecided;
    }
    return bets.excludes(mean + plan.resolution, risks.high_end) &&
           bets.excludes(mean - plan.resolution, risks.low_end);
  };
  return are_both_settled(tally.least_bets.value(), tally.bets_on_most(), tally, is_settled);
}

bool is_wald_settled(const stats::Sprt& sprt, const Tally& tally) {
  return are_both_settled(tally.successes, tally.successes + tally.cut_off, tally,
                          [&](std::int64_t successes) {
                            return sprt.decide(successes, tally.runs - successes) != Side::open;
                          });
}

/// The number of runs at which an interval around the same estimate would just exclude the
/// threshold.
double runs_to_exclude(const GoalResult& result) {
  const double estimate = result.estimate.value();
  const double bound = result.threshold.value();
  const auto runs = static_cast<double>(result.runs);
  if (result.is_expectation) {
    // The half-width shrinks with the square root of the number of runs.
    const double reach = (bound < estimate ? result.interval.low : result.interval.high) - estimate;
    return runs * std::pow(reach / (bound - estimate), 2);
  }
  // For a rare event it shrinks faster, so a probability uses the Chernoff bound.
  const auto term = [](double share, double supposed) {
    return share == 0 ? 0 : share * std::log(share / supposed);
  };
  const double divergence = term(estimate, bound) + term(1 - estimate, 1 - bound);
  return divergence > 0 ? std::max(runs, std::log(2 / (1 - result.confidence)) / divergence)
                        : infinity;
}

/// The number of runs to suggest, rounded up to two significant digits.
std::optional<std::int64_t> runs_to_decide(const GoalResult& result) {
  // With twice as many runs, the interval excludes the threshold most of the time.
  const double runs = 2 * runs_to_exclude(result);
  if (!std::isfinite(runs) || runs < 1 || runs > static_cast<double>(limits::count)) {
    return std::nullopt;
  }
  const double unit = std::pow(10.0, std::max(0.0, std::floor(std::log10(runs)) - 1));
  return std::llround(std::ceil(runs / unit) * unit);
}

std::string what_is_shown_of_certainty(const GoalResult& result) {
  const bool is_about_never = result.threshold == 0.0;
  const double doubt = is_about_never ? result.interval.high : 1 - result.interval.low;
  const int decimals = 1 - static_cast<int>(std::floor(std::log10(doubt)));
  const double scale = std::pow(10.0, decimals);
  const double rounded = std::ceil(doubt * scale) / scale;
  return fmt::format("no sample can show a probability of exactly {:g}; this one shows P{}{:.{}f}",
                     result.threshold.value(),
                     is_about_never ? "<=" : ">=", is_about_never ? rounded : 1 - rounded,
                     decimals);
}

}  // namespace

bool is_certainty(double probability) {
  return probability == 0 || probability == 1;
}

Risks risks_of(const Property& goal, const Options& options) {
  const double usual = 1 - options.confidence;
  if (!goal.threshold || options.runs) {
    return {usual, usual};
  }
  const double wrongly_holds = std::min(options.beta, usual);
  const double wrongly_fails = std::min(options.alpha, usual);
  return goal.threshold->is_lower_bound() ? Risks{wrongly_holds, wrongly_fails}
                                          : Risks{wrongly_fails, wrongly_holds};
}

Plan plan_threshold(const Threshold& threshold, const Options& options) {
  Plan plan{.method = Method::confidence_sequence,
            .runs = options.max_runs.value_or(limits::default_max_runs),
            .is_sequential = true,
            .resolution = resolution_at(threshold.bound, options.epsilon)};
  if (options.indifference && !is_certainty(threshold.bound)) {
    const bool holds_above = threshold.is_lower_bound();
    plan.method = Method::sprt;
    plan.sprt.emplace(threshold.bound, *options.indifference,
                      holds_above ? options.alpha : options.beta,
                      holds_above ? options.beta : options.alpha);
  }
  return plan;
}

double resolution_for_mean(double bound, const Range& support, double epsilon, double scale) {
  const double margin = std::min(bound - support.low, support.high - bound);
  if (margin <= 0) {
    return epsilon * scale;
  }
  return std::min({epsilon * scale, epsilon * margin / near_the_ends, margin / 2});
}

Range interval_beside_threshold(const Tally& tally, const Options& options) {
  const Risks risks = risks_of(*tally.goal, options);
  return {sequence_for(tally.successes, tally, risks).low,
          sequence_for(tally.successes + tally.cut_off, tally, risks).high};
}

bool is_threshold_settled(const Plan& plan, const Tally& tally, const Options& options) {
  if (plan.sprt) {
    return is_wald_settled(*plan.sprt, tally);
  }
  if (!is_time_to_look(tally.runs)) {
    return false;
  }
  return tally.goal->is_expectation() ? is_mean_settled(plan, tally, options)
                                      : is_probability_settled(plan, tally, options);
}

Verdict verdict_of(const Range& interval, const Threshold& threshold) {
  const bool at_low = compare(threshold.relation, interval.low, threshold.bound);
  const bool at_high = compare(threshold.relation, interval.high, threshold.bound);
  if (at_low != at_high) {
    return Verdict::undecided;
  }
  return at_low ? Verdict::holds : Verdict::fails;
}

Verdict wald_verdict(const stats::Sprt& sprt, const Tally& tally) {
  const std::int64_t failures = tally.runs - tally.cut_off - tally.successes;
  const bool is_above = sprt.decide(tally.successes, failures + tally.cut_off) == Side::above;
  const bool is_below = sprt.decide(tally.successes + tally.cut_off, failures) == Side::below;
  if (is_above == is_below) {
    return Verdict::undecided;
  }
  return is_above == tally.goal->threshold.value().is_lower_bound() ? Verdict::holds
                                                                    : Verdict::fails;
}

void explain_undecided(const Plan& plan, GoalResult& result) {
  if (!result.estimate) {
    return;
  }
  if (plan.sprt) {
    if (result.runs == plan.runs) {
      result.notes.emplace_back("the test has reached --max-runs without a decision");
    }
    return;
  }
  if (!result.is_expectation && is_certainty(result.threshold.value())) {
    result.notes.push_back(what_is_shown_of_certainty(result));
    return;
  }
  result.runs_to_decide = runs_to_decide(result);
  result.notes.push_back(
      result.runs_to_decide
          ? fmt::format("the threshold lies inside the interval; if the estimate is right, about "
                        "{} runs would decide it (--runs {})",
                        with_commas(*result.runs_to_decide), *result.runs_to_decide)
          : "the threshold lies inside the interval; if the estimate is right, no feasible number "
            "of runs would decide it");
}

}  // namespace sosie::estimation
