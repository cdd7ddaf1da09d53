#pragma once

#include <iostream>
#include "cli/arguments.hpp"
#include "harness.hpp"
#include "report/trace_report.hpp"

namespace sosie::test {

/// Runs a command as the program does, and gives its result in place of printing it.
inline commands::Result result_of(const Words& words) {
  const cli::Arguments arguments = cli::parse_arguments(words, std::cout).value();
  return arguments.handler->run(arguments.call, *report::table_trace(std::cout, std::cerr));
}

}  // namespace sosie::test
