// The edits that a sliced `.sos` file needs besides its deletions.
//
// The key of a random stream depends on the position of a call or an event, which deletions can
// change. Writing the old position as a label or a name keeps the key, so the slice draws the same
// numbers as the whole model. Constants and goals from the command line are also written into the
// file.

#include "formats/sos/amendments.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sosie::sos {
namespace {

Edit inserted(const Source& source, std::uint32_t offset, std::string text) {
  return {{&source, offset, offset}, std::move(text)};
}

void label_sites(const Remainder& remainder, const Source& source, const Notes& notes,
                 std::vector<Edit>& edits) {
  // A call that draws nothing needs no label, unless its new rank could equal the label of another
  // call.
  std::set<std::string> labelled;
  for (const Notes::Site& site : notes.sites) {
    if (!site.call->label.empty()) {
      labelled.insert(site.call->text);
    }
  }
  std::vector<int> new_ranks;
  new_ranks.reserve(notes.sites.size());
  for (const auto& [call, rank, previous, draws, owner] : notes.sites) {
    const bool stays = remainder.keeps(call->span);
    new_ranks.push_back((previous ? new_ranks[*previous] : 0) + (stays ? 1 : 0));
    const bool needs_key = draws || labelled.contains(call->text);
    if (stays && new_ranks.back() != rank && call->label.empty() && needs_key) {
      edits.push_back(inserted(source, call->label_offset, fmt::format("@{}", rank)));
    }
  }
}

bool calls_anything(const syntax::Expr& written) {
  return written.is(syntax::Kind::call) || std::ranges::any_of(written.operands, calls_anything);
}

bool calls_anything_in(const Statements& block) {
  return std::ranges::any_of(block, [](const Statement& statement) {
    const bool has_value = statement.declared && statement.declared->value;
    return (has_value && calls_anything(*statement.declared->value)) ||
           std::ranges::any_of(statement.operands, calls_anything) ||
           std::ranges::any_of(statement.blocks, calls_anything_in);
  });
}

/// Whether the positions of events matter because of this one: it is unnamed and may draw random
/// numbers, or its name could equal one that is generated from a position.
bool depends_on_positions(const EventSyntax& event) {
  if (event.name) {
    return event.name->text.starts_with("event");
  }
  return (event.first && calls_anything(*event.first)) ||
         (event.period && calls_anything(*event.period)) || calls_anything_in(event.body);
}

void name_events(const Remainder& remainder, const Source& source, const File& file,
                 std::vector<Edit>& edits) {
  if (std::ranges::none_of(file.events, depends_on_positions)) {
    return;
  }
  bool has_moved = false;
  for (std::size_t at = 0; at < file.events.size(); ++at) {
    const EventSyntax& event = file.events[at];
    if (!remainder.keeps(event.span)) {
      has_moved = true;
    } else if (has_moved && !event.name) {
      edits.push_back(inserted(source, event.span.begin, fmt::format("event{}: ", at + 1)));
    }
  }
}

}  // namespace

std::vector<Edit> amendments_for(const Remainder& remainder, const Source& source, const File& file,
                                 const Notes& notes, const GivenConstants& given) {
  std::vector<Edit> edits;
  label_sites(remainder, source, notes, edits);
  name_events(remainder, source, file, edits);
  for (const auto& [constant, type, value] : notes.given) {
    const std::string qualifier = type->is(TypeKind::enumeration) ? type->name + "." : "";
    const std::string text = qualifier + format_literal(*type, value);
    edits.push_back(constant->value ? Edit{constant->value->span, text}
                                    : inserted(source, constant->span.end, " = " + text));
  }

  std::vector<std::string> lines;
  lines.reserve(remainder.idle.size());
  for (const std::string& constituents : remainder.idle) {
    lines.push_back(fmt::format("idle {};", constituents));
  }
  for (const auto& [name, literal] : given.undeclared_values()) {
    const Word value = literal.as<expr::Literal>()->value;
    lines.push_back(fmt::format("const {} = {};", name, format_literal(*literal.type, value)));
  }
  for (const Property& goal : remainder.goals) {
    if (goal.span.source != &source) {
      lines.push_back(fmt::format("goal {}: {};", goal.name, goal.text));
    }
  }
  if (!lines.empty()) {
    edits.push_back(appended(source, lines));
  }
  return edits;
}

}  // namespace sosie::sos
