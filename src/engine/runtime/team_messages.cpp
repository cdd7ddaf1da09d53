// Message passing. All that a link does to one type of message is worked out when a run begins, or
// when the link changes, and kept in a `Channel`. Each channel has a random stream of its own for
// losses, which is keyed by names.
//
// Native code makes the usual deliveries itself, and does not count them. That is safe while all
// slots together are within the limit on messages. Beyond that, every message comes through here,
// so a run passes the limit at the same message whatever storage earlier runs have left.

#include <algorithm>
#include <cmath>

#include "engine/runtime/team_runtime.hpp"
#include "support/limits.hpp"
#include "support/random.hpp"

namespace sosie::engine {

void TeamRuntime::add_mailboxes() {
  const std::vector<Message>& messages = model_.sos().messages;
  for (const Message& message : messages) {
    loss_keys_.push_back(random::key_of("loss " + message.type->name));
  }
  for (const System& system : model_.sos().systems) {
    received_messages_.emplace_back(system.received_messages.begin(),
                                    system.received_messages.end());
  }
  for (const Member& member : members_) {
    for (const std::size_t message : received_messages_[member.system]) {
      mailboxes_.emplace_back(messages[message].type->cells, messages[message].kept);
      if (keeps_in_flight_) {
        in_flight_.emplace_back(messages[message].type->cells + 1);
      }
    }
  }
  Mailbox* next = mailboxes_.data();
  for (Member& member : members_) {
    member.mailboxes = {next, received_messages_[member.system].size()};
    memory_[member.address + block::mailboxes] = reinterpret_cast<Word>(next);
    next += member.mailboxes.size();
  }
}

bool TeamRuntime::sees_all_messages() const {
  return keeps_in_flight_ || storage_.cells > limits::message_cells;
}

void TeamRuntime::reset_mailboxes(const Member& member) {
  for (Mailbox& mailbox : member.mailboxes) {
    mailbox.clear();
    mailbox.is_open = memory_[member.address + block::present] != 0;
    mailbox.latest = mailbox.is_open && !sees_all_messages() ? 0 : Mailbox::never;
    if (keeps_in_flight_) {
      in_flight_cells_ -= in_flight_to(mailbox).used_cells();
      in_flight_to(mailbox).clear();
    }
  }
}

void TeamRuntime::connect_team() {
  const auto channel_count = [&](const Member& member) {
    return member.routes.size() * layout_.sent_messages[member.system].size();
  };
  std::size_t count = 0;
  for (const std::size_t number : team_.members()) {
    count += channel_count(members_[number]);
  }
  channels_.resize(std::max(count, channels_.size()));
  Channel* next = channels_.data();
  for (const std::size_t number : team_.members()) {
    Member& member = members_[number];
    member.channels = {next, channel_count(member)};
    memory_[member.address + block::channels] = reinterpret_cast<Word>(next);
    memory_[member.address + block::routes] = std::ssize(member.routes);
    next += member.channels.size();
    for (const EntityTable::Route& route : member.routes) {
      connect(member, route);
    }
    reset_mailboxes(member);
  }
}

Mailbox* TeamRuntime::mailbox_of(const Member& member, std::size_t message) {
  const std::vector<std::size_t>& read = received_messages_[member.system];
  const auto found = std::ranges::lower_bound(read, message);
  return found == read.end() || *found != message || member.is_idle
             ? &closed_mailbox_
             : &member.mailboxes[static_cast<std::size_t>(found - read.begin())];
}

void TeamRuntime::connect(Member& sender, const EntityTable::Route& route) {
  const LinkState& link = links_[route.link];
  const Member& receiver = members_[route.to];
  auto position = static_cast<std::size_t>(&route - sender.routes.data());
  for (const std::size_t message : layout_.sent_messages[sender.system]) {
    Channel& channel = sender.channels[position];
    channel.mailbox = link.present ? mailbox_of(receiver, message) : &closed_mailbox_;
    // Without delay, a message arrives at the receiver's next turn, in this tick or the next.
    channel.clock =
        memory_ + (link.delay == 0 ? receiver.address + block::last_turn : cells::steps);
    channel.delay = std::max<Word>(link.delay, 1);
    channel.loss = static_cast<std::uint64_t>(std::ceil(link.loss * 0x1p53));
    position += sender.routes.size();
  }
}

const EntityTable::Route* TeamRuntime::route_to(const Member& sender, Cell receiver) const {
  if (sender.routes.empty()) {
    return nullptr;
  }
  // This binary search has no branch on the keys, which would be hard to predict.
  const std::size_t number = number_at(receiver);
  const EntityTable::Route* found = sender.routes.data();
  for (std::size_t left = sender.routes.size(); left > 1; left -= left / 2) {
    found += (left / 2) & -static_cast<std::size_t>(found[left / 2].to <= number);
  }
  return found->to == number ? found : nullptr;
}

bool TeamRuntime::is_open(const EntityTable::Route& route) const {
  return links_[route.link].present && memory_[members_[route.to].address + block::present] != 0;
}

TeamRuntime::Delivery TeamRuntime::broadcast(Cell sender, const Word* content, std::size_t kind) {
  const Member& member = members_[number_at(sender)];
  const std::size_t routes = member.routes.size();
  for (Channel& channel : member.channels.subspan(kind * routes, routes)) {
    if (carry(channel, content) == Delivery::overflow) {
      return Delivery::overflow;
    }
  }
  return Delivery::fine;
}

TeamRuntime::Delivery TeamRuntime::send(Cell sender, const Word* content, std::size_t kind,
                                        Cell receiver) {
  const Member& member = members_[number_at(sender)];
  if (const EntityTable::Route* route = route_to(member, receiver)) {
    const auto position = static_cast<std::size_t>(route - member.routes.data());
    return carry(member.channels[kind * member.routes.size() + position], content);
  }
  return entity_table_.link_between(number_at(sender), number_at(receiver))
             ? Delivery::fine
             : Delivery::no_such_link;
}

TeamRuntime::Delivery TeamRuntime::carry(Channel& channel, const Word* content) {
  Mailbox& mailbox = *channel.mailbox;
  if (!mailbox.is_open) {
    return Delivery::fine;
  }
  const Word arrival = *channel.clock + channel.delay;
  if (keeps_in_flight_) {
    note_in_flight(channel, arrival, content);
    // Such an entry is at most twice as wide as its message, so only lost messages can make this
    // the bound that is passed.
    if (in_flight_cells_ > 2 * limits::message_cells) {
      return Delivery::overflow;
    }
  }
  if (channel.draws_loss()) {
    return Delivery::fine;
  }
  const bool has_seen_all = sees_all_messages();
  mailbox.drop_expired(memory_[cells::steps]);
  mailbox.put(arrival, content, storage_);
  if (!sees_all_messages()) {
    return Delivery::fine;
  }
  if (!has_seen_all) {
    for (Mailbox& each : mailboxes_) {
      each.latest = Mailbox::never;
    }
    most_mail_cells_ = storage_.cells;
  }
  return count_mail(mailbox.width) ? Delivery::fine : Delivery::overflow;
}

bool TeamRuntime::count_mail(Cell added) {
  most_mail_cells_ += added;
  if (most_mail_cells_ > limits::message_cells) {
    most_mail_cells_ = 0;
    for (const std::size_t number : team_.members()) {
      for (Mailbox& mailbox : members_[number].mailboxes) {
        mailbox.drop_expired(memory_[cells::steps]);
        most_mail_cells_ += mailbox.used_cells();
      }
    }
  }
  return most_mail_cells_ <= limits::message_cells;
}

bool TeamRuntime::receive(Cell receiver, Word* content, std::size_t kind) {
  return members_[number_at(receiver)].mailboxes[kind].take(memory_[cells::steps], content);
}

void TeamRuntime::list_peers(Word* list) const {
  list[0] = 0;
  for (const EntityTable::Route& route : members_[number_at(memory_[cells::actor])].routes) {
    if (is_open(route)) {
      list[++list[0]] = members_[route.to].address;
    }
  }
}

bool TeamRuntime::is_linked(Cell receiver) const {
  const Member& sender = members_[number_at(memory_[cells::actor])];
  const EntityTable::Route* route = receiver == 0 ? nullptr : route_to(sender, receiver);
  return route != nullptr && is_open(*route);
}

bool TeamRuntime::set_link(Cell from, Cell to, LinkProperty property, Word value) {
  const std::optional<std::size_t> link =
      entity_table_.link_between(number_at(from), number_at(to));
  if (!link) {
    return false;
  }
  links_[*link].set(property, value);
  // A two-way link is a route of both its ends.
  for (const auto& [sender, receiver] : {std::pair(from, to), std::pair(to, from)}) {
    Member& member = members_[number_at(sender)];
    const EntityTable::Route* route = route_to(member, receiver);
    if (route != nullptr && memory_[sender + block::in_team] != 0) {
      connect(member, *route);
    }
  }
  return true;
}

}  // namespace sosie::engine
