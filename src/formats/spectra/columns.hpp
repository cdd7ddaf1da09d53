#pragma once

#include <map>

#include "formats/spectra/survey.hpp"
#include "support/diagnostic.hpp"

namespace sosie::spectra {

struct ListColumn {
  std::size_t column = 0;
  /// What stands between its members; nothing if it has just one.
  std::string_view separators;
  /// Whether the user has said that it lists members.
  bool is_given = false;
};

/// Which column says what.
struct Columns {
  /// Of the roles up to `format`, each of which has at most one.
  std::map<Role, std::size_t> single;
  std::vector<ListColumn> lists;
  std::vector<std::size_t> marks;       ///< one for each entity
  std::vector<std::size_t> lone_marks;  ///< of those, the ones without peers where others have some
  /// Those that say nothing, as far as their headings tell.
  std::vector<std::size_t> unused;

  /// Whether `--save-spectra` has written the table, so that its names are exactly a model's.
  [[nodiscard]] bool are_saved() const { return single.contains(Role::format); }
};

/// Goes by the headings, and by the cells where those leave a doubt. Throws `InputError` if a
/// column could be read in two ways.
Columns classify(const Teams& teams, const GivenRoles& roles, std::vector<Diagnostic>& warnings);

}  // namespace sosie::spectra
