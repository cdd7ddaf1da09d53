#include "engine/runtime/collections.hpp"

#include <algorithm>

namespace sosie::engine::sets {
namespace {

struct Position {
  Cell offset = 0;  ///< of the first element that is not less
  bool found = false;
};

Position find(const Word* set, const Word* element, Cell width) {
  Word low = 0;
  Word high = set[0];
  while (low < high) {
    const Word middle = (low + high) / 2;
    const Word* candidate = set + 1 + middle * width;
    const auto [ours, theirs] = std::mismatch(element, element + width, candidate);
    if (ours == element + width) {
      return {1 + middle * width, true};
    }
    if (*theirs < *ours) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return {1 + low * width, false};
}

}  // namespace

bool contains(const Word* set, const Word* element, Cell width) {
  return find(set, element, width).found;
}

bool insert(Word* set, const Word* element, Cell width, Word capacity) {
  const auto [offset, found] = find(set, element, width);
  if (found || set[0] == capacity) {
    return found;
  }
  Word* end = set + 1 + set[0] * width;
  std::copy_backward(set + offset, end, end + width);
  std::copy_n(element, width, set + offset);
  ++set[0];
  return true;
}

void remove(Word* set, const Word* element, Cell width) {
  const auto [offset, found] = find(set, element, width);
  if (found) {
    std::copy(set + offset + width, set + 1 + set[0] * width, set + offset);
    --set[0];
  }
}

}  // namespace sosie::engine::sets
