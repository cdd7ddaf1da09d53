#include "subjects/model/slice_report.hpp"

namespace sosie::subjects {
namespace {

/// A comment beside code that goes, goes too.
void dim_whole_lines(const std::vector<int>& numbers, Listing& listing) {
  for (const int number : numbers) {
    for (Stretch& stretch : listing[static_cast<std::size_t>(number - 1)]) {
      stretch.style = stretch.style.empty() ? "dim" : stretch.style;
    }
  }
}

/// Cuts the source into lines, and those where what stays and what goes meet.
Listing listing_of(const SliceReport& report) {
  const Source source{report.model, report.source};
  const LineIndex lines(source);
  Listing listing(static_cast<std::size_t>(lines.count()));
  auto cut = report.cuts.begin();
  for (int number = 1; number <= lines.count(); ++number) {
    const Span line = lines.line(number);
    for (std::size_t at = line.begin; at < line.end;) {
      while (cut != report.cuts.end() && cut->end <= at) {
        ++cut;
      }
      const bool goes = cut != report.cuts.end() && cut->begin <= at;
      std::size_t end = line.end;
      if (cut != report.cuts.end()) {
        end = std::min(end, goes ? cut->end : cut->begin);
      }
      const char* const style = goes && cut->is_by_sample ? "dim sampled" : "dim";
      listing[static_cast<std::size_t>(number - 1)].push_back(
          {report.source.substr(at, end - at), goes ? style : ""});
      at = end;
    }
  }
  dim_whole_lines(report.dropped_lines, listing);
  return listing;
}

void add_sample(PageWriter& page, const SliceReport::Sample& sample) {
  page.heading("The sample");
  for (const std::string& finding : findings_of(sample)) {
    page.paragraph(finding);
  }
  std::vector<Row> rows;
  rows.reserve(sample.unreached.size());
  for (const SliceReport::Line& line : sample.unreached) {
    rows.push_back({std::to_string(line.number), line.text});
  }
  if (!rows.empty()) {
    page.table({"line", "dropped only because no sampled run reached it"}, {false, true}, rows);
  }
}

}  // namespace

void write_page(PageWriter& page, const SliceReport& report) {
  page.begin("slice", report.model);
  page.lead(summary_of(report));
  if (report.sample || !report.settings.empty()) {
    page.paragraph(describe_call(report.seed, report.settings));
  }
  page.notes(report.notes);
  if (const std::vector<Row> overview = overview_of(report, true); !overview.empty()) {
    page.table({"the slice", ""}, {true, true}, overview);
  }
  if (report.sample) {
    add_sample(page, *report.sample);
  }
  if (report.why) {
    page.heading(verdict_of(*report.why));
    if (report.why->is_kept) {
      page.table({"line", "", ""}, {false, true, true}, chain_of(report));
    }
  }
  page.heading("The model");
  page.paragraph(report.sample
                     ? "What the slice drops is dimmed, and on orange if the static slice "
                       "keeps it."
                     : "What the slice drops is dimmed.");
  page.listing(listing_of(report));
}

}  // namespace sosie::subjects
