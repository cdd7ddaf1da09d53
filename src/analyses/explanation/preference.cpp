// Tiers of surprise. Nearly every failure could be mended by reversing something ordinary, such as
// the arrival of the job that was later dropped. That explains nothing, so the search looks among
// the unlikely events first. A uniform draw has no surprising value, however many values it has.

#include "analyses/explanation/preference.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace sosie::explanation {
namespace {

constexpr std::size_t most_unlikely_tiers = 6;
/// An event that is this many ticks before the violation is as remote as one a link away.
constexpr std::int64_t ticks_per_hop = 10;

/// These follow the tiers of unlikely events.
enum class OrdinaryTier : std::uint8_t { team, uniform, even, usual };
constexpr std::size_t ordinary_tiers = 4;

OrdinaryTier ordinary_tier_of(const ChanceEvent& event) {
  if (event.site.kind == ChanceKind::team) {
    return OrdinaryTier::team;
  }
  if (event.is_uniform) {
    return OrdinaryTier::uniform;
  }
  return event.probability < 2.0 / 3 ? OrdinaryTier::even : OrdinaryTier::usual;
}

/// Goes down the probabilities, and begins a tier wherever they have fallen by more than `ratio`.
/// Gives the least probability in each tier but that of the rarest events, in ascending order.
std::vector<double> tier_bounds(const std::vector<double>& descending, double ratio) {
  std::vector<double> bounds;
  std::size_t first = 0;
  for (std::size_t at = 1; at < descending.size(); ++at) {
    if (descending[at] * ratio < descending[first]) {
      bounds.push_back(descending[at - 1]);
      first = at;
    }
  }
  std::ranges::reverse(bounds);
  return bounds;
}

}  // namespace

HopsToViolation hops_to(const EntityTable& entity_table, const std::vector<std::size_t>& members) {
  const std::size_t count = entity_table.constituents().size();
  std::vector<std::vector<std::size_t>> neighbours(count);
  for (const EntityTable::Link& link : entity_table.links()) {
    neighbours[link.from].push_back(link.to);
    neighbours[link.to].push_back(link.from);
  }
  // Constituents also act on each other through the environment, so none is out of reach.
  constexpr int most_hops = 8;
  std::vector<int> hops(count, members.empty() ? 0 : most_hops);
  std::vector<std::size_t> queue = members;
  for (const std::size_t member : members) {
    hops[member] = 0;
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const int further = hops[queue[next]] + 1;
    for (const std::size_t neighbour : neighbours[queue[next]]) {
      if (further < hops[neighbour]) {
        hops[neighbour] = further;
        queue.push_back(neighbour);
      }
    }
  }
  return [&entity_table, hops = std::move(hops)](const ChanceEvent& event) {
    if (event.link) {
      const EntityTable::Link& link = entity_table.links()[*event.link];
      return std::min(hops[link.from], hops[link.to]);
    }
    return event.constituent ? hops[*event.constituent] : 0;
  };
}

bool is_unlikely(const ChanceEvent& event) {
  return !event.is_uniform && event.probability < 0.5;
}

Preference::Preference(std::span<const ChanceEvent> events, std::int64_t tick, HopsToViolation hops)
    : tick_(tick), hops_(std::move(hops)) {
  std::vector<double> probabilities;
  for (const ChanceEvent& event : events) {
    if (is_unlikely(event)) {
      probabilities.push_back(event.probability);
    }
  }
  std::ranges::sort(probabilities, std::greater{});
  // Draws of reals have all probabilities, and need wider tiers.
  double ratio = 1.05;
  bounds_ = tier_bounds(probabilities, ratio);
  while (bounds_.size() >= most_unlikely_tiers) {
    ratio *= 1.2;
    bounds_ = tier_bounds(probabilities, ratio);
  }
}

std::size_t Preference::tier_count() const {
  return bounds_.size() + 1 + ordinary_tiers;
}

std::size_t Preference::tier_of(const ChanceEvent& event) const {
  if (is_unlikely(event)) {
    return static_cast<std::size_t>(std::ranges::upper_bound(bounds_, event.probability) -
                                    bounds_.begin());
  }
  return bounds_.size() + 1 + static_cast<std::size_t>(ordinary_tier_of(event));
}

void Preference::sort(Reversals& reversals) const {
  using Key = std::tuple<std::size_t, std::int64_t, double, ChanceSite, std::size_t>;
  std::vector<Key> keys;
  keys.reserve(reversals.size());
  for (const Reversal& reversal : reversals) {
    const ChanceEvent& event = *reversal.event;
    const std::int64_t hops = hops_ ? hops_(event) : 0;
    const std::int64_t remoteness =
        (1 + hops) * (ticks_per_hop + std::abs(tick_ - event.site.tick));
    keys.emplace_back(tier_of(event), remoteness, event.probability, event.site, keys.size());
  }
  std::ranges::sort(keys);
  Reversals sorted;
  sorted.reserve(keys.size());
  for (const Key& key : keys) {
    sorted.push_back(std::move(reversals[std::get<4>(key)]));
  }
  reversals = std::move(sorted);
}

}  // namespace sosie::explanation
