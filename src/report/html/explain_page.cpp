#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/explain_report.hpp"
#include "report/html/chart.hpp"
#include "report/html/page.hpp"
#include "report/html/sequence_chart.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using subjects::RunComparison;

html::Axis axis_of(const RunComparison::Curve& curve) {
  html::Axis axis{curve.name, {infinity, -infinity}, curve.categories, true};
  for (const std::vector<double>& values : {curve.failing, curve.mended}) {
    for (const double value : values) {
      if (std::isfinite(value)) {
        axis.range = axis.range.joined({value, value});
        axis.is_whole = axis.is_whole && value == std::floor(value);
      }
    }
  }
  return axis;
}

/// A value lasts until the next tick.
std::vector<html::Point> steps_of(const html::Chart& chart, const std::vector<std::int64_t>& ticks,
                                  const std::vector<double>& values) {
  std::vector<html::Point> points;
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (std::isfinite(values[at])) {
      const html::Point place = chart.at(static_cast<double>(ticks[at]), values[at]);
      if (!points.empty()) {
        points.push_back({place.x, points.back().y});
      }
      points.push_back(place);
    }
  }
  return points;
}

std::string plot_of_curve(const RunComparison::Curve& curve, const std::vector<std::int64_t>& ticks,
                          double violation) {
  const html::Axis values = axis_of(curve);
  if (values.range.low > values.range.high) {
    return "";
  }
  const Range span{static_cast<double>(ticks.front()), static_cast<double>(ticks.back())};
  using Legend = std::vector<std::string>;
  html::Chart chart({"tick", span, {}, true}, values,
                    curve.mended.empty() ? Legend{} : Legend{"mended run", "failing run"});
  chart.svg().line({chart.at(violation, -infinity), chart.at(violation, infinity)},
                   {"#5b6876", 1, 1, true}, "the violation");
  // The mended run is the wider, so that it shows where the two are alike.
  chart.svg().line(steps_of(chart, ticks, curve.mended),
                   {html::stroke_of(RunComparison::Side::mended).colour, 4, 0.6}, "mended run");
  chart.svg().line(steps_of(chart, ticks, curve.failing),
                   html::stroke_of(RunComparison::Side::failing), "failing run");
  return chart.svg().finish();
}

void draw_comparison(html::Page& page, const subjects::ExplainReport& report) {
  const RunComparison& comparison = *report.comparison;
  const double violation = report.violation->time;
  page.heading(report.explanations.empty() ? "The failing run" : "The failing and the mended run");
  page.begin_row();
  if (!comparison.messages.empty()) {
    std::string caption = "The messages that mattered. The rows of causes are shaded.";
    if (std::ranges::any_of(report.explanations.front(),
                            [](const auto& cause) { return !cause.equivalents.empty(); })) {
      caption += " So are those of events whose reversal does as well.";
    }
    if (comparison.messages_left_out > 0) {
      caption += fmt::format(" {} more differ between the runs.",
                             with_commas(static_cast<std::int64_t>(comparison.messages_left_out)));
    }
    page.figure(
        html::sequence_chart_of(comparison, std::llround(violation), violation_text(report)),
        caption);
  }
  std::string plots;
  for (const RunComparison::Curve& curve : comparison.curves) {
    plots += plot_of_curve(curve, comparison.ticks, violation);
  }
  if (!plots.empty()) {
    const std::int64_t stride =
        comparison.ticks.size() > 1 ? comparison.ticks[1] - comparison.ticks[0] : 1;
    page.figure(plots, "What the goal reads. The dashed line marks the violation." +
                           (stride > 1 ? fmt::format(" One tick in {} is drawn.", stride) : ""));
  }
  page.end_row();
}

void list_events(html::Page& page, const std::vector<Row>& events) {
  if (!events.empty()) {
    page.table({"when", "where", "what"}, {true, true, true}, events);
  }
}

}  // namespace

void print_page(std::ostream& out, const subjects::ExplainReport& report) {
  const Story story = story_of(report, SIZE_MAX);
  html::Page page(out, "explain", report.model);
  page.lead(story.which_run);
  page.paragraph(html::describe_call(report.seed, report.settings));
  page.notes(render_each(report.warnings));
  page.notes(report.notes);
  page.grid(ranking_of_causes(report));
  if (!story.events.empty()) {
    page.heading(fmt::format("What happened in run {}", *report.run));
  }
  list_events(page, story.events);
  for (const std::string& finding : story.findings) {
    page.paragraph(finding);
  }
  if (report.comparison) {
    draw_comparison(page, report);
  }
  if (!story.other_explanations.empty()) {
    page.heading("Other explanations");
  }
  for (const auto& [sentence, events] : story.other_explanations) {
    page.paragraph(sentence);
    list_events(page, events);
  }
  if (!story.commands.empty()) {
    page.heading("To replay");
  }
  for (const Row& command : story.commands) {
    page.paragraph(command[0]);
    page.code(command[1]);
  }
  page.finish();
}

}  // namespace sosie::report
