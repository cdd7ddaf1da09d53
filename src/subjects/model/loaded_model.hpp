#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analyses/slicing/preservation.hpp"
#include "engine/engine.hpp"
#include "formats/common/reader.hpp"
#include "formats/parameters/settings.hpp"
#include "subjects/failed_run.hpp"
#include "subjects/model/model_kind.hpp"
#include "subjects/model/origin.hpp"
#include "subjects/model_options.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

/// The files of a command, read once however often the model is checked.
struct Inputs {
  explicit Inputs(const ModelOptions& options);
  /// Takes the files of `others` with another version of the model, which must outlive them.
  Inputs(const Inputs& others, const Source& version);

  Sources sources;
  std::shared_ptr<const ModelOrigin> origin;
  const Source& model;
  std::optional<SliceRecord> slice_record;
  /// The file of `--properties`. Without one, a slice has the properties of its record.
  const Source* properties = nullptr;
};

/// A model with values for its constants, and what commands do with any such.
class LoadedModel {
 public:
  LoadedModel(const ModelOptions& options, Inputs& inputs, const Settings& settings);

  [[nodiscard]] const Model& model() const { return reader_->model(); }
  [[nodiscard]] const EntityTable& entity_table() const { return entity_table_; }

  [[nodiscard]] const Reader& reader() const { return *reader_; }
  [[nodiscard]] const Source& source() const { return inputs_.model; }
  [[nodiscard]] const ModelOptions& options() const { return options_; }
  [[nodiscard]] const ModelKind& kind() const { return model_kind_of(model()); }
  [[nodiscard]] const ModelOrigin& origin() const { return *inputs_.origin; }
  /// What makes the states of its runs. Null if the engine makes them.
  [[nodiscard]] const engine::StateSource* states() const { return states_.get(); }
  /// Empty unless the model is a slice that Sosie has written.
  [[nodiscard]] const std::optional<SliceRecord>& slice_record() const {
    return inputs_.slice_record;
  }

  /// Finds a stored property by its name or position, or reads one that is written out. A slice
  /// refuses one that it does not preserve.
  Property property(const std::string& text);
  [[nodiscard]] std::size_t stored_count() const { return stored_names_.size(); }
  /// The properties named or written with `-p`. With `refusals`, a wrong one among several
  /// queries on timed automata is added there, and does not stop the others.
  std::vector<Property> asked_properties(std::vector<Diagnostic>* refusals = nullptr);
  /// All stored properties; the errors of those that are refused are added to `refusals`.
  /// Those that ask for no number are left out, with a note in `skipped`.
  std::vector<Property> stored_properties(std::vector<Diagnostic>& refusals,
                                          std::vector<std::string>* skipped = nullptr);
  /// The first stored query that asks to see runs.
  std::optional<Property> first_display();
  Expr expression(const std::string& text);
  /// One value for each constituent that `variables_named` finds.
  std::vector<Expr> variable(const std::string& name);
  /// The texts of all expressions that have been read.
  [[nodiscard]] const std::vector<Span>& expression_texts() const { return expression_texts_; }
  /// Why a slice does not preserve these values. Empty if it does, or if the model is no slice.
  std::optional<std::string> objection_to(std::span<const Expr> values);
  /// The warnings about the model, and about this team for it.
  [[nodiscard]] std::vector<Diagnostic> warnings(const Setup& setup) const {
    return kind().find_warnings(model(), setup);
  }

  /// The model's last tick, or else the latest bound of its stored goals.
  std::optional<double> natural_end();
  /// To be called once all properties and expressions have been read.
  void require_all_settings_used() const;

  [[nodiscard]] Request request(const Settings& settings, const std::vector<Property>& goals) const;

  /// The `sosie simulate` command line that repeats a run for these goals and watches.
  [[nodiscard]] std::string replay_command(const Settings& settings, const Request& request,
                                           const std::vector<Property>& goals, std::int64_t run,
                                           const std::vector<std::string>& watches = {}) const;

 private:
  Property find_property(const std::string& text);
  Property preserved(Property goal);
  const slicing::Preservation& preservation();

  const ModelOptions& options_;
  Inputs& inputs_;
  std::unique_ptr<Reader> reader_;
  std::vector<std::string> stored_names_;
  /// The position of the first stored property with each name.
  std::map<std::string, std::size_t> stored_positions_;
  EntityTable entity_table_;
  /// The constants that reading the model needs, as opposed to those of single properties.
  std::set<std::string> own_constants_;
  std::vector<Span> expression_texts_;
  std::optional<slicing::Preservation> preservation_;
  std::unique_ptr<engine::StateSource> states_;
};

/// The hint for a user who has given no goal.
std::string hint_at_goals(const ModelKind& kind);

/// This is said beside every result of a model that was read with `--uniform`.
constexpr std::string_view uniform_note =
    "the model is an mdp, whose choices were resolved uniformly: this is no minimum or maximum";

}  // namespace sosie::subjects
