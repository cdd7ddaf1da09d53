// Dynamic slicing by coverage, for Markov chains and timed automata. The static dependences are
// kept, and the sample only shows which statements are reached. A model without the others differs
// only in the runs that would reach one of them, and a second, independent sample counts how often
// that happens.

#include "analyses/slicing/reached.hpp"

namespace sosie::slicing {

Sample narrow_to_reached(const Job& job, const Dependences& graph, const BarUnreached& bar,
                         Closure& closure) {
  Sample sample{job.sampling->runs, {}, closure.kept_parts()};
  sample.unreached.resize(sample.statically_kept.size());
  Sampler sampler(job.model, job.criterion, {}, *job.sampling);
  const auto part_of = [&](const engine::Flow& flow) {
    const bool is_arrival = flow.writer.origin == engine::no_origin;
    return is_arrival ? job.outline.part_at(sampler.origin_of(flow.reader).span) : no_part;
  };
  std::set<PartId> reached;
  for (const engine::Flow& flow : sampler.collect()) {
    reached.insert(part_of(flow));
  }
  const std::vector<bool> barred = bar(reached);
  Closure narrow(graph, barred);
  for (Node node = 0; node < graph.size(); ++node) {
    if (graph.is_statement(node) && barred[node] && closure.has(node) && !narrow.has(node)) {
      sample.unreached[graph.facts(node).part] = true;
      sample.is_smaller = true;
    }
  }
  if (sample.is_smaller) {
    sample.escapes = sampler.count_escapes([&](const engine::Flow& flow) {
      const PartId part = part_of(flow);
      return part != no_part && !reached.contains(part) && sample.statically_kept[part];
    });
    closure = std::move(narrow);
  }
  return sample;
}

}  // namespace sosie::slicing
