#include "subjects/energy/mutable_architecture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "subjects/energy/operators.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

using mutation::PendingMutants;
using mutation::Trial;

Trial trial_of(const MutantResponse& outcome, const SignalTest& test) {
  if (const std::optional<Fault>& fault = outcome.response.fault) {
    return {.end = Trial::End::failed, .has_acted = true, .detail = fault->cause};
  }
  const Deviation& deviation = outcome.deviation;
  return {.end = deviation.exceeds ? Trial::End::diverged : Trial::End::compared,
          .comparisons = {{deviation.expected, deviation.found}},
          .has_acted = exceeds(deviation.found - deviation.expected, 0, test.expected.back()),
          .detail = describe(deviation, test)};
}

/// Ranks the outcomes of a mutant: a greater value shows its fault better in a plot.
std::pair<bool, double> clarity_of(const MutantResponse& outcome) {
  return {outcome.kills(), std::fabs(outcome.deviation.found - outcome.deviation.expected)};
}

}  // namespace

MutableArchitecture::MutableArchitecture(MutantChecker& checker, const SignalThreshold& threshold,
                                         std::vector<SignalTest> tests,
                                         std::optional<Generation> generation)
    : checker_(checker),
      threshold_(threshold),
      suite_{std::move(tests), {}},
      generation_(std::move(generation)) {
  no_difference = "its energy was the original's at every sample";
  no_way_to_differ = "it is the same architecture as the original";
}

std::vector<std::string> MutableArchitecture::tests() const {
  std::vector<std::string> names;
  std::ranges::transform(suite_.tests, std::back_inserter(names), &SignalTest::name);
  return names;
}

std::vector<mutation::OutcomeName> MutableArchitecture::outcomes() const {
  return {{"energy"}};
}

mutation::KillCriterion MutableArchitecture::criterion() const {
  return {fmt::format("at some sample, a difference of more than {}; or a run that fails",
                      threshold_.describe()),
          {{"test", "threshold"},
           {"threshold", threshold_.amount},
           {"relative", threshold_.is_relative}}};
}

std::vector<std::string> MutableArchitecture::operators() const {
  return operator_names;
}

std::vector<mutation::Mutant> MutableArchitecture::mutants(
    const mutation::ReplacementValues& values) const {
  return mutants_of(checker_.original().architecture, *checker_.original().side_file, values);
}

std::vector<mutation::Mutant> MutableArchitecture::users_mutants(const std::string& folder,
                                                                 Sources& sources) const {
  return versions_in(folder, checker_.original(), sources);
}

mutation::Screening MutableArchitecture::screen(const Source& version) const {
  try {
    return {.meaning = meaning_of(read_version(version, checker_.original()).architecture)};
  } catch (const InputError& error) {
    return {.objection = error.cause()};
  }
}

/// Changes of different components differ, but their copies may be alike.
std::string MutableArchitecture::duplicate_key(const mutation::Mutant& mutant) const {
  return mutant.op == "CIO" ? "copy" : "component " + mutant.scopes.back();
}

void MutableArchitecture::prepare_tests(const PendingMutants& pending_mutants,
                                        mutation::Session& session) {
  std::vector<std::string> with_other_limits;
  for (SignalTest& test : suite_.tests) {
    if (generation_) {
      test.expected.clear();
    }
    const std::vector<double> own = test.limits;
    checker_.complete(test);
    const auto is_alike = [&](double one, double other) {
      return !exceeds(one - other, 0, test.expected.back());
    };
    if (!own.empty() && !std::ranges::equal(own, test.limits, is_alike)) {
      with_other_limits.push_back(test.name);
    }
  }
  if (generation_) {
    suite_ = generate_suite(std::move(suite_.tests), generation_->random_tests, pending_mutants,
                            checker_, session);
    for (SignalTest& test : suite_.tests) {
      test.name = generation_->next_name();
    }
  } else if (!with_other_limits.empty()) {
    notes.push_back("the threshold of the campaign counts, and not the one that is written in " +
                    first_few(with_other_limits));
  }
  if (const std::vector<std::string> untaken = checker_.untaken_branches(); !untaken.empty()) {
    notes.push_back("no test that was tried takes " + first_few(untaken));
  }
}

std::vector<Trial> MutableArchitecture::trials_of(const mutation::Mutant& mutant,
                                                  mutation::Session& session) {
  const Version version = read_version(text_of(mutant), checker_.original());
  Replayer replayer(version.architecture);
  std::vector<Trial> trials(suite_.tests.size());
  std::optional<std::pair<bool, double>> best_clarity;
  for (std::size_t at = 0; at < trials.size() && !session.is_stopping(); ++at) {
    const SignalTest& test = suite_.tests[at];
    try {
      const MutantResponse outcome = outcome_of(replayer, test);
      trials[at] = trial_of(outcome, test);
      if (clarity_of(outcome) > best_clarity) {
        best_clarity = clarity_of(outcome);
        const std::scoped_lock lock(plots_mutex_);
        plots[mutant.id] = plot_of(outcome.response.energy, test,
                                   fmt::format("in {}, {}", test.name, trials[at].detail));
      }
    } catch (const InputError& error) {
      trials[at] = {.end = Trial::End::unfit, .detail = error.cause()};
      break;
    }
  }
  session.steps += replayer.steps();
  return trials;
}

std::vector<std::vector<Trial>> MutableArchitecture::run_trials(
    const PendingMutants& pending_mutants, mutation::Session& session) {
  session.expect(std::ssize(pending_mutants));
  prepare_tests(pending_mutants, session);

  std::vector trials(pending_mutants.size(), std::vector<Trial>(suite_.tests.size()));
  session.for_each(pending_mutants.size(), [&](std::size_t at) {
    trials[at] = trials_of(*pending_mutants[at], session);
    session.settle(1);
  });
  return trials;
}

std::vector<mutation::EquivalenceDecision> MutableArchitecture::decide_equivalence(
    const PendingMutants& survivors, mutation::Session& session) {
  if (!checker_.has_solver() || survivors.empty()) {
    return {};
  }
  if (const std::optional<Diagnostic> warning = checker_.warning_of_fault(session)) {
    warnings.push_back(*warning);
  }
  std::vector<mutation::EquivalenceDecision> decisions(survivors.size(),
                                                       {.reason = "the solver was not asked"});
  const std::int64_t weight = generation_ ? 0 : 1;
  session.expect(weight * std::ssize(survivors));
  session.for_each(survivors.size(), [&](std::size_t at) {
    decisions[at] = checker_.decision_of(checker_.ask_solver(survivors[at], session));
    session.settle(weight);
  });
  return decisions;
}

}  // namespace sosie::energy
