#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>
#include "engine/engine.hpp"
#include "engine/runtime/state_source.hpp"
#include "formats/common/reader.hpp"
#include "subjects/call.hpp"

namespace sosie::subjects {

class LoadedModel;

/// What the first runs of a job show about the use of seeds.
struct SeedTrial {
  /// Whether a seed gives the same run each time.
  bool repeats_runs = true;
  /// If not, they may yet differ in rare runs, or in variables that the job does not read.
  bool runs_differ = true;
};

/// Whether the runs of a job, all of which had the same outcomes, may be copies of one run.
struct SeedUse {
  /// Whether an interrupt has left that open.
  bool is_unknown = false;
  /// The warning to give if they are copies.
  std::optional<Diagnostic> if_ignored = {};
};

/// Where a model comes from. This class stands for a file in a modelling language. A subject that
/// is only checked as a model, such as a program, derives from it and says what differs.
class ModelOrigin {
 public:
  /// Reads the file. Throws `InputError`.
  explicit ModelOrigin(const SubjectFile& file) : text_(&file.load(sources_)) {}
  ModelOrigin(const ModelOrigin&) = delete;
  ModelOrigin& operator=(const ModelOrigin&) = delete;
  virtual ~ModelOrigin() = default;

  /// The text that is read as the model.
  [[nodiscard]] const Source& text() const { return *text_; }
  /// The warnings about the files from which that text was made.
  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

  /// Whether the user has written the queries in that text, and can be told about them.
  [[nodiscard]] virtual bool has_queries_of_user() const { return true; }
  /// Throws `InputError` if it has words of its own for a name that no goal has.
  virtual void refuse_goal_name(const std::string& /*name*/) const {}
  /// The expressions that `simulate` shows by default. Empty leaves the choice to the model.
  virtual std::optional<std::vector<std::string>> default_watches(LoadedModel& /*model*/) const {
    return std::nullopt;
  }

  /// What makes the states of the runs, for the constants that the reader has. Null if the engine
  /// makes them.
  virtual std::unique_ptr<engine::StateSource> states_for(Reader& /*reader*/,
                                                          Sources& /*sources*/) const {
    return nullptr;
  }
  /// Does what must be done before the runs of a job. Throws `InputError` and `Interrupted`.
  virtual SeedTrial prepare(LoadedModel& /*model*/, const engine::Observation& /*observation*/,
                            const Request& /*request*/, const std::atomic<bool>& /*stop*/,
                            std::vector<Diagnostic>& /*warnings*/) const {
    return {};
  }
  /// `trial` is what `prepare` has found, if it was called for these very goals and this request.
  virtual SeedUse seed_use(LoadedModel& /*model*/, const std::vector<Property>& /*goals*/,
                           const Request& /*request*/, const std::atomic<bool>& /*stop*/,
                           const std::optional<SeedTrial>& /*trial*/) const {
    return {};
  }

 protected:
  /// Lets a text that is made from the file take its place. `make` may keep further files in the
  /// sources, and add warnings.
  void translate(const std::function<const Source&(Sources&, std::vector<Diagnostic>&)>& make) {
    text_ = &make(sources_, warnings_);
  }

 private:
  Sources sources_;
  std::vector<Diagnostic> warnings_;
  const Source* text_;
};

}  // namespace sosie::subjects
