#include "subjects/program/slice_report.hpp"

#include <fmt/core.h>

#include "subjects/json_values.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

std::string headline_of(const ProgramSliceReport& report) {
  return fmt::format("the slice for {} keeps {} of {} of code", report.criterion,
                     with_commas(report.lines_after), counted(report.lines_before, "line"));
}

std::string effort_of(const ProgramSliceReport& report) {
  return fmt::format("{} tried, on {}", counted(report.trials, "version"),
                     counted(report.fixed_runs, "fixed run"));
}

std::string bound_of(const ProgramSliceReport& report) {
  return fmt::format(
      "{} of {} differed, so a run does with a probability of at most {} (95% confidence)",
      with_commas(report.escapes), counted(report.fresh_runs, "fresh run"), report.doubt);
}

/// The numbers of the lines of code that are dropped, or of those that are kept. They count from 1.
std::vector<std::size_t> line_numbers(const slicing::Listing& source, bool are_dropped) {
  std::vector<std::size_t> numbers;
  for (std::size_t at = 0; at < source.lines().size(); ++at) {
    if (source.lines()[at].is_code && source.lines()[at].is_dropped == are_dropped) {
      numbers.push_back(at + 1);
    }
  }
  return numbers;
}

/// Lists the dropped lines, as in "5, 8-9". A range goes on over lines without code.
std::string dropped_ranges_of(const slicing::Listing& source) {
  const std::vector<std::size_t> kept = line_numbers(source, false);
  std::vector<std::pair<std::size_t, std::size_t>> ranges;
  for (const std::size_t number : line_numbers(source, true)) {
    if (ranges.empty() || std::ranges::lower_bound(kept, ranges.back().second) !=
                              std::ranges::lower_bound(kept, number)) {
      ranges.emplace_back(number, number);
    }
    ranges.back().second = number;
  }
  std::vector<std::string> texts;
  texts.reserve(ranges.size());
  for (const auto& [first, last] : ranges) {
    texts.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
  }
  return texts.empty() ? "nothing" : join(texts, ", ");
}

Listing dimmed_listing_of(const slicing::Listing& source) {
  const std::vector<bool> kept = source.kept();
  Listing listing(kept.size());
  for (std::size_t at = 0; at < kept.size(); ++at) {
    const std::string& text = source.lines()[at].text;
    listing[at].push_back(
        {text.substr(0, text.find_last_not_of("\r\n") + 1), kept[at] ? "" : "dim"});
  }
  return listing;
}

}  // namespace

void write_text(TextWriter& out, const ProgramSliceReport& report, bool quiet) {
  if (report.failure) {
    return;
  }
  out.line((report.sliced_model ? *report.sliced_model + ": " : "") + headline_of(report));
  if (quiet) {
    out.line(bound_of(report));
    return;
  }
  for (const slicing::Listing& source : report.sources) {
    out.line(fmt::format("  {} loses {}", source.path(), dropped_ranges_of(source)));
  }
  out.line(effort_of(report));
  out.line(bound_of(report));
  for (const std::string& note : report.notes) {
    out.line("note: " + note);
  }
}

void write_json(TextWriter& out, const ProgramSliceReport& report) {
  Json sources = Json::array();
  for (const slicing::Listing& source : report.sources) {
    sources.push_back({{"path", source.path()},
                       {"kept_lines", line_numbers(source, false)},
                       {"dropped_lines", line_numbers(source, true)}});
  }
  const auto if_made = [&](const Json& value) { return report.failure ? Json() : value; };
  const Json sample = {{"runs", report.fixed_runs},
                       {"fresh_runs", report.fresh_runs},
                       {"escapes", report.escapes},
                       {"bound", report.doubt},
                       {"confidence", 0.95}};
  const Json whole = {{"format", format_version},
                      {"model", report.model},
                      {"output", if_made(or_null(report.output))},
                      {"method", "observation"},
                      {"seed", report.seed},
                      {"statements_before", if_made(report.lines_before)},
                      {"statements_after", if_made(report.lines_after)},
                      {"sources", sources},
                      {"versions", report.trials},
                      {"sample", if_made(sample)},
                      {"notes", report.notes},
                      {"failure", failure_of(report.failure)},
                      {"timing", timing_of(report.timing)}};
  out.json(whole);
}

void write_page(PageWriter& page, const ProgramSliceReport& report) {
  page.begin("slice", report.model);
  page.lead(headline_of(report));
  page.paragraph(describe_call(report.seed, report.settings));
  page.paragraph(effort_of(report) + "; " + bound_of(report));
  page.notes(report.notes);
  page.paragraph("What the slice drops is dimmed.");
  for (const slicing::Listing& source : report.sources) {
    page.heading(source.path());
    page.listing(dimmed_listing_of(source));
  }
}

}  // namespace sosie::subjects
