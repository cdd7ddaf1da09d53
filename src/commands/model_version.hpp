#pragma once

#include "commands/parameter_tests.hpp"
#include "commands/sliced_model.hpp"

namespace sosie::commands {

/// The original or a mutant, read with the constants of some tests.
class ModelVersion {
 public:
  /// `goals` are as `-p` takes them. Throws `InputError`.
  ModelVersion(const ModelOptions& options, const Inputs& inputs, const Source& text,
               const Settings& settings, const std::vector<std::string>& goals);

  [[nodiscard]] const LoadedModel& subject() const { return subject_; }
  [[nodiscard]] const std::vector<Property>& goals() const { return goals_; }
  /// A digest of its slice. Versions share it only if their goals have the same distributions,
  /// whatever the attributes and the `varied` constants are; in a `.sos` model, the same outcome in
  /// each run. It says nothing of failures.
  [[nodiscard]] std::string observed_part(const std::set<std::string>& varied) const;
  /// Whether in these tests, which have its constants, a slice has the outcomes and also the
  /// failures of the whole model.
  [[nodiscard]] bool may_run_as_slice(const std::vector<const ParameterTest*>& tests);
  /// For such tests. It lives as long as this does, or until the next call of either.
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

/// Of the words of a text, without its comments and layout.
std::string digest_of_words(const Source& text);

}  // namespace sosie::commands
