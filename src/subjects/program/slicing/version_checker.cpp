// Two versions of a program count as the same if their runs with the same seeds have the same
// fingerprints. That tells something only if the original repeats its runs and depends on its
// sources, so both are checked first. Fresh runs, which had no part in choosing the slice, measure
// how often it is wrong.

#include "subjects/program/slicing/version_checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "subjects/program/protocol/pool.hpp"
#include "subjects/program/protocol/request.hpp"

namespace sosie::slicing {
namespace {

/// A version may take so many times as long as the original, and these seconds more.
constexpr double slowdown = 5;
constexpr double spare_run_seconds = 2;
constexpr double spare_build_seconds = 30;

template <typename Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Launch moved_to(const Workspace& workspace, Launch launch, double patience) {
  launch.folder = workspace.folder();
  launch.patience = patience;
  return launch;
}

}  // namespace

/// One version of the program, in a workspace.
class VersionChecker::Version {
 public:
  Version(VersionChecker& checker, const Texts& texts, std::size_t worker_slot)
      : checker_(checker),
        pool_(moved_to(checker.workspaces_[worker_slot], checker.launch(), checker.patience_)),
        program_{&pool_, checker.job_.original.parameters} {
    checker.workspaces_[worker_slot].lay_out(texts);
  }
  Version(const Version&) = delete;
  Version& operator=(const Version&) = delete;
  ~Version() {
    recorder_.reset();
    pool_.clear();
  }

  /// This and `compare` throw `InputError` if the version does not build or start.
  void build() {
    const SourceJob& job = checker_.job_;
    pool_.build(job.interrupt, checker_.build_patience_);
    engine::Observation observation = job.observation;
    observation.program = &program_;
    Request request = job.request;
    request.max_steps = checker_.max_steps_;
    recorder_.emplace(job.entity_table, std::move(observation), std::move(request), job.interrupt);
  }
  engine::Recorder& recorder() { return *recorder_; }

  VersionStatus compare(std::int64_t run) {
    const engine::Trajectory made = recorder_->record(run);
    if (made.failure) {
      return VersionStatus::breaks;
    }
    return made.digest == checker_.digests_[static_cast<std::size_t>(run)] ? VersionStatus::same
                                                                           : VersionStatus::differs;
  }

 private:
  VersionChecker& checker_;
  external::Pool pool_;
  external::Binding program_;
  std::optional<engine::Recorder> recorder_;
};

VersionChecker::VersionChecker(const SourceJob& job, Inventory inventory, const Texts& original)
    : job_(job),
      inventory_(std::move(inventory)),
      patience_(launch().patience),
      max_steps_(job.request.max_steps) {
  for (int worker_slot = 0; worker_slot < job.threads; ++worker_slot) {
    workspaces_.emplace_back(inventory_);
  }
  const double slowest = record(original);
  require_repeatable(original);
  patience_ = std::min(patience_, spare_run_seconds + slowdown * slowest);
  find_unread_sources(original);
}

const Launch& VersionChecker::launch() const {
  return job_.original.pool->launch();
}

double VersionChecker::record(const Texts& original) {
  Version version(*this, original, 0);
  double slowest = 0;
  std::int64_t longest = 0;
  try {
    build_patience_ = spare_build_seconds + slowdown * seconds_for([&] { version.build(); });
    // An old class or object file would stand in for code that a version lacks.
    for (const std::string& product : workspaces_.front().rewritten_files()) {
      inventory_.files.erase(product);
    }
    for (std::int64_t run = 0; run < job_.fixed_runs + job_.fresh_runs; ++run) {
      engine::Trajectory made;
      slowest = std::max(slowest, seconds_for([&] { made = version.recorder().record(run); }));
      if (made.failure) {
        throw OriginalFailed({run, *made.failure, {}});
      }
      longest = std::max(longest, made.states);
      digests_.push_back(std::move(made.digest));
    }
  } catch (const InputError& error) {
    throw error.with_note(note_on_copy);
  }
  // This limit is beyond all states that a run of the original was asked for.
  max_steps_ = std::min(max_steps_, 2 * longest + 2);
  return slowest;
}

void VersionChecker::require_repeatable(const Texts& original) {
  Version version(*this, original, 0);
  version.build();
  const std::optional<engine::Trajectory> other = version.recorder().find_unrepeated(
      std::span(digests_).first(static_cast<std::size_t>(job_.fixed_runs)));
  if (other && other->failure) {
    throw OriginalFailed({other->run, *other->failure, {}});
  }
  if (other) {
    throw InputError(launch().command.span,
                     fmt::format("the program gave two different runs for the seed {}, so no "
                                 "version of it can be compared with it",
                                 external::seed_of_run(job_.request.seed, other->run)),
                     std::string(external::advice_on_seeds));
  }
}

/// A program that takes a source from somewhere else would pass every deletion in it.
void VersionChecker::find_unread_sources(const Texts& original) {
  Texts emptied;
  for (const auto& entry : original) {
    emptied[entry.first] = "";
  }
  if (judge(emptied, 0) == VersionStatus::same) {
    throw InputError(
        launch().sources.front().span,
        "the program makes the same runs when all of these sources are empty",
        "list those that the goal depends on, and give a `build` that makes the program from them");
  }
  for (const auto& entry : original) {
    Texts spoilt = original;
    spoilt[entry.first] = ") } ] no language takes this\n";
    if (judge(spoilt, 0) == VersionStatus::same) {
      unread_.insert(entry.first);
    }
  }
}

VersionChecker::VersionStatus VersionChecker::judge(const Texts& version, std::size_t worker_slot) {
  Version tried(*this, version, worker_slot);
  VersionStatus verdict = VersionStatus::same;
  try {
    tried.build();
    for (std::int64_t run = 0; run < job_.fixed_runs && verdict == VersionStatus::same; ++run) {
      verdict = tried.compare(run);
    }
  } catch (const InputError&) {
    return VersionStatus::breaks;
  }
  return verdict;
}

std::int64_t VersionChecker::count_escapes(const Texts& version) {
  Version slice(*this, version, 0);
  slice.build();
  std::int64_t escapes = 0;
  for (std::int64_t run = job_.fixed_runs; run < std::ssize(digests_); ++run) {
    escapes += slice.compare(run) == VersionStatus::same ? 0 : 1;
  }
  return escapes;
}

bool VersionChecker::is_monotonous() const {
  return std::count(digests_.begin(), digests_.begin() + job_.fixed_runs, digests_.front()) ==
         job_.fixed_runs;
}

}  // namespace sosie::slicing
