// The alternatives to a decision. A search replays each of them, so they are few, and chosen to
// differ in effect. For a real they are quantiles on both sides of the median. For an order, the
// declared and the reversed one put each pair of constituents both ways round.

#include "engine/replay/alternatives.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace sosie::engine {
namespace {

constexpr Word most_like_alternatives = 12;
/// The furthest alternatives to a real leave this much probability beyond them.
constexpr double far_tail = 0.02;
constexpr double far_tail_in_deviations = 2.0537489106318225;

void add_if_new(std::vector<ChanceValue>& values, const ChanceValue& original, ChanceValue value) {
  if (value != original && std::ranges::find(values, value) == values.end()) {
    values.push_back(std::move(value));
  }
}

/// Some quantiles of a real's distribution.
struct Quantiles {
  double low = 0;
  double median = 0;
  double high = 0;
  double mirrored = 0;  ///< as far into the other tail as the value is into its own
};

Quantiles quantiles_around(const ScalarDistribution& distribution, double value) {
  const double first = as_real(distribution.first);
  const double second = as_real(distribution.second);
  if (distribution.form == ChancePoint::Form::uniform) {
    const auto at = [&](double share) { return std::lerp(first, second, share); };
    return {at(far_tail), at(0.5), at(1 - far_tail), second - (value - first)};
  }
  if (distribution.form == ChancePoint::Form::normal) {
    const double reach = far_tail_in_deviations * second;
    return {first - reach, first, first + reach, first - (value - first)};
  }
  const auto with_tail = [&](double tail) { return -std::log(tail) / first; };
  return {with_tail(1 - far_tail), with_tail(0.5), with_tail(far_tail),
          with_tail(-std::expm1(-first * value))};
}

std::vector<Word> other_reals(const ScalarDistribution& distribution, double value) {
  const auto [low, median, high, mirrored] = quantiles_around(distribution, value);
  std::vector<Word> reals = {to_word(median), to_word(std::midpoint(median, value)),
                             to_word(mirrored)};
  if (low < value && value < high) {
    reals.push_back(to_word(value < median ? high : low));
    reals.push_back(to_word(value < median ? low : high));
  }
  return reals;
}

std::vector<Word> other_integers(Word first, Word count) {
  std::vector<Word> integers = spread_of(count);
  std::ranges::sort(integers, {}, [&](Word at) { return std::pair(std::abs(at - count / 2), at); });
  for (Word& integer : integers) {
    integer += first;
  }
  return integers;
}

}  // namespace

std::vector<Word> spread_of(Word count) {
  const Word taken = std::min(count, most_like_alternatives);
  std::vector<Word> positions;
  positions.reserve(static_cast<std::size_t>(taken));
  for (Word at = 0; at < taken; ++at) {
    positions.push_back(at == 0 ? 0
                                : static_cast<Word>(__int128_t{at} * (count - 1) / (taken - 1)));
  }
  return positions;
}

bool ScalarDistribution::leaves_open(Word value) const {
  const double real = as_real(value);
  switch (form) {
    case ChancePoint::Form::chance:
      return as_real(first) > 0 && as_real(first) < 1 && (value == 0 || value == 1);
    case ChancePoint::Form::integer:
      return second > 1 && value >= first && value < first + second;
    case ChancePoint::Form::uniform:
      return as_real(first) < as_real(second) && real >= as_real(first) && real <= as_real(second);
    case ChancePoint::Form::normal:
      return as_real(second) > 0 && std::isfinite(real);
    default:
      return real > 0 && std::isfinite(real);
  }
}

double ScalarDistribution::probability_of(Word value) const {
  const auto both_tails = [](double share) { return 2 * std::min(share, 1 - share); };
  const double offset = as_real(value) - as_real(first);
  switch (form) {
    case ChancePoint::Form::chance:
      return value != 0 ? as_real(first) : 1 - as_real(first);
    case ChancePoint::Form::integer:
      return 1 / static_cast<double>(second);
    case ChancePoint::Form::uniform:
      return both_tails(offset / (as_real(second) - as_real(first)));
    case ChancePoint::Form::normal:
      return std::erfc(std::abs(offset) / as_real(second) / std::numbers::sqrt2);
    default:
      return both_tails(std::exp(-as_real(first) * as_real(value)));
  }
}

std::vector<ChanceValue> ScalarDistribution::alternatives_to(Word value) const {
  if (form == ChancePoint::Form::chance) {
    return {{1 - value}};
  }
  const ChanceValue original = {value};
  std::vector<ChanceValue> values;
  for (const Word other : form == ChancePoint::Form::integer ? other_integers(first, second)
                                                             : other_reals(*this, as_real(value))) {
    if (leaves_open(other)) {
      add_if_new(values, original, {other});
    }
  }
  return values;
}

ChanceValue with_turn_moved(ChanceValue order, std::size_t position, bool to_front) {
  const auto turn = order.begin() + static_cast<std::ptrdiff_t>(position);
  if (to_front) {
    std::rotate(order.begin(), turn, turn + 1);
  } else {
    std::rotate(turn, turn + 1, order.end());
  }
  return order;
}

std::vector<ChanceValue> other_orders(const ChanceValue& order) {
  constexpr std::size_t moves_each_way = 3;
  std::vector<ChanceValue> orders;
  ChanceValue declared = order;
  std::ranges::sort(declared);
  add_if_new(orders, order, declared);
  add_if_new(orders, order, {declared.rbegin(), declared.rend()});
  for (std::size_t at = 0; at < std::min(moves_each_way, order.size()); ++at) {
    add_if_new(orders, order, with_turn_moved(order, order.size() - 1 - at, true));
    add_if_new(orders, order, with_turn_moved(order, at, false));
  }
  return orders;
}

}  // namespace sosie::engine
