#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "analyses/slicing/closure.hpp"
#include "analyses/slicing/sampler.hpp"

namespace sosie::slicing {

/// What sampled runs have added to a static slice.
struct Sample {
  std::int64_t runs = 0;
  /// For each part: a statement of the static slice that no sampled run reached, and that goes.
  std::vector<bool> unreached;
  /// For each part, whether the static slice keeps it.
  std::vector<bool> statically_kept;
  /// Of as many fresh runs, those that needed something that goes.
  std::int64_t escapes = 0;
  bool is_smaller = false;  ///< than the static slice
};

/// Which parts of a model stay, and why.
struct Slice {
  std::shared_ptr<const Dependences> graph;
  Closure closure;
  /// What the topic of an edge is called.
  std::function<std::string(const Dependences::Edge&)> name_topic;
  std::vector<bool> kept = closure.kept_parts();
  /// Constituents that stay and must not act.
  std::vector<std::string> idle = {};
  /// These two are for a `SliceRecord`.
  std::set<std::string> lost = {};
  std::set<std::string> fixed = {};
  /// For some parts: why they go, if they do, where it is not plain.
  std::map<PartId, std::string> reasons_to_go = {};
  /// Why more could not go.
  std::vector<std::string> notes = {};
  std::optional<Sample> sample = {};
};

struct Job {
  const Model& model;
  const Outline& outline;
  const SlicingCriterion& criterion;
  /// The attribute values of the runs to come, which are not assumed to stay.
  const Setup& setup;
  /// For the dynamic method.
  std::optional<SamplePlan> sampling = {};
  /// Whether the slice of a `.sos` model may rely on the values of constants and attributes.
  bool assumes = true;
};

/// Throws `InputError` if the model is too large, and `SamplingStopped`.
Slice slice_model(const Job& job);

/// The static slice of a `.sos` model, with all its entities in their places: those that do not
/// matter are idle. Empty if it is another kind of model, or too large to slice.
std::optional<Model> pruned_model(const Job& job);

}  // namespace sosie::slicing
