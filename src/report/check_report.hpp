#pragma once

#include <ostream>

#include "subjects/model/check.hpp"

namespace sosie::report {

/// A paragraph for each goal, or a table for a sweep. `is_brief` leaves one line for each goal.
void print_text(std::ostream& out, const subjects::CheckReport& report, bool is_brief);
void print_csv(std::ostream& out, const subjects::CheckReport& report);
void print_json(std::ostream& out, const subjects::CheckReport& report);

void print_page(std::ostream& out, const subjects::CheckReport& report);

struct Figures {
  std::string estimate;
  std::string interval;
};

/// Shows about three digits of the interval's width, and rounds its ends outward.
Figures figures_of(const estimation::GoalResult& goal);
std::string interval_name(const estimation::GoalResult& goal);
/// For a table of all results. A cell names its confidence where the heading does not.
std::string interval_heading(const subjects::CheckReport& report);
std::string interval_cell(const estimation::GoalResult& goal, const std::string& heading);
/// The result must have a verdict.
std::string describe_verdict(const estimation::GoalResult& goal);
/// Such as ", for truck[3] at tick 37". It is empty unless the goal is one for each member.
std::string describe_members(const subjects::CheckedGoal& goal);
std::string describe_method(const estimation::GoalResult& goal);

/// The names or the values of a point's swept settings.
std::vector<std::string> swept(const subjects::CheckedPoint& point, std::string Setting::* part);

/// The notes of all goals, each once, for outputs that have no room for them.
std::vector<std::string> collect_notes(const subjects::CheckReport& report);

std::string_view name_of(estimation::Method method);
std::string_view name_of(estimation::Verdict verdict);

/// The goal's name, or else its text.
const std::string& title_of(const estimation::GoalResult& goal);

}  // namespace sosie::report
