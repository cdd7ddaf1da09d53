#pragma once

#include "analyses/slicing/ticks/assumed_constants.hpp"
#include "analyses/slicing/ticks/network.hpp"

namespace sosie::slicing {

struct AnalysisOptions {
  /// Whether the analysis may rely on the values of constants and attributes, and so tell the
  /// members of a group apart.
  bool assumes = true;
  /// The attributes that a request may set, each as its group and its position among the system's
  /// attributes.
  std::set<std::pair<std::size_t, std::size_t>> open_attributes = {};
  /// Whether to fill in `statements` and `arguments`, which dynamic slicing needs.
  bool lists_statements = false;
  /// Whether the model's behaviour is left out, to see only what the criterion reads.
  bool only_observes = false;
};

/// The dependences of a `.sos` model for one criterion.
struct Analysis {
  /// A statement's instance class, source offset and call path, by which the tracer identifies it.
  using Key = std::tuple<InstanceClassId, std::uint32_t, std::uint64_t>;

  /// Throws `TooLarge`. The model and the outline must outlive it.
  Analysis(const Model& model, const Outline& outline, const SlicingCriterion& criterion,
           const AnalysisOptions& options);
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  Dependences graph;
  InstanceClasses classes;
  Memory memory;
  AssumedConstants assumed_constants;
  /// For each instance class, the node that is needed if it must take its turns.
  std::vector<Node> acts;
  std::set<std::size_t> called_functions;
  std::set<std::string> compared_records;
  std::multimap<Key, Node> statements;
  /// Pairs of a statement or an argument, and an argument within it. Outer ones come first.
  std::vector<std::pair<Node, Node>> arguments;
};

}  // namespace sosie::slicing
