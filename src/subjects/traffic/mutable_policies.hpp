#pragma once

#include "analyses/mutation/criterion.hpp"
#include "analyses/mutation/mutation_subject.hpp"
#include "subjects/traffic/metric.hpp"
#include "subjects/traffic/testbed.hpp"

namespace sosie::traffic {

/// Policies, with SUMO scenarios as their tests.
class MutablePolicies final : public mutation::MutationSubject {
 public:
  /// `policies` are those of the source. Throws `InputError` if they do not fit the networks.
  MutablePolicies(const Source& source, Policies policies, Testbed& testbed,
                  const mutation::StatisticalCriterion& criterion, Metric metric);

  [[nodiscard]] const Source& source() const override { return source_; }
  [[nodiscard]] std::vector<std::string> tests() const override;
  [[nodiscard]] std::vector<mutation::OutcomeName> outcomes() const override {
    return {{metric_.name(), false}};
  }
  [[nodiscard]] mutation::KillCriterion criterion() const override;
  void require_power() const override { criterion_.require_power(testbed_.tests().size()); }
  [[nodiscard]] std::vector<std::string> operators() const override {
    return mutation::policy_operators;
  }
  [[nodiscard]] std::vector<mutation::Mutant> mutants(
      const mutation::ReplacementValues& values) const override;
  [[nodiscard]] mutation::Screening screen(const Source& version) const override;
  [[nodiscard]] std::string duplicate_key(const mutation::Mutant& mutant) const override;
  std::vector<std::vector<mutation::Trial>> run_trials(
      const mutation::PendingMutants& pending_mutants, mutation::Session& session) override;

 private:
  void examine(const std::vector<std::vector<std::optional<RunResult>>>& originals);

  const Source& source_;
  Version original_;
  Testbed& testbed_;
  mutation::StatisticalCriterion criterion_;
  Metric metric_;
};

}  // namespace sosie::traffic
