#pragma once

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "runs/replay.hpp"

namespace sosie::explanation {

/// One message as the failing and the mended run have it. One of them may lack it.
struct MessagePair {
  std::optional<MessageEvent> failing = {};
  std::optional<MessageEvent> mended = {};

  [[nodiscard]] const MessageEvent& either() const { return failing ? *failing : *mended; }
  [[nodiscard]] bool differs() const;
};

struct MessageFocus {
  std::int64_t violation_tick = 0;
  /// The members for which the goal broke. Without any, all constituents count.
  std::vector<std::size_t> members = {};
  /// The sites of the causes.
  std::set<ChanceSite> causes = {};
  /// The constituents that have made a cause, or are an end of its link.
  std::set<std::size_t> involved = {};
  std::size_t most_messages = 0;
  std::size_t most_constituents = 0;
};

struct MessageChoice {
  std::vector<MessagePair> messages = {};  ///< in the order of sending
  std::size_t left_out = 0;                ///< those that mattered too, and have found no room
};

/// Chooses the messages that mattered: those whose loss is a cause, and those that differ between
/// the two runs on a way to the violation's members.
MessageChoice choose_messages(std::span<const MessageEvent> failing,
                              std::span<const MessageEvent> mended, const MessageFocus& focus);

}  // namespace sosie::explanation
