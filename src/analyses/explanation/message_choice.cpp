// A backward slice of the messages in which two runs differ. Going back from the violation, a
// message matters if it differs and reaches in time a constituent that matters. Its sender then
// matters too, up to the time of sending.
//
// A chart has room for few of them. The first difference on a link tells the most, so each link and
// type of message gets its first before any gets its second, and none gets more than a few.

#include "analyses/explanation/message_choice.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace sosie::explanation {
namespace {

using Channel = std::tuple<std::size_t, std::size_t, std::size_t>;

Channel channel_of(const MessageEvent& message) {
  return {message.sender, message.receiver, message.message};
}

/// The nth message of a channel in a tick is taken to be the same one in both runs.
std::vector<MessagePair> paired(std::span<const MessageEvent> failing,
                                std::span<const MessageEvent> mended, std::int64_t last_tick) {
  using Key = std::pair<std::int64_t, Channel>;
  std::vector<MessagePair> pairs;
  std::multimap<Key, std::size_t> unpaired;
  for (const MessageEvent& message : failing) {
    if (message.sent <= last_tick) {
      unpaired.emplace(Key{message.sent, channel_of(message)}, pairs.size());
      pairs.push_back({.failing = message});
    }
  }
  for (const MessageEvent& message : mended) {
    const auto [first, end] = unpaired.equal_range({message.sent, channel_of(message)});
    if (first != end) {
      pairs[first->second].mended = message;
      unpaired.erase(first);
    } else if (message.sent <= last_tick) {
      pairs.push_back({.mended = message});
    }
  }
  std::vector<std::tuple<std::int64_t, std::int64_t, std::size_t>> keys;
  keys.reserve(pairs.size());
  for (const MessagePair& pair : pairs) {
    keys.emplace_back(pair.either().sent, pair.either().due, keys.size());
  }
  std::ranges::sort(keys);
  std::vector<MessagePair> sorted;
  sorted.reserve(pairs.size());
  for (const auto& [sent, due, position] : keys) {
    sorted.push_back(std::move(pairs[position]));
  }
  return sorted;
}

bool is_cause(const MessagePair& pair, const MessageFocus& focus) {
  const std::optional<ChanceSite>& loss = pair.either().loss;
  return loss && focus.causes.contains(*loss);
}

/// The positions of the pairs that matter, in ascending order.
std::vector<std::size_t> positions_that_matter(const std::vector<MessagePair>& pairs,
                                               const MessageFocus& focus) {
  // For each constituent that matters, the last tick at which it does.
  std::map<std::size_t, std::int64_t> matters_until;
  for (const std::size_t member : focus.members) {
    matters_until[member] = focus.violation_tick;
  }
  for (const std::size_t constituent : focus.involved) {
    matters_until[constituent] = focus.violation_tick;
  }
  std::vector<std::size_t> positions;
  for (std::size_t at = pairs.size(); at-- > 0;) {
    const MessageEvent& message = pairs[at].either();
    const auto receiver = matters_until.find(message.receiver);
    const bool is_in_time =
        focus.members.empty() ? message.due <= focus.violation_tick
                              : receiver != matters_until.end() && message.due <= receiver->second;
    if (is_cause(pairs[at], focus) || (pairs[at].differs() && is_in_time)) {
      positions.push_back(at);
      matters_until.try_emplace(message.sender, message.sent);
    }
  }
  std::ranges::reverse(positions);
  return positions;
}

bool differs_in_fate(const MessagePair& pair) {
  return !pair.failing || !pair.mended || pair.failing->fate != pair.mended->fate;
}

}  // namespace

bool MessagePair::differs() const {
  return differs_in_fate(*this) ||
         (failing->fate == MessageEvent::Fate::read && failing->content != mended->content);
}

MessageChoice choose_messages(std::span<const MessageEvent> failing,
                              std::span<const MessageEvent> mended, const MessageFocus& focus) {
  const std::vector<MessagePair> pairs = paired(failing, mended, focus.violation_tick);
  const std::vector<std::size_t> positions = positions_that_matter(pairs, focus);
  // The causes come first, and a difference in the content alone counts for less.
  constexpr std::size_t weight_of_content = 3;
  constexpr std::size_t most_weight = 4;
  std::vector<std::pair<std::size_t, std::size_t>> ranked;
  std::map<std::pair<Channel, bool>, std::size_t> earlier;
  for (const std::size_t at : positions) {
    const bool is_of_fate = differs_in_fate(pairs[at]);
    const std::size_t before = earlier[{channel_of(pairs[at].either()), is_of_fate}]++;
    const std::size_t weight = before * (is_of_fate ? 1 : weight_of_content);
    if (is_cause(pairs[at], focus)) {
      ranked.emplace_back(0, at);
    } else if (weight <= most_weight) {
      ranked.emplace_back(1 + weight, at);
    }
  }
  std::ranges::sort(ranked);

  std::set<std::size_t> chosen;
  std::set<std::size_t> constituents;
  for (const auto& [rank, at] : ranked) {
    std::set<std::size_t> with_it = constituents;
    with_it.insert({pairs[at].either().sender, pairs[at].either().receiver});
    if (chosen.size() < focus.most_messages && with_it.size() <= focus.most_constituents) {
      chosen.insert(at);
      constituents = std::move(with_it);
    }
  }
  MessageChoice choice{.left_out = positions.size() - chosen.size()};
  for (const std::size_t at : chosen) {
    choice.messages.push_back(pairs[at]);
  }
  return choice;
}

}  // namespace sosie::explanation
