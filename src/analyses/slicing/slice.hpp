#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "analyses/slicing/closure.hpp"
#include "analyses/slicing/sampler.hpp"

namespace sosie::slicing {

/// How sampled runs have narrowed a static slice.
struct Sample {
  std::int64_t runs = 0;
  /// For each part, whether it is a statement of the static slice that is dropped because no
  /// sampled run reached it.
  std::vector<bool> unreached;
  /// For each part, whether the static slice keeps it.
  std::vector<bool> statically_kept;
  /// How many of another `runs` fresh runs needed something that is dropped.
  std::int64_t escapes = 0;
  bool is_smaller = false;  ///< whether anything of the static slice is dropped
};

/// Which parts of a model stay, and why.
struct Slice {
  std::shared_ptr<const Dependences> graph;
  Closure closure;
  /// Names the variable or the message type that an edge is about.
  std::function<std::string(const Dependences::Edge&)> name_topic;
  std::vector<bool> kept = closure.kept_parts();
  /// Constituents that stay declared but must not act.
  std::vector<std::string> idle = {};
  /// For the `SliceRecord`: the names that may behave differently in the slice, and the constants
  /// and attributes whose values it relies on.
  std::set<std::string> lost = {};
  std::set<std::string> fixed = {};
  /// Why a part is dropped, where the reason is not obvious. Entries for kept parts mean nothing.
  std::map<PartId, std::string> reasons_to_go = {};
  /// Notes on why the slice is not smaller.
  std::vector<std::string> notes = {};
  std::optional<Sample> sample = {};
};

struct Job {
  const Model& model;
  const Outline& outline;
  const SlicingCriterion& criterion;
  /// The settings of the runs to come. The slice assumes nothing about the attributes that they
  /// set.
  const Setup& setup;
  /// The runs to sample, if the slice is to be dynamic.
  std::optional<SamplePlan> sampling = {};
  /// Whether the slice of a `.sos` model may rely on the values of constants and attributes.
  bool assumes = true;
};

/// Throws `InputError` if the model is too large, and `SamplingStopped` if a sampled run fails or
/// is interrupted.
Slice slice_model(const Job& job);

/// The static slice of a `.sos` model, as a model in which every entity keeps its number and
/// irrelevant constituents are idle. It is empty for another kind of model, or one that is too
/// large to slice.
std::optional<Model> pruned_model(const Job& job);

}  // namespace sosie::slicing
