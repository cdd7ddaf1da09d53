#pragma once

#include "cli/arguments.hpp"
#include "cli/command_line.hpp"

namespace sosie::cli {

/// In the order of `Command`. Their options store into `arguments`.
std::vector<Subcommand> declare_commands(Arguments& arguments);

}  // namespace sosie::cli
