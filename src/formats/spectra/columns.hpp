#pragma once

#include <map>

#include "formats/spectra/table.hpp"

namespace sosie::spectra {

/// Which column says what.
struct Columns {
  /// Of the roles up to `format`, each of which has at most one.
  std::map<Role, std::size_t> single;
  /// Either those that list members, or one for each entity.
  std::vector<std::size_t> lists;
  std::vector<std::size_t> marks;
  /// Whether some list has a comma or the like, so that spaces may be part of a name.
  bool lists_have_separators = false;
};

/// What may stand between the members in a list, beside spaces.
constexpr std::string_view list_separators = ",;|+&/\n";

/// Goes by the headings, and by the cells where those leave a doubt.
Columns classify(const Table& table, std::vector<std::string>& warnings);

}  // namespace sosie::spectra
