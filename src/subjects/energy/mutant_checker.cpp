// Decides whether mutants differ from the original. The original's own replay gives each test its
// expected energy. Inputs that the solver finds count only after a replay has confirmed that they
// kill the mutant. Answers are stored under a key of everything that they depend on, so a later
// campaign can reuse them.

#include "subjects/energy/mutant_checker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/packing.hpp"
#include "support/random.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace solver {

// A change here needs a new `sampling_version`.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Difference, answer, values, obstacle)

}  // namespace solver

using solver::Answer;

MutantResponse outcome_of(Replayer& mutant, const SignalTest& test) {
  MutantResponse outcome{mutant.run(test.stimulus)};
  if (!outcome.response.energy.empty()) {
    outcome.deviation = deviation_of(outcome.response.energy, test);
  }
  return outcome;
}

MutantChecker::MutantChecker(const LoadedArchitecture& original, const SignalThreshold& threshold,
                             std::optional<std::int64_t> budget, std::uint64_t seed)
    : original_(original),
      original_key_(store_key_of(original.architecture)),
      threshold_(threshold),
      budget_(budget),
      seed_(seed),
      replayer_(original.architecture) {
  for (const Component& component : original.architecture.components) {
    taken_.emplace_back(component.behaviour.branches.size(), component.is_removed);
  }
}

Moments MutantChecker::usual_moments() const {
  return moments_of(original_.architecture, original_.architecture.testing.samples);
}

Stimulus MutantChecker::random_inputs(std::uint64_t key) const {
  return random_stimulus(original_.architecture, usual_moments(),
                         random::derive(random::run_key(seed_, 0), key));
}

void MutantChecker::complete(SignalTest& test) {
  const Response response = replayer_.run(test.stimulus);
  if (response.fault) {
    throw OriginalFault(
        error_at(response.fault->span, fmt::format("in {}, {}", test.name, response.fault->cause)));
  }
  if (!test.expected.empty()) {
    set_limits(test, threshold_);
    if (const Deviation deviation = deviation_of(response.energy, test); deviation.exceeds) {
      throw InputError(
          test.places[deviation.sample],
          "the original fails this test: " + describe(deviation, test),
          "if the model has changed, `sosie generate --tests` gives these inputs their new energy");
    }
  }
  if (const Moments& moments = test.stimulus.moments;
      has_solver() && moments != usual_moments() &&
      std::ranges::count(other_moments_, moments) == 0) {
    other_moments_.push_back(moments);
  }
  test.expected = response.energy;
  test.time_unit = original_.architecture.time_unit;
  test.energy_unit = original_.architecture.testing.energy_unit;
  set_limits(test, threshold_);
  for (std::size_t component = 0; component < taken_.size(); ++component) {
    for (std::size_t branch = 0; branch < taken_[component].size(); ++branch) {
      taken_[component][branch] = taken_[component][branch] || response.taken[component][branch];
    }
  }
}

std::vector<std::string> MutantChecker::untaken_branches() const {
  std::vector<std::string> branches;
  for (std::size_t component = 0; component < taken_.size(); ++component) {
    for (std::size_t branch = 0; branch < taken_[component].size(); ++branch) {
      if (!taken_[component][branch]) {
        branches.push_back(fmt::format("branch {} of {}", branch + 1,
                                       original_.architecture.components[component].name));
      }
    }
  }
  return branches;
}

std::string MutantChecker::key_of(const Architecture& mutant, const Moments& moments) const {
  StableHash digest;
  for (const Time sample : moments.samples) {
    digest.add(std::to_string(sample));
  }
  // The usual changes follow from the hold time, which the architecture's own key already covers.
  if (moments.changes != moments_of(original_.architecture, moments.samples).changes) {
    for (const Time change : moments.changes) {
      digest.add(fmt::format("change {}", change));
    }
  }
  // The names of the inputs and the seed decide the values that do not matter.
  return stable_hash_of("solver", original_key_, store_key_of(mutant), digest.text(),
                        join(input_headings(original_.architecture), ","),
                        fmt::format("{} {} {} {}", threshold_.amount, threshold_.is_relative,
                                    budget_.value_or(0), seed_));
}

bool MutantChecker::confirms(const Stimulus& stimulus, const Architecture& mutant) const {
  const Architecture& architecture = original_.architecture;
  SignalTest test{"", stimulus};
  const Response response = Replayer(architecture).run(test.stimulus);
  if (response.fault) {
    return false;
  }
  test.expected = response.energy;
  set_limits(test, threshold_);
  Replayer replayer(mutant);
  return outcome_of(replayer, test).kills();
}

solver::Difference MutantChecker::ask_solver(const mutation::Mutant* pending_mutant,
                                             mutation::Session& session) {
  const Version mutant = read_version(text_of(*pending_mutant), original_);
  solver::Difference found = ask_at(usual_moments(), mutant.architecture, session);
  for (auto moments = other_moments_.begin();
       moments != other_moments_.end() && found.answer != Answer::yes; ++moments) {
    if (solver::Difference other = ask_at(*moments, mutant.architecture, session);
        other.answer != Answer::no) {
      found = std::move(other);
    }
  }
  return found;
}

solver::Difference MutantChecker::ask_at(const Moments& moments, const Architecture& mutant,
                                         mutation::Session& session) {
  const std::string key = key_of(mutant, moments);
  if (const std::scoped_lock lock(mutex_); answers_.contains(key)) {
    return answers_.at(key);
  }
  const std::optional<std::string> stored = session.recall(key);
  std::optional<solver::Difference> difference =
      stored ? unpacked<solver::Difference>(*stored) : std::nullopt;
  if (difference) {
    ++session.recalled;
  } else {
    const Stimulus usual = random_stimulus(
        original_.architecture, moments,
        random::derive(random::run_key(seed_, 0), random::key_of(store_key_of(mutant))));
    difference = solver::find_difference(original_.architecture, mutant, threshold_, usual,
                                         {budget_.value_or(0), session.interrupt()});
    if (difference->answer == Answer::yes && !confirms({moments, difference->values}, mutant)) {
      difference = {.obstacle = "the simulator has not confirmed the solver's inputs"};
    }
    if (!session.is_stopping()) {
      session.store().put(key, packed(*difference));
    }
  }
  difference->moments = moments;
  const std::scoped_lock lock(mutex_);
  return answers_[key] = *difference;
}

std::optional<Diagnostic> MutantChecker::warning_of_fault(const mutation::Session& session) const {
  const Architecture& architecture = original_.architecture;
  Replayer replayer(architecture);
  Stimulus stimulus = random_inputs(0);
  if (const std::optional<Fault> fault = replayer.run(stimulus).fault) {
    throw OriginalFault(error_at(fault->span, "in a random test, " + fault->cause));
  }
  solver::Difference found =
      solver::find_fault(architecture, stimulus, {budget_.value_or(0), session.interrupt()});
  if (found.answer != Answer::yes) {
    return std::nullopt;
  }
  stimulus.values = std::move(found.values);
  const Fault fault = replayer.run(stimulus).fault.value_or(Fault{});
  return located(fault.span.source != nullptr ? fault.span : Span{original_.side_file, 0, 0},
                 "under some inputs the original fails, and no proof covers those: " + fault.cause);
}

mutation::EquivalenceDecision MutantChecker::decision_of(
    const solver::Difference& difference) const {
  using Equivalence = mutation::EquivalenceDecision::Equivalence;
  const Architecture& architecture = original_.architecture;
  const std::string& unit = architecture.time_unit;
  if (difference.answer == Answer::yes) {
    return {Equivalence::refuted, "other inputs kill it"};
  }
  if (difference.answer == Answer::no) {
    return {
        Equivalence::proven,
        fmt::format("proven: it never differs by more than {} at a sample up to {} {}{}{}",
                    threshold_.describe(), decimal_of(architecture.testing.samples.back()), unit,
                    architecture.inputs.empty()
                        ? ""
                        : fmt::format(", under any inputs that are held for {} {}",
                                      decimal_of(architecture.hold), unit),
                    other_moments_.empty() ? "" : ", nor at the times of any test")};
  }
  return {Equivalence::open,
          "no test kills it, and " + (difference.obstacle.empty()
                                          ? "the solver has not decided within a --budget of " +
                                                with_commas(budget_.value_or(0))
                                          : difference.obstacle)};
}

}  // namespace sosie::energy
