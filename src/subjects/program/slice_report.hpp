#pragma once

#include "subjects/program/slice.hpp"
#include "subjects/report.hpp"

namespace sosie::subjects {

/// With `quiet`, it writes only the summary and the bound.
void write_text(TextWriter& out, const ProgramSliceReport& report, bool quiet);
void write_json(TextWriter& out, const ProgramSliceReport& report);
void write_page(PageWriter& page, const ProgramSliceReport& report);

}  // namespace sosie::subjects
