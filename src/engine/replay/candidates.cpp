// The elements of a domain as values of a draw. Equal elements count as one, with the sum of their
// weights, since the run cannot tell them apart.

#include "engine/replay/candidates.hpp"

#include <algorithm>
#include <map>

#include "engine/replay/alternatives.hpp"

namespace sosie::engine {
namespace {

void detach(const Type& type, const Word* cells, const Word* memory, Word* copy) {
  if (type.is(TypeKind::constituent)) {
    copy[0] = cells[0] == 0 ? -1 : memory[cells[0] + block::number];
  } else if (type.is_scalar()) {
    copy[0] = cells[0];
  } else if (type.is(TypeKind::record)) {
    for (const Field& field : type.fields) {
      detach(*field.type, cells + field.offset, memory, copy + field.offset);
    }
  } else {
    const Word count = type.is_collection() ? cells[0] : type.length;
    const Word front = type.is(TypeKind::queue) ? cells[1] : 0;
    const auto offset_of = [&](Word slot) {
      return type.header_cells() + slot * type.element->cells;
    };
    if (type.is_collection()) {
      copy[0] = count;
    }
    for (Word at = 0; at < count; ++at) {
      detach(*type.element, cells + offset_of((front + at) % type.length), memory,
             copy + offset_of(at));
    }
  }
}

}  // namespace

std::vector<Word> detached(const Type& type, const Word* cells, const Word* memory) {
  std::vector<Word> copy(static_cast<std::size_t>(type.cells));
  detach(type, cells, memory, copy.data());
  return copy;
}

ChanceValue Candidates::value_of(const Type& type, const Candidate& element) {
  ChanceValue value = element.value;
  if (!type.is_scalar()) {
    value.push_back(element.position);
  }
  return value;
}

const Candidates::Candidate* Candidates::find(const Type& type, const ChanceValue& value) const {
  if (std::ssize(value) != (type.is_scalar() ? 1 : type.cells + 1)) {
    return nullptr;
  }
  const auto found = std::ranges::find_if(candidates_, [&](const Candidate& each) {
    return each.weight > 0 && (type.is_scalar() ? each.value[0] : each.position) == value.back();
  });
  return found == candidates_.end() ? nullptr : &*found;
}

double Candidates::weight_of(const Candidate& element) const {
  double weight = 0;
  for (const Candidate& each : candidates_) {
    weight += each.value == element.value ? each.weight : 0;
  }
  return weight;
}

std::vector<ChanceValue> Candidates::alternatives_to(const Type& type,
                                                     const Candidate& element) const {
  struct Distinct {
    const Candidate* first = nullptr;
    double weight = 0;
  };
  std::vector<Distinct> others;
  std::map<std::vector<Word>, std::size_t> positions;
  for (const Candidate& each : candidates_) {
    if (each.weight > 0 && each.value != element.value) {
      const auto [entry, is_new] = positions.try_emplace(each.value, others.size());
      (is_new ? others.emplace_back(Distinct{&each}) : others[entry->second]).weight += each.weight;
    }
  }
  std::ranges::sort(others, {}, [](const Distinct& each) {
    return std::pair(-each.weight, each.first->position);
  });
  std::vector<ChanceValue> values;
  for (const Word at : spread_of(std::ssize(others))) {
    values.push_back(value_of(type, *others[static_cast<std::size_t>(at)].first));
  }
  return values;
}

}  // namespace sosie::engine
