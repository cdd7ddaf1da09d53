#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/check_report.hpp"
#include "report/table.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using estimation::GoalResult;
using estimation::Method;
using subjects::CheckedPoint;
using subjects::CheckReport;

Range rounded_outward(const Range& interval, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return {std::floor(interval.low * scale) / scale, std::ceil(interval.high * scale) / scale};
}

Figures figures_for(const std::optional<double>& estimate, const Range& interval,
                    const std::optional<double>& threshold = {}) {
  const auto [low, high] = interval;
  // An interval that is open on one side has no width to go by.
  const double width = interval.bounded() || low == high
                           ? high - low
                           : std::fabs(std::isfinite(low) ? low : high) / 10;
  const double largest = interval.bounded() ? std::max(-low, high) : 10 * width;
  constexpr double largest_fixed = 1e12;
  constexpr double narrowest_fixed = 1e-10;
  if (largest >= largest_fixed || width <= narrowest_fixed || std::isnan(width)) {
    const auto shown = [&](double value) { return fmt::format("{:.15g}", value); };
    return {estimate ? shown(*estimate) : "unknown",
            fmt::format("[{}, {}]", shown(low), shown(high))};
  }
  int decimals = std::max(0, 2 - static_cast<int>(std::floor(std::log10(width))));
  // Rounding must not bring in a threshold that the verdict says lies outside.
  constexpr int most_decimals = 20;
  while (threshold && !interval.contains(*threshold) && decimals < most_decimals &&
         rounded_outward(interval, decimals).contains(*threshold)) {
    ++decimals;
  }
  const Range rounded = rounded_outward(interval, decimals);
  const auto shown = [&](double value) { return fmt::format("{:.{}f}", value + 0.0, decimals); };
  return {estimate ? shown(*estimate) : "unknown",
          fmt::format("[{}, {}]", shown(rounded.low), shown(rounded.high))};
}

std::string approximate_interval_of(const GoalResult& goal) {
  return goal.approximate_interval
             ? fmt::format(" (approximate: {})",
                           figures_for(goal.estimate, *goal.approximate_interval).interval)
             : "";
}

std::string answer_of(const GoalResult& goal) {
  const auto [estimate, interval] = figures_of(goal);
  const std::string verdict = goal.verdict ? describe_verdict(goal) + ": " : "";
  if (goal.method == Method::none) {
    return fmt::format("{}{}, no interval", verdict, estimate);
  }
  return fmt::format("{}{}, {}{} {}{}", verdict, estimate,
                     goal.is_approximate ? "approximate " : "", interval_name(goal), interval,
                     approximate_interval_of(goal));
}

template <typename Predicate>
bool has_result(const CheckReport& report, const Predicate& is_such) {
  return std::ranges::any_of(report.points, [&](const CheckedPoint& point) {
    return std::ranges::any_of(point.goals, is_such, &subjects::CheckedGoal::result);
  });
}

bool has_one_confidence(const CheckReport& report) {
  const double first = report.points.front().goals.front().result.confidence;
  return !has_result(report, [&](const GoalResult& goal) { return goal.confidence != first; });
}

/// A pair of columns that a table has only if some result fills them.
struct RangeColumns {
  std::string name;
  std::optional<Range> GoalResult::* range;
};

std::vector<RangeColumns> further_columns(const CheckReport& report) {
  std::vector<RangeColumns> columns = {{"approximate", &GoalResult::approximate_interval},
                                       {"indifference", &GoalResult::indifference}};
  std::erase_if(columns, [&](const RangeColumns& pair) {
    return !has_result(report,
                       [&](const GoalResult& goal) { return (goal.*pair.range).has_value(); });
  });
  return columns;
}

void print_paragraph(std::ostream& out, const subjects::CheckedGoal& checked, bool has_ticks) {
  const GoalResult& goal = checked.result;
  out << (goal.name.empty() ? "" : goal.name + ": ") << goal.text << "\n  " << answer_of(goal)
      << fmt::format("\n  {}, {}; {}\n", counted(goal.runs, "run"),
                     counted(goal.steps, has_ticks ? "tick" : "step"), describe_method(goal));
  for (const std::string& note : goal.notes) {
    out << "  note: " << note << '\n';
  }
  if (goal.failing_run) {
    out << fmt::format(
        "  {}{} in run {}{}: {}\n",
        goal.satisfying_run ? fmt::format("true in run {}, ", *goal.satisfying_run) : "",
        goal.verdict == estimation::Verdict::fails ? "fails" : "false", *goal.failing_run,
        describe_members(checked), checked.replay);
  }
}

Row extended(Row row, const Row& more) {
  row.insert(row.end(), more.begin(), more.end());
  return row;
}

void print_sweep(std::ostream& out, const CheckReport& report, bool is_brief) {
  const CheckedPoint& first = report.points.front();
  const Row names = swept(first, &Setting::name);
  std::vector<bool> is_text(names.size(), false);
  is_text.insert(is_text.end(), {true, false, true, false, true, true, false});
  Table table(out, is_text);
  const std::string heading = interval_heading(report);
  table.add(
      extended(names, {"goal", "estimate", heading, "runs", "method", "verdict", "failing run"}));
  std::string first_replay;
  for (const CheckedPoint& point : report.points) {
    for (const auto& [goal, replay, members] : point.goals) {
      const std::string who = members ? ", for " + first_few(members->names) : "";
      table.add(extended(swept(point, &Setting::value),
                         {title_of(goal), figures_of(goal).estimate, interval_cell(goal, heading),
                          with_commas(goal.runs), describe_method(goal),
                          goal.verdict ? describe_verdict(goal) : "-",
                          goal.failing_run ? std::to_string(*goal.failing_run) + who : "-"}));
      if (first_replay.empty() && goal.verdict == estimation::Verdict::fails) {
        first_replay = replay;
      }
    }
  }
  table.flush();
  for (const std::string& note : collect_notes(report)) {
    out << "note: " << note << '\n';
  }
  if (!first_replay.empty() && !is_brief) {
    out << "replay the first failure with: " << first_replay << '\n';
  }
}

}  // namespace

std::string describe_members(const subjects::CheckedGoal& goal) {
  const std::optional<subjects::FailingMembers>& members = goal.failing_members;
  return members ? fmt::format(", for {} at tick {}", first_few(members->names),
                               static_cast<std::int64_t>(members->time))
                 : "";
}

Figures figures_of(const GoalResult& goal) {
  if (goal.method == Method::none) {
    return {goal.estimate ? fmt::format("{:.15g}", *goal.estimate) : "unknown", "none"};
  }
  Figures figures = figures_for(goal.estimate, goal.interval, goal.threshold);
  if (goal.approximate_interval) {
    // The sound interval may be far too wide to say how many digits are of interest.
    figures.estimate = figures_for(goal.estimate, *goal.approximate_interval).estimate;
  }
  return figures;
}

std::string interval_name(const GoalResult& goal) {
  return fmt::format("{:.12g}% interval", 100 * goal.confidence);
}

std::string interval_heading(const CheckReport& report) {
  return has_one_confidence(report) ? interval_name(report.points.front().goals.front().result)
                                    : "interval";
}

std::string interval_cell(const GoalResult& goal, const std::string& heading) {
  return fmt::format(
      "{}{}{}{}",
      heading == interval_name(goal) ? "" : fmt::format("{:.12g}% ", 100 * goal.confidence),
      goal.is_approximate ? "approximate " : "", figures_of(goal).interval,
      approximate_interval_of(goal));
}

std::string describe_verdict(const GoalResult& goal) {
  const bool is_marked = goal.is_approximate && goal.verdict != estimation::Verdict::undecided;
  return fmt::format("{}{}", name_of(goal.verdict.value()), is_marked ? " (approximate)" : "");
}

std::string describe_method(const GoalResult& goal) {
  switch (goal.method) {
    case Method::clopper_pearson:
      return "Clopper-Pearson";
    case Method::sprt:
      return fmt::format("sequential test, indifferent from {:.10g} to {:.10g}",
                         goal.indifference.value().low, goal.indifference.value().high);
    case Method::confidence_sequence:
      return "confidence sequence";
    case Method::betting:
      return "betting interval";
    case Method::none:
      return "copies of one run";
    case Method::student_t:
      return "Student's t, approximate";
    case Method::infinite_run:
      break;
  }
  return "shown by an infinite run";
}

Row swept(const CheckedPoint& point, std::string Setting::* part) {
  Row row;
  for (const Setting& setting : point.settings) {
    if (setting.is_swept) {
      row.push_back(setting.*part);
    }
  }
  return row;
}

const std::string& title_of(const GoalResult& goal) {
  return goal.name.empty() ? goal.text : goal.name;
}

std::string_view name_of(Method method) {
  constexpr std::array<std::string_view, 7> names = {
      "clopper-pearson", "sprt", "confidence-sequence", "betting", "student-t (approximate)",
      "infinite-run",    "none"};
  return names.at(static_cast<std::size_t>(method));
}

std::string_view name_of(estimation::Verdict verdict) {
  constexpr std::array<std::string_view, 3> names = {"holds", "fails", "undecided"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::vector<std::string> collect_notes(const CheckReport& report) {
  std::vector<std::string> notes;
  for (const CheckedPoint& point : report.points) {
    for (const subjects::CheckedGoal& goal : point.goals) {
      for (const std::string& note : goal.result.notes) {
        const std::string line = fmt::format("{}: {}", title_of(goal.result), note);
        if (std::ranges::find(notes, line) == notes.end()) {
          notes.push_back(line);
        }
      }
    }
  }
  return notes;
}

void print_text(std::ostream& out, const CheckReport& report, bool is_brief) {
  if (report.points.empty()) {
    return;
  }
  if (!swept(report.points.front(), &Setting::name).empty()) {
    print_sweep(out, report, is_brief);
    return;
  }
  const std::vector<subjects::CheckedGoal>& goals = report.points.front().goals;
  for (const subjects::CheckedGoal& goal : goals) {
    if (is_brief) {
      std::vector<std::string> notes = goal.result.notes;
      if (goal.result.indifference) {
        notes.insert(notes.begin(), describe_method(goal.result));
      }
      out << title_of(goal.result) << ": " << answer_of(goal.result)
          << (notes.empty() ? "" : fmt::format(" ({})", join(notes, "; "))) << '\n';
    } else {
      out << (&goal == goals.data() ? "" : "\n");
      print_paragraph(out, goal, report.time_name == "tick");
    }
  }
}

void print_csv(std::ostream& out, const CheckReport& report) {
  if (report.points.empty()) {
    return;
  }
  const auto number = [](double value) { return fmt::format("{}", value); };
  const std::vector<RangeColumns> further = further_columns(report);
  Row head = extended(swept(report.points.front(), &Setting::name),
                      {"property", "estimate", "low", "high", "confidence", "method", "runs",
                       "steps", "cut_off", "verdict", "failing_run"});
  for (const RangeColumns& pair : further) {
    head.insert(head.end(), {pair.name + "_low", pair.name + "_high"});
  }
  print_csv_row(out, head);
  for (const CheckedPoint& point : report.points) {
    for (const auto& [goal, replay, members] : point.goals) {
      Row row = extended(
          swept(point, &Setting::value),
          {title_of(goal), goal.estimate ? number(*goal.estimate) : "", number(goal.interval.low),
           number(goal.interval.high), number(goal.confidence), std::string(name_of(goal.method)),
           std::to_string(goal.runs), std::to_string(goal.steps), std::to_string(goal.cut_off),
           std::string(goal.verdict ? name_of(*goal.verdict) : ""),
           goal.failing_run ? std::to_string(*goal.failing_run) : ""});
      for (const RangeColumns& pair : further) {
        const std::optional<Range>& range = goal.*pair.range;
        row.insert(row.end(), {range ? number(range->low) : "", range ? number(range->high) : ""});
      }
      print_csv_row(out, row);
    }
  }
}

}  // namespace sosie::report
