#pragma once

#include "analyses/mutation/models/series.hpp"
#include "analyses/mutation/models/word_hash.hpp"
#include "analyses/mutation/mutation_subject.hpp"
#include "runs/ranks/follower.hpp"
#include "subjects/model/model_version.hpp"
#include "subjects/model/mutant_orders.hpp"
#include "subjects/model/mutant_sharing.hpp"

namespace sosie::subjects {

/// The original has failed in a run.
struct OriginalFailed {
  FailedRun failure;
};

/// Lists settings as `--set` takes them.
std::string spelt_out(const Settings& settings, bool with_attributes);

/// Does some work, and places its errors in a test.
template <typename Work>
auto within(const ParameterTest& test, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw test.placed(error);
  }
}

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
  [[nodiscard]] mutation::Screening screen_mutant(const mutation::Mutant& mutant) const override;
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

  /// The bound on the `size` of the versions that screening keeps, and on those of a round.
  static constexpr std::size_t most_kept_size = 1'000'000;

  /// A mutant's text, and what it is with the constants of one batch.
  struct ReadMutant {
    Source text;
    std::unique_ptr<ModelVersion> version = {};
  };

  /// One mutant in one batch of tests.
  struct Job;
  using Conclude = std::function<void(std::size_t test, mutation::Trial)>;

  /// The trials that one mutant needs, and what receives them.
  struct Assignment {
    MutantOrder order;
    /// It is read for the trials, unless it has its version.
    ReadMutant& mutant;
    const SharedWork& shared;
    Conclude conclude;
  };
  class Runner;

  void choose_goals(std::optional<bool> is_more_better);
  void check_tests();
  void choose_spared();
  [[nodiscard]] const ModelKind& kind() const { return original_->subject().kind(); }
  [[nodiscard]] std::size_t comparisons() const { return tests_.size() * goals_.size(); }
  [[nodiscard]] std::size_t number_of(const ParameterTest* test) const;
  [[nodiscard]] std::unique_ptr<ModelVersion> read(const Source& text,
                                                   const ParameterTest& test) const;

  // These are in mutant_trials.cpp.
  [[nodiscard]] std::string identity_of(const Source& text, const ObservedPart& observed_part,
                                        bool runs_as_slice) const;
  [[nodiscard]] std::string question() const;
  [[nodiscard]] mutation::Baseline baseline_of(const mutation::Samples& samples) const;
  /// Returns the seconds that its runs took, unless they were stored or all is to be compiled
  /// anyway.
  std::optional<double> run_original(const Batch& batch, std::int64_t mutants,
                                     mutation::Session& session);
  void note_cut_offs();
  void run_round(std::span<Job> jobs, mutation::Session& session) const;
  void read_for(Job& job) const;
  /// Takes the trials that need no runs, and orders the others.
  void write_order(Job& job, mutation::Session& session) const;
  void share_work(std::span<Job> jobs, mutation::Session& session) const;
  void share_within(std::span<Job* const> jobs, MutantSharing& sharing,
                    mutation::Session& session) const;
  [[nodiscard]] Assignment assignment_of(Job& job, mutation::Session& session) const;
  /// There must be one job, if it may go to another rank.
  void run_group(std::span<Job* const> jobs, mutation::Session& session) const;
  void take(Job& job, std::size_t test, mutation::Trial trial, mutation::Session& session) const;

  /// This is in mutant_runs.cpp. The assignments must be for tests of one batch.
  void carry_out(std::span<const Assignment> assignments, mutation::Session& session) const;

  ModelOptions options_;
  mutation::StatisticalCriterion criterion_;
  /// Whether it is worth while to save a mutant some of its runs.
  bool has_many_runs_ = false;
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
  /// For each batch, what `run_original` has returned.
  std::vector<std::optional<double>> seconds_of_runs_;

  /// The mutants that screening has read, by their ids, as far as they fit.
  mutable std::map<std::string, std::unique_ptr<ReadMutant>> screened_;
  mutable std::size_t screened_size_ = 0;
  mutable std::mutex screened_mutex_;
};

}  // namespace sosie::subjects
