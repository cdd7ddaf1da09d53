#pragma once

#include <map>

#include "formats/spectra/survey.hpp"
#include "support/diagnostic.hpp"

namespace sosie::spectra {

struct ListColumn {
  std::size_t column = 0;
  /// The characters that separate its members. Empty if each cell holds one member.
  std::string_view separators;
  /// Whether the user has said that it lists members.
  bool is_given = false;
};

/// The roles of a table's columns.
struct Columns {
  /// The column of each role up to `format`. A table has at most one for each.
  std::map<Role, std::size_t> single;
  std::vector<ListColumn> lists;
  std::vector<std::size_t> marks;       ///< the 0/1 columns, one for each entity
  std::vector<std::size_t> lone_marks;  ///< the marks with a unique stem, if others share theirs
  /// The columns that give neither members nor an outcome.
  std::vector<std::size_t> unused;

  /// Whether `--save-spectra` has written the table, so that its names are exactly a model's.
  [[nodiscard]] bool are_saved() const { return single.contains(Role::format); }
};

/// Assigns a role to each column by its heading, and by its cells where the heading is unclear.
/// Throws `InputError` if a column could be read in two ways.
Columns classify(const Teams& teams, const GivenRoles& roles, std::vector<Diagnostic>& warnings);

}  // namespace sosie::spectra
