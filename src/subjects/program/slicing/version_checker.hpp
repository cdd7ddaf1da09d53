#pragma once

#include <deque>

#include "engine/recorder.hpp"
#include "runs/runner.hpp"
#include "subjects/program/protocol/request.hpp"
#include "subjects/program/slicing/workspace.hpp"

namespace sosie::slicing {

/// What a program's slice must keep, and how that is observed.
struct SourceJob {
  const EntityTable& entity_table;
  /// Its watches are the variables of the criterion.
  engine::Observation observation;
  const external::Binding& original;
  Request request;
  std::int64_t fixed_runs = 0;
  std::int64_t fresh_runs = 0;
  /// The most statements that are tried together.
  std::size_t longest_window = 1;
  int threads = 1;
  const std::atomic<bool>& interrupt;
  /// Is called with the number of versions tried.
  std::function<void(std::int64_t)> on_progress = {};
};

/// A note for errors in building or running the original.
constexpr const char* note_on_copy =
    "this was in a scratch copy of its folder, where a path to anything that is not copied must be "
    "absolute";

/// A run of the original that has failed.
struct OriginalFailed : std::exception {
  explicit OriginalFailed(RunFailure failed) : failure(std::move(failed)) {}

  RunFailure failure;
};

/// Builds versions of a program in scratch copies, and compares their runs with the original's. Its
/// functions throw `Interrupted`.
class VersionChecker {
 public:
  enum class VersionStatus : std::uint8_t { same, differs, breaks };

  /// Records the original. Throws `OriginalFailed`, and `InputError` if it does not build, or its
  /// runs could not tell anything.
  VersionChecker(const SourceJob& job, Inventory inventory, const Texts& original);

  /// Compares a version with the original on the fixed runs. Threads may call it at once, each with
  /// a worker slot of its own.
  VersionStatus judge(const Texts& version, std::size_t worker_slot);
  /// How many of the fresh runs differ or fail.
  std::int64_t count_escapes(const Texts& version);

  /// The files of the program, without those that its build makes.
  [[nodiscard]] const Inventory& inventory() const { return inventory_; }
  /// The sources whose copies the program does not read, so that no run can judge them.
  [[nodiscard]] const std::set<std::string>& unread_sources() const { return unread_; }
  /// Whether all fixed runs of the original are alike.
  [[nodiscard]] bool is_monotonous() const;

 private:
  class Version;

  /// Records the runs of the original, and returns the seconds of the slowest.
  double record(const Texts& original);
  void require_repeatable(const Texts& original);
  void find_unread_sources(const Texts& original);
  [[nodiscard]] const Launch& launch() const;

  const SourceJob& job_;
  Inventory inventory_;
  std::deque<Workspace> workspaces_;
  std::set<std::string> unread_;
  /// The fingerprints of the original's fixed runs, and then of its fresh ones.
  std::vector<std::string> digests_;
  /// Limits for the versions, which often loop without end. They follow from what the original
  /// needed.
  double build_patience_ = infinity;
  double patience_;
  std::int64_t max_steps_;
};

}  // namespace sosie::slicing
