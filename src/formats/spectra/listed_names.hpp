#pragma once

#include <set>
#include <unordered_map>
#include <unordered_set>

#include "formats/spectra/columns.hpp"

namespace sosie::spectra {

/// Splits the lists of members in a table into names. Spaces, `and`, `&` and `/` may stand between
/// names or inside one, and only the other rows can tell which.
class ListedNames {
 public:
  /// Throws `InputError` if the rows do not settle whether a cell holds one name or several.
  ListedNames(const Teams& teams, const Columns& columns);

  /// Returns the names in a row's list, without placeholders such as `none`. Throws `InputError` if
  /// the cell could be read in two ways.
  [[nodiscard]] std::vector<std::string> in(const Row& row, const ListColumn& list) const;

 private:
  [[nodiscard]] std::vector<std::string> parts_of(const Cell& cell, const ListColumn& list) const;
  void learn_from(const Cell& cell, const ListColumn& list);
  void learn_separation(const Cell& cell, const std::vector<std::string>& parts);
  [[nodiscard]] bool joins_names(const std::string& part, const Cell& cell) const;
  [[nodiscard]] std::vector<std::string> with_other_separators(const std::string& part,
                                                               const Cell& cell) const;
  void require_no_spill(const Row& row, const ListColumn& list) const;

  const Teams& teams_;
  const Columns& columns_;
  /// The parts, which are the texts between separators, of all lists. These and the texts below are
  /// in lower case.
  std::unordered_set<std::string> parts_;
  /// For each side of an `and` and each end of a link, up to two parts that contain it.
  std::unordered_map<std::string, std::set<std::string>> wholes_;
  /// The parts with an `and`, and those of them that are not the last of some list.
  std::unordered_set<std::string> with_and_;
  std::unordered_set<std::string> followed_;
  bool all_end_with_and_ = true;
  bool has_several_ = false;
  bool has_word_ = false;
  /// Whether some row shows that spaces, `&` or `/` separate names, and the first cell whose
  /// reading depends on that.
  bool is_separation_shown_ = false;
  std::optional<Cell> first_unshown_;
  std::unordered_map<std::string, std::size_t> places_;
};

}  // namespace sosie::spectra
