#pragma once

#include <mutex>

#include "subjects/energy/comparison.hpp"
#include "subjects/energy/meaning.hpp"
#include "subjects/energy/replay.hpp"
#include "subjects/energy/solver/difference.hpp"
#include "subjects/energy/versions.hpp"
#include "support/diagnostic.hpp"

namespace sosie::energy {

/// The original divides by zero, or the like, in a test.
struct OriginalFault : std::runtime_error {
  explicit OriginalFault(Diagnostic error)
      : std::runtime_error(error.cause), diagnostic(std::move(error)) {}

  Diagnostic diagnostic;
};

/// What a test shows of a mutant.
struct MutantResponse {
  Response response;
  Deviation deviation = {};

  [[nodiscard]] bool kills() const { return response.fault || deviation.exceeds; }
};

MutantResponse outcome_of(Replayer& mutant, const SignalTest& test);

/// Compares mutants with one original, by simulation and by the solver.
class MutantChecker {
 public:
  /// Without a budget, the solver is not asked.
  MutantChecker(const LoadedArchitecture& original, const SignalThreshold& threshold,
                std::optional<std::int64_t> budget, std::uint64_t seed);

  [[nodiscard]] const LoadedArchitecture& original() const { return original_; }
  [[nodiscard]] bool has_solver() const { return budget_.has_value(); }

  /// Random inputs for the samples of the side file. The same key gives the same inputs.
  [[nodiscard]] Stimulus random_inputs(std::uint64_t key) const;
  /// Gives a test the original's energy and its limits. Throws `OriginalFault`, or `InputError` if
  /// the test expects another energy.
  void complete(SignalTest& test);
  /// The branches that the original has taken in no test so far, as in `branch 2 of valve`.
  [[nodiscard]] std::vector<std::string> untaken_branches() const;

  /// Searches for inputs that kill the mutant, at the moments of the side file and of each
  /// completed test. The answer is `yes` only with inputs on which the simulator kills the mutant.
  /// Any thread may ask, and the solver gets each question once.
  solver::Difference ask_solver(const mutation::Mutant* pending_mutant, mutation::Session& session);
  [[nodiscard]] mutation::EquivalenceDecision decision_of(
      const solver::Difference& difference) const;
  /// A proof leaves out the inputs under which the original fails. This warns if there are such
  /// inputs. It throws `OriginalFault` if random inputs fail, since a proof might then cover
  /// nothing.
  [[nodiscard]] std::optional<Diagnostic> warning_of_fault(const mutation::Session& session) const;

 private:
  [[nodiscard]] Moments usual_moments() const;
  [[nodiscard]] std::string key_of(const Architecture& mutant, const Moments& moments) const;
  [[nodiscard]] bool confirms(const Stimulus& stimulus, const Architecture& mutant) const;
  solver::Difference ask_at(const Moments& moments, const Architecture& mutant,
                            mutation::Session& session);

  const LoadedArchitecture& original_;
  std::string original_key_;
  SignalThreshold threshold_;
  std::optional<std::int64_t> budget_;
  std::uint64_t seed_;
  Replayer replayer_;
  std::vector<std::vector<bool>> taken_;
  /// The moments of completed tests, where they differ from the side file's.
  std::vector<Moments> other_moments_;
  std::mutex mutex_;
  std::map<std::string, solver::Difference> answers_;
};

}  // namespace sosie::energy
