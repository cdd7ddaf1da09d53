#pragma once

#include "formats/energy/threshold.hpp"
#include "subjects/energy/generation.hpp"

namespace sosie::energy {

/// Tells a campaign to make its own tests.
struct Generation {
  std::int64_t random_tests = 0;
  /// Gives the name for the next test that is kept.
  std::function<std::string()> next_name;
};

/// An architecture with tests of its energy.
class MutableArchitecture final : public mutation::MutationSubject {
 public:
  /// With a `generation`, its tests are known only once the mutants have been tried out.
  MutableArchitecture(MutantChecker& checker, const SignalThreshold& threshold,
                      std::vector<SignalTest> tests, std::optional<Generation> generation);

  [[nodiscard]] const Source& source() const override { return *checker_.original().model; }
  [[nodiscard]] std::vector<std::string> tests() const override;
  [[nodiscard]] std::vector<mutation::OutcomeName> outcomes() const override;
  [[nodiscard]] mutation::KillCriterion criterion() const override;
  [[nodiscard]] std::vector<std::string> operators() const override;
  [[nodiscard]] std::vector<mutation::Mutant> mutants(
      const mutation::ReplacementValues& values) const override;
  [[nodiscard]] std::vector<mutation::Mutant> users_mutants(const std::string& folder,
                                                            Sources& sources) const override;

  [[nodiscard]] mutation::Screening screen(const Source& version) const override;
  [[nodiscard]] std::string duplicate_key(const mutation::Mutant& mutant) const override;
  /// Throws `OriginalFault` too.
  std::vector<std::vector<mutation::Trial>> run_trials(
      const mutation::PendingMutants& pending_mutants, mutation::Session& session) override;
  std::vector<mutation::EquivalenceDecision> decide_equivalence(
      const mutation::PendingMutants& survivors, mutation::Session& session) override;

  [[nodiscard]] const Suite& suite() const { return suite_; }

 private:
  void prepare_tests(const mutation::PendingMutants& pending_mutants, mutation::Session& session);
  std::vector<mutation::Trial> trials_of(const mutation::Mutant& mutant,
                                         mutation::Session& session);

  MutantChecker& checker_;
  SignalThreshold threshold_;
  Suite suite_;
  std::optional<Generation> generation_;
  std::mutex plots_mutex_;
};

}  // namespace sosie::energy
