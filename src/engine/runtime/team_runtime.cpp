// Turn order and message passing with common random numbers. Each constituent has a key, made from
// the run's key and its name. Its place in a shuffled tick and the loss of each of its messages are
// hashes of that key, and are not taken from a shared stream. So adding or removing one constituent
// leaves the draws of all others as they are.

#include "engine/runtime/team_runtime.hpp"

#include <algorithm>
#include <array>

#include "engine/runtime/collections.hpp"
#include "support/limits.hpp"
#include "support/random.hpp"

namespace sosie::engine {
namespace {

constexpr std::uint64_t order_key = random::key_of("order");
/// Up to here, counting the smaller keys beats sorting, because it never branches.
constexpr std::size_t most_ranked_turns = 16;

}  // namespace

void TeamRuntime::LinkState::set(LinkProperty property, Word value) {
  if (property == LinkProperty::delay) {
    delay = std::min(value, 2 * limits::count);  // later than any tick, and safe to add to one
  } else if (property == LinkProperty::loss) {
    loss = as_real(value);
  } else {
    present = value != 0;
  }
}

TeamRuntime::TeamRuntime(const EntityTable& entity_table, const Layout& layout, const Setup& setup,
                         Word* memory)
    : entity_table_(entity_table),
      model_(entity_table.model()),
      layout_(layout),
      memory_(memory),
      team_(entity_table, setup.team),
      keeps_in_flight_(layout.pause_cells != 0) {
  for (const Message& message : model_.sos().messages) {
    loss_keys_.push_back(random::key_of("loss " + message.type->name));
  }
  for (const Group& group : model_.sos().groups) {
    const std::set<std::size_t>& read = model_.sos().systems[group.system].received_messages;
    int next = 0;
    for (std::size_t message = 0; message < model_.sos().messages.size(); ++message) {
      mailbox_numbers_.push_back(read.contains(message) ? next++ : -1);
    }
  }
  for (std::size_t number = 0; number < entity_table.constituents().size(); ++number) {
    add_member(number);
  }
  for (const auto& [constituent, attribute, value] : setup.attributes) {
    members_[constituent].attributes[attribute] = value;
  }
  std::ranges::for_each(members_, [&](const Member& member) { reset_block(member); });

  for (const EntityTable::Link& link : entity_table.links()) {
    const LinkRule& rule = model_.sos().links[link.rule];
    initial_links_.emplace_back(LinkState{0, rule.loss}).set(LinkProperty::delay, rule.delay);
  }
  for (const auto& [link, property, value] : setup.link_values) {
    initial_links_[link].set(property, value);
  }
  links_ = initial_links_;
}

void TeamRuntime::add_member(std::size_t number) {
  const auto [group_number, index] = entity_table_.constituents()[number];
  const Group& group = model_.sos().groups[group_number];
  const GroupLayout& place = layout_.groups[group_number];
  const System& system = model_.sos().systems[group.system];
  const auto position = static_cast<Cell>(index);

  Member member{place.first_block + position * place.block_cells, group_number,
                random::key_of(entity_table_.constituent_name(number))};
  member.is_idle = group.is_idle(index);
  const auto attributes = group.attributes.begin() + position * std::ssize(system.attributes);
  member.attributes.assign(attributes, attributes + std::ssize(system.attributes));
  for (const std::size_t message : system.received_messages) {
    const Cell message_cells = model_.sos().messages[message].type->cells;
    member.mailboxes.emplace_back(message_cells);
    if (keeps_in_flight_) {
      member.in_flight.emplace_back(message_cells + 1);
    }
  }
  Word* const cells = memory_ + member.address;
  cells[block::number] = static_cast<Word>(number);
  cells[block::index] = position;
  cells[block::system] = static_cast<Word>(group.system);
  cells[block::streams] =
      place.first_stream + position * std::ssize(layout_.stream_keys[group.system]);
  members_.push_back(std::move(member));
}

void TeamRuntime::reset_block(const Member& member) {
  Word* const cells = memory_ + member.address;
  std::fill(cells + block::in_team, cells + layout_.groups[member.group].block_cells, 0);
  std::ranges::copy(member.attributes, cells + block::attributes);
}

void TeamRuntime::clear_team() {
  for (const std::size_t number : team_.members()) {
    reset_block(members_[number]);
    clear_mail(members_[number]);
  }
  for (const GroupLayout& group : layout_.groups) {
    memory_[group.team_list] = memory_[group.present_list] = 0;
  }
}

void TeamRuntime::begin_run(std::uint64_t run_key, const Team* given) {
  clear_team();
  if (given != nullptr) {
    team_.give(*given);
  }
  team_.draw(run_key);
  for (const std::size_t number : team_.members()) {
    join(number, run_key);
  }
  presence_changed_ = true;
}

void TeamRuntime::seed_streams(Member& member, std::uint64_t run_key) {
  member.key = random::derive(run_key, member.name_key);
  member.loss_draws.clear();
  Word* stream = memory_ + memory_[member.address + block::streams];
  for (const std::uint64_t site : stream_keys_of(member)) {
    *stream++ = static_cast<Word>(random::derive(member.key, site));
  }
}

void TeamRuntime::join(std::size_t number, std::uint64_t run_key) {
  Member& member = members_[number];
  seed_streams(member, run_key);
  team_.routes_from(number, member.routes);
  for (const EntityTable::Route& route : member.routes) {
    links_[route.link] = initial_links_[route.link];
  }

  Word* const cells = memory_ + member.address;
  cells[block::in_team] = cells[block::present] = 1;
  const GroupLayout& group = layout_.groups[member.group];
  for (Word* list : {memory_ + group.team_list, memory_ + group.present_list}) {
    list[++list[0]] = member.address;
  }
}

void TeamRuntime::clear_mail(Member& member) {
  memory_[member.address + block::mail] = 0;
  for (Mailbox& mailbox : member.mailboxes) {
    mail_cells_ -= mailbox.used_cells();
    mailbox.clear();
  }
  for (Mailbox& in_flight : member.in_flight) {
    in_flight_cells_ -= in_flight.used_cells();
    in_flight.clear();
  }
}

void TeamRuntime::order_turns() {
  if (presence_changed_) {
    presence_changed_ = false;
    present_.clear();
    Word* const list = memory_ + layout_.turn_list;
    list[0] = 0;
    for (const std::size_t number : team_.members()) {
      const Member& member = members_[number];
      if (memory_[member.address + block::present] != 0 && !member.is_idle) {
        present_.push_back({random::derive(member.key, order_key), member.address});
        list[++list[0]] = member.address;
      }
    }
  }
  if (model_.sos().shuffled && memory_[cells::steps] > 0) {
    shuffle_turns();
  }
}

template <std::size_t Size>
void TeamRuntime::rank_turns(std::uint64_t tick, Word* turns) const {
  std::array<std::uint64_t, Size> keys{};
  keys.fill(std::numeric_limits<std::uint64_t>::max());
  for (std::size_t at = 0; at < present_.size(); ++at) {
    // The low bits give way to the position, so that no two keys are equal.
    keys[at] = random::derive(present_[at].key, tick) / most_ranked_turns * most_ranked_turns + at;
  }
  for (std::size_t at = 0; at < present_.size(); ++at) {
    std::size_t rank = 0;
#pragma GCC unroll 16
    for (const std::uint64_t other : keys) {
      rank += other < keys[at] ? 1U : 0U;
    }
    turns[rank] = present_[at].address;
  }
}

// Each constituent draws its own key for the tick, so leaving one out keeps the others' order.
void TeamRuntime::shuffle_turns() {
  const auto tick = static_cast<std::uint64_t>(memory_[cells::steps]);
  Word* const turns = memory_ + layout_.turn_list + 1;
  const std::size_t count = present_.size();
  if (count <= most_ranked_turns / 2) {
    rank_turns<most_ranked_turns / 2>(tick, turns);
    return;
  }
  if (count <= most_ranked_turns) {
    rank_turns<most_ranked_turns>(tick, turns);
    return;
  }
  shuffled_ = present_;
  for (Turn& turn : shuffled_) {
    turn.key = random::derive(turn.key, tick) / most_ranked_turns;
  }
  std::ranges::sort(shuffled_, {},
                    [](const Turn& turn) { return std::pair(turn.key, turn.address); });
  std::ranges::transform(shuffled_, turns, &Turn::address);
}

std::size_t TeamRuntime::number_at(Cell address) const {
  return static_cast<std::size_t>(memory_[address + block::number]);
}

const EntityTable::Route* TeamRuntime::route_to(const Member& sender, Cell receiver) const {
  const std::size_t number = number_at(receiver);
  const auto found = std::ranges::lower_bound(sender.routes, number, {}, &EntityTable::Route::to);
  return found != sender.routes.end() && found->to == number ? &*found : nullptr;
}

bool TeamRuntime::is_open(const EntityTable::Route& route) const {
  return links_[route.link].present && memory_[members_[route.to].address + block::present] != 0;
}

Mailbox* TeamRuntime::mailbox_of(Member& member, std::size_t message) {
  const int number = mailbox_numbers_[member.group * loss_keys_.size() + message];
  return number < 0 || member.is_idle ? nullptr
                                      : &member.mailboxes[static_cast<std::size_t>(number)];
}

TeamRuntime::Delivery TeamRuntime::send(std::size_t message, Word* content, Cell receiver) {
  const std::size_t number = number_at(memory_[cells::actor]);
  Member& sender = members_[number];
  content[model_.sos().messages[message].type->cells - 1] = sender.address;
  if (receiver == 0) {
    for (const EntityTable::Route& route : sender.routes) {
      carry(sender, route, message, content);
    }
  } else if (const EntityTable::Route* route = route_to(sender, receiver)) {
    carry(sender, *route, message, content);
  } else if (!entity_table_.link_between(number, number_at(receiver))) {
    return Delivery::no_such_link;
  }
  return is_overflowing() ? Delivery::overflow : Delivery::fine;
}

// A message without delay waits for the next tick if the receiver has had its turn.
inline Word TeamRuntime::arrival_by(const EntityTable::Route& route) const {
  return std::max(memory_[cells::steps] + links_[route.link].delay,
                  memory_[members_[route.to].address + block::last_turn] + 1);
}

void TeamRuntime::carry(Member& sender, const EntityTable::Route& route, std::size_t message,
                        const Word* content) {
  Member& receiver = members_[route.to];
  Mailbox* const mailbox = mailbox_of(receiver, message);
  if (mailbox == nullptr || !is_open(route)) {
    return;
  }
  const Word arrival = arrival_by(route);
  const Message& declared = model_.sos().messages[message];
  if (keeps_in_flight_) {
    note_in_flight(receiver, *mailbox, arrival,
                   {content, static_cast<std::size_t>(declared.type->cells)},
                   links_[route.link].loss);
  }
  if (is_lost(sender, route, message) || mail_cells_ > limits::message_cells) {
    return;
  }
  const Cell before = mailbox->used_cells();
  if (!declared.kept) {
    mailbox->drop_before(memory_[cells::steps]);
  }
  mailbox->put(arrival, content);
  count_mail(receiver, mailbox->used_cells() - before);
}

void TeamRuntime::count_mail(const Member& member, Cell change) {
  mail_cells_ += change;
  memory_[member.address + block::mail] += change;
}

bool TeamRuntime::is_lost(Member& sender, const EntityTable::Route& route, std::size_t message) {
  const double loss = links_[route.link].loss;
  if (loss == 0) {
    return false;
  }
  sender.loss_draws.resize(sender.routes.size() * loss_keys_.size());
  const auto position = static_cast<std::size_t>(&route - sender.routes.data());
  std::uint64_t& draws = sender.loss_draws[position * loss_keys_.size() + message];
  const std::uint64_t key =
      random::derive(random::derive(sender.key, loss_keys_[message]), members_[route.to].name_key);
  random::Stream stream = key + draws++ * random::increment;
  return random::unit(stream) < loss;
}

bool TeamRuntime::receive(std::size_t message, Word* content) {
  Member& receiver = members_[number_at(memory_[cells::actor])];
  Mailbox& mailbox = *mailbox_of(receiver, message);
  const Word now = memory_[cells::steps];
  const Cell before = mailbox.used_cells();
  if (!model_.sos().messages[message].kept) {
    mailbox.drop_before(now);
  }
  const bool has_message = mailbox.take(now, content);
  count_mail(receiver, mailbox.used_cells() - before);
  return has_message;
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

void TeamRuntime::set_presence(Cell constituent, bool present) {
  if (memory_[constituent + block::in_team] == 0) {
    return;
  }
  Member& member = members_[number_at(constituent)];
  Word* const list = memory_ + layout_.groups[member.group].present_list;
  if (present) {
    sets::insert(list, &member.address, 1, limits::constituents);
  } else {
    sets::remove(list, &member.address, 1);
    clear_mail(member);
  }
  memory_[constituent + block::present] = present ? 1 : 0;
  presence_changed_ = true;
}

bool TeamRuntime::set_link(Cell from, Cell to, LinkProperty property, Word value) {
  const std::optional<std::size_t> link =
      entity_table_.link_between(number_at(from), number_at(to));
  if (link) {
    links_[*link].set(property, value);
  }
  return link.has_value();
}

}  // namespace sosie::engine
