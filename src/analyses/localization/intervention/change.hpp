#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analyses/localization/paired_experiment.hpp"

namespace sosie::localization {

/// A value for an entity. The entity is named, since another version may number it differently.
struct NewValue {
  std::string entity;
  std::size_t slot = 0;  ///< an index into `System::attributes`, or a link's `LinkProperty`
  Word value = 0;
};

/// One thing that an intervention can mend.
struct Change {
  std::vector<EntityId> entities = {};  ///< empty for a constant
  /// The name and its two values, as `--set` takes them if `can_be_set`.
  std::string name = {};
  std::string value = {};
  std::string mended = {};
  bool can_be_set = true;
  /// Changes of one sort move one attribute of one kind in one direction.
  std::string sort = {};
  std::vector<NewValue> values = {};
  /// The edits of the model that it needs, from `model_edits.hpp`.
  std::vector<std::string> edits = {};
};

/// The pointers are in ascending order.
using ChangeSet = std::vector<const Change*>;

ChangeSet all_of(const std::vector<Change>& changes);
ChangeSet united(const ChangeSet& first, const ChangeSet& second);
ChangeSet without(const ChangeSet& whole, const ChangeSet& part);
/// The changes of each sort, in the order of the sorts' names.
std::vector<ChangeSet> by_sort(const ChangeSet& changes);
/// In ascending order, each once.
std::vector<EntityId> entities_in(const ChangeSet& changes);

/// What all interventions of a job share.
struct Interventions {
  PairedExperiments& experiments;
  /// Gives the system with these changes mended. Throws `InputError` if that is no valid model.
  std::function<Version(const ChangeSet&)> version_with;
  const Graph& graph;
  double confidence = 0.95;
  Findings& findings;
  std::vector<std::string>& notes;
  std::int64_t most_runs = 0;  ///< of one version in one experiment

  void add_unjudged(std::vector<EntityId> entities, std::string reason) const;
};

}  // namespace sosie::localization
