// Bounded equivalence checking of a mutant. Both versions are unrolled over the same input
// variables, and the solver is asked for inputs under which their energies differ by more than the
// threshold. If there are none, no test with these moments can kill the mutant.
//
// The energy at a sample is a constant from the timetable, plus a cost for each decision so far.
// Decisions that both versions share cancel, so the difference holds only the others. Costs are
// counted as multiples of a common measure, so the solver needs only whole numbers.

#include "subjects/energy/solver/difference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "subjects/energy/solver/unrolling.hpp"

namespace sosie::energy::solver {
namespace {

/// The greatest amount of which all these are multiples, to fourteen digits. Empty if their
/// sizes differ too much for that.
std::optional<double> common_measure(const std::vector<double>& amounts) {
  const double greatest = amounts.empty() ? 0 : std::ranges::max(amounts);
  if (greatest == 0) {
    return 1;
  }
  const double last_digit = std::pow(10, std::floor(std::log10(greatest)) - 13);
  std::int64_t digits = 0;
  for (const double amount : amounts) {
    const double exact = amount / last_digit;
    if (std::fabs(std::round(exact) - exact) > 1e-9 * exact) {
      return std::nullopt;
    }
    digits = std::gcd(digits, std::llround(exact));
  }
  return last_digit * static_cast<double>(digits);
}

double share_of(const SignalThreshold& threshold) {
  return threshold.is_relative ? threshold.amount : 0;
}

void add_costs(const Architecture& architecture, double factor, std::vector<double>& costs) {
  for (const Component& component : architecture.components) {
    for (const Branch& branch : component.behaviour.branches) {
      costs.push_back(factor * branch.cost);
    }
  }
}

/// No sum of costs may exceed this, so that differences of sums still fit 64 bits.
constexpr Wide most_measures = Wide{1} << 61U;

/// A sum of the costs of decisions, in which those with the same conditions are one term. The term
/// that has last changed comes last, so that most of the sum stays as it is.
class Costs {
 public:
  explicit Costs(double measure) : measure_(measure) {}

  void add(const std::vector<Decision>& decisions, double factor) {
    for (const auto& [conditions, branches] : decisions) {
      const auto [entry, is_new] = places_.try_emplace(conditions);
      std::vector<Wide> weights(conditions.size());
      if (!is_new) {
        weights = std::exchange(terms_[entry->second].weights, {});
        sums_.resize(std::min(sums_.size(), entry->second));
      }
      for (std::size_t at = 0; at < weights.size(); ++at) {
        weights[at] += std::llround(factor * (*branches)[at].cost / measure_);
      }
      entry->second = terms_.size();
      terms_.push_back({&entry->first, std::move(weights)});
      if (std::ranges::count(terms_.back().weights, 0) == std::ssize(conditions)) {
        terms_.pop_back();
        places_.erase(entry);
      }
    }
  }

  /// The sum, as a multiple of the measure.
  Part sum_in(Formula& formula) {
    Part sum = sums_.empty() ? formula.constant(0) : sums_.back();
    while (sums_.size() < terms_.size()) {
      const auto& [conditions, weights] = terms_[sums_.size()];
      Part cost = formula.constant(0);
      for (std::size_t at = weights.size(); at-- > 0;) {
        cost = formula.choice((*conditions)[at], formula.constant(weights[at]), cost);
      }
      sum = sums_.emplace_back(formula.apply(Op::add, {sum, cost}));
      if (formula[sum].high > most_measures || formula[sum].low < -most_measures) {
        throw TooLarge();
      }
    }
    return sum;
  }

 private:
  struct Summand {
    const std::vector<Part>* conditions;
    std::vector<Wide> weights;  ///< empty if the term has moved to the end
  };

  double measure_;
  std::map<std::vector<Part>, std::size_t> places_;
  std::vector<Summand> terms_;
  std::vector<Part> sums_;  ///< the partial sum up to each term
};

std::vector<std::vector<Part>> variables_for(const Architecture& architecture,
                                             const Moments& moments, Formula& formula) {
  std::vector<std::vector<Part>> variables(moments.changes.size());
  for (std::vector<Part>& values : variables) {
    for (const Input& input : architecture.inputs) {
      values.push_back(formula.variable(input.low, input.high));
    }
  }
  return variables;
}

Difference with_inputs(const Solution& solution, const std::vector<std::vector<Part>>& variables,
                       InputValues values) {
  if (solution.answer != Answer::yes) {
    return {solution.answer};
  }
  for (std::size_t change = 0; change < values.size(); ++change) {
    for (std::size_t input = 0; input < values[change].size(); ++input) {
      if (const auto found = solution.values.find(variables[change][input]);
          found != solution.values.end()) {
        values[change][input] = found->second;
      }
    }
  }
  return {Answer::yes, std::move(values)};
}

class Question {
 public:
  Question(const Architecture& original, const Architecture& mutant,
           const SignalThreshold& threshold, const Moments& moments, double measure)
      : inputs_(variables_for(original, moments, formula_)),
        share_(share_of(threshold)),
        measure_(measure) {
    original_ = unrolled(original, moments, inputs_, formula_);
    mutant_ = unrolled(mutant, moments, inputs_, formula_);
    fixed_limit_ = threshold.limit_for(original_.drawn.back());
    // It allows for rounding as `exceeds` does, but less, so that `no` holds there too.
    fixed_limit_ += 1e-10 * (original_.drawn.back() + least_of(final_costs(1))) +
                    1e-12 * (fixed_limit_ + mutant_.drawn.back());
  }

  Difference answer(const InputValues& usual, const SolverBudget& effort) {
    return with_inputs(solve(formula_, condition(effort), effort), inputs_, usual);
  }

 private:
  /// The original's costs up to the last sample, multiplied by `share`.
  Part final_costs(double share) {
    Costs costs(measure_);
    for (const std::vector<Decision>& decisions : original_.decisions) {
      costs.add(decisions, share);
    }
    return costs.sum_in(formula_);
  }

  [[nodiscard]] double least_of(Part measures) const {
    return measure_ * static_cast<double>(formula_[measures].low);
  }

  Part is_above(Part measures, double energy) {
    constexpr double far = 9e18;
    const double most = std::clamp(std::floor(energy / measure_), -far, far);
    return formula_.apply(Op::greater,
                          {measures, formula_.constant(static_cast<std::int64_t>(most))});
  }

  Part energies_differ(const SolverBudget& effort) {
    // The part of a relative limit that depends on the inputs.
    const Part varying_limit = final_costs(share_);
    const double least_varying = least_of(varying_limit);
    Part differ = formula_.constant(0);
    Costs costs(measure_);
    for (std::size_t sample = 0; sample < original_.drawn.size(); ++sample) {
      if (effort.interrupt) {
        throw TooLarge();
      }
      costs.add(mutant_.decisions[sample], 1);
      costs.add(original_.decisions[sample], -1);
      const Part more = costs.sum_in(formula_);
      const Part less = formula_.apply(Op::subtract, {formula_.constant(0), more});
      const double more_drawn = mutant_.drawn[sample] - original_.drawn[sample];
      for (const auto& [gap, limit] : {std::pair(more, fixed_limit_ - more_drawn),
                                       std::pair(less, fixed_limit_ + more_drawn)}) {
        // The second condition implies the first. But the first does not mention the original's
        // costs, so the solver can refute it more cheaply.
        const Part exceeds =
            formula_.both(is_above(gap, limit + least_varying),
                          is_above(formula_.apply(Op::subtract, {gap, varying_limit}), limit));
        differ = formula_.either(differ, exceeds);
      }
    }
    return differ;
  }

  Part condition(const SolverBudget& effort) {
    Part shows = energies_differ(effort);
    for (const Part fault : mutant_.faults) {
      shows = original_.faults.contains(fault) ? shows : formula_.either(shows, fault);
    }
    for (const Part fault : original_.faults) {
      shows = formula_.both(shows, formula_.negation(fault));
    }
    return shows;
  }

  Formula formula_;
  std::vector<std::vector<Part>> inputs_;
  Unrolling original_;
  Unrolling mutant_;
  double share_;
  double measure_;
  double fixed_limit_ = 0;
};

}  // namespace

Difference find_difference(const Architecture& original, const Architecture& mutant,
                           const SignalThreshold& threshold, const Stimulus& usual,
                           const SolverBudget& effort) {
  std::vector<double> costs;
  add_costs(original, 1, costs);
  add_costs(mutant, 1, costs);
  add_costs(original, share_of(threshold), costs);
  const std::optional<double> measure = common_measure(costs);
  if (!measure) {
    return {.obstacle = "its costs are too unlike for the solver's 14 digits"};
  }
  try {
    return Question(original, mutant, threshold, usual.moments, *measure)
        .answer(usual.values, effort);
  } catch (const TooLarge&) {
    return {.obstacle = "the question is too large for the solver"};
  }
}

Difference find_fault(const Architecture& architecture, const Stimulus& usual,
                      const SolverBudget& effort) {
  try {
    Formula formula;
    const std::vector<std::vector<Part>> inputs =
        variables_for(architecture, usual.moments, formula);
    const Unrolling run = unrolled(architecture, usual.moments, inputs, formula);
    Part fails = formula.constant(0);
    for (const Part fault : run.faults) {
      fails = formula.either(fails, fault);
    }
    return with_inputs(solve(formula, fails, effort), inputs, usual.values);
  } catch (const TooLarge&) {
    return {};
  }
}

}  // namespace sosie::energy::solver
