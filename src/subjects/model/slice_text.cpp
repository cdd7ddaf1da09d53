#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analyses/slicing/chain/demands.hpp"
#include "subjects/model/slice_report.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

constexpr std::size_t most_unreached_shown = 20;

void write_indented(TextWriter& out, std::vector<Row> rows, std::vector<bool> is_text) {
  is_text.insert(is_text.begin(), true);
  for (Row& row : rows) {
    row.insert(row.begin(), "");
  }
  out.rows(rows, is_text);
}

void write_sample(TextWriter& out, const SliceReport::Sample& sample) {
  std::vector<Row> rows;
  for (const SliceReport::Line& line : sample.unreached) {
    if (rows.size() < most_unreached_shown) {
      rows.push_back({std::to_string(line.number), line.text});
    }
  }
  if (rows.size() < sample.unreached.size()) {
    rows.push_back({"", fmt::format("and {} more, which --json and --report list",
                                    sample.unreached.size() - rows.size())});
  }
  if (!rows.empty()) {
    out.line("dropped only because no sampled run reached them:");
    write_indented(out, rows, {false, true});
  }
  for (const std::string& finding : findings_of(sample)) {
    out.line(finding);
  }
}

}  // namespace

std::string_view name_of(Part::Kind kind) {
  constexpr auto names = std::to_array<std::string_view>(
      {"statement", "variable", "constituent", "link", "event", "system", "module", "function",
       "message", "record", "field", "enum", "constant", "formula", "label", "reward", "goal"});
  return names.at(static_cast<std::size_t>(kind));
}

std::string summary_of(const SliceReport& report) {
  return fmt::format("the {} slice for {} keeps {} of {}", report.sample ? "dynamic" : "static",
                     report.criterion, with_commas(report.statements_after),
                     counted(report.statements_before, "statement"));
}

std::vector<Row> overview_of(const SliceReport& report, bool is_complete) {
  std::vector<Row> rows;
  const auto add = [&](std::string heading, const std::vector<std::string>& names) {
    if (!names.empty()) {
      rows.push_back({std::move(heading), is_complete ? join(names, ", ") : first_few(names)});
    }
  };
  std::map<Part::Kind, std::vector<std::string>> dropped;
  for (const SliceReport::Dropped& thing : report.dropped) {
    dropped[thing.kind].push_back(thing.name);
  }
  for (const auto& [kind, names] : dropped) {
    add(fmt::format("drops {}{}", name_of(kind), names.size() == 1 ? "" : "s"), names);
  }
  add("makes idle", report.idle);
  std::vector<std::string> lost = report.lost;
  std::ranges::replace(lost, slicing::all_transitions, "counts of steps and \"deadlock\"");
  add("does not preserve", lost);
  add("refuses --set for", report.fixed);
  return rows;
}

std::vector<std::string> findings_of(const SliceReport::Sample& sample) {
  const std::string traced = counted(sample.runs, "run") + " traced";
  if (sample.doubt == 0) {
    return {traced + ": they need all that the static slice keeps, so this is that slice"};
  }
  return {
      fmt::format("{}: {} dropped that they reached and did not need, {} put back to compile",
                  traced, counted(sample.unused, "statement"), with_commas(sample.put_back)),
      fmt::format("{} of {} needed something dropped, so a run does with a probability of at "
                  "most {} (95% confidence)",
                  with_commas(sample.escapes), counted(sample.runs, "fresh run"), sample.doubt)};
}

std::string verdict_of(const SliceReport::Explanation& why) {
  return why.is_kept ? fmt::format("line {} stays:", why.line)
                     : fmt::format("line {} goes: {}", why.line, why.reason_to_go);
}

std::vector<Row> chain_of(const SliceReport& report) {
  std::vector<Row> rows;
  for (const SliceReport::Line& line : report.why->chain) {
    rows.push_back({std::to_string(line.number), line.text, line.remark});
  }
  if (!rows.empty()) {
    rows.push_back({"", "the criterion, " + report.criterion, ""});
  }
  return rows;
}

void write_text(TextWriter& out, const SliceReport& report, bool quiet) {
  out.line((report.output ? *report.output + ": " : "") + summary_of(report));
  if (!quiet) {
    write_indented(out, overview_of(report, false), {true, true});
    if (report.sample) {
      write_sample(out, *report.sample);
    }
    for (const std::string& note : report.notes) {
      out.line("note: " + note);
    }
  }
  if (report.why) {
    out.line("\n" + verdict_of(*report.why));
    std::vector<Row> rows;
    for (const Row& cause : chain_of(report)) {
      rows.push_back({cause[0], cause[1]});
      if (!cause[2].empty()) {
        rows.push_back({"", "  " + cause[2]});
      }
    }
    write_indented(out, rows, {false, true});
  }
}

}  // namespace sosie::subjects
