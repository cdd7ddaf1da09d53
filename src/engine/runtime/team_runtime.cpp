// The team of a run, with common random numbers. Each constituent has a key, made from the run's
// key and its name. Its draws, its place in a shuffled tick and the loss of each of its messages
// come from that key, and not from a shared stream. So adding or removing one constituent leaves
// the draws of all others as they are.

#include "engine/runtime/team_runtime.hpp"

#include <algorithm>

#include "engine/runtime/collections.hpp"
#include "support/limits.hpp"
#include "support/random.hpp"

namespace sosie::engine {
namespace {

constexpr std::uint64_t order_key = random::key_of("order");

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
      shuffled_list_(memory + layout.turn_list + turn_lists::shuffled(entity_table)),
      team_(entity_table, setup.team),
      keeps_in_flight_(layout.pause_cells != 0) {
  for (std::size_t number = 0; number < entity_table.constituents().size(); ++number) {
    add_member(number);
  }
  add_mailboxes();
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

  Member member{place.first_block + position * place.block_cells, group_number, group.system,
                random::key_of(entity_table_.constituent_name(number))};
  member.is_idle = group.is_idle(index);
  const auto attributes = group.attributes.begin() + position * std::ssize(system.attributes);
  member.attributes.assign(attributes, attributes + std::ssize(system.attributes));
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
  cells[block::in_team] = cells[block::present] = cells[block::last_turn] = 0;
  std::fill(cells + block::attributes, cells + layout_.groups[member.group].block_cells, 0);
  std::ranges::copy(member.attributes, cells + block::attributes);
}

void TeamRuntime::clear_team() {
  for (const std::size_t number : team_.members()) {
    reset_block(members_[number]);
    if (keeps_in_flight_) {
      reset_mailboxes(members_[number]);
    }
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
    join(number);
  }
  connect_team();
  most_mail_cells_ = 0;
  for (const std::size_t number : team_.members()) {
    seed_streams(members_[number], run_key);
  }
  mark_turns_stale();
}

void TeamRuntime::seed_streams(Member& member, std::uint64_t run_key) {
  member.key = random::derive(run_key, member.name_key);
  Word* stream = memory_ + memory_[member.address + block::streams];
  for (const std::uint64_t site : stream_keys_of(member)) {
    *stream++ = site == no_stream_key ? 0 : static_cast<Word>(random::derive(member.key, site));
  }
  Channel* channel = member.channels.data();
  for (const std::size_t message : layout_.sent_messages[member.system]) {
    const std::uint64_t key = random::derive(member.key, loss_keys_[message]);
    for (const EntityTable::Route& route : member.routes) {
      channel++->stream = random::derive(key, members_[route.to].name_key);
    }
  }
}

void TeamRuntime::join(std::size_t number) {
  Member& member = members_[number];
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

void TeamRuntime::list_turns() {
  Word* const lists = memory_ + layout_.turn_list;
  lists[turn_lists::are_stale] = 0;
  shuffle_.clear();
  for (std::size_t group = 0; group < layout_.groups.size(); ++group) {
    const Word* const present = memory_ + layout_.groups[group].present_list;
    Word* next = lists + turn_lists::of_group(entity_table_, group);
    for (const Cell address : std::span(present + 1, static_cast<std::size_t>(present[0]))) {
      if (const Member& member = members_[number_at(address)]; !member.is_idle) {
        *next++ = address;
        shuffle_.add(random::derive(member.key, order_key), address);
      }
    }
    *next = 0;
  }
}

void TeamRuntime::shuffle_turns() {
  shuffle_.write(static_cast<std::uint64_t>(memory_[cells::steps]), shuffled_list_);
}

void TeamRuntime::set_presence(Cell constituent, bool present) {
  Word* const cells = memory_ + constituent;
  if (cells[block::in_team] == 0 || (cells[block::present] != 0) == present) {
    return;
  }
  Member& member = members_[number_at(constituent)];
  Word* const list = memory_ + layout_.groups[member.group].present_list;
  if (present) {
    sets::insert(list, &member.address, 1, limits::constituents);
    // Events precede the turns, so its next turn is in this tick.
    cells[block::last_turn] = std::max(cells[block::last_turn], memory_[cells::steps] - 1);
  } else {
    sets::remove(list, &member.address, 1);
  }
  cells[block::present] = present ? 1 : 0;
  reset_mailboxes(member);
  mark_turns_stale();
}

}  // namespace sosie::engine
