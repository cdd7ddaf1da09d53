#pragma once

#include <memory>
#include <ostream>

#include "commands/simulate.hpp"

namespace sosie::report {

/// Warnings go to `messages`, and so does what a CSV file has no room for.
std::unique_ptr<commands::TraceSink> table_trace(std::ostream& out, std::ostream& messages);
std::unique_ptr<commands::TraceSink> csv_trace(std::ostream& out, std::ostream& messages);
std::unique_ptr<commands::TraceSink> json_trace(std::ostream& out, std::ostream& messages,
                                                std::uint64_t seed);

void print_warnings(std::ostream& messages, const std::vector<std::string>& warnings);

}  // namespace sosie::report
