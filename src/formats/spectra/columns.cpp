// Decides what each column of a table of teams means, by heuristic rules. Each heading suggests a
// role with some certainty (headings.cpp), and statistics of the cells (survey.cpp) correct it. The
// clearest headings give the outcome. Membership comes from columns that list names, or from one
// 0/1 column for each entity, whose cells are called marks. A wrong guess would blame the wrong
// entity, so a column with two plausible readings is refused.

#include "formats/spectra/columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/spectra/doubts.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

bool is_outcome(const Survey& survey) {
  return survey.meaning.role <= Role::failures;
}

class Classifier {
 public:
  Classifier(const Teams& teams, const GivenRoles& roles, std::vector<Diagnostic>& warnings)
      : header_(teams.header()), warnings_(warnings), surveys_(survey_columns(teams, roles)) {
    require_given_columns(roles, header_);
    if (teams.all_rows().has_spare_column()) {
      require_no_row_names(surveys_.front(), teams.all_rows().separator());
    }
  }

  Columns run() {
    correct_by_cells();
    choose_outcomes();
    choose_runs();
    for (std::size_t column = 0; column < surveys_.size(); ++column) {
      if (surveys_[column].meaning.role <= Role::format) {
        add_single(column);
      }
    }
    const bool has_lists = has(Role::members) || has(Role::one_member);
    find_marks(has_lists);
    if (!has_lists) {
      columns_.lone_marks = require_marks_of_entities(surveys_, columns_);
      find_unnamed_lists();
    }
    add_lists();
    if (columns_.lists.empty() && columns_.marks.empty()) {
      throw InputError(header_.span, "no column says who was in a team",
                       "give a 0/1 column for each entity, or a column `members` that lists them, "
                       "or name that with --column HEADING=members");
    }
    find_unused();
    return std::move(columns_);
  }

 private:
  [[nodiscard]] bool has(Role role) const {
    return std::ranges::any_of(surveys_, [&](const Survey& at) { return at.meaning.role == role; });
  }

  /// Corrects the roles that the cells contradict: an entity may be called `Member 1` or `Time`,
  /// and a column `members` may hold only their number.
  void correct_by_cells() {
    const bool has_marks = std::ranges::count_if(surveys_, [](const Survey& survey) {
                             return survey.meaning.role >= Role::members && survey.others == 0 &&
                                    survey.presences > 0 && !survey.counts_rows;
                           }) >= 2;
    for (Survey& survey : surveys_) {
      if (survey.is_given()) {
        continue;
      }
      Role& role = survey.meaning.role;
      const bool is_list = role >= Role::members && role <= Role::one_member;
      const bool is_marks = survey.others == 0 && survey.presences > 0 && !survey.counts_rows;
      if (has_marks && ((is_list && survey.others == survey.whole_numbers) ||
                        (role == Role::label && is_marks && survey.presences < survey.cells))) {
        role = is_marks ? Role::other : Role::label;
      } else if (role == Role::other && survey.counts_rows && survey.others > 0) {
        role = Role::label;
      }
    }
  }

  /// Of several columns that could give the outcome, those with the clearest headings do.
  void choose_outcomes() {
    const auto certainty_of = [](const Survey& survey) {
      const Certainty certainty = survey.meaning.certainty;
      // A column of fractions is no entity, and a column of names is no outcome.
      if (certainty == Certainty::short_name && survey.outcomes > survey.whole_numbers) {
        return std::optional(Certainty::vague);
      }
      return certainty >= Certainty::clear || survey.is_mostly_outcomes() ? std::optional(certainty)
                                                                          : std::nullopt;
    };
    std::optional<Certainty> best;
    for (const Survey& survey : surveys_) {
      best = is_outcome(survey) ? std::max(best, certainty_of(survey)) : best;
    }
    // A count that the user has named may need a second one, such as the failures beside the
    // passes, so clear headings are kept too.
    const bool has_given_probability = std::ranges::any_of(surveys_, [](const Survey& survey) {
      return survey.is_given() && survey.meaning.role <= Role::failure_probability;
    });
    best = has_given_probability ? best : std::min(best, std::optional(Certainty::clear));
    const bool lacks_passes = has(Role::failures) && !has(Role::runs);
    for (Survey& survey : surveys_) {
      const bool completes_counts = lacks_passes && survey.meaning.role == Role::passes &&
                                    survey.meaning.certainty == Certainty::vague;
      if (is_outcome(survey) && certainty_of(survey) < best && !completes_counts) {
        // A 0/1 `result` beside a probability is more likely its copy than an entity.
        const bool is_copy = survey.meaning.certainty >= Certainty::vague && survey.others == 0;
        survey.meaning.role = is_copy ? Role::label : Role::other;
        if (is_copy) {
          warnings_.push_back(
              located(survey.heading.span,
                      fmt::format("`{}` is left out as a second outcome", survey.heading.text)));
        }
      }
    }
  }

  /// A heading such as `n` means the number of runs only beside a count of passes or failures, and
  /// only if its column does not look like an entity's.
  void choose_runs() {
    const bool has_count = has(Role::passes) || has(Role::failures);
    const bool has_list = has(Role::members) || has(Role::one_member);
    const bool has_clear = std::ranges::any_of(surveys_, [](const Survey& survey) {
      return survey.meaning.role == Role::runs && survey.meaning.certainty >= Certainty::clear;
    });
    for (Survey& survey : surveys_) {
      if (survey.meaning.role == Role::runs && survey.meaning.certainty < Certainty::clear &&
          (has_clear || !has_count || (survey.others == 0 && !has_list))) {
        survey.meaning.role = Role::other;
      }
    }
  }

  void add_single(std::size_t column) {
    const Survey& survey = surveys_[column];
    const std::string& heading = survey.heading.text;
    const auto [known, is_new] = columns_.single.emplace(survey.meaning.role, column);
    if (!is_new) {
      throw InputError(survey.heading.span,
                       fmt::format("`{}` and `{}` seem to say the same thing",
                                   surveys_[known->second].heading.text, heading),
                       "leave one out, as with " + option_for(heading, "ignore"));
    }
    require_direction(survey);
    if (survey.meaning.certainty == Certainty::inferred) {
      warnings_.push_back(
          located(survey.heading.span,
                  fmt::format("`{}` is taken for the probability of a {}", heading,
                              survey.meaning.role == Role::probability ? "pass" : "failure")));
    }
    if (survey.meaning.role <= Role::failure_probability && survey.others == 0 &&
        column + 1 < surveys_.size()) {
      require_no_spill(surveys_[column + 1]);
    }
  }

  /// An unquoted `0,85` would be read as 0, with 85 in the next column if that is otherwise empty.
  static void require_no_spill(const Survey& next) {
    if (next.meaning.role == Role::label && !next.counts_rows && next.others > 0 &&
        next.others == next.whole_numbers && !lower_case(next.heading.text).ends_with("id")) {
      throw InputError(next.first_other.span,
                       "these digits seem to be the decimals of the cell before",
                       "a decimal comma must be in quotes; if they are not, move this column");
    }
  }

  /// Finds the 0/1 columns of entities. If the table has lists of members, only the columns that
  /// the user has named count.
  void find_marks(bool has_lists) {
    for (std::size_t column = 0; column < surveys_.size(); ++column) {
      const Survey& survey = surveys_[column];
      // A first column without a heading numbers the rows.
      const bool is_nothing = survey.heading.text.empty() && (column == 0 || survey.presences == 0);
      const bool holds_marks = !has_lists && survey.is_mostly_marks() && !is_nothing;
      if (survey.meaning.role != Role::other || !(holds_marks || survey.is_given())) {
        continue;
      }
      if (survey.heading.text.empty()) {
        throw InputError(survey.heading.span, "this column marks teams, but has no heading");
      }
      // In a column with 0s, `NA` means that membership is unknown.
      if (survey.others > 0 || (survey.missing > 0 && survey.absences > 0)) {
        const Cell& unclear = survey.others > 0 ? survey.first_other : survey.first_missing;
        throw InputError(unclear.span,
                         fmt::format("`{}` does not say whether `{}` took part", unclear.text,
                                     survey.heading.text),
                         "write 1 or 0; if this is no entity, give " +
                             option_for(survey.heading.text, "ignore"));
      }
      if (survey.blanks > 0 && survey.absences > 0) {
        warnings_.push_back(located(
            survey.first_blank, fmt::format("`{}` has empty cells beside its 0s; they count as 0",
                                            survey.heading.text)));
      }
      columns_.marks.push_back(column);
    }
  }

  /// Without a column `members`, the lists may be under `team`, or under a heading such as
  /// `robots`.
  void find_unnamed_lists() {
    require_one_unnamed_list(surveys_, columns_);
    for (Survey& survey : surveys_) {
      if (survey.meaning.role == Role::other && survey.holds_lists() && columns_.marks.empty()) {
        survey.meaning.role = Role::members;
        warnings_.push_back(
            located(survey.heading.span,
                    fmt::format("`{}` is taken to list members", survey.heading.text)));
      }
    }
    const bool has_members = has(Role::members) || !columns_.marks.empty();
    for (Survey& survey : surveys_) {
      if (survey.meaning.role == Role::team && (survey.holds_lists() || !has_members)) {
        require_list(survey);
        survey.meaning.role = Role::members;
      }
    }
  }

  void require_list(const Survey& team) const {
    if (!columns_.marks.empty()) {
      throw InputError(
          team.heading.span,
          fmt::format("both `{}` and 0/1 columns such as `{}` seem to say who was in a team",
                      team.heading.text, surveys_[columns_.marks[0]].heading.text),
          fmt::format("give {} to use it, or {} to use the others",
                      option_for(team.heading.text, "members"),
                      option_for(team.heading.text, "ignore")));
    }
    if (team.firm_lists + team.loose_lists + team.spaced == 0 && has(Role::other)) {
      throw InputError(
          team.heading.span,
          fmt::format("`{}` seems to name the teams, and no column to list their members",
                      team.heading.text),
          "name the column that lists them with --column HEADING=members");
    }
  }

  void add_lists() {
    const auto is_list = [](const Survey& survey) {
      return survey.meaning.role == Role::members || survey.meaning.role == Role::links;
    };
    Survey all;
    for (const Survey& survey : surveys_) {
      if (is_list(survey)) {
        require_list_of_members(survey);
        all.firm_lists += survey.firm_lists;
        all.loose_lists += survey.loose_lists;
        all.spaced += survey.spaced;
        all.with_and += survey.with_and;
      }
    }
    std::string_view separators = " ";
    if (all.firm_lists > 0 || all.with_and > all.loose_lists) {
      separators = firm_separators;
    } else if (all.loose_lists > 0 && all.loose_lists >= all.spaced) {
      separators = loose_separators;
    }
    for (std::size_t column = 0; column < surveys_.size(); ++column) {
      if (is_list(surveys_[column]) || surveys_[column].meaning.role == Role::one_member) {
        columns_.lists.push_back(
            {column, is_list(surveys_[column]) ? separators : "", surveys_[column].is_given()});
      }
    }
  }

  void find_unused() {
    std::vector<std::string> unused;
    for (std::size_t column = 0; column < surveys_.size(); ++column) {
      const Survey& survey = surveys_[column];
      if (survey.meaning.role < Role::team || survey.is_given() ||
          std::ranges::binary_search(columns_.marks, column)) {
        continue;
      }
      columns_.unused.push_back(column);
      if (survey.meaning.role == Role::other && !survey.heading.text.empty()) {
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
  std::vector<Diagnostic>& warnings_;
  std::vector<Survey> surveys_;
  Columns columns_;
};

}  // namespace

Columns classify(const Teams& teams, const GivenRoles& roles, std::vector<Diagnostic>& warnings) {
  return Classifier(teams, roles, warnings).run();
}

}  // namespace sosie::spectra
