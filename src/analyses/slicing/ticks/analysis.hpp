#pragma once

#include "analyses/slicing/ticks/assumed_constants.hpp"
#include "analyses/slicing/ticks/network.hpp"

namespace sosie::slicing {

struct AnalysisOptions {
  /// Whether it may use the values of constants and attributes, and so tell members apart.
  bool assumes = true;
  /// The attributes whose values come with a request, as a group and a position in its system.
  std::set<std::pair<std::size_t, std::size_t>> open_attributes = {};
  /// Whether statements must be found again by where they run.
  bool lists_statements = false;
  /// Whether the model's behaviour is left out, to see only what the criterion reads.
  bool only_observes = false;
};

/// The dependences of a `.sos` model for one criterion.
struct Analysis {
  /// A statement's instance class, offset and path of calls, as a tracer knows them.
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
  /// A statement or an argument, and an argument in it; outer ones first.
  std::vector<std::pair<Node, Node>> arguments;
};

}  // namespace sosie::slicing
