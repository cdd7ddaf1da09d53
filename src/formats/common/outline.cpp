#include "formats/common/outline.hpp"

#include <algorithm>

namespace sosie {

Outline::Outline(const Source& source, std::vector<Part> parts)
    : source_(&source), parts_(std::move(parts)) {
  // Of two parts with one span, the frame holds the other.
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
  auto use = std::ranges::lower_bound(uses_, span.begin, {}, &Entry::offset);
  for (; span.source == source_ && use != uses_.end() && use->offset < span.end; ++use) {
    used.push_back(use->part);
  }
  return used;
}

bool Outline::uses_constant(const Span& span) const {
  return std::ranges::any_of(
      used_in(span), [&](PartId used) { return parts_[used].kind == Part::Kind::constant; });
}

std::set<std::string> Outline::constants_in(std::vector<Span> spans) const {
  std::set<std::string> constants;
  std::set<PartId> seen;
  while (!spans.empty()) {
    const Span span = spans.back();
    spans.pop_back();
    for (const PartId used : used_in(span)) {
      const Part& part = parts_[used];
      const bool defines = part.kind == Part::Kind::constant || part.kind == Part::Kind::formula;
      if (defines && seen.insert(used).second) {
        spans.push_back(part.span);
      }
      if (part.kind == Part::Kind::constant) {
        constants.insert(part.name);
      }
    }
  }
  return constants;
}

// An item takes the separator after it along, unless no item after it stays.
void Outline::cut_list(const std::vector<PartId>& items, const std::vector<bool>& kept,
                       std::vector<Edit>& edits) const {
  std::size_t last = items.size() - 1;
  while (last > 0 && !kept[items[last]]) {
    --last;
  }
  for (std::size_t at = 0; at < last; ++at) {
    if (!kept[items[at]]) {
      const std::uint32_t next = parts_[items[at + 1]].span.begin;
      edits.push_back({{source_, parts_[items[at]].span.begin, next}});
    }
  }
  if (last + 1 < items.size()) {
    edits.push_back({{source_, parts_[items[last]].span.end, parts_[items.back()].span.end}});
  }
}

std::vector<Edit> Outline::cuts(const std::vector<bool>& kept) const {
  std::vector<Edit> edits;
  std::map<PartId, std::vector<PartId>> lists;
  for (PartId id = 0; id < parts_.size(); ++id) {
    const Part& part = parts_[id];
    if (part.parent != no_part && !kept[part.parent]) {
      continue;
    }
    if (part.is_listed) {
      lists[part.parent].push_back(id);
    } else if (!kept[id]) {
      edits.push_back({part.span, std::string(part.stand_in)});
    }
  }
  for (const auto& list : lists) {
    cut_list(list.second, kept, edits);
  }
  return edits;
}

}  // namespace sosie
