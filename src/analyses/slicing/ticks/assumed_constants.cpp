// Tracks the provenance of propagated constants. Bases form an acyclic graph, whose leaves are
// source texts and definitions, and whose inner nodes join two operands. Only when a value decides
// something are the leaves below it marked, so a constant that is merely computed with can still be
// changed in the slice.

#include "analyses/slicing/ticks/assumed_constants.hpp"

#include <utility>

#include "support/text.hpp"

namespace sosie::slicing {

AssumedConstants::Basis AssumedConstants::add(Entry entry) {
  entries_.push_back(std::move(entry));
  return static_cast<Basis>(entries_.size() - 1);
}

AssumedConstants::Basis AssumedConstants::of_both(Basis left, Basis right) {
  if (left == none || right == none) {
    return left == none ? right : left;
  }
  return add({.left = left, .right = right});
}

void AssumedConstants::rely_on(Basis basis) {
  std::vector<Basis> open = {basis};
  while (!open.empty()) {
    Entry& entry = entries_[open.back()];
    open.pop_back();
    if (!std::exchange(entry.is_relied_on, true)) {
      open.insert(open.end(), {entry.left, entry.right});
    }
  }
}

std::set<std::string> AssumedConstants::relied_on(const Outline& outline) const {
  std::set<std::string> definitions;
  std::vector<Span> texts = outline.assumed;
  for (const Entry& entry : entries_) {
    if (entry.is_relied_on && entry.definition.empty()) {
      texts.push_back(entry.text);
    } else if (entry.is_relied_on) {
      definitions.insert(entry.definition);
    }
  }
  std::set<std::string> names;
  for (const std::string& definition : definitions) {
    const std::vector<Span>& spans = outline.definitions.at(definition);
    texts.insert(texts.end(), spans.begin(), spans.end());
    if (definition.find('.') != definition.npos) {
      names.insert(replace_all(definition, ".", "[*]."));
    }
  }
  names.merge(outline.constants_in(std::move(texts)));
  return names;
}

}  // namespace sosie::slicing
