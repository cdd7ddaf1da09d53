// Combines a mutant's trials into a verdict. A test kills it by a significant comparison, or by a
// run that fails, diverges or times out. With Holm's correction over all tests and outcomes, alpha
// bounds the chance that any comparison kills it falsely. A mutant survives only if all its runs
// were made; otherwise its status stays unknown.

#include "analyses/mutation/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "stats/rank_tests.hpp"
#include "support/text.hpp"

namespace sosie::mutation {
namespace {

using End = Trial::End;

/// A comparison with its test and outcome, and its p-value after any correction.
struct Finding {
  std::size_t test = 0;
  std::size_t outcome = 0;
  Comparison comparison;
  double p_value = 1;
};

std::string change_in(const Comparison& comparison) {
  const auto text_of = [](double mean, std::int64_t cut_offs) {
    if (cut_offs == 0) {
      return fmt::format("{:.4g}", mean);
    }
    return std::isnan(mean) ? fmt::format("{} cut off", counted(cut_offs, "run"))
                            : fmt::format("{:.4g} ({} cut off)", mean, counted(cut_offs, "run"));
  };
  const std::string before = text_of(comparison.original, comparison.original_cut_offs);
  if (comparison.original == comparison.mutant &&
      comparison.original_cut_offs == comparison.mutant_cut_offs) {
    return fmt::format("differs in single runs, with the same mean {},", before);
  }
  return before + " -> " + text_of(comparison.mutant, comparison.mutant_cut_offs);
}

class VerdictBuilder {
 public:
  VerdictBuilder(const KillCriterion& criterion, const std::vector<std::string>& tests,
                 const std::vector<OutcomeName>& outcomes, MutantVerdict& verdict)
      : criterion_(criterion), tests_(tests), outcomes_(outcomes), verdict_(verdict) {}

  void decide() {
    if (const Trial* unfit = first_with(End::unfit)) {
      verdict_.status = Status::invalid;
      verdict_.reason = describe(*unfit);
      return;
    }
    collect_findings();
    find_kills();
    if (!verdict_.killed_by.empty()) {
      verdict_.status = Status::killed;
      const Trial& trial = verdict_.trials[verdict_.killed_by.front()];
      verdict_.reason = trial.end == End::compared ? describe(clearest()) : describe(trial);
    } else if (first_with(End::not_run) != nullptr) {
      verdict_.reason = "not all of its runs were made";
    } else if (std::ranges::any_of(verdict_.trials, &Trial::lacks_runs)) {
      verdict_.reason = "the simulator lost some of its runs, and the others do not kill it";
    } else {
      explain_survival();
    }
  }

 private:
  [[nodiscard]] const Trial* first_with(End end) const {
    const auto found = std::ranges::find(verdict_.trials, end, &Trial::end);
    return found == verdict_.trials.end() ? nullptr : &*found;
  }

  void collect_findings() {
    std::vector<double> p_values;
    for (std::size_t test = 0; test < tests_.size(); ++test) {
      const std::vector<Comparison>& comparisons = verdict_.trials[test].comparisons;
      for (std::size_t outcome = 0; outcome < comparisons.size(); ++outcome) {
        findings_.push_back({test, outcome, comparisons[outcome]});
        p_values.push_back(comparisons[outcome].p_value);
      }
    }
    if (criterion_.significance && criterion_.significance->is_corrected) {
      p_values = stats::holm(p_values, tests_.size() * outcomes_.size());
    }
    for (std::size_t at = 0; at < findings_.size(); ++at) {
      findings_[at].p_value = p_values[at];
      verdict_.p_value = std::min(verdict_.p_value, p_values[at]);
    }
  }

  void find_kills() {
    std::vector<bool> differs(tests_.size());
    std::vector<bool> is_no_better(tests_.size());
    for (const auto& [test, outcome, comparison, p_value] : findings_) {
      if (criterion_.significance && p_value < criterion_.significance->alpha) {
        differs[test] = true;
        if (!is_improvement(comparison, outcomes_[outcome].is_more_better)) {
          is_no_better[test] = true;
        }
      }
    }
    for (std::size_t test = 0; test < tests_.size(); ++test) {
      const End end = verdict_.trials[test].end;
      if (differs[test] || end == End::timed_out || end == End::failed || end == End::diverged) {
        verdict_.killed_by.push_back(test);
      }
      if (differs[test] && !is_no_better[test]) {
        verdict_.better_in.push_back(test);
      }
    }
  }

  void explain_survival() {
    verdict_.status = Status::survived;
    if (!std::ranges::all_of(verdict_.trials, &Trial::is_observed)) {
      verdict_.survival = Survival::not_observed;
      verdict_.reason = "no goal observes what it changes";
    } else if (std::ranges::any_of(verdict_.trials, &Trial::has_acted)) {
      verdict_.survival = Survival::effect_too_small;
      verdict_.reason = "its effect was too small; at best, " + describe(clearest());
    } else if (std::ranges::any_of(verdict_.trials, &Trial::has_fired)) {
      verdict_.survival = Survival::never_acted_differently;
    } else {
      verdict_.survival = Survival::never_fired;
      verdict_.reason = "its policy never fired";
    }
  }

  [[nodiscard]] const Finding& clearest() const {
    return *std::ranges::min_element(findings_, {}, [](const Finding& finding) {
      const Comparison& comparison = finding.comparison;
      const double distance = std::abs(comparison.mutant - comparison.original);
      const bool differs_in_cut_offs = comparison.mutant_cut_offs != comparison.original_cut_offs;
      return std::tuple(comparison.p_value, std::isnan(distance) ? 0 : -distance,
                        !differs_in_cut_offs);
    });
  }

  [[nodiscard]] std::string describe(const Finding& finding) const {
    if (!criterion_.significance) {
      return describe(verdict_.trials[finding.test]);
    }
    const std::int64_t runs = finding.comparison.first_runs;
    return fmt::format("{} {} in {}{}, p = {:.2g}", outcomes_[finding.outcome].name,
                       change_in(finding.comparison),
                       runs > 0 ? fmt::format("the first {} of ", counted(runs, "run")) : "",
                       tests_[finding.test], finding.p_value);
  }

  [[nodiscard]] std::string describe(const Trial& trial) const {
    const auto test = static_cast<std::size_t>(&trial - verdict_.trials.data());
    return fmt::format("in {}, {}", tests_[test], trial.detail);
  }

  const KillCriterion& criterion_;
  const std::vector<std::string>& tests_;
  const std::vector<OutcomeName>& outcomes_;
  MutantVerdict& verdict_;
  std::vector<Finding> findings_;
};

}  // namespace

std::string_view name_of(Status status) {
  constexpr std::array names = {"killed", "survived", "equivalent", "invalid", "unknown"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view name_of(Survival survival) {
  constexpr std::array names = {"not observed", "never fired", "never acted differently",
                                "effect too small"};
  return names.at(static_cast<std::size_t>(survival));
}

MutantVerdict judge(std::vector<Trial> trials, const KillCriterion& criterion,
                    const std::vector<std::string>& tests,
                    const std::vector<OutcomeName>& outcomes) {
  MutantVerdict verdict{.trials = std::move(trials)};
  VerdictBuilder(criterion, tests, outcomes, verdict).decide();
  return verdict;
}

}  // namespace sosie::mutation
