#include "formats/spectra/columns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/spectra/values.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

/// A column's heading, and what its cells look like.
struct Survey {
  Cell heading;
  Meaning meaning;
  std::size_t blanks = 0;
  std::size_t absences = 0;
  std::size_t presences = 0;
  std::size_t others = 0;
  std::size_t lists = 0;
  Cell first_other = {};
  Span first_blank = {};

  void add(const Cell& cell) {
    const std::optional<bool> mark = parse_mark(cell.text);
    if (cell.text.empty()) {
      first_blank = blanks++ == 0 ? cell.span : first_blank;
    } else if (mark) {
      ++(*mark ? presences : absences);
    } else {
      first_other = others++ == 0 ? cell : first_other;
      lists += cell.text.find_first_of(list_separators) != std::string::npos ? 1U : 0U;
    }
  }

  [[nodiscard]] bool is_mostly_marks() const { return absences + presences >= others; }
};

class Classifier {
 public:
  Classifier(const Table& table, std::vector<std::string>& warnings)
      : header_(table.header()), warnings_(warnings) {
    for (const Cell& heading : header_.cells) {
      surveys_.push_back({heading, meaning_of(heading.text)});
    }
    table.for_each_team([&](const Row& row) {
      for (std::size_t column = 0; column < surveys_.size(); ++column) {
        surveys_[column].add(row.at(column));
      }
    });
  }

  Columns run() {
    settle_weak_headings();
    for (std::size_t column = 0; column < surveys_.size(); ++column) {
      const Role role = surveys_[column].meaning.role;
      if (role <= Role::format) {
        add_single(column, role);
      } else if (role == Role::members) {
        columns_.lists.push_back(column);
      }
    }
    if (columns_.lists.empty()) {
      find_marks();
    }
    settle_team_columns();
    if (columns_.lists.empty() && columns_.marks.empty()) {
      throw InputError(header_.span, "no column says who was in a team",
                       "give a 0/1 column for each entity, or a column `members` that lists them");
    }
    for (const std::size_t column : columns_.lists) {
      columns_.lists_have_separators |= surveys_[column].lists > 0;
    }
    warn_of_unused();
    return std::move(columns_);
  }

 private:
  [[nodiscard]] bool has_strong(std::initializer_list<Role> roles) const {
    return std::ranges::any_of(surveys_, [&](const Survey& survey) {
      return !survey.meaning.is_weak && std::ranges::count(roles, survey.meaning.role) > 0;
    });
  }

  /// A heading such as `P` or `N` is taken at its word only if nothing else says the same.
  void settle_weak_headings() {
    const bool has_outcome =
        has_strong({Role::probability, Role::failure_probability, Role::passes, Role::failures});
    const bool has_runs = has_strong({Role::runs});
    const bool has_numbers = std::ranges::any_of(surveys_, [](const Survey& survey) {
      return survey.meaning.role <= Role::passes && survey.others > 0;
    });
    for (Survey& survey : surveys_) {
      const bool is_needless =
          survey.meaning.role == Role::runs
              ? has_runs || survey.is_mostly_marks() || !has_strong({Role::passes, Role::failures})
              : has_outcome || (has_numbers && survey.others == 0);
      if (survey.meaning.is_weak && is_needless && !completes_weak_count(survey)) {
        survey.meaning.role = Role::other;
      }
    }
  }

  /// `n` beside `k` or `ok`.
  [[nodiscard]] bool completes_weak_count(const Survey& runs) const {
    return runs.meaning.role == Role::runs && !runs.is_mostly_marks() &&
           !has_strong({Role::runs, Role::probability}) &&
           std::ranges::any_of(surveys_, [](const Survey& survey) {
             return survey.meaning.role == Role::passes && survey.others > 0;
           });
  }

  void add_single(std::size_t column, Role role) {
    const auto [known, is_new] = columns_.single.emplace(role, column);
    if (!is_new) {
      throw InputError(
          surveys_[column].heading.span,
          fmt::format("`{}` and `{}` seem to say the same thing",
                      surveys_[known->second].heading.text, surveys_[column].heading.text),
          "remove or rename one of these columns");
    }
  }

  void find_marks() {
    for (std::size_t column = 0; column < surveys_.size(); ++column) {
      const Survey& survey = surveys_[column];
      // A first column without a heading numbers the rows.
      const bool is_nothing = survey.heading.text.empty() && (column == 0 || survey.presences == 0);
      if (survey.meaning.role != Role::other || !survey.is_mostly_marks() || is_nothing) {
        continue;
      }
      if (survey.heading.text.empty()) {
        throw InputError(survey.heading.span, "this column marks teams, but has no heading");
      }
      if (survey.others > 0) {
        throw InputError(survey.first_other.span,
                         fmt::format("`{}` does not say whether `{}` took part",
                                     survey.first_other.text, survey.heading.text),
                         "write 1 or 0");
      }
      if (survey.blanks > 0 && survey.absences > 0) {
        warnings_.push_back(located(
            survey.first_blank, fmt::format("`{}` has empty cells beside its 0s; they count as 0",
                                            survey.heading.text)));
      }
      columns_.marks.push_back(column);
    }
  }

  /// `team` lists the members if no other column does, and else names the team.
  void settle_team_columns() {
    const bool has_members = !columns_.lists.empty() || !columns_.marks.empty();
    for (std::size_t column = 0; column < surveys_.size(); ++column) {
      const Survey& survey = surveys_[column];
      if (survey.meaning.role != Role::team) {
        continue;
      }
      if (!has_members) {
        columns_.lists.push_back(column);
      } else if (!columns_.marks.empty() && 2 * survey.lists > survey.others) {
        throw InputError(
            survey.heading.span,
            fmt::format("both `{}` and 0/1 columns such as `{}` seem to say who was in a team",
                        survey.heading.text, surveys_[columns_.marks[0]].heading.text),
            "head this column `members` to use it, or `label` to use the others");
      }
    }
  }

  void warn_of_unused() {
    std::vector<std::string> unused;
    for (std::size_t column = 0; column < surveys_.size(); ++column) {
      const Survey& survey = surveys_[column];
      if (survey.meaning.role == Role::other && !survey.heading.text.empty() &&
          !std::ranges::binary_search(columns_.marks, column)) {
        unused.push_back("`" + survey.heading.text + "`");
      }
    }
    if (!unused.empty()) {
      warnings_.push_back(
          located(header_.span,
                  fmt::format("left out, as neither members nor an outcome: {} {}",
                              unused.size() == 1 ? "column" : "columns", join(unused, ", "))));
    }
  }

  const Row& header_;
  std::vector<std::string>& warnings_;
  std::vector<Survey> surveys_;
  Columns columns_;
};

}  // namespace

Columns classify(const Table& table, std::vector<std::string>& warnings) {
  return Classifier(table, warnings).run();
}

}  // namespace sosie::spectra
