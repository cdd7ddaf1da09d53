#pragma once

#include "formats/spectra/headings.hpp"
#include "formats/spectra/teams.hpp"

namespace sosie::spectra {

/// The separators of members in a list. The loose ones, and spaces, may also be part of a name, so
/// they count only in a table that has no firm ones.
constexpr std::string_view firm_separators = ",;|\n";
constexpr std::string_view loose_separators = "+&/";

/// A column's heading, and what its cells look like.
struct Survey {
  Cell heading;
  Meaning meaning;
  std::size_t cells = 0;
  std::size_t blanks = 0;
  std::size_t missing = 0;  ///< such as `NA`
  std::size_t absences = 0;
  std::size_t presences = 0;
  std::size_t others = 0;
  std::size_t worded_marks = 0;  ///< such as `yes` and `FALSE`
  // These counts classify the cells that `others` counts.
  std::size_t outcomes = 0;
  std::size_t whole_numbers = 0;
  std::size_t firm_lists = 0;
  std::size_t loose_lists = 0;
  std::size_t spaced = 0;
  std::size_t with_and = 0;
  Cell first_other = {};
  Cell first_missing = {};
  Span first_blank = {};
  /// Whether the cells are 0, 1, 2 or 1, 2, 3 and so on.
  bool counts_rows = true;
  std::int64_t first_number = 0;

  void add(const Cell& cell);

  [[nodiscard]] bool is_given() const { return meaning.certainty == Certainty::given; }
  [[nodiscard]] bool is_mostly_marks() const { return absences + presences >= others; }
  [[nodiscard]] bool is_mostly_outcomes() const {
    return 2 * (absences + presences + outcomes) > cells;
  }
  [[nodiscard]] bool holds_lists() const { return 3 * (firm_lists + loose_lists) > cells; }
};

std::vector<Survey> survey_columns(const Teams& teams, const GivenRoles& roles);

}  // namespace sosie::spectra
