#include "engine/fault_message.hpp"

#include <fmt/core.h>

#include "engine/program/layout.hpp"
#include "engine/runtime/runtime.hpp"
#include "support/error.hpp"

namespace sosie::engine {
namespace {

std::string constituent_at(Cell address, const RegisterMachine& machine,
                           const EntityTable& entity_table) {
  return entity_table.constituent_name(
      static_cast<std::size_t>(machine.memory[address + block::number]));
}

std::string cause_of_fault(const Program& program, const RegisterMachine& machine,
                           const EntityTable& entity_table) {
  const auto [number, first, second] = machine.fault;
  const FaultSite& site = program.sites[number];
  const bool shows_reals = site.shown == FaultSite::Shown::real;
  const auto shown = [&](Word value) {
    return site.shown == FaultSite::Shown::constituent
               ? constituent_at(value, machine, entity_table)
               : format_value(shows_reals ? *real_type() : *int_type(), value);
  };
  return site.message.empty()
             ? describe_fault(site.op, shows_reals, first, second)
             : fmt::format(fmt::runtime(site.message), shown(first), shown(second));
}

Diagnostic message_of_race(const Race& race, const FaultSite& site) {
  const Automaton* const actor = race.actor();
  return error_at(site.span, fmt::format("{} (at time {:.12g}{})", site.message, race.now(),
                                         actor == nullptr ? "" : ", in " + actor->name));
}

}  // namespace

Diagnostic fault_message(const Program& program, const RegisterMachine& machine,
                         const EntityTable& entity_table) {
  const std::optional<Race>& race = machine.runtime->race;
  if (race && race->fault()) {
    return message_of_race(*race, race->fault().value());
  }
  const FaultSite& site = program.sites[machine.fault.site];
  const std::string cause = cause_of_fault(program, machine, entity_table);
  if (race) {
    return message_of_race(*race, {site.span, cause});
  }
  const Word actor = machine.memory[cells::actor];
  const bool has_ticks = entity_table.model().scheduling() == Scheduling::ticks;
  return error_at(
      site.span,
      fmt::format("{} (at {} {}{})", cause, has_ticks ? "tick" : "step",
                  machine.memory[cells::steps],
                  actor == 0 ? "" : ", in " + constituent_at(actor, machine, entity_table)));
}

Diagnostic fault_in_state(const Program& program, const RegisterMachine& machine,
                          const EntityTable& entity_table) {
  return error_at(program.sites[machine.fault.site].span,
                  cause_of_fault(program, machine, entity_table));
}

}  // namespace sosie::engine
