#pragma once

#include <ostream>

#include "commands/simulate_policies.hpp"

namespace sosie::report {

/// `is_brief` leaves out the single types and the policies.
void print_text(std::ostream& out, const commands::TrafficReport& report, bool is_brief);
void print_csv(std::ostream& out, const commands::TrafficReport& report);
void print_json(std::ostream& out, const commands::TrafficReport& report);
void print_page(std::ostream& out, const commands::TrafficReport& report);

}  // namespace sosie::report
