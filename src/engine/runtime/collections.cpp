// Sets as sorted arrays. An element is found by a binary search without branches, and inserted or
// removed by moving those behind it.

#include "engine/runtime/collections.hpp"

#include <algorithm>
#include <compare>

namespace sosie::engine::sets {
namespace {

struct Position {
  Cell offset = 0;  ///< of the first element that is not less
  bool found = false;
};

/// `key_of` gives a key that compares as the element at an address does. With numbers as keys, the
/// search has no branch to mispredict.
template <typename KeyOf>
Position search(const Word* set, const Word* element, Cell width, const KeyOf& key_of) {
  const Word count = set[0];
  if (count == 0) {
    return {1, false};
  }
  const auto wanted = key_of(element);
  // This becomes the last element that is not greater, if there is one.
  Cell last = 1;
  for (Word left = count; left > 1; left -= left / 2) {
    const Cell step = left / 2 * width;
    last += step & -static_cast<Cell>(key_of(set + last + step) <= wanted);
  }
  const auto nearest = key_of(set + last);
  return {last + (width & -static_cast<Cell>(nearest < wanted)), nearest == wanted};
}

/// The key of an element of any width.
struct Cells {
  const Word* first = nullptr;
  Cell width = 0;

  std::strong_ordering operator<=>(const Cells& other) const {
    return std::lexicographical_compare_three_way(first, first + width, other.first,
                                                  other.first + width);
  }
  bool operator==(const Cells& other) const { return std::is_eq(*this <=> other); }
};

Position find(const Word* set, const Word* element, Cell width) {
  if (width == 1) {
    return search(set, element, 1, [](const Word* cells) { return cells[0]; });
  }
  if (width == 2) {
    return search(set, element, 2, [](const Word* cells) {
      constexpr std::uint64_t sign = std::uint64_t{1} << 63U;
      return __int128_t{cells[0]} << 64U | (static_cast<std::uint64_t>(cells[1]) ^ sign);
    });
  }
  return search(set, element, width, [&](const Word* cells) { return Cells{cells, width}; });
}

}  // namespace

bool contains(const Word* set, const Word* element, Cell width) {
  return find(set, element, width).found;
}

void insert_at(Word* set, Cell offset, const Word* element, Cell width) {
  Word* end = set + 1 + set[0] * width;
  std::copy_backward(set + offset, end, end + width);
  // Most elements are so short that a call of `memmove` would cost more than the copying.
  for (Cell at = 0; at < width; ++at) {
    set[offset + at] = element[at];
  }
  ++set[0];
}

void remove_at(Word* set, Cell offset, Cell width) {
  std::copy(set + offset + width, set + 1 + set[0] * width, set + offset);
  --set[0];
}

bool insert(Word* set, const Word* element, Cell width, Word capacity) {
  const auto [offset, found] = find(set, element, width);
  if (found || set[0] == capacity) {
    return found;
  }
  insert_at(set, offset, element, width);
  return true;
}

void remove(Word* set, const Word* element, Cell width) {
  if (const auto [offset, found] = find(set, element, width); found) {
    remove_at(set, offset, width);
  }
}

}  // namespace sosie::engine::sets
