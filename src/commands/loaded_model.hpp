#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analyses/slicing/preservation.hpp"
#include "commands/settings.hpp"
#include "engine/engine.hpp"
#include "formats/common/reader.hpp"
#include "subjects/program/protocol/request.hpp"
#include "support/diagnostic.hpp"

namespace sosie::commands {

/// The options that every command on a model has.
struct ModelOptions {
  std::string path;
  std::optional<std::string> properties_file = {};
  std::vector<std::string> properties = {};
  std::vector<std::string> settings = {};
  std::vector<std::string> team = {};
  bool uniform = false;
  bool slices = true;  ///< whether a `.sos` model is sliced for its goals before it runs
  std::uint64_t seed = 0;
  std::optional<std::int64_t> max_steps = {};
  engine::Executor executor = engine::Executor::automatic;
};

/// The files of a command, read once however often the model is checked.
struct Inputs {
  explicit Inputs(const ModelOptions& options);
  /// With another version of the model, which must outlive them.
  Inputs(const Inputs& others, const Source& version);

  Sources sources;
  std::vector<Diagnostic> warnings;
  const Source& model;
  std::optional<SliceRecord> slice_record;
  /// Without a file of them, a slice has those of its record.
  const Source* properties = nullptr;
  /// Of a program model.
  std::shared_ptr<external::Pool> pool;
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
  /// Null unless it is a program model.
  [[nodiscard]] const external::Binding* program() const {
    return inputs_.pool ? &program_ : nullptr;
  }
  /// Of a model that is a written slice.
  [[nodiscard]] const std::optional<SliceRecord>& slice_record() const {
    return inputs_.slice_record;
  }

  /// By its name or position among the stored ones, or written out. A slice refuses one that it
  /// does not preserve.
  Property property(const std::string& text);
  [[nodiscard]] std::size_t stored_count() const { return reader_->stored_names().size(); }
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
  /// Of all expressions that have been read.
  [[nodiscard]] const std::vector<Span>& expression_texts() const { return expression_texts_; }
  /// Why a slice does not preserve these values. Empty if it does, or the model is none.
  std::optional<std::string> objection_to(std::span<const Expr> values);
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
  external::Parameters parameters_of_program();

  const ModelOptions& options_;
  Inputs& inputs_;
  std::unique_ptr<Reader> reader_;
  EntityTable entity_table_;
  /// The constants that reading the model needs, as opposed to those of single properties.
  std::set<std::string> own_constants_;
  std::vector<Span> expression_texts_;
  std::optional<slicing::Preservation> preservation_;
  external::Binding program_;
};

/// For one who has given none.
std::string hint_at_goals(const Model& model);

/// What time is counted in: `tick`, `step` or `time`.
std::string time_name(const Model& model);

/// Said beside every result of a model that was read with `--uniform`.
constexpr std::string_view uniform_note =
    "the model is an mdp, whose choices were resolved uniformly: this is no minimum or maximum";

/// A run that failed, and how to see it again.
struct FailedRun {
  std::int64_t run = 0;
  Diagnostic diagnostic;
  std::string replay;  ///< empty if the diagnostic tells all
};

}  // namespace sosie::commands
