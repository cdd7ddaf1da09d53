#pragma once

#include "commands/slice.hpp"
#include "slice/slice.hpp"

namespace sosie::commands {

/// Says in the report what goes and what stays, by the lines of the source.
void add_findings(SliceReport& report, const slice::Slice& made, const Source& source);

/// Why the line with these parts stays or goes.
SliceReport::Why why_of(int line, const std::set<PartId>& parts, const slice::Slice& made,
                        const Source& source);

}  // namespace sosie::commands
