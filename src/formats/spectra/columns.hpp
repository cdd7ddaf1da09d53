#pragma once

#include <map>

#include "formats/spectra/survey.hpp"

namespace sosie::spectra {

struct ListColumn {
  std::size_t column = 0;
  /// What stands between its members; nothing if it has just one.
  std::string_view separators;
};

/// Which column says what.
struct Columns {
  /// Of the roles up to `format`, each of which has at most one.
  std::map<Role, std::size_t> single;
  std::vector<ListColumn> lists;
  std::vector<std::size_t> marks;  ///< one for each entity
};

/// Goes by the headings, and by the cells where those leave a doubt.
Columns classify(const Table& table, std::vector<std::string>& warnings);

}  // namespace sosie::spectra
