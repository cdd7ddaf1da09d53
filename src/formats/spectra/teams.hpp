#pragma once

#include "formats/spectra/headings.hpp"
#include "formats/table/table.hpp"
#include "support/diagnostic.hpp"

namespace sosie::spectra {

using table::Cell;
using table::Row;

/// A table's rows that are teams, as opposed to totals and notes.
class Teams {
 public:
  /// Throws `InputError` if there is no header or no team, or if a row is too long.
  Teams(const Source& source, const GivenRoles& roles, std::vector<Diagnostic>& warnings);

  [[nodiscard]] const table::Table& all_rows() const { return table_; }
  [[nodiscard]] const Row& header() const { return table_.header(); }
  void for_each_team(const std::function<void(const Row&)>& visit) const;

 private:
  void leave_out_sums(std::vector<Diagnostic>& warnings);

  table::Table table_;
  std::vector<bool> is_team_;  ///< one for each row
};

}  // namespace sosie::spectra
