#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "commands/settings.hpp"
#include "engine/engine.hpp"
#include "formats/common/reader.hpp"

namespace sosie::commands {

/// The options that every command on a model has.
struct ModelOptions {
  std::string path;
  std::optional<std::string> properties_file = {};
  std::vector<std::string> properties = {};
  std::vector<std::string> settings = {};
  std::vector<std::string> team = {};
  bool uniform = false;
  std::uint64_t seed = 0;
  std::optional<std::int64_t> max_steps = {};
  engine::Executor executor = engine::Executor::automatic;
};

/// The files of a command, read once however often the model is checked.
struct Inputs {
  explicit Inputs(const ModelOptions& options);

  Sources sources;
  const Source& model;
  const Source* properties;
};

/// A model with values for its constants, and what commands do with any such.
class Subject {
 public:
  Subject(const ModelOptions& options, Inputs& inputs, const Settings& settings);

  [[nodiscard]] const Model& model() const { return reader_->model(); }
  [[nodiscard]] const Roster& roster() const { return roster_; }

  /// By its name or position among the stored ones, or written out.
  Property property(const std::string& text);
  [[nodiscard]] std::size_t stored_count() const { return reader_->stored_names().size(); }
  /// The properties named or written with `-p`.
  std::vector<Property> asked_properties();
  /// All stored properties; the messages for those that are refused are added to `refusals`.
  std::vector<Property> stored_properties(std::vector<std::string>& refusals);
  Expr expression(const std::string& text);
  /// To be called once all properties and expressions have been read.
  void require_all_settings_used() const { reader_->constants().require_all_used(); }

  [[nodiscard]] Request request(const Settings& settings, const std::vector<Property>& goals) const;

  /// The `sosie simulate` command line that repeats a run for these goals and watches.
  [[nodiscard]] std::string replay_command(const Settings& settings, const Request& request,
                                           const std::vector<Property>& goals, std::int64_t run,
                                           const std::vector<std::string>& watches = {}) const;

 private:
  const ModelOptions& options_;
  Inputs& inputs_;
  std::unique_ptr<Reader> reader_;
  Roster roster_;
  /// The constants that reading the model needs, as opposed to those of single properties.
  std::set<std::string> own_constants_;
};

/// What time is counted in: `tick`, `step` or `time`.
std::string time_name(const Model& model);

/// Said beside every result of a model that was read with `--uniform`.
constexpr std::string_view uniform_note =
    "the model is an mdp, whose choices were resolved uniformly";

/// A run that failed, and how to see it again.
struct FailedRun {
  std::int64_t run = 0;
  std::string message;
  std::string replay;
};

}  // namespace sosie::commands
