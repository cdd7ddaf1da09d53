// Heuristic checks for columns that may have been given the wrong role. A 0/1 column is compared
// with the majority of the others, by the stem of its name, the spelling of its cells and its
// position, since the columns of entities tend to be alike in all three.

#include "formats/spectra/doubts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/spectra/kinds.hpp"
#include "formats/spectra/names.hpp"
#include "formats/spectra/values.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

[[noreturn]] void ask_role(const Cell& heading, const std::string& doubt, std::string_view one,
                           std::string_view other) {
  throw InputError(
      heading.span, doubt,
      fmt::format("give {} or {}", option_for(heading.text, one), option_for(heading.text, other)));
}

/// What most of the 0/1 columns are like.
struct UsualMarks {
  UsualMarks(const std::vector<Survey>& surveys, const Columns& columns)
      : count(columns.marks.size()) {
    for (const auto& [role, column] : columns.single) {
      first_outcome = role == Role::format ? first_outcome : std::min(first_outcome, column);
    }
    for (const std::size_t column : columns.marks) {
      ++stems[stem_of(lower_case(surveys[column].heading.text))];
      worded += surveys[column].worded_marks > 0 ? 1U : 0U;
      before_outcome += column < first_outcome ? 1U : 0U;
    }
  }

  /// Whether no other column shares the stem of its name, which is neither a single letter nor a
  /// link.
  [[nodiscard]] bool is_lone(const Survey& survey) const {
    const std::string name = lower_case(survey.heading.text);
    return name.size() > 1 && with_plain_links(name).find('-') == std::string::npos &&
           stems.at(stem_of(name)) == 1;
  }

  /// Returns how the column differs from the usual ones, or an empty text if it does not.
  [[nodiscard]] std::string_view oddity_of(const Survey& survey) const {
    if (speaks_of_run(survey.heading.text)) {
      return "its heading may describe a run";
    }
    if (!is_lone(survey)) {
      return {};
    }
    if (2 * (survey.worded_marks > 0 ? worded : count - worded) < count) {
      return "its cells are written in another way than the others'";
    }
    const bool is_before = survey.heading.column < first_outcome;
    if (2 * (is_before ? before_outcome : count - before_outcome) < count) {
      return "the outcome stands between it and the others";
    }
    return {};
  }

  std::size_t count;
  std::size_t first_outcome = SIZE_MAX;
  std::size_t worded = 0;
  std::size_t before_outcome = 0;
  std::map<std::string, int> stems;
};

}  // namespace

void require_given_columns(const GivenRoles& roles, const Row& header) {
  std::vector<std::string> headings;
  std::ranges::transform(header.cells, std::back_inserter(headings), &Cell::text);
  for (const auto& [heading, role] : roles) {
    if (std::ranges::find(headings, heading, lower_case) == headings.end()) {
      throw InputError(header.span, fmt::format("there is no column `{}`", heading),
                       suggest(heading, headings));
    }
  }
}

void require_no_row_names(const Survey& first, char separator) {
  const bool is_unknown_text =
      separator == '\t' && first.meaning.role == Role::other && first.others == first.cells;
  if ((is_unknown_text || (first.counts_rows && first.others > 0)) &&
      first.meaning.role != Role::label) {
    throw InputError(
        first.heading.span,
        fmt::format("the first cells seem to name the rows, so `{}` may head the second",
                    first.heading.text),
        "if so, put a heading `id` before it; if not, give " +
            option_for(first.heading.text, "ignore"));
  }
}

void require_direction(const Survey& outcome) {
  // A program's status is 0 where it succeeds.
  const bool may_be_exit_status = lower_case(outcome.heading.text) == "status" &&
                                  !outcome.is_given() && outcome.worded_marks == 0 &&
                                  outcome.others == 0;
  if (outcome.meaning.lacks_direction || may_be_exit_status) {
    ask_role(
        outcome.heading,
        fmt::format("it is unclear whether `{}` is about passing or failing", outcome.heading.text),
        "probability", "failure-probability");
  }
}

std::vector<std::size_t> require_marks_of_entities(const std::vector<Survey>& surveys,
                                                   const Columns& columns) {
  const UsualMarks usual(surveys, columns);
  std::vector<std::size_t> lone;
  for (const std::size_t column : columns.marks) {
    const Survey& survey = surveys[column];
    // A column that marks no team cannot be blamed.
    if (survey.is_given() || survey.presences == 0) {
      continue;
    }
    if (const std::string_view oddity = usual.oddity_of(survey); !oddity.empty()) {
      ask_role(
          survey.heading,
          fmt::format("it is unclear whether `{}` is an entity: {}", survey.heading.text, oddity),
          "entity", "ignore");
    }
    if (usual.is_lone(survey) && usual.stems.size() + 1 < usual.count) {
      lone.push_back(column);
    }
  }
  return lone;
}

void require_no_second_outcome(const Teams& teams, const Columns& columns,
                               const std::vector<Record>& records) {
  constexpr int enough_rows = 4;
  for (const std::size_t column : columns.lone_marks) {
    // Index 0 counts the teams without the mark, and index 1 those with it.
    std::array<int, 2> rows = {};
    std::array<double, 2> passes = {};
    auto record = records.begin();
    teams.for_each_team([&](const Row& row) {
      const std::size_t side = parse_mark(row.at(column).text).value_or(false) ? 1 : 0;
      ++rows.at(side);
      passes.at(side) += (record++)->passes;
    });
    if (std::min(rows[0], rows[1]) >= enough_rows && (passes[0] == 0) != (passes[1] == 0)) {
      const Cell heading = teams.header().at(column);
      ask_role(heading,
               fmt::format("it is unclear whether `{}` is an entity or a second outcome: every "
                           "team {} it has failed",
                           heading.text, passes[1] == 0 ? "with" : "without"),
               "entity", "ignore");
    }
  }
}

void require_list_of_members(const Survey& list) {
  const std::string& heading = list.heading.text;
  if (!list.is_given() && may_list_others(heading)) {
    throw InputError(
        list.heading.span,
        fmt::format("it is unclear whether `{}` lists those who took part", heading),
        fmt::format("if it does, give {}; if not, list them in a column `members`, and give {}",
                    option_for(heading, "members"), option_for(heading, "ignore")));
  }
}

void require_one_unnamed_list(const std::vector<Survey>& surveys, const Columns& columns) {
  // With this many 0/1 columns, they are surely entities and not incidental flags.
  constexpr std::size_t enough_marks = 3;
  if (columns.marks.size() >= enough_marks) {
    return;
  }
  const Survey* rival = columns.marks.empty() ? nullptr : &surveys[columns.marks.front()];
  for (const Survey& survey : surveys) {
    const bool is_open =
        !survey.is_given() &&
        (survey.meaning.role == Role::other ||
         (survey.meaning.role == Role::team && (columns.marks.empty() || !survey.holds_lists())));
    const bool has_words = columns.marks.size() == 1 && 2 * survey.spaced > survey.cells;
    if (!is_open || !(survey.holds_lists() || has_words)) {
      continue;
    }
    if (rival != nullptr) {
      ask_role(survey.heading,
               fmt::format("both `{}` and `{}` may say who was in a team", rival->heading.text,
                           survey.heading.text),
               "members", "ignore");
    }
    rival = &survey;
  }
}

}  // namespace sosie::spectra
