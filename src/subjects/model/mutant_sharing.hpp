#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "analyses/mutation/session.hpp"
#include "engine/variants/schema.hpp"
#include "subjects/model/model_version.hpp"

namespace sosie::subjects {

/// A schema, which the first of its members to run compiles for all.
struct SharedProgram {
  SharedProgram(const engine::Program& original, std::vector<const engine::Patch*> patches)
      : schema(original, std::move(patches)) {}

  engine::Schema schema;
  std::once_flag is_compiled;
};

/// What one mutant can take over from the original and from other mutants, in one batch of tests.
struct SharedWork {
  /// It is empty if the mutant's program is not much like the original's.
  std::optional<engine::Patch> patch = {};
  /// Whether it differs from the original in nothing but its patch.
  bool differs_only_in_code = false;

  /// For each test that has been probed, and each run: whether that is the original's run.
  std::map<const ParameterTest*, std::vector<bool>> unchanged_runs = {};
  /// The program that it shares with others, if any, and its number among them.
  std::shared_ptr<SharedProgram> program = {};
  std::size_t member = 0;

  /// Puts the code of that program into the cache, and gives what makes an engine use it.
  [[nodiscard]] engine::Rewrite rewrite(engine::CodeCache* cache) const;
};

/// Finds the work that mutants can share in tests that have the same constants. It changes no
/// result.
class MutantSharing {
 public:
  using Batch = std::vector<const ParameterTest*>;

  /// The original and the batch must outlive it.
  MutantSharing(ModelVersion& original, const Batch& batch, bool as_slice, std::int64_t runs);

  /// Compares a mutant with the original. Several threads may call it at once. Throws `InputError`
  /// if the mutant is over a limit.
  [[nodiscard]] SharedWork compare(ModelVersion& mutant, bool as_slice) const;
  /// Fills in the unchanged runs in these tests of the batch, where enough of them are to be
  /// expected. There must be a test.
  void find_unchanged_runs(const Batch& tests, std::vector<SharedWork*> mutants,
                           mutation::Session& session);
  /// Joins neighbours in schemata, where compiling counts beside the runs. `seconds_of_runs` is
  /// what those of one mutant take, if that is known.
  void join(const std::vector<SharedWork*>& mutants, std::optional<double> seconds_of_runs) const;

 private:
  [[nodiscard]] std::string surroundings_of(ModelVersion& version, bool as_slice,
                                            const engine::Lowered& lowered) const;
  [[nodiscard]] bool has_runs_to_make(const SharedWork& mutant) const;

  ModelVersion& original_;
  const Batch& batch_;
  bool as_slice_;
  std::int64_t runs_;
  engine::Program program_;
  std::string surroundings_;
};

}  // namespace sosie::subjects
