// Lowering a network to tables and tasks, with a static dependency analysis. The tasks on which
// plans rest (guards, invariants and rates) are written first, and the cells that each may read are
// recorded. An update that is written afterwards so knows which of its writes can invalidate a
// plan, and reports only those.

#include "engine/lower/timed/network_writer.hpp"

#include <algorithm>
#include <ranges>

#include "engine/lower/timed/edge_shapes.hpp"
#include "engine/lower/timed/plan_writer.hpp"
#include "engine/lower/timed/priority_tables.hpp"
#include "model/effects.hpp"

namespace sosie::engine {
namespace {

using Purpose = ClockCodeGenerator::Purpose;

bool is_true(const Expr& condition) {
  const auto* literal = condition.as<expr::Literal>();
  return literal != nullptr && literal->value != 0;
}

/// Whether the last thing that the update does to this clock is `clock = 0`.
bool ends_with_reset(const Model& model, const Block& update, VariableId clock) {
  for (const Stmt& statement : std::views::reverse(update)) {
    const Expr& effect = statement.operands[0];
    if (effects_of(model, effect).writes.contains(clock)) {
      const auto* how = effect.as<expr::Assign>();
      const auto* value = how != nullptr ? effect.operands[1].as<expr::Literal>() : nullptr;
      return value != nullptr && value->value == 0 && !how->op &&
             effect.operands[0].as<expr::Read>() != nullptr;
    }
  }
  return false;
}

/// Whether the update is sure to make the invariant hold. It recognises only the usual case, in
/// which an edge resets the clocks that its target bounds.
bool is_established(const Model& model, const Expr& invariant, const Block& update) {
  const auto* operation = invariant.as<expr::Operation>();
  if (operation == nullptr) {
    return is_true(invariant);
  }
  const std::vector<Expr>& operands = invariant.operands;
  if (operation->op == Op::both) {
    return is_established(model, operands[0], update) && is_established(model, operands[1], update);
  }
  if ((operation->op != Op::less && operation->op != Op::less_equal) ||
      operands[0].as<expr::ClockValue>() == nullptr) {
    return false;
  }
  const auto* clock = operands[0].operands[0].as<expr::Read>();
  const auto* bound = operands[1].as<expr::Literal>();
  return clock != nullptr && bound != nullptr &&
         compare(operation->op, 0.0, as_real(bound->value)) &&
         ends_with_reset(model, update, clock->variable);
}

/// The plan for an urgent or a committed location.
PlanRow plan_without_delay(const LocationRow& row) {
  using Method = PlanRow::Method;
  const std::vector<Offer>& fixed = row.fixed_offers;
  if (row.invariant.task != no_task || row.has_binary_edge) {
    return {};
  }
  if (row.offers.task != no_task) {
    return {Method::listed, {row.offers.task}};
  }
  return {fixed.empty() ? Method::scanned : Method::at_once,
          {},
          fixed.size() == 1 ? fixed.front() : no_offer};
}

}  // namespace

NetworkWriter::NetworkWriter(const Model& model, const StateMap& state, TaskWriter& tasks,
                             RaceTables& tables, bool is_traced)
    : model_(model), state_(state), tasks_(tasks), tables_(tables), is_traced_(is_traced) {}

std::vector<NetworkWriter::NumberedLocation> NetworkWriter::add_rows() {
  std::vector<NumberedLocation> all_locations;
  for (std::uint32_t process = 0; process < tables_.processes.size(); ++process) {
    ProcessRow& row = tables_.processes[process];
    row.first_location = static_cast<std::uint32_t>(all_locations.size());
    for (const Location& location : row.source->locations) {
      all_locations.push_back(
          {process, static_cast<std::uint32_t>(all_locations.size()), &location});
      tables_.locations.push_back(
          {&location, location.kind, static_cast<std::uint32_t>(tables_.edges.size())});
      std::ranges::transform(location.edges, std::back_inserter(tables_.edges),
                             [](const Edge& edge) { return EdgeRow{.source = &edge}; });
    }
  }
  return all_locations;
}

void NetworkWriter::wait_on(const std::vector<CellRange>& cells, const Waiter& waiter) {
  for (const CellRange& range : cells) {
    tables_.waiters.add(range, waiter);
  }
}

void NetworkWriter::add_to_offers(const NumberedLocation& numbered, const Scan& part) {
  Scan& scan = tables_.locations[numbered.number].offers;
  scan.is_curved |= part.is_curved;
  scan.is_opaque |= part.is_opaque;
  std::ranges::copy_if(part.flows, std::back_inserter(scan.flows), [&](std::uint32_t rate_group) {
    return std::ranges::count(scan.flows, rate_group) == 0;
  });
}

// An edge on a binary channel is enabled only with a receiver.
void NetworkWriter::wait_on_receivers(const NumberedLocation& numbered, const Edge& edge) {
  const Waiter waiter{numbered.process, numbered.number};
  const CellRange reach = state_.reach_of(edge.synchronisation.value().channel);
  for (Cell cell = reach.first; cell < reach.end; ++cell) {
    for (const Listener& listener :
         tables_.listeners[static_cast<std::size_t>(cell - tables_.first_variable)]) {
      const Cell location = tables_.processes[listener.process].location_cell;
      const WrittenTask& task = receptions_[listener.location];
      tables_.waiters.add({location, location + 1}, waiter);
      wait_on(task.reads, waiter);
      add_to_offers(numbered, task.scan);
    }
  }
}

void NetworkWriter::write_closed_form(const NumberedLocation& numbered) {
  const Location& location = *numbered.location;
  PlanRow& plan = tables_.plans[numbered.number];
  if (is_true(location.invariant) && std::ranges::all_of(location.edges, &Edge::receives)) {
    plan.method = PlanRow::Method::never;
  } else if (const std::optional<WrittenTask> written = write_closed_form_plan(
                 tasks_, state_, location, tables_.locations[numbered.number].first_edge,
                 tables_.processes[numbered.process].stream)) {
    wait_on(written->reads, {numbered.process, numbered.number});
    plan = {PlanRow::Method::closed_form, {written->scan.task}};
  }
}

// Priorities look ahead for the end of a block.
bool NetworkWriter::is_scanned(const NumberedLocation& numbered) const {
  return numbered.location->kind == Location::Kind::ordinary &&
         (tables_.plans[numbered.number].method == PlanRow::Method::scanned ||
          tables_.has_priorities);
}

void NetworkWriter::write_plans(const NumberedLocation& numbered) {
  const Location& location = *numbered.location;
  LocationRow& row = tables_.locations[numbered.number];
  const Waiter waiter{numbered.process, numbered.number};
  const bool can_wait = location.kind == Location::Kind::ordinary;
  if (can_wait) {
    write_closed_form(numbered);
  }
  write_offers(numbered);
  if (!is_true(location.invariant)) {
    const WrittenTask invariant = tasks_.write_answer(
        is_scanned(numbered) ? Purpose::scans : Purpose::evaluates, location.invariant);
    wait_on(invariant.reads, {numbered.process, numbered.number, true});
    row.invariant = invariant.scan;
    row.is_convex =
        !row.invariant.is_curved && is_conjunction_of_bounds(location.invariant, state_);
  }
  PlanRow& plan = tables_.plans[numbered.number];
  if (!can_wait) {
    plan = plan_without_delay(row);
  }
  if (!can_wait || !location.exit_rate || plan.method == PlanRow::Method::closed_form) {
    return;
  }
  if (const auto* literal = location.exit_rate->as<expr::Literal>()) {
    row.exit_rate = as_real(literal->value);
    return;
  }
  const WrittenTask rate = tasks_.write_answer(Purpose::acts, *location.exit_rate);
  wait_on(rate.reads, waiter);
  row.exit_rate_task = rate.scan.task;
  if (state_.reads_clock(*location.exit_rate)) {
    tables_.clock_dependent_rates.push_back(waiter);
  }
}

void NetworkWriter::write_rate_group(std::size_t number) {
  RateGroup& rate_group = tables_.rate_groups[number];
  const auto apply = [&](CodeGenerator& codegen, const ClockRate& rate) {
    Builder& code = codegen.code();
    const auto bend = [&] {
      code.store(codegen.address_of(rate.clock).plus(clock_cell::is_nonlinear), code.integer(1));
    };
    if (state_.reads_clock(rate.clock)) {
      // The rule passes from one clock to another with time.
      for (const StateMap::Clock& clock : state_.clocks_in(state_.reach_of(rate.clock))) {
        code.store({clock.cell + clock_cell::is_nonlinear}, code.integer(1));
      }
    } else if (state_.reads_clock(rate.condition)) {
      bend();
    }
    code.when(codegen.scalar(rate.condition), [&] {
      const Address clock = codegen.address_of(rate.clock);
      codegen.clocks->set_rate(clock, codegen.scalar(rate.rate));
      if (state_.reads_clock(rate.rate)) {
        bend();
      }
    });
  };
  const auto body = [&](CodeGenerator& codegen) {
    Builder& code = codegen.code();
    for (std::span rules(state_.rules_of(number)); !rules.empty();) {
      const StateMap::RateRule& first = rules.front();
      const auto end = std::ranges::find_if(rules, [&](const StateMap::RateRule& rule) {
        return rule.process != first.process || rule.location != first.location;
      });
      // The waits of steady rates on locations are added apart.
      const auto on_read = code.on_read;
      if (!rate_group.is_flow) {
        code.on_read = {};
      }
      const Value location = code.load({tables_.processes[first.process].location_cell});
      code.on_read = on_read;
      code.when(
          code.compute(Op::equal, location, code.integer(static_cast<Word>(first.location))), [&] {
            std::for_each(rules.begin(), end,
                          [&](const StateMap::RateRule& rule) { apply(codegen, *rule.rate); });
          });
      rules = {end, rules.end()};
    }
  };
  WrittenTask written = tasks_.write(rate_group.is_flow ? Purpose::scans : Purpose::acts, body);
  rate_group.task = {written.scan.task};
  rate_group.is_sudden = written.is_sudden;
  if (rate_group.is_flow) {
    std::ranges::transform(rate_group.clocks, std::back_inserter(written.reads),
                           [](Cell clock) { return CellRange{clock, clock + 1}; });
  }
  wait_on(written.reads, {static_cast<std::uint32_t>(tables_.processes.size() + number)});
}

// Only an edge from or to a location with rates can change which of their rules apply.
void NetworkWriter::wait_on_locations_of_rules() {
  for (std::uint32_t process = 0; process < tables_.processes.size(); ++process) {
    const Cell cell = tables_.processes[process].location_cell;
    is_location_read_.push_back(tables_.waiters.has_other_than(process, {cell, cell + 1}));
  }
  for (std::size_t number = 0; number < tables_.rate_groups.size(); ++number) {
    for (const StateMap::RateRule& rule : state_.rules_of(number)) {
      const Cell cell = tables_.processes[rule.process].location_cell;
      tables_.waiters.add({cell, cell + 1},
                          {static_cast<std::uint32_t>(tables_.processes.size() + number)});
    }
  }
}

void NetworkWriter::write_edge(const NumberedLocation& numbered, const Edge& edge, EdgeRow& row) {
  const ProcessRow& process = tables_.processes[numbered.process];
  const LocationRow& source = tables_.locations[numbered.number];
  const auto committed = [](const LocationRow& one) {
    return one.kind == Location::Kind::committed ? 1 : 0;
  };
  const auto listening = [&](const LocationRow& one) {
    return one.has_receiving_edge ? committed(one) : 0;
  };
  row.weights = write_weights(numbered, edge);
  for (const EdgeBranch& ending : edge.endings) {
    const auto* weight = ending.weight.as<expr::Literal>();
    const auto target_in_process = static_cast<std::uint32_t>(ending.target);
    const LocationRow& target = tables_.locations[process.first_location + target_in_process];
    const SentChannel channel = write_channel(numbered, edge, ending.synchronisation);
    const EdgeEffect effect{
        .update = {write_block(numbered.process, edge, ending.update)},
        .target = process.first_location + target_in_process,
        .location_cell = static_cast<std::uint32_t>(process.location_cell),
        .target_in_process = target_in_process,
        .class_of_target = class_in(target.kind),
        .committed_gain = static_cast<std::int8_t>(committed(target) - committed(source)),
        .committed_listener_gain = static_cast<std::int8_t>(listening(target) - listening(source)),
        .is_awaited = is_location_read_[numbered.process] || !source.source->rates.empty() ||
                      !target.source->rates.empty(),
        .may_break_invariant = !is_established(model_, target.source->invariant, ending.update),
        .plan_of_target = tables_.plans[process.first_location + target_in_process]};
    row.endings.push_back({effect, weight != nullptr ? as_real(weight->value) : 0, channel});
  }
  row.is_plain = row.endings.size() == 1 && row.endings.front().weight > 0;
  if (!row.is_plain) {
    return;
  }
  row.effect = row.endings.front().effect;
  if (!row.channel.exists()) {
    row.channel = row.endings.front().channel;
  }
  const Network& network = model_.network();
  row.is_solitary =
      !row.channel.exists() && network.before_update.empty() && network.after_update.empty();
}

void NetworkWriter::write() {
  const std::vector<NumberedLocation> all_locations = add_rows();
  tables_.waiters = WaitIndex(state_.variables());
  tables_.listeners.resize(tables_.image.size());
  tables_.plans.resize(all_locations.size());
  receptions_.resize(all_locations.size());
  std::ranges::for_each(all_locations,
                        [&](const NumberedLocation& numbered) { write_receptions(numbered); });
  add_priorities(model_.network(), state_, tables_);
  std::ranges::for_each(all_locations,
                        [&](const NumberedLocation& numbered) { write_plans(numbered); });
  for (std::size_t rate_group = 0; rate_group < tables_.rate_groups.size(); ++rate_group) {
    write_rate_group(rate_group);
  }
  wait_on_locations_of_rules();
  for (const NumberedLocation& numbered : all_locations) {
    std::size_t number = tables_.locations[numbered.number].first_edge;
    for (const Edge& edge : numbered.location->edges) {
      write_edge(numbered, edge, tables_.edges[number++]);
    }
  }
  tables_.initialisers.push_back(write_block(0, {}, model_.network().init));
  for (std::uint32_t process = 0; process < tables_.processes.size(); ++process) {
    tables_.initialisers.push_back(
        write_block(process, {}, tables_.processes[process].source->init));
  }
  tables_.initialisers.push_back(write_block(0, {}, model_.network().setup));
  std::erase(tables_.initialisers, no_task);
  tables_.before_update = write_hook(model_.network().before_update);
  tables_.after_update = write_hook(model_.network().after_update);
}

}  // namespace sosie::engine
