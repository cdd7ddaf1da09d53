#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "model/setup.hpp"
#include "support/error.hpp"

namespace sosie::subjects {

/// All that commands do differently for a system of systems, a Markov chain and a network of timed
/// automata. Each kind of model has one such table, and no command asks for the kind itself.
struct ModelKind {
  // Goals.

  /// A query to show in hints.
  std::string_view example_query;
  /// The error for an argument of `-p` that is meant as a name or number, but is none of the stored
  /// `names`. Empty if it is rather a property that is written out.
  std::optional<InputError> (*error_for_unknown_goal)(const std::string& name,
                                                      std::vector<std::string> names);
  /// Whether each query has its own step limit, and its refusal or failure leaves the others alone.
  bool has_separate_queries = false;
  /// Whether its files can store queries that ask to see runs.
  bool stores_displays = false;
  /// Whether the formula of a goal says what is desired. A PRISM property is as often about a
  /// failure.
  bool are_goals_desired = false;

  // Runs.

  /// What time is counted in: `tick`, `step` or `time`.
  std::string_view time_name;
  /// The steps that a run gets for this goal, if they are more than the usual limit.
  double (*steps_granted)(const Model& model, const Property& goal);
  /// Whether a trace has a row wherever a value changes, so that its rows do not count the steps,
  /// and its real numbers have the rounding errors of clocks.
  bool has_clocks = false;
  /// Whether a run can be replayed with some of its draws overridden.
  bool has_overrides = false;
  /// The expressions that a name such as `car.speed` stands for.
  std::vector<std::string> (*variables_named)(const Model& model, const std::string& text);
  /// The warnings about a model and its team.
  std::vector<Diagnostic> (*find_warnings)(const Model& model, const Setup& setup);

  // Slices.

  std::string_view slice_ending;
  /// Whether a file with this name would be read in the model's own language.
  bool (*fits_name)(const std::string& path);
  /// Whether a goal must have a name to be written into a slice.
  bool needs_goal_names = false;
  /// Whether a slice keeps the outcome of each run, and not just their distribution.
  bool slice_keeps_runs = false;

  // Mutants.

  /// Whether a file of properties may use definitions of the model that no chosen goal uses.
  bool has_shared_definitions = false;
  /// Whether it is lowered to one routine, so that no mutant has a routine of the original.
  bool is_one_routine = false;
  /// Extends a key of the store by the versions of the semantics that these goals depend on.
  std::string (*versioned_key)(const std::string& key, const std::vector<Property>& goals);
};

const ModelKind& model_kind_of(const Model& model);

}  // namespace sosie::subjects
