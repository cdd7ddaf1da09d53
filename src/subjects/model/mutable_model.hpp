#pragma once

#include "analyses/mutation/models/series.hpp"
#include "analyses/mutation/models/word_hash.hpp"
#include "analyses/mutation/mutation_subject.hpp"
#include "runs/ranks/follower.hpp"
#include "subjects/model/model_version.hpp"
#include "subjects/model/mutant_orders.hpp"

namespace sosie::subjects {

/// The original has failed in a run.
struct OriginalFailed {
  FailedRun failure;
};

/// A model, with rows of parameter values as its tests, and its goals as the outcomes.
class MutableModel final : public mutation::MutationSubject {
 public:
  /// Throws `InputError` if the model or a test is wrong.
  MutableModel(ModelOptions options, const std::vector<std::string>& test_paths,
               const mutation::StatisticalCriterion& criterion, std::optional<bool> is_more_better,
               bool reuses);

  [[nodiscard]] const Source& source() const override { return inputs_.model; }
  [[nodiscard]] std::vector<std::string> tests() const override;
  [[nodiscard]] std::vector<mutation::OutcomeName> outcomes() const override { return outcomes_; }
  [[nodiscard]] mutation::KillCriterion criterion() const override;
  void require_power() const override { criterion_.require_power(comparisons()); }
  /// The least change in a probability that a paired test detects. Empty for other tests and goals.
  /// The criterion must have passed `require_power`.
  [[nodiscard]] std::optional<mutation::DetectableEffect> detectable_effect() const;
  /// The criterion with that effect in its fields.
  [[nodiscard]] mutation::KillCriterion criterion_with(
      const std::optional<mutation::DetectableEffect>& effect) const;
  [[nodiscard]] std::vector<std::string> operators() const override {
    return mutation::policy_operators;
  }
  [[nodiscard]] std::vector<mutation::Mutant> mutants(
      const mutation::ReplacementValues& values) const override;
  [[nodiscard]] mutation::Screening screen(const Source& version) const override;
  [[nodiscard]] std::string duplicate_key(const mutation::Mutant& mutant) const override;
  /// Throws `OriginalFailed`.
  std::vector<std::vector<mutation::Trial>> run_trials(
      const mutation::PendingMutants& pending_mutants, mutation::Session& session) override;

  /// Runs a mutant that the leader has handed to this rank. It serves as a `ranks::Service`.
  void serve(const std::string& request, const ranks::Say& say,
             const std::atomic<bool>& stop) const;

  /// The system of the constituents with this name, or else the name.
  [[nodiscard]] std::string system_named(const std::string& name) const;
  /// What the versions have compiled so far; null if they share no code.
  [[nodiscard]] engine::CodeCache* shared_code() const { return code_.get(); }

 private:
  using Batch = std::vector<const ParameterTest*>;

  /// The original or a mutant.
  struct Version {
    const Source& text;
    ObservedPart observed_part;
  };

  void choose_goals(std::optional<bool> is_more_better);
  void check_tests();
  void choose_spared();
  [[nodiscard]] const ModelKind& kind() const { return original_->subject().kind(); }
  [[nodiscard]] std::size_t comparisons() const { return tests_.size() * goals_.size(); }
  [[nodiscard]] std::size_t number_of(const ParameterTest* test) const;
  [[nodiscard]] std::unique_ptr<ModelVersion> read(const Source& text,
                                                   const ParameterTest& test) const;
  [[nodiscard]] std::string identity_of(const Version& version, bool runs_as_slice) const;
  [[nodiscard]] std::string question() const;
  [[nodiscard]] mutation::Baseline baseline_of(const mutation::Samples& samples) const;
  void run_original(const Batch& batch, std::int64_t mutants, mutation::Session& session);
  void note_cut_offs();
  /// `conclude` gets the number of each test, and its trial.
  void carry_out(const MutantOrder& order, mutation::Session& session,
                 const std::function<void(std::size_t, mutation::Trial)>& conclude) const;
  void run_mutant(const Version& mutant, const Batch& batch, std::vector<mutation::Trial>& trials,
                  mutation::Session& session) const;

  ModelOptions options_;
  mutation::StatisticalCriterion criterion_;
  /// Null if nothing is to be reused.
  std::unique_ptr<engine::CodeCache> code_;
  Inputs inputs_;
  mutation::WordHash word_hash_;
  std::vector<ParameterTest> tests_;
  /// Tests with the same constants share a simulator.
  std::vector<Batch> batches_;
  /// The constants that are not the same in all tests.
  std::set<std::string> varied_;
  /// The texts of the goals, in the form that `-p` takes.
  std::vector<std::string> goals_;
  bool has_pass_or_fail_goal_ = false;
  std::vector<mutation::OutcomeName> outcomes_;
  std::vector<bool> is_pass_or_fail_;
  std::unique_ptr<ModelVersion> original_;
  ObservedPart observed_part_;
  Outline outline_;
  std::set<PartId> spared_;
  /// For each test: a digest of all that the original's outcomes depend on, and those outcomes.
  std::vector<std::string> keys_;
  std::vector<mutation::Samples> samples_;
};

}  // namespace sosie::subjects
