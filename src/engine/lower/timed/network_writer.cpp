// Lowering a network to tables and tasks, with a static dependency analysis. The tasks on which
// plans rest (guards, invariants and rates) are written first, and the cells that each may read are
// recorded. An update that is written afterwards so knows which of its writes can invalidate a
// plan, and reports only those.

#include "engine/lower/timed/network_writer.hpp"

#include <algorithm>
#include <ranges>

#include "engine/lower/timed/priority_tables.hpp"
#include "model/effects.hpp"

namespace sosie::engine {
namespace {

using Purpose = ClockCodeGenerator::Purpose;

bool is_true(const Expr& condition) {
  const auto* literal = condition.as<expr::Literal>();
  return literal != nullptr && literal->value != 0;
}

/// Whether it is built from clocks by arithmetic alone.
bool has_no_kink(const Expr& number, const StateMap& state) {
  const auto* operation = number.as<expr::Operation>();
  if (operation == nullptr) {
    return number.as<expr::ClockValue>() != nullptr || !state.reads_clock(number);
  }
  const Op op = operation->op;
  const bool is_smooth = op == Op::add || op == Op::subtract || op == Op::multiply ||
                         op == Op::negate || op == Op::checked_divide;
  return !state.reads_clock(number) ||
         (is_smooth && std::ranges::all_of(number.operands, [&](const Expr& operand) {
            return has_no_kink(operand, state);
          }));
}

bool is_conjunction_of_bounds(const Expr& condition, const StateMap& state) {
  const auto* operation = condition.as<expr::Operation>();
  if (operation == nullptr || !state.reads_clock(condition)) {
    return !state.reads_clock(condition);
  }
  const auto test = operation->op == Op::both ? is_conjunction_of_bounds : has_no_kink;
  return (operation->op == Op::both || is_comparison(operation->op)) &&
         std::ranges::all_of(condition.operands,
                             [&](const Expr& operand) { return test(operand, state); });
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
      tables_.locations.push_back({&location, location.kind, all_locations.back().number,
                                   static_cast<std::uint32_t>(tables_.edges.size())});
      std::ranges::transform(location.edges, std::back_inserter(tables_.edges),
                             [](const Edge& edge) { return EdgeRow{&edge}; });
    }
  }
  return all_locations;
}

void NetworkWriter::wait_on(const std::vector<CellRange>& cells, const Waiter& waiter) {
  for (const CellRange& range : cells) {
    tables_.waiters.add(range, waiter);
  }
}

// An edge on a binary channel is enabled only with a receiver.
void NetworkWriter::wait_on_receivers(const NumberedLocation& numbered, const Edge& edge) {
  Scan& scan = tables_.locations[numbered.number].offers;
  const Waiter waiter{numbered.process, numbered.number};
  const CellRange reach = state_.reach_of(edge.synchronisation.value().channel);
  for (Cell cell = reach.first; cell < reach.end; ++cell) {
    for (const Listener& listener :
         tables_.listeners[static_cast<std::size_t>(cell - tables_.first_variable)]) {
      const Cell location = tables_.processes[listener.process].location_cell;
      const WrittenTask& task = receptions_[listener.location];
      tables_.waiters.add({location, location + 1}, waiter);
      wait_on(task.reads, waiter);
      scan.is_curved |= task.scan.is_curved;
      scan.is_opaque |= task.scan.is_opaque;
      std::ranges::copy_if(task.scan.flows, std::back_inserter(scan.flows),
                           [&](std::uint32_t rate_group) {
                             return std::ranges::count(scan.flows, rate_group) == 0;
                           });
    }
  }
}

void NetworkWriter::write_plans(const NumberedLocation& numbered) {
  const Location& location = *numbered.location;
  LocationRow& row = tables_.locations[numbered.number];
  const Waiter waiter{numbered.process, numbered.number};
  write_offers(numbered);
  const bool can_wait = location.kind == Location::Kind::ordinary;
  if (!is_true(location.invariant)) {
    const WrittenTask invariant =
        tasks_.write_answer(can_wait ? Purpose::scans : Purpose::evaluates, location.invariant);
    wait_on(invariant.reads, {numbered.process, numbered.number, true});
    row.invariant = invariant.scan;
    row.is_convex =
        !row.invariant.is_curved && is_conjunction_of_bounds(location.invariant, state_);
  }
  if (!can_wait || !location.exit_rate) {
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
  const auto apply = [&](CodeGenerator& codegen, const StateMap::RateRule& rule) {
    Builder& code = codegen.code();
    const Value location = code.load({tables_.processes[rule.process].location_cell});
    const Value is_there =
        code.compute(Op::equal, location, code.integer(static_cast<Word>(rule.location)));
    code.when(is_there, [&] {
      const auto bend = [&] {
        code.store(codegen.address_of(rule.rate->clock).plus(clock_cell::is_nonlinear),
                   code.integer(1));
      };
      if (state_.reads_clock(rule.rate->condition)) {
        bend();
      }
      code.when(codegen.scalar(rule.rate->condition), [&] {
        const Address clock = codegen.address_of(rule.rate->clock);
        codegen.clocks->set_rate(clock, codegen.scalar(rule.rate->rate));
        if (state_.reads_clock(rule.rate->rate)) {
          bend();
        }
      });
    });
  };
  WrittenTask written = tasks_.write(
      rate_group.is_flow ? Purpose::scans : Purpose::acts, [&](CodeGenerator& codegen) {
        for (const StateMap::RateRule& rule : state_.rules_of(number)) {
          apply(codegen, rule);
        }
      });
  rate_group.task = written.scan.task;
  rate_group.is_sudden = written.is_sudden;
  if (rate_group.is_flow) {
    std::ranges::transform(rate_group.clocks, std::back_inserter(written.reads),
                           [](Cell clock) { return CellRange{clock, clock + 1}; });
  }
  wait_on(written.reads, {static_cast<std::uint32_t>(tables_.processes.size() + number)});
}

void NetworkWriter::write() {
  const std::vector<NumberedLocation> all_locations = add_rows();
  tables_.waiters = WaitIndex(state_.variables());
  tables_.listeners.resize(tables_.image.size());
  receptions_.resize(all_locations.size());
  std::ranges::for_each(all_locations,
                        [&](const NumberedLocation& numbered) { write_receptions(numbered); });
  add_priorities(model_.network(), state_, tables_);
  std::ranges::for_each(all_locations,
                        [&](const NumberedLocation& numbered) { write_plans(numbered); });
  for (std::size_t rate_group = 0; rate_group < tables_.rate_groups.size(); ++rate_group) {
    write_rate_group(rate_group);
  }
  for (const NumberedLocation& numbered : all_locations) {
    std::size_t number = tables_.locations[numbered.number].first_edge;
    for (const Edge& edge : numbered.location->edges) {
      EdgeRow& row = tables_.edges[number++];
      row.weights = write_weights(numbered, edge);
      for (const EdgeBranch& ending : edge.endings) {
        const auto* weight = ending.weight.as<expr::Literal>();
        const std::uint32_t target = tables_.processes[numbered.process].first_location +
                                     static_cast<std::uint32_t>(ending.target);
        row.endings.push_back(
            {weight != nullptr ? as_real(weight->value) : 0,
             write_channel(numbered, edge, ending.synchronisation),
             write_block(numbered.process, edge, ending.update), target,
             !is_established(model_, all_locations[target].location->invariant, ending.update)});
      }
      row.is_plain = row.endings.size() == 1 && row.endings.front().weight > 0;
    }
  }
  tables_.initialisers.push_back(write_block(0, {}, model_.network().init));
  for (std::uint32_t process = 0; process < tables_.processes.size(); ++process) {
    ProcessRow& row = tables_.processes[process];
    row.is_awaited =
        tables_.waiters.has_other_than(process, {row.location_cell, row.location_cell + 1});
    tables_.initialisers.push_back(write_block(process, {}, row.source->init));
  }
  tables_.initialisers.push_back(write_block(0, {}, model_.network().setup));
  std::erase(tables_.initialisers, no_task);
  tables_.before_update = write_hook(model_.network().before_update);
  tables_.after_update = write_hook(model_.network().after_update);
}

}  // namespace sosie::engine
