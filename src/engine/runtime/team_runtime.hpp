#pragma once

#include "engine/program/layout.hpp"
#include "engine/runtime/mailbox.hpp"
#include "engine/runtime/team_draw.hpp"
#include "engine/runtime/turn_order.hpp"

namespace sosie::engine {

/// Among the keys of a system's streams, this stands for a cell that starts as 0 with them.
constexpr std::uint64_t no_stream_key = 0;

/// Keeps the team of a run, the order of its turns, and its messages. It keeps the blocks and lists
/// in a program's memory up to date. Constituents are passed by their addresses.
class TeamRuntime {
 public:
  enum class Delivery : std::uint8_t { fine, no_such_link, overflow };

  TeamRuntime(const EntityTable& entity_table, const Layout& layout, const Setup& setup,
              Word* memory);

  /// Draws the team unless one is given, and resets what the last run's team has changed.
  void begin_run(std::uint64_t run_key, const Team* given);
  /// Writes the turn list of each group.
  void list_turns();
  /// Writes the shuffled turn list of the current tick.
  void shuffle_turns();

  /// Copies the team between two ticks, with its variables, streams, links and messages.
  void transfer(Archive& archive);
  /// Between two ticks, makes all later draws, orders and losses depend on this key alone.
  void redraw(std::uint64_t key);

  /// `kind` is the rank of a message's type among those that the constituent's system sends, or
  /// among those that it receives.
  Delivery broadcast(Cell sender, const Word* content, std::size_t kind);
  Delivery send(Cell sender, const Word* content, std::size_t kind, Cell receiver);
  bool receive(Cell receiver, Word* content, std::size_t kind);
  /// Sends one message over one channel.
  Delivery carry(Channel& channel, const Word* content);

  /// The routes of a member inside the team, by the number of the member.
  [[nodiscard]] std::span<const EntityTable::Route> routes_of(std::size_t sender) const {
    return members_[sender].routes;
  }
  /// The route must be an element of `routes_of(sender)`.
  Channel& channel_of(std::size_t sender, const EntityTable::Route& route, std::size_t kind) {
    const Member& member = members_[sender];
    const auto position = static_cast<std::size_t>(&route - member.routes.data());
    return member.channels[kind * member.routes.size() + position];
  }
  /// Whether its link and its receiver are present.
  [[nodiscard]] bool is_open(const EntityTable::Route& route) const;
  [[nodiscard]] Word initial_delay_of(std::size_t link) const { return initial_links_[link].delay; }

  /// These two act for the running constituent.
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
    std::size_t system = 0;
    std::uint64_t name_key = 0;
    std::vector<Word> attributes = {};
    bool is_idle = false;
    /// It has one for each type of message that its system reads.
    std::span<Mailbox> mailboxes = {};
    // The rest is for the current run.
    std::uint64_t key = 0;
    std::vector<EntityTable::Route> routes = {};
    /// For each type of message that its system sends, it has one for each route.
    std::span<Channel> channels = {};
  };

  void add_member(std::size_t number);
  void reset_block(const Member& member);
  /// Resets all that the current team has changed.
  void clear_team();
  void join(std::size_t number);
  [[nodiscard]] const std::vector<std::uint64_t>& stream_keys_of(const Member& member) const {
    return layout_.stream_keys[member.system];
  }
  void seed_streams(Member& member, std::uint64_t run_key);
  void mark_turns_stale() { memory_[layout_.turn_list + turn_lists::are_stale] = 1; }
  [[nodiscard]] std::size_t number_at(Cell address) const {
    return static_cast<std::size_t>(memory_[address + block::number]);
  }

  // team_messages.cpp
  void add_mailboxes();
  /// Gives all members their channels, once they have their routes and their presence.
  void connect_team();
  /// Brings the channels of a route up to date with its link. It leaves their streams alone.
  void connect(Member& sender, const EntityTable::Route& route);
  Mailbox* mailbox_of(const Member& member, std::size_t message);
  void reset_mailboxes(const Member& member);
  [[nodiscard]] const EntityTable::Route* route_to(const Member& sender, Cell receiver) const;
  /// Whether all messages must pass through `carry`.
  [[nodiscard]] bool sees_all_messages() const;
  /// Returns whether the messages, with these new cells, are within their limit.
  bool count_mail(Cell added);

  // team_snapshot.cpp
  void transfer_member(Member& member, Archive& archive);
  void transfer_mail(const Member& member, Archive& archive);
  Mailbox& in_flight_to(const Mailbox& mailbox);
  void note_in_flight(const Channel& channel, Word arrival, const Word* content);
  void redraw_losses(Member& receiver);

  const EntityTable& entity_table_;
  const Model& model_;
  const Layout& layout_;
  Word* memory_;
  Word* shuffled_list_;
  TeamDraw team_;
  TurnShuffle shuffle_;
  std::vector<Member> members_;
  std::vector<LinkState> initial_links_;
  std::vector<LinkState> links_;

  std::vector<std::uint64_t> loss_keys_;  ///< one for each message type
  /// For each system, the types of message that it reads, in ascending order.
  std::vector<std::vector<std::size_t>> received_messages_;
  MailStorage storage_;
  std::vector<Mailbox> mailboxes_;
  /// A channel leads here if its link is out, or if nobody reads its messages.
  Mailbox closed_mailbox_{0};
  std::vector<Channel> channels_;
  /// While `sees_all_messages`, the mailboxes have at most so many cells in use.
  Cell most_mail_cells_ = 0;

  bool keeps_in_flight_;
  /// If the run can pause, one for each mailbox: the messages that were not yet due when they were
  /// sent, also the lost ones, each followed by its probability of loss.
  std::vector<Mailbox> in_flight_;
  Cell in_flight_cells_ = 0;
  std::vector<Word> entry_;  ///< storage for the entry of `in_flight_` that is being made
};

}  // namespace sosie::engine
