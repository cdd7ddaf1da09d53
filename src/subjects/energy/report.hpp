#pragma once

#include "subjects/energy/test.hpp"
#include "subjects/report.hpp"

namespace sosie::subjects {

/// `is_brief` leaves out the tests that pass.
void write_text(TextWriter& out, const TestReport& report, bool is_brief);
void write_csv(TextWriter& out, const TestReport& report);
void write_json(TextWriter& out, const TestReport& report);
void write_page(PageWriter& page, const TestReport& report);
TestCases test_cases_of(const TestReport& report);

}  // namespace sosie::subjects
