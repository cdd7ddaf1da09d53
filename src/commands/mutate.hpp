#pragma once

#include <variant>

#include "analyses/mutation/campaign.hpp"
#include "analyses/mutation/selection.hpp"
#include "commands/loaded_model.hpp"
#include "commands/machines/options.hpp"
#include "commands/session_cost.hpp"
#include "runs/ranks/follower.hpp"
#include "subjects/energy/mutable_architecture.hpp"
#include "subjects/machine/candidates.hpp"
#include "subjects/traffic/testbed.hpp"
#include "support/diagnostic.hpp"

namespace sosie::commands {

/// The tests of a command, and for policies how they are run.
struct TestOptions {
  std::vector<std::string> paths = {};
  traffic::Conditions conditions = {};
  double confidence = 0.95;
};

struct MutateOptions {
  mutation::Selection selection = {};
  mutation::SampleSize sample = {};
  mutation::Shard shard = {};
  bool only_lists = false;
  std::optional<std::string> shown = {};  ///< an id
  std::optional<std::string> store = {};
  /// Their results are copied into that store first.
  std::vector<std::string> merged_stores = {};
  bool reuses = true;
  std::optional<double> min_score = {};  ///< from 0 to 1

  /// Where these are empty, the kind of subject decides.
  std::optional<std::int64_t> runs = {};
  std::optional<bool> is_paired = {};
  std::optional<bool> is_corrected = {};
  double alpha = 0.01;
  std::optional<std::string> metric = {};
  /// Of the goals that have no threshold.
  std::optional<bool> is_more_better = {};

  /// These are for architectures.
  std::optional<mutation::SignalThreshold> threshold = {};
  bool uses_solver = true;
  std::int64_t budget = 50'000'000;
  /// For machines too, which take only its names.
  std::optional<energy::Generation> generation = {};
  MachineOptions machine = {};
};

struct GeneratedSuite {
  struct File {
    std::string name;
    std::string_view origin;
    std::string text;
    /// Of a test for a machine: a way to a pass.
    std::vector<std::string> trace = {};
  };

  std::vector<File> files;
  std::variant<energy::Candidates, machines::Candidates> candidates;
  /// For a machine: all of it in one file.
  std::string json = {};
};

struct MutateReport {
  struct Mutant {
    std::string id;
    std::string op;
    std::string scope;
    Position begin;
    Position end;
    std::string before;
    std::string after;
    std::vector<std::string> exchanged;
    std::string diff;
    mutation::MutantVerdict verdict;
    std::optional<mutation::Plot> plot = {};
  };

  struct TestScore {
    std::string name;
    std::optional<double> score;
    std::int64_t kills = 0;
    std::int64_t sole_kills = 0;
    bool is_in_subset = false;
    /// The other tests whose kills it has too, but for those that have none.
    std::vector<std::size_t> subsumes = {};
  };

  Source subject = {};
  std::uint64_t seed = 0;
  bool only_lists = false;
  std::vector<TestScore> tests = {};
  std::vector<mutation::OutcomeName> outcomes = {};
  mutation::KillCriterion criterion = {};
  std::string other_kills = {};
  /// If the criterion is paired, and the outcomes are goals.
  std::optional<mutation::DetectableEffect> detectable = {};

  std::vector<Mutant> mutants = {};
  std::optional<Source> shown_file = {};     ///< under the name of the one that it is a version of
  std::optional<std::string> own_file = {};  ///< if that is the user's own architecture
  std::optional<GeneratedSuite> suite = {};
  std::optional<double> score = {};
  /// These four are as in `mutation::Findings`.
  std::int64_t population = 0;
  std::int64_t drawn = 0;
  std::optional<Range> interval = {};
  bool is_subset_smallest = true;
  double confidence = 0.95;
  std::optional<double> min_score = {};

  std::vector<std::string> notes = {};
  std::vector<Diagnostic> warnings = {};
  std::optional<FailedRun> failure = {};
  SessionCost effort = {};

  [[nodiscard]] std::int64_t count(mutation::Status status) const;
  /// `holds`, `fails` or `undecided`: whether all mutants, and not just those drawn or judged,
  /// reach `min_score`.
  [[nodiscard]] std::string_view min_score_verdict() const;
};

/// Throws `InputError` on wrong input. It writes no file but the store.
MutateReport run_mutate(const ModelOptions& subject, const TestOptions& tests,
                        const MutateOptions& options, const Execution& execution,
                        const std::function<void(const Progress&)>& progress = {});

/// What the other ranks do for it. It reads no file before it is called.
ranks::Service service_for_mutants(const ModelOptions& subject, const TestOptions& tests,
                                   const MutateOptions& options);

}  // namespace sosie::commands
