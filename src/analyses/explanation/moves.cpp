#include "analyses/explanation/moves.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <utility>

namespace sosie::explanation {
namespace {

constexpr std::size_t few_values = 6;

/// The groups are in the order of their first members.
template <typename KeyOf>
Moves grouped_by(const Reversals& reversals, const KeyOf& key_of) {
  std::map<decltype(key_of(*reversals.front().event)), std::size_t> positions;
  Moves groups;
  for (const Reversal& reversal : reversals) {
    const auto [entry, is_new] = positions.try_emplace(key_of(*reversal.event), groups.size());
    if (is_new) {
      groups.emplace_back();
    }
    groups[entry->second].push_back(reversal);
  }
  return groups;
}

std::pair<ChanceKind, std::uint32_t> origin_of(const ChanceEvent& event) {
  return {event.site.kind, event.span.begin};
}

}  // namespace

bool have_same_origin(const ChanceEvent& first, const ChanceEvent& second) {
  return origin_of(first) == origin_of(second);
}

Reversals single_reversals(const Reversals& candidates) {
  Reversals singles = candidates;
  for (std::size_t at = 0; at < singles.size(); ++at) {
    Reversal next{singles[at].event, singles[at].alternative + 1};
    if (next.alternative < next.event->alternatives.size()) {
      singles.push_back(std::move(next));
    }
  }
  return singles;
}

Moves moves_by_origin(const Reversals& candidates) {
  Moves moves;
  for (Reversals& of_origin : grouped_by(candidates, origin_of)) {
    Moves by_value = grouped_by(of_origin, [](const ChanceEvent& event) { return event.value; });
    if (by_value.size() > 1 && by_value.size() <= few_values) {
      std::ranges::move(by_value, std::back_inserter(moves));
    }
    moves.push_back(std::move(of_origin));
  }
  return moves;
}

Moves moves_by_stream(const Moves& by_origin) {
  Moves moves;
  for (const Reversals& move : by_origin) {
    for (Reversals& part :
         grouped_by(move, [](const ChanceEvent& event) { return event.site.stream; })) {
      if (part.size() > 1) {
        moves.push_back(std::move(part));
      }
    }
  }
  return moves;
}

Reversals complement_of(const Reversals& move, const Reversals& candidates) {
  std::set<ChanceSite> sites;
  for (const Reversal& reversal : move) {
    sites.insert(reversal.event->site);
  }
  Reversals rest = candidates;
  std::erase_if(rest, [&](const Reversal& other) { return sites.contains(other.event->site); });
  return rest;
}

Reversals random_move(const Reversals& candidates, random::Stream& stream) {
  // Each candidate is taken with probability 1/2, 1/4, 1/8 and so on, or left out with it.
  const auto halvings = static_cast<std::int64_t>(std::bit_width(candidates.size()));
  const std::int64_t one_in = std::int64_t{2}
                              << random::below(stream, std::max<std::int64_t>(halvings - 2, 1));
  const bool takes_few = random::below(stream, 2) == 0;
  Reversals move;
  for (const Reversal& candidate : candidates) {
    if ((random::below(stream, one_in) == 0) == takes_few) {
      move.push_back(
          {candidate.event, random::position(stream, candidate.event->alternatives.size())});
    }
  }
  return move;
}

bool next_combination(std::vector<std::size_t>& positions, std::size_t count) {
  for (std::size_t at = 0; at < positions.size(); ++at) {
    const std::size_t limit = at + 1 < positions.size() ? positions[at + 1] : count;
    if (++positions[at] < limit) {
      return true;
    }
    positions[at] = at;
  }
  return false;
}

}  // namespace sosie::explanation
