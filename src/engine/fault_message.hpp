#pragma once

#include <string>

#include "engine/program/program.hpp"
#include "model/entity_table.hpp"
#include "support/diagnostic.hpp"

namespace sosie::engine {

/// Describes the fault that has stopped `machine`: its place, its cause, the time, and the
/// constituent or process that was running.
Diagnostic fault_message(const Program& program, const RegisterMachine& machine,
                         const EntityTable& entity_table);

/// Describes a fault of a successor program, which has only a place and a cause.
Diagnostic fault_in_state(const Program& program, const RegisterMachine& machine,
                          const EntityTable& entity_table);

}  // namespace sosie::engine
