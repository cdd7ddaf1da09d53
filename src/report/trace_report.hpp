#pragma once

#include <memory>
#include <ostream>

#include "subjects/trace.hpp"
#include "support/diagnostic.hpp"

namespace sosie::report {

/// Warnings go to `messages`, and so does what a CSV file has no room for.
std::unique_ptr<subjects::TraceSink> table_trace(std::ostream& out, std::ostream& messages);
std::unique_ptr<subjects::TraceSink> csv_trace(std::ostream& out, std::ostream& messages);
std::unique_ptr<subjects::TraceSink> json_trace(std::ostream& out, std::ostream& messages);

/// Passes everything on to `next`, and at the end prints a page of the trajectories to `page`.
std::unique_ptr<subjects::TraceSink> page_trace(std::ostream& page,
                                                std::unique_ptr<subjects::TraceSink> next);

void print_warnings(std::ostream& messages, const std::vector<Diagnostic>& warnings);
void print_notes(std::ostream& messages, const std::vector<std::string>& notes);

}  // namespace sosie::report
