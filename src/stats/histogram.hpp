#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace sosie::stats {

/// Counts values in a few dozen bins of equal width, which widen as the values spread.
class Histogram {
 public:
  struct Bin {
    double low = 0;  ///< included
    double high = 0;
    std::int64_t count = 0;
  };

  /// Infinite values are left out.
  void add(double value);

  /// The bins that are not empty, in ascending order. If all values are whole numbers, the bins are
  /// at least 1 wide.
  [[nodiscard]] std::vector<Bin> bins() const;
  [[nodiscard]] bool holds_whole_numbers() const { return holds_whole_numbers_; }

 private:
  void widen();

  double width_ = 0x1p-60;
  std::map<double, std::int64_t> counts_;  ///< by the bin's number
  bool holds_whole_numbers_ = true;
};

}  // namespace sosie::stats
