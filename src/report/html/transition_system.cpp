#include <fmt/core.h>
#include <algorithm>
#include <sstream>
#include "formats/lts/dot.hpp"
#include "report/html/page.hpp"
#include "support/process.hpp"

namespace sosie::report::html {
namespace {

/// A larger system takes Graphviz too long, and a longer table is of no use to a reader.
constexpr std::size_t most_drawn = 400;
constexpr std::size_t most_listed = 2000;

std::optional<std::string> drawn_by_graphviz(const lts::Graph& graph, const lts::Labels& labels) {
  constexpr double patience = 10;
  std::ostringstream text;
  formats::write_dot(text, graph, labels);
  const std::string svg =
      filtered_through({"dot", "-Tsvg", "-Gnslimit=1", "-Gmclimit=0.1"}, text.str(), patience)
          .value_or("");
  const std::size_t start = svg.find("<svg");
  return start == svg.npos ? std::nullopt : std::optional(svg.substr(start));
}

}  // namespace

void Page::transition_system(const lts::Graph& graph, const lts::Labels& labels) {
  const bool is_small = graph.transitions().size() <= most_drawn;
  if (const auto svg = is_small ? drawn_by_graphviz(graph, labels) : std::nullopt) {
    drawing(*svg);
    return;
  }
  paragraph(
      is_small
          ? "Graphviz would draw it, but its program `dot` is missing, has failed, or has taken "
            "too long."
          : fmt::format("With more than {} transitions, it is not drawn. At most {} are listed.",
                        most_drawn, most_listed));
  std::vector<Row> rows;
  for (lts::State state = 0; state < graph.size() && rows.size() < most_listed; ++state) {
    for (const auto& [label, target] :
         graph.from(state).first(std::min(graph.from(state).size(), most_listed - rows.size()))) {
      rows.push_back({std::to_string(state), labels[label], std::to_string(target)});
    }
  }
  table({"from", "label", "to"}, {false, true, false}, rows);
}

}  // namespace sosie::report::html
