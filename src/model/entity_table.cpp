// Expands the groups and link rules of a model into numbered constituents and links. Each sender's
// routes are sorted by receiver, so that a link is found by binary search and two declarations of
// the same link end up next to each other.

#include "model/entity_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie {

EntityTable::EntityTable(const Model& model) : model_(model) {
  if (model.scheduling() != Scheduling::ticks) {
    return;
  }
  for (std::size_t group = 0; group < model.sos().groups.size(); ++group) {
    first_of_group_.push_back(constituents_.size());
    for (std::size_t index = 0; index < model.sos().groups[group].size; ++index) {
      constituents_.push_back({group, index});
    }
  }
  routes_.resize(constituents_.size());
  for (std::size_t rule = 0; rule < model.sos().links.size(); ++rule) {
    add_links(rule);
  }
  sort_routes();
}

void EntityTable::add_links(std::size_t rule_index) {
  const LinkRule& rule = model_.sos().links[rule_index];
  if (model_.sos().groups[rule.from.group].size == 0 ||
      model_.sos().groups[rule.to.group].size == 0) {
    return;
  }
  if (rule.from.group == rule.to.group && rule.from.index && rule.from.index == rule.to.index) {
    throw InputError(rule.span, "a link cannot lead from a constituent to itself");
  }
  const std::vector<std::size_t> senders = selected(rule.from);
  const std::vector<std::size_t> receivers = selected(rule.to);
  if (links_.size() + senders.size() * receivers.size() > limits::links) {
    throw InputError(rule.span,
                     "this makes more links than the limit of " + with_commas(limits::links));
  }
  // `a[*] <-> a[*]` names every pair twice.
  const bool is_symmetric = rule.two_way && senders == receivers;
  for (const std::size_t from : senders) {
    for (const std::size_t to : receivers) {
      if (from == to || (is_symmetric && to < from)) {
        continue;
      }
      const auto number = static_cast<std::uint32_t>(links_.size());
      const Link& link =
          links_.emplace_back(Link{static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to),
                                   static_cast<std::uint32_t>(rule_index)});
      routes_[from].push_back({link.to, number});
      if (rule.two_way) {
        routes_[to].push_back({link.from, number});
      }
    }
  }
}

void EntityTable::sort_routes() {
  for (std::vector<Route>& routes : routes_) {
    std::ranges::sort(routes, {},
                      [](const Route& route) { return std::pair(route.to, route.link); });
    const auto duplicate = std::ranges::adjacent_find(routes, {}, &Route::to);
    if (duplicate != routes.end()) {
      const LinkRule& first = model_.sos().links[links_[duplicate[0].link].rule];
      const LinkRule& second = model_.sos().links[links_[duplicate[1].link].rule];
      throw InputError(
          second.span,
          fmt::format("the link `{}` is already declared on line {}", link_name(duplicate->link),
                      position_of(first.span).line),
          "to give one link other values, declare the others without it, or use --set");
    }
  }
}

std::optional<std::size_t> EntityTable::link_between(std::size_t from, std::size_t to) const {
  const std::vector<Route>& routes = routes_[from];
  const auto found = std::ranges::lower_bound(routes, to, {}, &Route::to);
  if (found == routes.end() || found->to != to) {
    return std::nullopt;
  }
  return found->link;
}

bool EntityTable::is_paired(std::size_t link) const {
  const LinkRule& rule = model_.sos().links[links_[link].rule];
  return model_.sos().one_to_one && !rule.from.index && !rule.to.index &&
         rule.from.group != rule.to.group && model_.sos().groups[rule.from.group].drawn &&
         model_.sos().groups[rule.to.group].drawn;
}

std::vector<std::size_t> EntityTable::selected(const Selection& selection) const {
  std::vector<std::size_t> members(selection.index ? 1 : model_.sos().groups[selection.group].size);
  std::iota(members.begin(), members.end(),
            first_of(selection.group) + selection.index.value_or(0));
  return members;
}

std::string EntityTable::constituent_name(std::size_t constituent) const {
  const auto [group_index, index] = constituents_[constituent];
  const Group& group = model_.sos().groups[group_index];
  return group.indexed ? fmt::format("{}[{}]", group.name, index) : group.name;
}

std::string EntityTable::link_name(std::size_t link) const {
  const auto [from, to, rule] = links_[link];
  return constituent_name(from) + (model_.sos().links[rule].two_way ? "<->" : "->") +
         constituent_name(to);
}

}  // namespace sosie
