// Interprets traffic policies. A rule fires once its condition has held for long enough, and its
// operation then runs for its duration. A junction goes to the running operation with the lowest
// priority number, and among those to the one that started first.
//
// An operation runs for its whole duration whether or not it gets a junction. So the state of a
// rule depends only on the traffic, and all versions that have the rule can share it.

#include "subjects/traffic/controller.hpp"

#include <algorithm>
#include <numeric>

namespace sosie::traffic {
namespace {

bool holds(Relation relation, double left, double right) {
  switch (relation) {
    case Relation::greater:
      return left > right;
    case Relation::greater_equal:
      return left >= right;
    case Relation::less_equal:
      return left <= right;
    case Relation::less:
      return left < right;
    case Relation::equal:
      break;
  }
  return left == right;
}

}  // namespace

PolicyVariants PolicyVariants::of(const std::vector<const Policies*>& versions) {
  PolicyVariants variants;
  std::map<std::string, std::size_t> numbers;
  for (const Policies* policies : versions) {
    std::vector<Slot>& slots = variants.versions.emplace_back();
    for (const Policy& policy : *policies) {
      const auto [entry, is_new] = numbers.emplace(policy.meaning, variants.rules.size());
      if (is_new) {
        variants.rules.push_back(policy.rule);
      }
      slots.push_back({entry->second, policy.priority});
    }
  }
  return variants;
}

Controller::Controller(const Network& network, const PolicyVariants& variants)
    : network_(network),
      variants_(variants),
      approaches_at_(network.junctions),
      live_(variants.rules.size()) {
  for (std::size_t at = 0; at < network.approaches.size(); ++at) {
    approaches_at_[network.approaches[at].junction].push_back(at);
  }
  const std::map<std::string, std::size_t> approaches = network.approach_numbers();
  for (const PolicyRule& rule : variants.rules) {
    states_.push_back(start(rule, approaches));
  }
  std::iota(live_.begin(), live_.end(), 0);
}

Controller::Formula Controller::bind(const Term& term, const std::string& vehicles) {
  Formula formula{term.kind, term.number};
  if (term.measures_traffic()) {
    const auto found = std::ranges::find_if(gauges_, [&](const Gauge& gauge) {
      return gauge.kind == term.kind && gauge.edge == term.edge && gauge.vehicles == vehicles;
    });
    formula.gauge = static_cast<std::size_t>(found - gauges_.begin());
    if (found == gauges_.end()) {
      gauges_.push_back({term.kind, term.edge, vehicles});
    }
  }
  for (const Term& operand : term.operands) {
    formula.operands.push_back(bind(operand, vehicles));
  }
  return formula;
}

Controller::State Controller::start(const PolicyRule& rule,
                                    const std::map<std::string, std::size_t>& approaches) {
  State state{&rule, bind(rule.left, rule.vehicles), bind(rule.right, rule.vehicles),
              bind(rule.duration, rule.vehicles)};
  for (const Term* side : {&rule.left, &rule.right}) {
    for_each_term(*side, [&](const Term& term) {
      if (term.measures_traffic()) {
        state.watched_edges.insert(term.edge);
      }
    });
  }
  if (rule.watches_all) {
    state.watched_edges = {std::string(all_edges)};
  }
  for (const auto& [edge, number] : approaches) {
    const bool is_named =
        rule.reach == Reach::edges && std::ranges::find(rule.edges, edge) != rule.edges.end();
    if (is_named || (rule.reach == Reach::all && network_.approaches[number].is_road())) {
      state.approaches.push_back(number);
    }
  }
  return state;
}

void Controller::confine(const std::vector<std::size_t>& versions) {
  std::set<std::size_t> rules;
  for (const std::size_t version : versions) {
    for (const PolicyVariants::Slot& slot : variants_.versions[version]) {
      rules.insert(slot.rule);
    }
  }
  live_.assign(rules.begin(), rules.end());
}

double Controller::value_of(const Formula& formula, Traffic& traffic) {
  using Kind = Term::Kind;
  const auto operand = [&](std::size_t at) { return value_of(formula.operands[at], traffic); };
  switch (formula.kind) {
    case Kind::number:
      return formula.number;
    case Kind::negate:
      return -operand(0);
    case Kind::add:
      return operand(0) + operand(1);
    case Kind::subtract:
      return operand(0) - operand(1);
    case Kind::multiply:
      return operand(0) * operand(1);
    case Kind::divide: {
      const double divisor = operand(1);
      return divisor == 0 ? 0 : operand(0) / divisor;
    }
    case Kind::count:
    case Kind::waiting:
      break;
  }
  Gauge& gauge = gauges_[formula.gauge];
  if (gauge.read_at != tick_) {
    gauge.read_at = tick_;
    gauge.value = gauge.kind == Kind::count ? traffic.count_on(gauge.edge, gauge.vehicles)
                                            : traffic.waiting_on(gauge.edge, gauge.vehicles);
  }
  return gauge.value;
}

void Controller::follow(State& state, Traffic& traffic) {
  for (const std::string& edge : state.watched_edges) {
    for (std::string& vehicle : traffic.vehicles_on(edge, state.rule->vehicles)) {
      state.followed.insert(std::move(vehicle));
    }
  }
  std::vector<std::size_t> approaches;
  std::erase_if(state.followed, [&](const std::string& vehicle) {
    const auto ahead = traffic.approaches_ahead(vehicle, state.rule->edges_ahead);
    if (ahead) {
      approaches.insert(approaches.end(), ahead->begin(), ahead->end());
    }
    return !ahead;
  });
  std::ranges::sort(approaches);
  approaches.erase(std::ranges::unique(approaches).begin(), approaches.end());
  state.has_changed |= approaches != state.approaches;
  state.approaches = std::move(approaches);
}

void Controller::advance(State& state, Traffic& traffic) {
  const PolicyRule& rule = *state.rule;
  const bool is_met =
      holds(rule.relation, value_of(state.left, traffic), value_of(state.right, traffic));
  state.held = is_met ? state.held + 1 : 0;
  state.has_changed = state.ticks_left > 0 && state.ticks_left <= 1;
  state.ticks_left = std::max(0.0, state.ticks_left - 1);
  if (state.ticks_left == 0 && is_met && state.held >= rule.hold) {
    state.ticks_left = std::max(0.0, value_of(state.duration, traffic));
    if (state.ticks_left > 0) {
      ++state.firings;
      state.started = tick_;
      state.followed.clear();
      state.has_changed = true;
    }
  }
  if (state.ticks_left > 0 && rule.reach == Reach::route) {
    follow(state, traffic);
  }
}

bool Controller::observe(Traffic& traffic) {
  ++tick_;
  bool has_changed = false;
  for (const std::size_t rule : live_) {
    advance(states_[rule], traffic);
    has_changed |= states_[rule].has_changed;
  }
  return has_changed;
}

bool Controller::may_have_changed(std::size_t version) const {
  return std::ranges::any_of(variants_.versions[version], [&](const PolicyVariants::Slot& slot) {
    return states_[slot.rule].has_changed;
  });
}

LightRequests Controller::requests_of(std::size_t version) const {
  // Among equals, a multimap keeps the order of the file.
  std::multimap<std::pair<std::int64_t, std::int64_t>, const State*> running;
  for (const auto& [rule, priority] : variants_.versions[version]) {
    if (states_[rule].ticks_left > 0) {
      running.emplace(std::pair(priority, states_[rule].started), &states_[rule]);
    }
  }
  LightRequests light_requests(network_.approaches.size(), own_program);
  std::vector<const State*> owners(network_.junctions);
  for (const auto& [rank, state] : running) {
    const char light = state->rule->light;
    for (const std::size_t approach : state->approaches) {
      const std::size_t junction = network_.approaches[approach].junction;
      if (owners[junction] == nullptr && light != 'r') {
        for (const std::size_t other : approaches_at_[junction]) {
          light_requests[other] = light == 'g' ? 'r' : light;
        }
      }
      if (owners[junction] == nullptr || owners[junction] == state) {
        owners[junction] = state;
        light_requests[approach] = light;
      }
    }
  }
  return light_requests;
}

std::vector<std::int64_t> Controller::firings_of(std::size_t version) const {
  std::vector<std::int64_t> firings;
  firings.reserve(variants_.versions[version].size());
  for (const PolicyVariants::Slot& slot : variants_.versions[version]) {
    firings.push_back(states_[slot.rule].firings);
  }
  return firings;
}

}  // namespace sosie::traffic
