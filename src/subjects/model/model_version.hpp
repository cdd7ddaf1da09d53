#pragma once

#include "formats/parameters/parameter_tests.hpp"
#include "subjects/model/sliced_model.hpp"

namespace sosie::subjects {

/// Identifies the part of a version that its goals observe.
struct ObservedPart {
  /// This decides whether two versions have the same part.
  std::string fingerprint;
  /// This names the part in the keys of a store.
  std::string store_key;
};

/// The original or a mutant, read with the constants of some tests.
class ModelVersion {
 public:
  /// `goals` are as `-p` takes them. Throws `InputError`.
  ModelVersion(const ModelOptions& options, const Inputs& inputs, const Source& text,
               const Settings& settings, const std::vector<std::string>& goals);

  [[nodiscard]] const LoadedModel& subject() const { return subject_; }
  [[nodiscard]] const std::vector<Property>& goals() const { return goals_; }
  /// Identifies its slice. Versions share it only if their goals have the same distributions,
  /// whatever the attributes and the `varied` constants are; in a `.sos` model, the same outcome in
  /// each run. It says nothing of failures.
  [[nodiscard]] ObservedPart observed_part(const std::set<std::string>& varied) const;
  /// Whether in these tests, which have its constants, a slice has the outcomes and also the
  /// failures of the whole model.
  [[nodiscard]] bool may_run_as_slice(const std::vector<const ParameterTest*>& tests);
  /// The simulator for such tests. It lives until the next call of this function or of
  /// `may_run_as_slice`.
  Simulator& simulator(const std::vector<const ParameterTest*>& tests, bool as_slice,
                       engine::CodeCache* cache);

 private:
  const EntityTable& slice_for(const std::vector<const ParameterTest*>& tests);

  Inputs inputs_;
  LoadedModel subject_;
  std::vector<Property> goals_;
  std::optional<SlicedModel> sliced_;
  std::optional<engine::Engine> engine_;
};

/// The tokens of a text, without its comments and layout.
std::vector<std::string> words_of(const Source& text);

}  // namespace sosie::subjects
