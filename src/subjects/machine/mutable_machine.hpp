#pragma once

#include <functional>

#include "analyses/mutation/mutation_subject.hpp"
#include "formats/machines/read.hpp"
#include "subjects/machine/candidates.hpp"
#include "subjects/machine/testing/explored_model.hpp"
#include "subjects/machine/testing/model_test_runner.hpp"

namespace sosie::machines {

/// A machine with its tests. A test kills a mutant if some run of the mutant fails it.
class MutableMachine final : public mutation::MutationSubject {
 public:
  struct Options {
    ReadOptions reading = {};
    Exploration exploration = {};
    std::vector<std::string> test_paths = {};
    /// With this, it makes a test for each mutant that needs one, and keeps the fewest.
    std::function<std::string()> next_test_name = {};
  };

  /// Throws `InputError`.
  MutableMachine(const Source& source, Options options);

  [[nodiscard]] const Source& source() const override { return *machine_.source; }
  [[nodiscard]] std::vector<std::string> tests() const override;
  [[nodiscard]] std::vector<mutation::OutcomeName> outcomes() const override { return {}; }
  [[nodiscard]] mutation::KillCriterion criterion() const override;
  [[nodiscard]] std::vector<std::string> operators() const override;
  [[nodiscard]] std::vector<mutation::Mutant> mutants(
      const mutation::ReplacementValues& values) const override;
  [[nodiscard]] mutation::Catalogue catalogue(
      const mutation::ReplacementValues& values) const override;
  [[nodiscard]] mutation::Screening screen(const Source& version) const override;
  std::vector<std::vector<mutation::Trial>> run_trials(
      const mutation::PendingMutants& pending_mutants, mutation::Session& session) override;
  std::vector<mutation::EquivalenceDecision> decide_equivalence(
      const mutation::PendingMutants& survivors, mutation::Session& session) override;

  [[nodiscard]] const std::vector<TestGraph>& suite() const { return tests_; }
  /// For each test of a generated suite, whether it is one of the user's.
  [[nodiscard]] const std::vector<bool>& given() const { return is_given_; }
  [[nodiscard]] const Candidates& candidates() const { return candidates_; }
  [[nodiscard]] Alphabet& alphabet() const { return alphabet_; }

 private:
  using PendingMutants = mutation::PendingMutants;

  /// Calls `work` for these positions, each with its mutant as an implementation.
  void for_each_mutant(const PendingMutants& pending_mutants, std::size_t begin, std::size_t end,
                       mutation::Session& session,
                       const std::function<void(std::size_t, Implementation&)>& work);
  void explore();
  void require_pass(const TestGraph& test);
  void add_tests(PendingMutants pending_mutants, mutation::Session& session);
  void keep_fewest(const PendingMutants& pending_mutants, mutation::Session& session);
  [[nodiscard]] const lts::Budget& budget() const { return options_.exploration.budget; }

  Options options_;
  mutable Alphabet alphabet_;
  Machine machine_;
  std::vector<TestGraph> tests_;
  std::vector<bool> is_given_;
  Candidates candidates_;
  /// Null until mutants are tried.
  std::unique_ptr<ExploredModel> model_;
  /// What the searches so far have found for each mutant.
  std::map<const mutation::Mutant*, Difference> differences_;
};

}  // namespace sosie::machines
