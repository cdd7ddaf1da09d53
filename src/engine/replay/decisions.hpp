#pragma once

#include <span>
#include <vector>

#include "engine/replay/candidates.hpp"
#include "engine/replay/message_log.hpp"
#include "engine/replay/site_streams.hpp"
#include "engine/runtime/team_runtime.hpp"

namespace sosie::engine {

/// How much a program must tell of a draw that it has opened.
enum class DrawReport : std::uint8_t {
  nothing,
  sample,    ///< its value, and of a large domain some elements
  complete,  ///< its value, and all elements
};

/// What a program that can replay calls at each decision of chance. It applies the overrides, and
/// keeps the logs. Until `begin` is called, it lets runs be ordinary ones. A `point` is an index
/// into `Layout::chance_points`.
class Decisions {
 public:
  Decisions(const EntityTable& entity_table, const Layout& layout, Word* memory);

  /// Starts a run, whose `is_used` and `events` go to `replay`. All must last until the run ends.
  void begin(SiteStreams::Mode mode, StreamRecord& record, std::uint64_t run_key,
             std::span<const Override> overrides, ReplayLogs logs, Replay& replay);
  /// Gives the messages of a run that has ended.
  std::vector<MessageEvent> finish() { return messages_.finish(tick()); }

  /// Prepares the stream, from which the program then draws as in any run.
  DrawReport open_draw(std::size_t point, random::Stream& stream);
  /// These two may replace what has been drawn. The parameters are as for `ScalarDistribution`.
  void settle_scalar(std::size_t point, Word* value, Word first, Word second);
  void settle_element(std::size_t point, Word* element, Word position, double total_weight);
  /// Shows one element of the domain, before `settle_element`.
  void offer(std::size_t point, const Word* element, Word position, double weight);

  /// May change the order of a list of turns.
  void settle_order(Word* turns);

  /// Sends for the running constituent: to one receiver, or with the address 0 to all.
  TeamRuntime::Delivery send(TeamRuntime& team, std::size_t point, const Word* content,
                             std::size_t kind, Cell receiver);
  void note_read(std::size_t message);
  void note_absence(Cell constituent);

 private:
  struct OpenDraw {
    SiteStreams::Decision decision = {};
    Candidates candidates = {};
  };

  [[nodiscard]] std::int64_t tick() const { return memory_[cells::steps]; }
  [[nodiscard]] std::size_t number_at(Cell address) const {
    return static_cast<std::size_t>(memory_[address + block::number]);
  }
  /// Whether decisions must be named at all.
  [[nodiscard]] bool names_sites() const;
  /// It is null if the decision has no override.
  [[nodiscard]] const ChanceValue* wanted_by(const SiteStreams::Decision& decision) const;
  void mark_used(const SiteStreams::Decision& decision);
  /// An event without alternatives is dropped.
  void log(ChanceEvent event);
  void log_draw(std::size_t point, ChanceEvent event);
  [[nodiscard]] Candidates::Candidate candidate(std::size_t point, const Word* element,
                                                Word position, double weight) const;
  bool reorder(std::span<Word> turns, const ChanceValue& wanted) const;

  // decisions_messages.cpp
  TeamRuntime::Delivery carry(TeamRuntime& team, Channel& channel, const Word* content,
                              bool is_reachable, MessageEvent& message);
  bool is_lost(Channel& channel, MessageEvent& message);

  const EntityTable& entity_table_;
  const Layout& layout_;
  Word* memory_;
  std::vector<std::uint64_t> name_keys_;  ///< one for each constituent
  std::vector<std::uint64_t> loss_keys_;  ///< one for each type of message
  SiteStreams streams_;
  /// One for each point, since the weights of a draw may themselves be drawn.
  std::vector<OpenDraw> open_draws_;
  MessageLog messages_;

  std::span<const Override> overrides_;
  ReplayLogs logs_;
  Replay* replay_ = nullptr;
};

}  // namespace sosie::engine
