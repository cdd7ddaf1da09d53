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
  [[nodiscard]] const std::vector<Property>& goals() const { return observation_.goals; }
  /// A measure of the memory that it takes, in units of about a hundred bytes.
  [[nodiscard]] std::size_t size() const;
  /// Identifies its slice. Versions share it only if their goals have the same distributions,
  /// whatever the attributes and the `varied` constants are; in a `.sos` model, the same outcome in
  /// each run. It says nothing of failures.
  [[nodiscard]] ObservedPart observed_part(const std::set<std::string>& varied) const;
  /// Whether in these tests, which have its constants, a slice has the outcomes and also the
  /// failures of the whole model.
  [[nodiscard]] bool may_run_as_slice(const std::vector<const ParameterTest*>& tests);
  /// What runs in such tests. All calls of a version must name the same tests, since it keeps its
  /// slice.
  const EntityTable& entity_table(const std::vector<const ParameterTest*>& tests, bool as_slice);
  engine::Lowered lowered(const std::vector<const ParameterTest*>& tests, bool as_slice);
  /// The version must outlive it.
  std::unique_ptr<engine::Engine> simulator(const std::vector<const ParameterTest*>& tests,
                                            bool as_slice, engine::CodeCache* cache,
                                            const engine::Rewrite& rewrite = {});

 private:
  Inputs inputs_;
  LoadedModel subject_;
  engine::Observation observation_;
  std::optional<SlicedModel> sliced_;
};

/// The tokens of a text, without its comments and layout.
std::vector<std::string> words_of(const Source& text);

}  // namespace sosie::subjects
