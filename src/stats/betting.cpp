// The betting interval of Waudby-Smith and Ramdas, "Estimating means of bounded random variables by
// betting". To rule out that the mean is m or less, a gambler stakes a fraction of their wealth on
// each value being above m. If the mean is m, the wealth is a martingale that starts at 1, and by
// Ville's inequality it ever reaches 1 / r with a probability of at most r. The upper end is the
// mirror image.
//
// The best stake depends on the distribution and the sample size, so the wealth is split among
// several strategies. One is the paper's predictable plug-in for a planned sample size. The others
// stake constant fractions, so that one of them suits any size and any range.
//
// The values are not kept. Those of a bin count as if they lay at its two extremes, with the same
// mean. The logarithm of the wealth is concave in each value, so that can only understate it.

#include "stats/betting.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sosie::stats {
namespace {

/// Staking everything would let one value at the end of the support take the wealth to 0.
constexpr double largest_fraction = 0.9;
constexpr int constant_strategies = 16;
constexpr double ratio_of_fractions = 3;
constexpr double share_of_plug_in = 0.9;

constexpr std::int64_t first_stage = 8;
constexpr std::int64_t stage_growth = 4;
/// The least unit in which bins are measured, as a fraction of the support's width.
constexpr double finest_bin = 0x1p-40;

/// Bins are a quarter of a standard deviation wide at the centre, and widen in proportion to the
/// distance from it. The exponent and the two leading mantissa bits of a double give just such a
/// numbering.
std::size_t bin_of(double deviations) {
  constexpr int ignored_bits = 50;
  const auto leading_bits = [](double number) {
    return std::bit_cast<std::uint64_t>(number) >> ignored_bits;
  };
  const std::uint64_t rank = leading_bits(1 + std::fabs(deviations)) - leading_bits(1);
  return 2 * rank + (deviations < 0 ? 1 : 0);
}

double log_of_sum(double one, double other) {
  const double greater = std::max(one, other);
  return std::isinf(greater) ? greater
                             : greater + std::log1p(std::exp(std::min(one, other) - greater));
}

double log_target(double risk) {
  return std::log(2 / risk);
}

}  // namespace

BettingSequence::BettingSequence(const Range& support, std::optional<std::int64_t> planned)
    : support_(support), planned_(planned) {}

void BettingSequence::begin_stage() {
  const double width = std::max(support_.high - support_.low, std::numeric_limits<double>::min());
  const std::int64_t count = sample_.count();
  const double deviation = std::min(1.0, std::sqrt(sample_.variance()) / width);
  const double unit = std::max(deviation, finest_bin) * width;
  // As in the paper, the estimate starts from 1/4, the greatest variance possible on [0, 1].
  const double variance = deviation * deviation + 0.25 / static_cast<double>(count + 1);
  stages_.push_back({.end = std::max(first_stage, stage_growth * count),
                     .centre = count == 0 ? support_.low : sample_.mean(),
                     .bins_per_unit = std::min(1 / unit, std::numeric_limits<double>::max()),
                     .variance = variance});
}

void BettingSequence::add(double value) {
  if (stages_.empty() || sample_.count() == stages_.back().end) {
    begin_stage();
  }
  sample_.add(value);
  Stage& stage = stages_.back();
  const double offset = value - stage.centre;
  const std::size_t position = bin_of(offset * stage.bins_per_unit);
  if (position >= stage.bins.size()) {
    stage.bins.resize(position + 1);
  }
  Bin& bin = stage.bins[position];
  bin.count += 1;
  bin.offsets += offset;
  bin.values = bin.values.joined({value, value});
}

double BettingSequence::log_growth(const Stage& stage, double mean, double stake) {
  double sum = 0;
  for (const Bin& bin : stage.bins) {
    if (bin.count == 0) {
      continue;
    }
    const auto [least, most] = bin.values;
    double at_most = 0;
    if (least < most) {
      const double excess = bin.offsets - bin.count * (least - stage.centre);
      at_most = std::clamp(excess / (most - least), 0.0, bin.count);
      sum += at_most * std::log1p(stake * (most - mean));
    }
    sum += (bin.count - at_most) * std::log1p(stake * (least - mean));
  }
  return sum;
}

/// The log wealth from betting that the true mean lies further from `end` than `mean` does.
double BettingSequence::log_wealth(double mean, double end, double risk) const {
  const double room = mean - end;
  const double share_of_each = (planned_ ? 1 - share_of_plug_in : 1) / constant_strategies;
  double total = -infinity;
  double fraction = largest_fraction;
  for (int strategy = 0; strategy < constant_strategies; ++strategy) {
    double wealth = std::log(share_of_each);
    for (const Stage& stage : stages_) {
      wealth += log_growth(stage, mean, fraction / room);
    }
    total = log_of_sum(total, wealth);
    fraction /= ratio_of_fractions;
  }
  if (!planned_) {
    return total;
  }
  const double relative_room = std::fabs(room) / (support_.high - support_.low);
  double wealth = std::log(share_of_plug_in);
  for (const Stage& stage : stages_) {
    const double stake =
        std::sqrt(2 * log_target(risk) / (static_cast<double>(*planned_) * stage.variance));
    wealth += log_growth(stage, mean, std::min(largest_fraction, stake * relative_room) / room);
  }
  return log_of_sum(total, wealth);
}

bool BettingSequence::excludes(double mean, double risk) const {
  if (!support_.contains(mean)) {
    return true;
  }
  if (sample_.count() == 0 || mean == sample_.mean()) {
    return false;
  }
  // The mean can be at an end of the support only if all values are, and these are not.
  const double end = mean < sample_.mean() ? support_.low : support_.high;
  return mean == end || log_wealth(mean, end, risk) >= log_target(risk);
}

double BettingSequence::border(double end, double risk) const {
  if (sample_.count() == 0) {
    return end;
  }
  constexpr double precision = 1e-3;
  constexpr int most_halvings = 100;
  const double centre = std::clamp(sample_.mean(), support_.low, support_.high);
  double inside = centre;
  double outside = end;
  for (int halving = 0; halving < most_halvings; ++halving) {
    const double scale = std::min(std::fabs(inside - centre), std::fabs(outside - end));
    if (std::fabs(outside - inside) <= precision * scale) {
      break;
    }
    const double middle = inside / 2 + outside / 2;
    (excludes(middle, risk) ? outside : inside) = middle;
  }
  return outside;
}

double runs_for_betting(const Moments& pilot, const Range& support, double half_width,
                        double risk) {
  // `growth` is the expected gain in log wealth for each value, to the second order. The end of the
  // support that is further from the mean allows the smaller stake, and so sets the sample size.
  const double room = std::max(pilot.mean() - support.low, support.high - pilot.mean());
  if (room <= half_width) {
    return 0;
  }
  const double stake = std::min(largest_fraction / room, half_width / pilot.variance());
  const double growth = stake * half_width - stake * stake * pilot.variance() / 2;
  return growth > 0 ? (log_target(risk) - std::log(share_of_plug_in)) / growth : infinity;
}

}  // namespace sosie::stats
