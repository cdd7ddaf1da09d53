#pragma once

#include <string>
#include <vector>

#include "subjects/call.hpp"
#include "subjects/report.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

struct ConvertReport {
  std::string output;

  std::string summary;
  std::vector<Diagnostic> warnings;
};

/// Whether `convert` writes the skeleton of a side file under this name.
bool names_skeleton(const std::string& output);

/// Writes a side file to fill in, or the automata, as the ending of `output` says. Throws
/// `InputError`.
ConvertReport run_convert(const SubjectFile& file, const std::string& output);

void write_text(TextWriter& out, const ConvertReport& report, bool is_brief);
void write_json(TextWriter& out, const ConvertReport& report);

}  // namespace sosie::subjects
