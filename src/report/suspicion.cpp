// The colours of the collaboration graph, and the graph in DOT.

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "report/localize_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

/// Graphviz gives a backslash and an ampersand meanings of their own in a label.
std::string dot_label(const std::string& name) {
  const std::string text = replace_all(printable(name), '\\', "\\\\");
  return fmt::format("\"{}\"", replace_all(replace_all(text, '"', "\\\""), '&', "&amp;"));
}

/// Joins the entities that do harm together. A link is represented by its first end.
void print_pair_edges(std::ostream& out, const Graph& graph, const std::vector<EntityId>& pair) {
  const auto node_of = [&](EntityId id) {
    const auto& ends = graph.entities[id].ends;
    return ends ? ends->front() : id;
  };
  for (std::size_t member = 1; member < pair.size(); ++member) {
    if (node_of(pair[member - 1]) != node_of(pair[member])) {
      out << fmt::format(
          "  n{} -> n{} [label=\"pair\", tooltip={}, color=\"{}\", style=dotted, penwidth=2, "
          "dir=none, constraint=false];\n",
          node_of(pair[member - 1]), node_of(pair[member]),
          dot_label(join(names_of(graph, pair), " with ")), colour_of(1.0));
    }
  }
}

}  // namespace

std::string colour_of(std::optional<double> suspicion) {
  if (!suspicion) {
    return "#ffffff";
  }
  // From a pale blue over amber to a dark red. It darkens all the way, so it needs no colour
  // vision.
  using Colour = std::array<double, 3>;
  constexpr std::array<Colour, 3> stops = {{{200, 214, 228}, {238, 160, 60}, {178, 24, 43}}};
  const double place = 2 * std::clamp(*suspicion, 0.0, 1.0);
  const std::size_t first = place < 1 ? 0 : 1;
  std::string colour = "#";
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const double value = std::lerp(stops[first][channel], stops[first + 1][channel],
                                   place - static_cast<double>(first));
    colour += fmt::format("{:02x}", std::lround(value));
  }
  return colour;
}

void print_dot(std::ostream& out, const subjects::LocalizeReport& report) {
  const Graph& graph = report.spectra.graph;
  const std::vector<std::optional<double>> suspicions = suspicions_of(entries_of(report));
  out << "digraph collaboration {\n  rankdir=LR;\n  node [style=filled];\n";
  // The most suspicious links come last, so that they lie on top.
  std::vector<EntityId> order(graph.entities.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](EntityId id) {
    return std::pair(graph.entities[id].ends ? suspicions[id].value_or(0) : -1, id);
  });
  for (const EntityId id : order) {
    const Entity& entity = graph.entities[id];
    const std::optional<double> suspicion = suspicions[id];
    if (!entity.ends) {
      out << fmt::format("  n{} [label={}, fillcolor=\"{}\", fontcolor={}{}];\n", id,
                         dot_label(entity.name), colour_of(suspicion),
                         suspicion > 0.75 ? "white" : "black",
                         graph.is_link(id) ? ", shape=box" : "");
      continue;
    }
    out << fmt::format("  n{} -> n{} [tooltip={}, color=\"{}\", penwidth={:.1f}{}{}];\n",
                       (*entity.ends)[0], (*entity.ends)[1], dot_label(entity.name),
                       colour_of(suspicion.value_or(0)), 1 + 4 * suspicion.value_or(0),
                       entity.is_directed ? "" : ", dir=none", suspicion ? "" : ", style=dashed");
  }
  for (const localization::Accusation& accusation : report.findings.accusations) {
    if (accusation.is_pair()) {
      print_pair_edges(out, graph, accusation.entities);
    }
  }
  out << "}\n";
}

}  // namespace sosie::report
