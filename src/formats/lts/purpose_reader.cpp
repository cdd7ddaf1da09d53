#include <algorithm>

#include "formats/lts/aut.hpp"
#include "support/text.hpp"

namespace sosie::formats {
namespace {

using lts::Purpose;

void set_verdict(Purpose::Node& node, const AutScanner::Row& row, Purpose::Acceptance verdict,
                 const Span& line) {
  if (row.source != row.target) {
    throw InputError(
        line, "a state accepts or refuses by a transition to itself, and this leads to another");
  }
  if (node.verdict != Purpose::Acceptance::open && node.verdict != verdict) {
    throw InputError(line, "this state both accepts and refuses");
  }
  node.verdict = verdict;
}

void add_row(Purpose::Node& node, const AutScanner::Row& row, const Span& line) {
  const std::string label = label_text(row.label);
  const std::string word = lower_case(label);
  if (word == "accept" || word == "refuse") {
    set_verdict(node, row,
                word == "accept" ? Purpose::Acceptance::accept : Purpose::Acceptance::refuse, line);
    return;
  }
  if (label == "i" || label == "tau") {
    throw InputError(line, "a purpose sees no internal steps");
  }
  const auto leads_apart = [&](const Purpose::Edge& edge) {
    return edge.pattern.text() == label && edge.target != row.target;
  };
  if (label == "*" ? node.otherwise.value_or(row.target) != row.target
                   : std::ranges::any_of(node.edges, leads_apart)) {
    throw InputError(line,
                     "a purpose must be deterministic, but this state already has this label");
  }
  if (label == "*") {
    node.otherwise = row.target;
  } else {
    node.edges.push_back({lts::Pattern(label, line), row.target, line});
  }
}

}  // namespace

Purpose read_purpose(const std::string& path, Sources& sources) {
  const LineIndex lines(sources.load(path));
  AutScanner scanner(path);
  Purpose purpose{scanner.initial(), {{scanner.initial(), {}}}};
  while (const std::optional<AutScanner::Row> row = scanner.next()) {
    purpose.nodes.try_emplace(row->target);
    add_row(purpose.nodes[row->source], *row,
            lines.line(std::min(static_cast<int>(scanner.line()), lines.count())));
  }
  if (std::ranges::none_of(purpose.nodes, [](const auto& node) {
        return node.second.verdict == Purpose::Acceptance::accept;
      })) {
    throw InputError::about_file(path, "no state of this purpose accepts")
        .with_note("one does by a line such as (2, ACCEPT, 2)");
  }
  return purpose;
}

}  // namespace sosie::formats
