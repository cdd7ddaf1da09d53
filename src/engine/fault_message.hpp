#pragma once

#include <string>

#include "engine/program/program.hpp"
#include "model/roster.hpp"

namespace sosie::engine {

/// The message for the fault that has stopped `machine`: the line, the cause, when, and who.
std::string fault_message(const Program& program, const Machine& machine, const Roster& roster);

}  // namespace sosie::engine
