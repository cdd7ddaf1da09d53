#include "subjects/model/slice_findings.hpp"

#include <algorithm>
#include <cmath>

#include "analyses/slicing/explain.hpp"
#include "stats/binomial.hpp"
#include "subjects/model/criteria.hpp"
#include "support/lexer.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

using Kind = Part::Kind;

/// The part's first line, from where it begins.
SliceReport::Line line_of(const Part& part, const LineIndex& lines) {
  constexpr std::size_t widest = 72;
  const std::uint32_t begin = first_word_of(part);
  const int number = lines.line_at(begin);
  const Span rest{part.span.source, begin, std::min(part.span.end, lines.line(number).end)};
  std::string_view text = trim(rest.text());
  if (text.size() <= widest) {
    return {number, printable(std::string(text))};
  }
  std::size_t length = widest - 3;
  while (continues_character(text[length])) {
    --length;
  }
  return {number, printable(std::string(text.substr(0, length))) + "..."};
}

void add_cuts(SliceReport& report, const slicing::Slice& made, const Source& source) {
  const Outline& outline = made.graph->outline();
  const std::vector<Edit> cuts = outline.cuts(made.kept);
  for (const Edit& cut : cuts) {
    // A cut may begin with the separator before its part.
    const PartId part = outline.part_at(cut.span);
    const bool is_by_sample = made.sample && !made.kept[part] && made.sample->statically_kept[part];
    report.cuts.push_back({cut.span.begin, cut.span.end, is_by_sample});
  }
  for (const Span& comment : orphaned_comments(source, cuts)) {
    report.cuts.push_back({comment.begin, comment.end});
  }
  std::ranges::sort(report.cuts, {}, &SliceReport::Cut::begin);
}

void add_lines(SliceReport& report, const Source& source, const LineIndex& lines) {
  std::vector<std::pair<int, bool>> keeps_code;
  std::uint32_t line_end = 0;
  auto cut = report.cuts.begin();
  for_each_token_in(whole_of(source), [&](const Token& token) {
    while (cut != report.cuts.end() && cut->end <= token.span.begin) {
      ++cut;
    }
    if (token.kind == TokenKind::end) {
      return;
    }
    if (token.span.begin >= line_end) {
      const int line = lines.line_at(token.span.begin);
      if (keeps_code.empty() || keeps_code.back().first != line) {
        keeps_code.emplace_back(line, false);
      }
      line_end = lines.line(line).end;
    }
    keeps_code.back().second |= cut == report.cuts.end() || token.span.begin < cut->begin;
  });
  for (const auto& [line, is_kept] : keeps_code) {
    (is_kept ? report.kept_lines : report.dropped_lines).push_back(line);
  }
}

void add_dropped(SliceReport& report, const slicing::Slice& made, const LineIndex& lines) {
  const std::vector<Part>& parts = made.graph->outline().parts();
  // Whether the part goes with something around it that is more than a frame.
  std::vector<bool> is_swept_along(parts.size());
  for (PartId id = 0; id < parts.size(); ++id) {
    const Part& part = parts[id];
    is_swept_along[id] = part.parent != no_part && !made.kept[part.parent] &&
                         (parts[part.parent].kind != Kind::frame || is_swept_along[part.parent]);
    report.statements_before += part.is_statement() ? 1 : 0;
    report.statements_after += part.is_statement() && made.kept[id] ? 1 : 0;
    if (!made.kept[id] && !is_swept_along[id] && part.kind < Kind::frame &&
        part.kind != Kind::statement) {
      const int line = lines.line_at(part.span.begin);
      report.dropped.push_back(
          {part.kind,
           part.name.empty() ? "(line " + std::to_string(line) + ")" : printable(part.name), line});
    }
  }
}

/// Whether a statement stays only because the file needs it.
bool is_put_back(const slicing::Slice& made, PartId part) {
  const slicing::Closure::Step& step = made.closure.step_to(slicing::Dependences::of_part(part));
  const slicing::Reason reason = made.graph->edge(step.edge).reason;
  return reason == slicing::Reason::names || reason == slicing::Reason::compiles;
}

SliceReport::Sample sample_of(const slicing::Slice& made, const LineIndex& lines) {
  const slicing::Sample& sample = *made.sample;
  const std::vector<Part>& parts = made.graph->outline().parts();
  SliceReport::Sample found{.runs = sample.runs, .escapes = sample.escapes};
  found.doubt = sample.is_smaller ? doubt_after(sample.escapes, sample.runs) : 0;
  std::vector<bool> is_within_unreached(parts.size());
  for (PartId id = 0; id < parts.size(); ++id) {
    const PartId parent = parts[id].parent;
    is_within_unreached[id] =
        parent != no_part && (sample.unreached[parent] || is_within_unreached[parent]);
    if (is_within_unreached[id] || !sample.statically_kept[id]) {
      continue;
    }
    if (sample.unreached[id]) {
      found.unreached.push_back(line_of(parts[id], lines));
    } else if (parts[id].is_statement()) {
      found.unused += made.kept[id] ? 0 : 1;
      found.put_back +=
          made.kept[id] && parts[id].kind != Kind::constituent && is_put_back(made, id) ? 1 : 0;
    }
  }
  return found;
}

}  // namespace

double doubt_after(std::int64_t escapes, std::int64_t runs) {
  const double bound = stats::clopper_pearson(escapes, runs, 0.9).high;
  const double scale = std::pow(10, 1 - std::floor(std::log10(bound)));
  return std::ceil(bound * scale) / scale;
}

void add_findings(SliceReport& report, const slicing::Slice& made, const Source& source) {
  const LineIndex lines(source);
  report.source = source.text;
  add_cuts(report, made, source);
  add_lines(report, source, lines);
  add_dropped(report, made, lines);
  report.idle = made.idle;
  report.notes = made.notes;
  if (made.sample) {
    report.sample = sample_of(made, lines);
  }
  if (report.statements_after == report.statements_before && made.idle.empty() &&
      report.notes.empty()) {
    report.notes.emplace_back(
        "no statement can go: the criterion, or something that stays for it, depends on each; "
        "--why LINE shows how");
  }
}

SliceReport::Explanation why_of(int line, const std::set<PartId>& parts, const slicing::Slice& made,
                                const Source& source) {
  const LineIndex lines(source);
  SliceReport::Explanation why{line};
  for (const auto& [part, bearing] : slicing::explain(made, parts)) {
    SliceReport::Line next = line_of(made.graph->outline().parts()[part], lines);
    if (why.chain.empty() || why.chain.back().number != next.number) {
      why.chain.push_back(std::move(next));
    }
    why.chain.back().remark = bearing;
    why.is_kept = true;
  }
  const auto any_in = [&](const std::vector<bool>& marks) {
    return std::ranges::any_of(parts, [&](PartId part) { return marks[part]; });
  };
  if (why.is_kept) {
    return why;
  }
  if (made.sample && any_in(made.sample->unreached)) {
    why.reason_to_go = "no sampled run reached it";
  } else if (made.sample && any_in(made.sample->statically_kept)) {
    why.reason_to_go = "in no sampled run did the criterion depend on it";
  } else {
    const auto special =
        std::ranges::find_if(parts, [&](PartId part) { return made.reasons_to_go.contains(part); });
    why.reason_to_go = special != parts.end() ? made.reasons_to_go.at(*special)
                                              : "the criterion does not depend on it";
  }
  return why;
}

}  // namespace sosie::subjects
