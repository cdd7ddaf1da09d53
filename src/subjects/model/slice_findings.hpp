#pragma once

#include "analyses/slicing/slice.hpp"
#include "subjects/model/slice.hpp"

namespace sosie::subjects {

/// The upper end of a one-sided 95% interval, rounded up to two digits.
double doubt_after(std::int64_t escapes, std::int64_t runs);

/// Says in the report what goes and what stays, by the lines of the source.
void add_findings(SliceReport& report, const slicing::Slice& made, const Source& source);

/// Why the line with these parts stays or goes.
SliceReport::Explanation why_of(int line, const std::set<PartId>& parts, const slicing::Slice& made,
                                const Source& source);

}  // namespace sosie::subjects
