// A streaming histogram. The bin width is a power of two and bins start at its multiples, so
// doubling the width merges pairs of bins exactly. The counts are therefore those of the final
// width, although no value is kept.

#include "stats/histogram.hpp"

#include <cmath>

namespace sosie::stats {
namespace {

constexpr double most_bins = 72;
/// The least width of a bin relative to a value, which keeps bin numbers exact in a double.
constexpr double finest = 0x1p-42;

}  // namespace

void Histogram::add(double value) {
  if (!std::isfinite(value)) {
    return;
  }
  holds_whole_numbers_ &= value == std::floor(value);
  while (width_ < finest * std::fabs(value)) {
    widen();
  }
  ++counts_[std::floor(value / width_)];
  while (counts_.rbegin()->first - counts_.begin()->first >= most_bins) {
    widen();
  }
}

void Histogram::widen() {
  std::map<double, std::int64_t> merged;
  for (const auto& [number, count] : counts_) {
    merged[std::floor(number / 2)] += count;
  }
  counts_ = std::move(merged);
  width_ *= 2;
}

std::vector<Histogram::Bin> Histogram::bins() const {
  Histogram shown = *this;
  while (holds_whole_numbers_ && shown.width_ < 1) {
    shown.widen();
  }
  std::vector<Bin> bins;
  bins.reserve(shown.counts_.size());
  for (const auto& [number, count] : shown.counts_) {
    bins.push_back({number * shown.width_, (number + 1) * shown.width_, count});
  }
  return bins;
}

}  // namespace sosie::stats
