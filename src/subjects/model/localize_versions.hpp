#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "analyses/localization/intervention/model_edits.hpp"
#include "analyses/localization/intervention/value_table.hpp"
#include "engine/jit/code_cache.hpp"
#include "subjects/model/localize.hpp"
#include "subjects/model/sliced_model.hpp"

namespace sosie::subjects {

/// A model as `localize` has read it, with one goal, and perhaps with edits.
class LocalizedModel {
 public:
  /// The model as the user has given it. Throws `InputError`.
  LocalizedModel(const ModelOptions& model, Inputs& inputs, const LocalizeOptions& options,
                 std::vector<Diagnostic>& warnings);
  /// Another version, for the goal of `given`. Settings of entities that it lacks are left out.
  LocalizedModel(const ModelOptions& model, Inputs& inputs, Settings values,
                 const LocalizedModel& given, localization::ModelEdits edits);

  /// Lowers the model on first use. Throws `InputError`.
  engine::Engine& simulator(engine::CodeCache* cache = nullptr);
  /// Gives the entity its value in the setup, if this version has it.
  void set(const localization::NewValue& value, Setup& setup);
  [[nodiscard]] std::optional<double> compile_seconds() const;

  Settings settings;
  LoadedModel subject;
  Property goal;
  localization::Objective objective;
  Request request;
  Graph graph;
  std::vector<localization::ValueColumn> columns;

 private:
  [[nodiscard]] Setup setup_with_open_attributes() const;

  bool minimizes_;
  /// Whether any attribute may get another value, and not only one in which peers differ.
  bool opens_all_;
  localization::ModelEdits edits_;
  std::optional<SlicedModel> sliced_;
  std::optional<Model> edited_;
  std::optional<EntityTable> edited_table_;
  std::optional<engine::Engine> engine_;
  std::unordered_map<std::string, std::size_t> entity_numbers_;
};

/// The model of a job, its baseline, and the versions between them, each read when it is needed.
/// Every rank has such a store, and a simulator's name means the same in all.
class LocalizedVersions {
 public:
  static constexpr const char* baseline_name = "baseline";

  /// Throws `InputError`, as all of its functions do.
  LocalizedVersions(ModelOptions model, const LocalizeOptions& options);

  LocalizedModel& given() { return given_; }
  LocalizedModel& named(const std::string& simulator_name);
  /// The version without any change of its values.
  localization::Version version_named(const std::string& simulator_name);
  localization::Version version_with(const localization::ChangeSet& mended);

  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }
  [[nodiscard]] std::optional<double> compile_seconds() const;

 private:
  std::unique_ptr<LocalizedModel> read_baseline();

  ModelOptions model_;
  std::optional<ModelOptions> baseline_;
  Inputs inputs_;
  std::optional<Inputs> baseline_inputs_;
  engine::CodeCache cache_;
  std::vector<Diagnostic> warnings_;
  LocalizedModel given_;
  std::map<std::string, std::unique_ptr<LocalizedModel>> others_;
};

/// Throws `InputError` if the method needs runs that pass or fail.
void require_probabilities(bool has_them, localization::Method method);

}  // namespace sosie::subjects
