#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "runs/replay.hpp"
#include "subjects/trace.hpp"

namespace sosie::subjects {

/// Hands the messages of runs to a sink, as far as the user has asked for them.
class MessageLister {
 public:
  /// Each item of `only` is a type of message, a fate, an entity, a tick or a range of ticks. A
  /// message must match one item of each of these sorts that is given. Throws `InputError`.
  MessageLister(const EntityTable& entity_table, const Source& model,
                const std::vector<std::string>& only);

  /// Gives the counts of those that it has listed.
  MessageCounts list(std::span<const MessageEvent> messages, TraceSink& sink) const;

 private:
  void select(const std::string& item);
  bool select_ticks(const std::string& item);
  void select_entity(const std::string& item);
  [[nodiscard]] bool is_selected(const MessageEvent& message) const;
  [[nodiscard]] MessageRow row_of(const MessageEvent& message) const;

  const EntityTable& entity_table_;
  LineIndex lines_;
  std::set<std::size_t> types_;
  std::set<MessageEvent::Fate> fates_;
  std::set<std::size_t> constituents_;
  std::set<std::size_t> links_;
  /// Each is a first tick and the one after the last.
  std::vector<std::pair<std::int64_t, std::int64_t>> ticks_;
};

}  // namespace sosie::subjects
