#pragma once

#include "cli/arguments.hpp"
#include "cli/command_line.hpp"
#include "support/diagnostic.hpp"

namespace sosie::cli {

/// The options of `check` that say how many runs to make, and what to conclude from them.
void declare_precision(Options& options, estimation::Options& check);

/// Warnings about options of `check` that none of these answers has had a use for.
std::vector<Diagnostic> idle_options(const commands::CheckReport& report,
                                     const Arguments& arguments);

}  // namespace sosie::cli
