#include "subjects/json_values.hpp"
#include "subjects/system/report.hpp"

namespace sosie::subjects {
namespace {

Json size_of(const Size& size) {
  return {{"states", size.states}, {"transitions", size.transitions}};
}

template <typename Report>
void write_with_ends(TextWriter& out, const Json& fields, const Report& report) {
  Json whole = {{"format", format_version}};
  whole.update(fields);
  whole["warnings"] = render_each(report.warnings);
  whole["timing"] = timing_of(report.timing);
  out.json(whole);
}

}  // namespace

void write_json(TextWriter& out, const SystemReport& report) {
  Json fields = size_of(Size::of(report.result));
  fields["before"] = size_of(report.before);
  fields["output"] = or_null(report.output);
  if (const auto& merging = report.merging) {
    fields["tests"] = merging->tests.size();
    fields["shared"] = size_of(merging->shared);
    fields["redundant"] = merging->redundant;
    fields["with_trace"] = or_null(merging->with_trace);
    fields["with_steps"] = or_null(merging->with_steps);
  }
  write_with_ends(out, fields, report);
}

void write_json(TextWriter& out, const AnswerReport& report) {
  write_with_ends(out,
                  {{"holds", report.holds},
                   {"witness", report.witness},
                   {"evidence", report.evidence},
                   {"cycle_start", or_null(report.cycle_start)},
                   {"explanation", report.explanation},
                   {"tests", or_null(report.tests)},
                   {"notes", report.notes}},
                  report);
}

void write_json(TextWriter& out, const PurposeReport& report) {
  Json purposes = Json::array();
  for (const PurposeReport::Result& result : report.results) {
    purposes.push_back({{"purpose", result.purpose},
                        {"reachable", result.path.has_value()},
                        {"path", or_null(result.path)},
                        {"trace", result.trace}});
    purposes.back().update(size_of(Size::of(result.test)));
  }
  write_with_ends(out,
                  {{"subject", report.subject},
                   {"tests", report.tests()},
                   {"purposes", purposes},
                   {"score", nullptr},
                   {"mutants", Json::array()}},
                  report);
}

}  // namespace sosie::subjects
