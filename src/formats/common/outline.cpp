// Builds the tree of a file's parts, and turns a choice of parts into edits of the text.
//
// The parts nest, so once they are sorted by their start, one sweep finds each parent. The sweep
// also records where the innermost part changes, so the part at any offset is found by binary
// search.

#include "formats/common/outline.hpp"

#include <algorithm>

#include "support/lexer.hpp"

namespace sosie {
namespace {

bool defines_value(const Part& part) {
  return part.kind == Part::Kind::constant || part.kind == Part::Kind::formula ||
         part.kind == Part::Kind::function;
}

}  // namespace

Outline::Outline(const Source& source, std::vector<Part> parts)
    : source_(&source), parts_(std::move(parts)) {
  // If two parts have the same span, the frame becomes the parent.
  std::ranges::sort(parts_, [](const Part& left, const Part& right) {
    return std::tie(left.span.begin, right.span.end, right.kind) <
           std::tie(right.span.begin, left.span.end, left.kind);
  });
  PartId open = no_part;
  const auto close_before = [&](std::size_t offset) {
    while (open != no_part && parts_[open].span.end <= offset) {
      innermost_.push_back({parts_[open].span.end, parts_[open].parent});
      open = parts_[open].parent;
    }
  };
  for (PartId id = 0; id < parts_.size(); ++id) {
    close_before(parts_[id].span.begin);
    parts_[id].parent = open;
    open = id;
    innermost_.push_back({parts_[id].span.begin, id});
  }
  close_before(source.text.size());
}

PartId Outline::part_at(const Span& span) const {
  const auto after = std::ranges::upper_bound(innermost_, span.begin, {}, &Entry::offset);
  return span.source != source_ || after == innermost_.begin() ? no_part : (after - 1)->part;
}

PartId Outline::argument_at(const Span& call, const Span& operand) const {
  const PartId part = part_at(operand);
  const bool is_own = part != no_part && parts_[part].kind == Part::Kind::argument &&
                      parts_[part].span.begin > call.begin;
  return is_own ? part : no_part;
}

PartId Outline::whole_of(PartId part) const {
  while (part != no_part && parts_[part].kind >= Part::Kind::parameter) {
    part = parts_[part].parent;
  }
  return part;
}

void Outline::add_uses(const std::vector<Use>& uses, const std::vector<Span>& criteria) {
  std::multimap<const Source*, Span> by_source;
  for (const Span& criterion : criteria) {
    by_source.emplace(criterion.source, criterion);
  }
  const auto is_in_criterion = [&](const Span& span) {
    const auto [first, end] = by_source.equal_range(span.source);
    return std::any_of(first, end, [&](const auto& entry) {
      return entry.second.begin <= span.begin && span.begin < entry.second.end;
    });
  };
  for (const Use& use : uses) {
    const PartId declared = part_at(use.declaration);
    const PartId user = part_at(use.span);
    if (declared != no_part && user != no_part) {
      needs.push_back({user, declared});
      uses_.push_back({use.span.begin, declared});
    } else if (declared != no_part && is_in_criterion(use.span)) {
      always.push_back(declared);
    }
  }
  std::ranges::sort(uses_, {}, &Entry::offset);
}

void Outline::add_renamed_uses(const std::vector<Use>& uses) {
  for (const Use& use : uses) {
    if (const PartId declared = part_at(use.declaration); declared != no_part) {
      uses_.push_back({use.span.begin, declared});
    }
  }
  std::ranges::sort(uses_, {}, &Entry::offset);
}

void Outline::add_aliases(const std::vector<Use>& aliases) {
  for (const auto& [span, declaration] : aliases) {
    if (span.source == source_) {
      aliases_.emplace(span.begin, declaration);
    }
  }
}

void Outline::pin_constants(const std::set<std::string>& names) {
  const auto is_pinned = [&](PartId id) {
    return parts_[id].kind == Part::Kind::constant && names.contains(parts_[id].name);
  };
  for (PartId id = 0; id < parts_.size(); ++id) {
    if (is_pinned(id)) {
      always.push_back(id);
    }
  }
  std::erase_if(needs, [&](const Need& need) {
    return is_pinned(need.part) && parts_[need.needed].kind != Part::Kind::enumeration;
  });
}

std::vector<PartId> Outline::used_in(const Span& span) const {
  std::vector<PartId> used;
  if (span.source != source_) {
    return used;
  }
  auto use = std::ranges::lower_bound(uses_, span.begin, {}, &Entry::offset);
  for (; use != uses_.end() && use->offset < span.end; ++use) {
    used.push_back(use->part);
  }
  auto alias = aliases_.lower_bound(span.begin);
  for (; alias != aliases_.end() && alias->first < span.end; ++alias) {
    const std::vector<PartId> more = used_in(alias->second);
    used.insert(used.end(), more.begin(), more.end());
  }
  return used;
}

bool Outline::uses_constant(const Span& span) const {
  return std::ranges::any_of(used_in(span),
                             [&](PartId used) { return defines_value(parts_[used]); });
}

std::set<std::string> Outline::constants_in(std::vector<Span> spans) const {
  std::set<std::string> constants;
  std::set<PartId> seen;
  while (!spans.empty()) {
    const Span span = spans.back();
    spans.pop_back();
    for (const PartId used : used_in(span)) {
      const Part& part = parts_[used];
      if (defines_value(part) && seen.insert(used).second) {
        spans.push_back(part.span);
      }
      if (part.kind == Part::Kind::constant) {
        constants.insert(part.name);
      }
    }
  }
  return constants;
}

// A removed item is deleted with the separator after it. If no later item is kept, the separator
// before it is deleted instead.
void Outline::cut_list(const std::vector<PartId>& items, const std::vector<bool>& kept,
                       std::vector<Edit>& edits) const {
  const auto span_of = [&](std::size_t at) { return parts_[items[at]].span; };
  std::size_t tail = items.size();
  while (tail > 0 && !kept[items[tail - 1]]) {
    --tail;
  }
  for (std::size_t at = 0; at < tail; ++at) {
    if (!kept[items[at]]) {
      edits.push_back({{source_, span_of(at).begin, span_of(at + 1).begin}});
    }
  }
  if (tail == items.size()) {
    return;
  }
  Span cut = span_of(tail).through(span_of(items.size() - 1));
  const Span gap{source_, tail == 0 ? cut.begin : span_of(tail - 1).end, cut.begin};
  if (gap.text().find('/') == std::string_view::npos) {
    cut.begin = gap.begin;
  } else {
    // The gap holds a comment about the item that is kept, so only the separator is deleted.
    edits.push_back({tokens_in(gap).front().span});
  }
  edits.push_back({cut});
}

std::vector<Edit> Outline::cuts(const std::vector<bool>& kept) const {
  std::vector<Edit> edits;
  std::map<std::pair<PartId, std::uint32_t>, std::vector<PartId>> lists;
  for (PartId id = 0; id < parts_.size(); ++id) {
    const Part& part = parts_[id];
    if (part.parent != no_part && !kept[part.parent]) {
      continue;
    }
    if (part.list) {
      lists[{part.parent, *part.list}].push_back(id);
    } else if (!kept[id]) {
      edits.push_back({part.span, std::string(part.substitute)});
    }
  }
  for (const auto& list : lists) {
    cut_list(list.second, kept, edits);
  }
  return edits;
}

}  // namespace sosie
