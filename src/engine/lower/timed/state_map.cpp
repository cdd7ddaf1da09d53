// The layout of a network's variables, and the grouping of its clocks by union-find. Clocks share a
// group if one rate rule may mean either, or if both follow differential equations and the rate of
// one reads the other. So independent equations are solved apart.

#include "engine/lower/timed/state_map.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>
#include <set>

#include "model/effects.hpp"

namespace sosie::engine {
namespace {

std::vector<StateMap::RateRule> all_rules(const Network& network) {
  std::vector<StateMap::RateRule> rules;
  for (std::uint32_t process = 0; process < network.automata.size(); ++process) {
    const std::vector<Location>& locations = network.automata[process].locations;
    for (std::size_t location = 0; location < locations.size(); ++location) {
      std::ranges::transform(
          locations[location].rates, std::back_inserter(rules),
          [&](const ClockRate& rate) { return StateMap::RateRule{process, location, &rate}; });
    }
  }
  return rules;
}

/// Joins a few steady groups whose rules all belong to one process, since they become stale
/// together whenever it moves. `owners` has a clock for each rule, and `flows` an entry for each
/// clock.
void join_by_process(const std::vector<StateMap::RateRule>& rules,
                     const std::vector<std::size_t>& owners, const std::vector<bool>& flows,
                     boost::disjoint_sets_with_storage<>& sets) {
  // A change of one rate computes all in its group.
  constexpr std::size_t most_joined_clocks = 4;
  std::vector<std::size_t> sizes(flows.size());
  for (std::size_t clock = 0; clock < flows.size(); ++clock) {
    ++sizes[sets.find_set(clock)];
  }
  std::map<std::size_t, std::set<std::uint32_t>> processes_of_set;
  for (std::size_t at = 0; at < rules.size(); ++at) {
    processes_of_set[sets.find_set(owners[at])].insert(rules[at].process);
  }
  std::map<std::uint32_t, std::vector<std::size_t>> clocks_of_process;
  for (const auto& [set, processes] : processes_of_set) {
    if (processes.size() == 1 && sizes[set] == 1 && !flows[set]) {
      std::vector<std::size_t>& joined = clocks_of_process[*processes.begin()];
      if (joined.size() == most_joined_clocks) {
        joined.clear();
      }
      joined.push_back(set);
      sets.union_set(set, joined.front());
    }
  }
}

}  // namespace

StateMap::StateMap(Frame& frame, Builder& code, RaceTables& tables)
    : frame_(frame), model_(frame.model), rate_groups_(tables.rate_groups) {
  lay_out(frame, code, tables);
  find_rate_groups(tables.rate_groups);
  for (const Clock& clock : clocks_) {
    const Cell wanted_rate = clock.cell + clock_cell::wanted_rate - variables_.first;
    tables.image[static_cast<std::size_t>(wanted_rate)] = to_word(1);
  }
}

void StateMap::lay_out(Frame& frame, Builder& code, RaceTables& tables) {
  tables.first_variable = variables_.first = code.allocate(0);
  for (const Storage storage : {Storage::shared, Storage::constant}) {
    for (VariableId id = 0; id < model_.variables.size(); ++id) {
      const Variable& variable = model_.variables[id];
      if (variable.storage != storage) {
        continue;
      }
      code.note_place(variable.span);
      const Cell first = frame.cells[id] = code.allocate(variable.type->cells);
      if (storage == Storage::constant) {
        frame.layout.tables.emplace_back(first, variable.image);
      } else {
        tables.image.insert(tables.image.end(), variable.image.begin(), variable.image.end());
        frame.layout.variables.push_back({first, variable.type.get()});
        find_clocks(*variable.type, first);
      }
    }
  }
  variables_.end = variables_.first + std::ssize(tables.image);
  frame.layout.add_lasting(variables_.first, std::ssize(tables.image));
}

void StateMap::find_clocks(const Type& type, Cell first) {
  if (type.device == Device::clock) {
    clocks_.push_back({first});
  } else if (type.holds_device) {
    for (const Field& field : type.fields) {
      find_clocks(*field.type, first + field.offset);
    }
    for (Cell index = 0; index < type.length; ++index) {
      find_clocks(*type.element, first + index * type.element->cells);
    }
  }
}

CellRange StateMap::reach_of(const Expr& place) const {
  if (const auto* read = place.as<expr::Read>()) {
    const Cell first = frame_.cells.at(read->variable);
    return {first, first + place.type->cells};
  }
  const Type& outer = *place.operands[0].type;
  const CellRange whole = reach_of(place.operands[0]);
  std::optional<Cell> offset;
  if (const auto* field = place.as<expr::FieldOf>()) {
    offset = outer.fields[field->field].offset;
  } else if (const auto* index = place.operands[1].as<expr::Literal>();
             index != nullptr && index->value >= outer.first_index &&
             index->value < outer.first_index + outer.length) {
    offset = (index->value - outer.first_index) * place.type->cells;
  }
  if (!offset || whole.end - whole.first != outer.cells) {
    return whole;
  }
  return {whole.first + *offset, whole.first + *offset + place.type->cells};
}

std::vector<CellRange> StateMap::clocks_read_by(const Expr& expression) const {
  std::vector<CellRange> ranges;
  const auto add = [&](const Expr& place) {
    if (place.type->holds_device && !clocks_in(reach_of(place)).empty()) {
      ranges.push_back(reach_of(place));
    }
  };
  for_each_node(expression, [&](const Expr& node) {
    const auto* call = node.as<expr::Call>();
    if (call != nullptr || node.as<expr::ClockValue>() != nullptr) {
      std::ranges::for_each(node.operands, add);
    }
    if (call != nullptr) {
      for (const VariableId id : model_.functions[call->function].effects.reads) {
        add({expr::Read{id}, model_.variables[id].type, node.span});
      }
    }
  });
  return ranges;
}

std::span<const StateMap::Clock> StateMap::clocks_in(const CellRange& range) const {
  return {std::ranges::upper_bound(clocks_, range.first - clock_cell::count, {}, &Clock::cell),
          std::ranges::lower_bound(clocks_, range.end, {}, &Clock::cell)};
}

std::vector<std::size_t> StateMap::numbers_of_clocks_in(const CellRange& range) const {
  std::vector<std::size_t> numbers;
  std::ranges::transform(clocks_in(range), std::back_inserter(numbers), [&](const Clock& clock) {
    return static_cast<std::size_t>(&clock - clocks_.data());
  });
  return numbers;
}

void StateMap::find_rate_groups(std::vector<RateGroup>& rate_groups) {
  const std::vector<RateRule> rules = all_rules(model_.network());
  boost::disjoint_sets_with_storage<> sets(clocks_.size());
  std::vector<std::size_t> owners;
  std::vector<std::vector<CellRange>> reads;
  for (const RateRule& rule : rules) {
    const std::vector<std::size_t> clocks = numbers_of_clocks_in(reach_of(rule.rate->clock));
    owners.push_back(clocks.front());
    std::ranges::for_each(clocks, [&](std::size_t clock) { sets.union_set(clock, clocks[0]); });
    reads.push_back(clocks_read_by(rule.rate->rate));
    std::ranges::copy(clocks_read_by(rule.rate->condition), std::back_inserter(reads.back()));
    std::ranges::copy(clocks_read_by(rule.rate->clock), std::back_inserter(reads.back()));
  }
  std::vector<bool> flows(clocks_.size());
  for (std::size_t at = 0; at < rules.size(); ++at) {
    flows[sets.find_set(owners[at])] = flows[sets.find_set(owners[at])] || !reads[at].empty();
  }
  for (std::size_t at = 0; at < rules.size(); ++at) {
    for (const CellRange& range : reads[at]) {
      std::vector<std::size_t> clocks = numbers_of_clocks_in(range);
      std::erase_if(clocks, [&](std::size_t clock) { return !flows[sets.find_set(clock)]; });
      std::ranges::for_each(clocks, [&](std::size_t clock) { sets.union_set(clock, owners[at]); });
    }
  }
  // The rule that messages name is found before groups are joined for speed.
  std::vector<const ClockRate*> first_rules(clocks_.size());
  for (std::size_t at = rules.size(); at-- > 0;) {
    first_rules[sets.find_set(owners[at])] = rules[at].rate;
  }
  for (std::size_t clock = 0; clock < clocks_.size(); ++clock) {
    first_rules[clock] = first_rules[sets.find_set(clock)];
  }
  join_by_process(rules, owners, flows, sets);
  std::map<std::size_t, std::uint32_t> rate_group_of_set;
  for (std::size_t at = 0; at < rules.size(); ++at) {
    const std::size_t set = sets.find_set(owners[at]);
    const auto [entry, is_new] = rate_group_of_set.emplace(set, rate_groups.size());
    if (is_new) {
      rate_groups.push_back({{}, {}, rules[at].rate->span, flows[set]});
      rules_.emplace_back();
    }
    rules_[entry->second].push_back(rules[at]);
  }
  for (std::size_t clock = 0; clock < clocks_.size(); ++clock) {
    if (const auto found = rate_group_of_set.find(sets.find_set(clock));
        found != rate_group_of_set.end()) {
      clocks_[clock].rate_group = found->second;
      rate_groups[found->second].clocks.push_back(clocks_[clock].cell);
      rate_groups[found->second].spans.push_back(first_rules[clock]->span);
    }
  }
}

bool StateMap::has_own_rate(const CellRange& range) const {
  return std::ranges::any_of(clocks_in(range),
                             [](const Clock& clock) { return clock.rate_group != no_rate_group; });
}

std::vector<std::uint32_t> StateMap::flows_in(const CellRange& range) const {
  std::vector<std::uint32_t> flows;
  for (const Clock& clock : clocks_in(range)) {
    if (clock.rate_group != no_rate_group && rate_groups_[clock.rate_group].is_flow) {
      flows.push_back(clock.rate_group);
    }
  }
  return flows;
}

}  // namespace sosie::engine
