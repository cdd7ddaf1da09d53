#pragma once

#include <ostream>

#include "report/table.hpp"
#include "subjects/model/explain.hpp"

namespace sosie::report {

/// In the order of `CriticalTransition::Kind`.
inline constexpr std::array critical_kind_names = {"transition", "from_start", "passing_of_time"};

/// Each list has at most `top` causes. With `top` at 0, there is only the story of the run.
void print_text(std::ostream& out, const subjects::ExplainReport& report, std::size_t top);
/// The ranking if there is one, and else the causes.
void print_csv(std::ostream& out, const subjects::ExplainReport& report);
void print_json(std::ostream& out, const subjects::ExplainReport& report);
void print_page(std::ostream& out, const subjects::ExplainReport& report);

/// What the text and the page say, in sentences and rows. An empty part does not apply.
struct Story {
  /// A sentence, and the events that it is about, each with its time, its place and what happened.
  struct Part {
    std::string sentence;
    std::vector<Row> events = {};
  };

  std::string which_run;
  /// The causes or the critical transition, and the violation, in the order of time.
  std::vector<Row> events = {};
  std::vector<std::string> findings = {};
  std::vector<Part> other_explanations = {};
  /// What each command is for, and the command.
  std::vector<Row> commands = {};
};

/// Of each explanation, it tells at most `most_causes`.
Story story_of(const subjects::ExplainReport& report, std::size_t most_causes);
/// When the goal broke, for whom and with which values. The report must have a violation.
std::string violation_text(const subjects::ExplainReport& report);
Grid ranking_of_causes(const subjects::ExplainReport& report);

}  // namespace sosie::report
