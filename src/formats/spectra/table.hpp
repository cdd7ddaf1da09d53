#pragma once

#include <functional>

#include "formats/spectra/header.hpp"

namespace sosie::spectra {

/// A header and the rows below it that are teams, as opposed to totals, notes and the header again.
class Table {
 public:
  /// Throws `InputError` if there is no header or no team, or if a row is too long.
  Table(const Source& source, std::vector<std::string>& warnings);

  [[nodiscard]] const Row& header() const { return header_.row; }
  void for_each_team(const std::function<void(const Row&)>& visit) const;

 private:
  void leave_out_sums(std::vector<std::string>& warnings);
  [[nodiscard]] bool repeats_header(const Row& row) const;

  Header header_;
  std::vector<bool> is_team_;  ///< of each row below the header
};

}  // namespace sosie::spectra
