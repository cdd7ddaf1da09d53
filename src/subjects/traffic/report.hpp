#pragma once

#include "subjects/report.hpp"
#include "subjects/traffic/simulate.hpp"

namespace sosie::subjects {

/// `is_brief` leaves out the single types and the policies.
void write_text(TextWriter& out, const TrafficReport& report, bool is_brief);
void write_csv(TextWriter& out, const TrafficReport& report);
void write_json(TextWriter& out, const TrafficReport& report);
void write_page(PageWriter& page, const TrafficReport& report);

}  // namespace sosie::subjects
