#pragma once

#include "cli/arguments.hpp"
#include "runs/ranks/transport.hpp"

namespace sosie::cli {

/// What the leader tells the other ranks first: its seed, and how to know that they have its task.
std::string greeting_of(const std::vector<std::string>& words, const Arguments& arguments);

/// All that a rank other than the leader does. It prints nothing.
void follow_leader(ranks::Transport& transport, const std::vector<std::string>& words);

}  // namespace sosie::cli
