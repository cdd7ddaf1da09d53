#include <fmt/core.h>

#include <algorithm>

#include "report/check_report.hpp"
#include "report/html/chart.hpp"
#include "report/html/page.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using estimation::Distribution;
using estimation::GoalResult;
using subjects::CheckedPoint;
using subjects::CheckReport;
using namespace html;

constexpr std::size_t most_series = 8;
const Stroke threshold_stroke{"#b2182b", 1.5, 1, true};

void add_finite(Range& range, std::optional<double> value) {
  if (value && std::isfinite(*value)) {
    range = range.joined({*value, *value});
  }
}

/// The axis on which these results of one goal are drawn.
Axis axis_for(const std::vector<const GoalResult*>& results) {
  Range range{infinity, -infinity};
  for (const GoalResult* result : results) {
    for (const std::optional<double> value :
         {result->estimate, result->threshold, std::optional(result->interval.low),
          std::optional(result->interval.high)}) {
      add_finite(range, value);
    }
  }
  return {results.front()->is_expectation ? "expectation" : "probability",
          range.low <= range.high ? range : Range{0, 1}};
}

std::string tip_of(const GoalResult& result) {
  const auto [estimate, interval] = figures_of(result);
  return fmt::format("{}, {} {}", estimate, interval_name(result), interval);
}

void draw_estimate(Chart& chart, const GoalResult& result, Point place, const std::string& colour) {
  if (result.estimate && std::isfinite(*result.estimate)) {
    chart.svg().circle(place, 3.5, colour, {"#ffffff"}, tip_of(result));
  }
}

void draw_interval(Page& page, const GoalResult& result) {
  if (result.method == estimation::Method::none ||
      (std::isinf(result.interval.low) && std::isinf(result.interval.high))) {
    return;
  }
  Axis axis = axis_for({&result});
  // With some room on both sides, the eye can tell a narrow interval from a wide one.
  const double room = axis.range.high - axis.range.low;
  axis.range = result.is_expectation ? Range{axis.range.low - room, axis.range.high + room}
                                     : Range{0, std::min(1.0, 4 * axis.range.high + 1e-12)};
  Chart chart(axis, {"", {}, {""}});
  chart.svg().line({chart.at(result.interval.low, 0), chart.at(result.interval.high, 0)},
                   {series_colour(0), 12, 0.4}, tip_of(result));
  draw_estimate(chart, result, chart.at(result.estimate.value_or(0), 0), series_colour(0));
  if (result.threshold) {
    chart.svg().line({chart.at(*result.threshold, -1), chart.at(*result.threshold, 1)},
                     threshold_stroke);
  }
  page.figure(chart.svg().finish(),
              fmt::format("The estimate and its {}{}.", interval_name(result),
                          result.threshold ? "; the threshold is dashed" : ""));
}

Row assignments_of(const CheckedPoint& point) {
  Row assignments;
  for (const Setting& setting : point.settings) {
    if (setting.is_swept) {
      assignments.push_back(setting.name + "=" + setting.value);
    }
  }
  return assignments;
}

/// The results of one goal over the last swept name, for one choice of the others.
struct Series {
  std::string name;
  std::vector<double> places = {};
  std::vector<const GoalResult*> results = {};
};

std::vector<Series> series_of(const CheckReport& report, std::size_t goal) {
  std::vector<Series> all;
  for (const CheckedPoint& point : report.points) {
    const double place = parse_real(swept(point, &Setting::value).back()).value_or(0);
    Row values = assignments_of(point);
    values.pop_back();
    if (all.empty() || all.back().name != join(values, ", ")) {
      all.push_back({join(values, ", ")});
    }
    all.back().places.push_back(place);
    all.back().results.push_back(&point.goals[goal].result);
  }
  return all;
}

void draw_series(Chart& chart, const Series& series, const std::string& colour) {
  std::vector<Point> band;
  std::vector<Point> lower_edge;
  std::vector<Point> estimates;
  std::vector<Point> thresholds;
  for (std::size_t at = 0; at < series.places.size(); ++at) {
    const GoalResult& result = *series.results[at];
    const double place = series.places[at];
    band.push_back(chart.at(place, result.interval.high));
    lower_edge.push_back(chart.at(place, result.interval.low));
    if (result.estimate) {
      estimates.push_back(chart.at(place, *result.estimate));
    }
    if (result.threshold) {
      thresholds.push_back(chart.at(place, *result.threshold));
    }
  }
  band.insert(band.end(), lower_edge.rbegin(), lower_edge.rend());
  chart.svg().polygon(band, colour, 0.2);
  chart.svg().line(estimates, {colour, 1.5});
  chart.svg().line(thresholds, threshold_stroke);
  constexpr std::size_t most_dots = 100;
  for (std::size_t at = 0; at < series.places.size() && series.places.size() <= most_dots; ++at) {
    const GoalResult& result = *series.results[at];
    draw_estimate(chart, result, chart.at(series.places[at], result.estimate.value_or(0)), colour);
  }
}

void draw_sweep(Page& page, const CheckReport& report, std::size_t goal) {
  std::vector<Series> all = series_of(report, goal);
  const bool is_cut = all.size() > most_series;
  all.resize(std::min(all.size(), most_series));
  std::vector<const GoalResult*> results;
  std::vector<std::string> legend;
  for (const Series& series : all) {
    results.insert(results.end(), series.results.begin(), series.results.end());
    if (!series.name.empty()) {
      legend.push_back(series.name);
    }
  }
  const auto [first, last] = std::ranges::minmax(all.front().places);
  Chart chart({swept(report.points.front(), &Setting::name).back(), {first, last}},
              axis_for(results), legend);
  for (std::size_t series = 0; series < all.size(); ++series) {
    draw_series(chart, all[series], series_colour(series));
  }
  page.figure(
      chart.svg().finish(),
      fmt::format("Estimates, with each one's {} as a band{}.{}", interval_name(*results.front()),
                  results.front()->threshold ? "; the threshold is dashed" : "",
                  is_cut ? " The table has the combinations that are not drawn." : ""));
}

void draw_distribution(Page& page, const GoalResult& result, const std::string& time_name,
                       const std::string& where) {
  const std::vector<stats::Histogram::Bin> bins = result.distribution
                                                      ? result.distribution->histogram.bins()
                                                      : std::vector<stats::Histogram::Bin>();
  if (bins.empty()) {
    return;
  }
  const bool is_whole = result.distribution->histogram.holds_whole_numbers();
  // A whole number stands under the middle of its bar.
  const double shift = is_whole ? 0.5 : 0;
  const auto tallest = std::ranges::max(bins, {}, &stats::Histogram::Bin::count).count;
  const Distribution::Of of = result.distribution->of;
  // A lone bar should not fill the plot.
  const double room = bins.size() == 1
                          ? std::max(4 * (bins[0].high - bins[0].low), std::fabs(bins[0].low) / 20)
                          : 0;
  Chart chart({of == Distribution::Of::values ? "value" : time_name,
               {bins.front().low - shift - room, bins.back().high - shift + room},
               {},
               is_whole},
              {"runs", {0, static_cast<double>(tallest)}, {}, true});
  std::int64_t runs = 0;
  for (const auto& [low, high, count] : bins) {
    const Point corner = chart.at(low - shift, static_cast<double>(count));
    const Point foot = chart.at(high - shift, 0);
    const double right = std::max(foot.x - 1, corner.x + 2);
    const double top = std::min(corner.y, foot.y - 1);
    chart.svg().polygon({{corner.x, top}, {right, top}, {right, foot.y}, {corner.x, foot.y}},
                        series_colour(0), 0.75,
                        fmt::format("{} from {:g}, below {:g}", counted(count, "run"), low, high));
    runs += count;
  }
  constexpr std::array<std::string_view, 3> subjects = {
      "The finite values", "When the goal was reached", "When the goal was first violated"};
  page.figure(chart.svg().finish(),
              fmt::format("{}, in {} of {}{}.", subjects.at(static_cast<std::size_t>(of)),
                          with_commas(runs), counted(result.runs, "run"), where));
}

void print_table(Page& page, const CheckReport& report) {
  Row head = swept(report.points.front(), &Setting::name);
  std::vector<bool> is_text(head.size(), false);
  const std::string heading = interval_heading(report);
  head.insert(head.end(), {"goal", "estimate", heading, "verdict", "runs", "method"});
  is_text.insert(is_text.end(), {true, false, true, true, false, true});
  std::vector<Row> rows;
  for (const CheckedPoint& point : report.points) {
    for (const auto& [goal, replay, members] : point.goals) {
      Row& row = rows.emplace_back(swept(point, &Setting::value));
      row.insert(row.end(),
                 {title_of(goal), figures_of(goal).estimate, interval_cell(goal, heading),
                  goal.verdict ? describe_verdict(goal) : "", with_commas(goal.runs),
                  describe_method(goal)});
    }
  }
  page.table(head, is_text, rows);
}

void print_goal(Page& page, const CheckReport& report, std::size_t goal) {
  const subjects::CheckedGoal& checked = report.points.front().goals[goal];
  const estimation::GoalResult& first = checked.result;
  page.heading(title_of(first));
  if (!first.name.empty()) {
    page.code(first.text);
  }
  page.begin_row();
  if (swept(report.points.front(), &Setting::name).empty()) {
    draw_interval(page, first);
    draw_distribution(page, first, report.time_name, "");
  } else {
    draw_sweep(page, report, goal);
    const auto draw_point = [&](const CheckedPoint& point) {
      draw_distribution(page, point.goals[goal].result, report.time_name,
                        " with " + join(assignments_of(point), ", "));
    };
    draw_point(report.points.front());
    if (report.points.size() > 1) {
      draw_point(report.points.back());
    }
  }
  page.end_row();
  if (!checked.replay.empty()) {
    page.code((first.verdict ? "A run that speaks against it" : "A run of which it is false") +
              describe_members(checked) + ": " + checked.replay);
  }
}

}  // namespace

void print_page(std::ostream& out, const CheckReport& report) {
  Page page(out, "check", report.model);
  page.paragraph(
      describe_call(report.seed, report.points.empty() ? Settings() : report.points[0].settings));
  page.notes(render_each(report.refusals));
  page.notes(render_each(report.warnings));
  page.notes(collect_notes(report));
  if (report.failure) {
    page.notes({render(report.failure->diagnostic) + "\n" + report.failure->replay});
  }
  if (!report.points.empty()) {
    // A sweep's table is long, and its plots say more.
    if (report.points.size() == 1) {
      print_table(page, report);
    }
    for (std::size_t goal = 0; goal < report.points.front().goals.size(); ++goal) {
      print_goal(page, report, goal);
    }
    if (report.points.size() > 1) {
      page.heading("All results");
      print_table(page, report);
    }
  }
  page.finish();
}

}  // namespace sosie::report
