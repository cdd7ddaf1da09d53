// Dynamic slicing of a `.sos` model: the data dependences of the static graph are replaced by those
// that sampled runs show. A second, independent sample counts the runs that need something that was
// dropped.
//
// The union of the runs' backward slices is not enough to repeat even those runs. A statement that
// one run needs is also executed where it was not needed, and a condition that kept a write from
// happening is in no run's slice. So a kept statement keeps the sources of all its sampled
// executions, which is a closure over the dependences that the runs have shown.

#include "analyses/slicing/ticks/dynamic.hpp"

#include <algorithm>

#include "analyses/slicing/ticks/prune.hpp"

namespace sosie::slicing {
namespace {

using engine::Flow;
using engine::Occurrence;

std::vector<std::uint32_t> classes_of_constituents(const InstanceClasses& classes) {
  std::vector<std::uint32_t> instance_classes;
  for (InstanceClassId id = 0; id < classes.all_classes().size(); ++id) {
    instance_classes.insert(instance_classes.end(),
                            classes.all_classes()[id].end - classes.all_classes()[id].first, id);
  }
  return instance_classes;
}

/// Finds the nodes of traced statements. One may have several, as when two goals call a function.
class Nodes {
 public:
  Nodes(const Analysis& analysis, const Sampler& sampler)
      : analysis_(analysis), sampler_(sampler) {}

  const std::vector<Node>& of(const Occurrence& occurrence) {
    const auto [entry, is_new] = known_.try_emplace(occurrence);
    if (is_new && occurrence.origin == engine::observer_origin) {
      entry->second = {Dependences::criterion};
    } else if (is_new && occurrence.origin != engine::no_origin) {
      const engine::Origin& origin = sampler_.origin_of(occurrence);
      const auto [first, end] = analysis_.statements.equal_range(
          {occurrence.runner, origin.span.begin, origin.call_path});
      for (const auto& statement : std::ranges::subrange(first, end)) {
        entry->second.push_back(statement.second);
      }
    }
    return entry->second;
  }

 private:
  const Analysis& analysis_;
  const Sampler& sampler_;
  std::map<Occurrence, std::vector<Node>> known_;
};

/// Adds the flows to the graph, and returns for each node whether it is a statement that no run
/// reached.
std::vector<bool> add_flows(const std::set<Flow>& flows, Nodes& nodes, Dependences& graph) {
  std::vector<bool> unreached(graph.size());
  for (Node node = 0; node < graph.size(); ++node) {
    unreached[node] = graph.is_statement(node);
  }
  for (const auto& [reader, writer] : flows) {
    for (const Node node : nodes.of(reader)) {
      unreached[node] = false;
      for (const Node source : nodes.of(writer)) {
        graph.need(node, source, Reason::traced);
      }
    }
  }
  return unreached;
}

}  // namespace

Sample narrow_by_sample(const Job& job, Analysis& analysis, Closure& closure) {
  Dependences& graph = analysis.graph;
  const Model model = pruned(job.model, analysis, closure);
  Sampler sampler(model, job.criterion, classes_of_constituents(analysis.classes), *job.sampling);
  Nodes nodes(analysis, sampler);
  std::vector<bool> unreached = add_flows(sampler.collect(), nodes, graph);
  // The tracer does not distinguish a statement's arguments, so it keeps all that it has in the
  // static slice.
  for (const auto& [statement, argument] : analysis.arguments) {
    unreached[argument] = false;
    if (closure.has(argument)) {
      graph.need(statement, argument);
    }
  }
  Closure narrow(graph, unreached);

  Sample sample{job.sampling->runs, {}, closure.kept_parts()};
  sample.unreached.resize(sample.statically_kept.size());
  std::vector<bool> is_reached(sample.statically_kept.size());
  for (Node node = 0; node < graph.size(); ++node) {
    const PartId part = graph.facts(node).part;
    if (graph.is_statement(node) && closure.has(node)) {
      sample.is_smaller |= !narrow.has(node);
      is_reached[part] = is_reached[part] || !unreached[node];
      sample.unreached[part] = !is_reached[part] && !narrow.has(Dependences::of_part(part));
    }
  }
  if (sample.is_smaller) {
    const auto is_kept = [&](Node node) { return narrow.has(node); };
    const auto is_missed = [&](Node node) { return unreached[node] && !narrow.has(node); };
    sample.escapes = sampler.count_escapes([&](const Flow& flow) {
      const std::vector<Node>& readers = nodes.of(flow.reader);
      return std::ranges::any_of(readers, is_missed) ||
             (std::ranges::any_of(readers, is_kept) &&
              !std::ranges::all_of(nodes.of(flow.writer), is_kept));
    });
    closure = std::move(narrow);
  }
  return sample;
}

}  // namespace sosie::slicing
