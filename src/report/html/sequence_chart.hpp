#pragma once

#include <string>

#include "report/html/svg.hpp"
#include "subjects/model/explain.hpp"

namespace sosie::report::html {

/// The stroke of a run, which is the same in the chart and in the plots beside it.
Stroke stroke_of(subjects::RunComparison::Side side);

/// Draws the marks and messages from top to bottom in the order of time, and the violation last.
std::string sequence_chart_of(const subjects::RunComparison& comparison,
                              std::int64_t violation_tick, const std::string& violation);

}  // namespace sosie::report::html
