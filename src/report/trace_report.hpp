#pragma once

#include <memory>
#include <ostream>

#include "subjects/grid.hpp"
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

/// The table of messages that people read. Its only row is the headings.
subjects::Grid message_grid();
subjects::Row row_of(const subjects::MessageRow& message);
/// The lines that follow a run, apart from its team and its notes.
std::vector<std::string> remarks_on(const subjects::RunSummary& summary);

void print_warnings(std::ostream& messages, const std::vector<Diagnostic>& warnings);
void print_notes(std::ostream& messages, const std::vector<std::string>& notes);

}  // namespace sosie::report
