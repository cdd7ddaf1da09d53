#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "report/html/graph_layout.hpp"
#include "report/html/page.hpp"
#include "report/localize_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using subjects::LocalizeReport;
using namespace html;

constexpr std::size_t most_nodes = 80;
constexpr std::size_t most_links = 400;
constexpr std::size_t most_rows = 1000;
constexpr double legend_height = 44;

/// What is drawn of a graph: all of a small one, and else the most suspicious.
struct Excerpt {
  std::set<EntityId> nodes;
  std::vector<std::size_t> positions;  ///< in the ranking, of the nodes and links
};

Excerpt excerpt_of(const Graph& graph, const std::vector<RankingEntry>& entries) {
  Excerpt excerpt;
  for (const RankingEntry& ranked : entries) {
    const auto& ends = graph.entities[ranked.entity].ends;
    if (excerpt.nodes.size() < most_nodes && ends) {
      excerpt.nodes.insert(ends->begin(), ends->end());
    } else if (excerpt.nodes.size() < most_nodes) {
      excerpt.nodes.insert(ranked.entity);
    }
  }
  std::size_t links = 0;
  for (std::size_t position = 0; position < entries.size(); ++position) {
    const EntityId entity = entries[position].entity;
    const auto& ends = graph.entities[entity].ends;
    const bool is_drawn = ends ? excerpt.nodes.contains((*ends)[0]) &&
                                     excerpt.nodes.contains((*ends)[1]) && ++links <= most_links
                               : excerpt.nodes.contains(entity);
    if (is_drawn) {
      excerpt.positions.push_back(position);
    }
  }
  return excerpt;
}

Point moved(Point from, Point toward, double distance) {
  const double share = distance / std::max(1.0, std::hypot(toward.x - from.x, toward.y - from.y));
  return {std::lerp(from.x, toward.x, share), std::lerp(from.y, toward.y, share)};
}

void draw_link(Svg& svg, const GraphLayout& layout, const Entity& link,
               std::optional<double> suspicion, const std::string& tip) {
  const Point from = layout.places.at((*link.ends)[0]).centre;
  const Point to = layout.places.at((*link.ends)[1]).centre;
  // A slight bend keeps the two links of a pair apart.
  constexpr double bend = 0.04;
  const Point control{(from.x + to.x) / 2 + bend * (to.y - from.y),
                      (from.y + to.y) / 2 - bend * (to.x - from.x)};
  const double strength = suspicion.value_or(0);
  const Stroke stroke{colour_of(strength), 1 + 3 * strength, 1, !suspicion};
  const double head = link.is_directed ? 6 + 6 * strength : 0;
  const Point tip_place = moved(to, control, layout.radius + 1);
  const Point base = moved(tip_place, control, head);
  svg.curve(from, control, base, stroke, tip);
  if (link.is_directed) {
    const Point wing{(tip_place.y - base.y) / 2, (base.x - tip_place.x) / 2};
    svg.polygon({tip_place, {base.x + wing.x, base.y + wing.y}, {base.x - wing.x, base.y - wing.y}},
                stroke.colour);
  }
}

void draw_legend(Svg& svg, const GraphLayout& layout, bool is_bayesian) {
  constexpr int shades = 20;
  constexpr double shade_width = 8;
  const Point start{layout.width / 2 - shades * shade_width / 2, layout.height + legend_height / 2};
  for (int shade = 0; shade < shades; ++shade) {
    const double left = start.x + shade * shade_width;
    svg.line({{left, start.y}, {left + shade_width + 0.5, start.y}},
             {colour_of(shade / (shades - 1.0)), 10});
  }
  svg.text({start.x - 8, start.y}, Anchor::end,
           is_bayesian ? "no sign of a fault" : "lowest score");
  svg.text({start.x + shades * shade_width + 8, start.y}, Anchor::start,
           is_bayesian ? "accused" : "highest score");
}

void draw_graph(Page& page, const LocalizeReport& report,
                const std::vector<RankingEntry>& entries) {
  const std::vector<std::optional<double>> suspicions = suspicions_of(entries);
  const Graph& graph = report.spectra.graph;
  const Excerpt excerpt = excerpt_of(graph, entries);
  const GraphLayout layout = lay_out(graph, {excerpt.nodes.begin(), excerpt.nodes.end()});
  Svg svg(layout.width, layout.height + legend_height, "The collaboration graph");
  // The most suspicious come last, so that they lie on top, and nodes lie on all links.
  for (const bool draws_links : {true, false}) {
    for (auto left = excerpt.positions.size(); left > 0; --left) {
      const std::size_t position = excerpt.positions[left - 1];
      const EntityId id = entries[position].entity;
      const Entity& entity = graph.entities[id];
      const std::string tip = fmt::format("{}: rank {}", entity.name, position + 1);
      if (entity.ends && draws_links) {
        draw_link(svg, layout, entity, suspicions[id], tip);
      } else if (!entity.ends && !draws_links) {
        const NodePlace& place = layout.places.at(id);
        svg.circle(place.centre, layout.radius, colour_of(suspicions[id]),
                   {"#5b6876", 1, 1, !suspicions[id]}, tip);
        svg.text(place.label, place.anchor, entity.name, 13);
      }
    }
  }
  draw_legend(svg, layout, report.method == localization::Method::bayes);
  const bool is_whole = excerpt.positions.size() == entries.size();
  page.figure(svg.finish(),
              fmt::format("The collaboration graph{}. What is dashed was not judged.",
                          is_whole ? ""
                                   : fmt::format(", around its most suspicious entities ({} of {})",
                                                 excerpt.positions.size(),
                                                 with_commas(std::ssize(entries)))));
}

std::string meaning_of_harm(const LocalizeReport& report) {
  const std::string_view value = report.harm_unit == localization::HarmUnit::probability
                                     ? "the goal's probability"
                                     : "the expected result";
  if (report.findings.by_intervention) {
    return fmt::format("Harm is by how much {} improves when the entity is mended.", value);
  }
  return fmt::format(
      "Harm is by how much {} falls when a team has the entity, or the pair, in place of typical "
      "peers. The score is the damage that a fault is expected to do, in deviations of one run.",
      value);
}

void print_ranking(Page& page, const LocalizeReport& report,
                   const std::vector<RankingEntry>& entries) {
  const std::size_t count = std::min(entries.size(), most_rows);
  const Grid grid = ranking_grid(report, entries, count);
  std::vector<std::string> swatches;
  swatches.reserve(count);
  for (std::size_t position = 0; position < count; ++position) {
    swatches.push_back(colour_of(entries[position].suspicion));
  }
  page.begin_row();
  draw_graph(page, report, entries);
  page.table(grid.rows.front(), grid.is_text, {grid.rows.begin() + 1, grid.rows.end()}, swatches);
  page.end_row();
  if (count < entries.size()) {
    page.paragraph(
        fmt::format("The table has the first {} entities; --csv prints all.", most_rows));
  }
  if (report.method == localization::Method::bayes) {
    page.paragraph(meaning_of_harm(report));
  }
}

void print_findings_on(Page& page, const LocalizeReport& report) {
  const std::vector<RankingEntry> entries = entries_of(report);
  for (const std::string& value : values_of(report)) {
    page.paragraph(value);
  }
  page.lead(finding_of(report, entries));
  page.paragraph(basis_of(report) + ". " + describe_call(report.seed, report.settings));
  page.notes(render_each(report.warnings));
  page.notes(scope_of(report));
  page.notes(report.notes);
  for (const Grid& grid : grids_of(report, entries)) {
    page.grid(grid);
  }
  for (const std::string& step : next_steps_of(report)) {
    page.code(step);
  }
  print_ranking(page, report, entries);
}

}  // namespace

void print_page(std::ostream& out, const LocalizeReport& report) {
  Page page(out, "localize", report.path);
  if (report.is_simulated()) {
    page.code(report.goal_text);
  }
  if (report.failure) {
    page.notes({render(report.failure->diagnostic) + "\n" + report.failure->replay});
  } else {
    print_findings_on(page, report);
  }
  page.finish();
}

}  // namespace sosie::report
