#pragma once

#include <string>

#include "engine/program/program.hpp"
#include "model/entity_table.hpp"
#include "support/diagnostic.hpp"

namespace sosie::engine {

/// The message for the fault that has stopped `machine`: the line, the cause, when, and who.
Diagnostic fault_message(const Program& program, const RegisterMachine& machine,
                         const EntityTable& entity_table);

/// The same for a program that lists successors, in which there is no run to say when and who.
Diagnostic fault_in_state(const Program& program, const RegisterMachine& machine,
                          const EntityTable& entity_table);

}  // namespace sosie::engine
