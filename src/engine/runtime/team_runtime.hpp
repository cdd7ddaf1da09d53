#pragma once

#include "engine/program/layout.hpp"
#include "engine/runtime/mailbox.hpp"
#include "engine/runtime/team_draw.hpp"
#include "support/limits.hpp"

namespace sosie::engine {

/// Keeps the team of a run, the order of its turns, and its messages. It keeps the blocks and lists
/// in a program's memory up to date. Constituents are passed by their addresses.
class TeamRuntime {
 public:
  enum class Delivery : std::uint8_t { fine, no_such_link, overflow };

  TeamRuntime(const EntityTable& entity_table, const Layout& layout, const Setup& setup,
              Word* memory);

  /// Draws the team unless one is given, and resets what the last run's team has changed.
  void begin_run(std::uint64_t run_key, const Team* given);
  /// Writes the turn list of the current tick. At tick 0 it is always in the declared order.
  void order_turns();

  /// Copies the team between two ticks, with its variables, streams, links and messages.
  void transfer(Archive& archive);
  /// Between two ticks, makes all later draws, orders and losses depend on this key alone.
  void redraw(std::uint64_t key);

  /// The next four act for the running constituent. The receiver 0 stands for all peers.
  Delivery send(std::size_t message, Word* content, Cell receiver);
  bool receive(std::size_t message, Word* content);
  void list_peers(Word* list) const;
  [[nodiscard]] bool is_linked(Cell receiver) const;

  void set_presence(Cell constituent, bool present);
  /// Returns false if the model declares no such link.
  bool set_link(Cell from, Cell to, LinkProperty property, Word value);

 private:
  struct LinkState {
    Word delay = 1;
    double loss = 0;
    bool present = true;

    void set(LinkProperty property, Word value);
  };

  struct Member {
    Cell address = 0;
    std::size_t group = 0;
    std::uint64_t name_key = 0;
    std::vector<Word> attributes = {};
    bool is_idle = false;
    // The rest is for the current run.
    std::uint64_t key = 0;
    std::vector<EntityTable::Route> routes = {};
    /// It has a mailbox for each message type that its system reads.
    std::vector<Mailbox> mailboxes = {};
    /// If the run can pause, one for each mailbox: the messages that were not yet due when they
    /// were sent, also the lost ones, each followed by its probability of loss.
    std::vector<Mailbox> in_flight = {};
    /// For each route and message type, how often loss has been drawn.
    std::vector<std::uint64_t> loss_draws = {};
  };

  struct Turn {
    std::uint64_t key = 0;
    Cell address = 0;
  };

  void add_member(std::size_t number);
  void reset_block(const Member& member);
  /// Resets all that the current team has changed.
  void clear_team();
  void join(std::size_t number, std::uint64_t run_key);
  [[nodiscard]] const std::vector<std::uint64_t>& stream_keys_of(const Member& member) const {
    return layout_.stream_keys[model_.sos().groups[member.group].system];
  }
  void seed_streams(Member& member, std::uint64_t run_key);
  /// An entry of `in_flight` is at most twice as wide as its message, so only lost messages can
  /// make the second bound the one that is passed.
  [[nodiscard]] bool is_overflowing() const {
    return mail_cells_ > limits::message_cells || in_flight_cells_ > 2 * limits::message_cells;
  }
  void shuffle_turns();
  template <std::size_t Size>
  void rank_turns(std::uint64_t tick, Word* turns) const;
  void clear_mail(Member& member);
  void count_mail(const Member& member, Cell change);
  [[nodiscard]] std::size_t number_at(Cell address) const;
  [[nodiscard]] const EntityTable::Route* route_to(const Member& sender, Cell receiver) const;
  [[nodiscard]] bool is_open(const EntityTable::Route& route) const;
  Mailbox* mailbox_of(Member& member, std::size_t message);
  [[nodiscard]] Word arrival_by(const EntityTable::Route& route) const;
  void carry(Member& sender, const EntityTable::Route& route, std::size_t message,
             const Word* content);
  bool is_lost(Member& sender, const EntityTable::Route& route, std::size_t message);

  // team_snapshot.cpp
  void transfer_member(Member& member, Archive& archive);
  void note_in_flight(Member& receiver, const Mailbox& mailbox, Word arrival,
                      std::span<const Word> content, double loss);
  void redraw_losses(Member& receiver);

  const EntityTable& entity_table_;
  const Model& model_;
  const Layout& layout_;
  Word* memory_;
  TeamDraw team_;
  std::vector<Member> members_;
  std::vector<LinkState> initial_links_;
  std::vector<LinkState> links_;
  std::vector<std::uint64_t> loss_keys_;  ///< one for each message type
  /// For each group and message type, the number of its mailbox, or -1.
  std::vector<int> mailbox_numbers_;
  /// The members that take turns, in declared order, each with the key of its order stream.
  std::vector<Turn> present_;
  std::vector<Turn> shuffled_;
  bool presence_changed_ = true;
  Cell mail_cells_ = 0;
  bool keeps_in_flight_;
  Cell in_flight_cells_ = 0;
  std::vector<Word> entry_;  ///< storage for the entry of `in_flight` that is being made
};

}  // namespace sosie::engine
