// A segment tree over the declarations, whose nodes hold the hull of their reaches. A search skips
// each node whose hull lacks the offset. Scopes nest, so where the declarations are in the order of
// the text, the locals of all other functions fall into a logarithmic number of such nodes.

#include "analyses/mutation/models/reach_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace sosie::mutation {

ReachIndex::ReachIndex(std::vector<const Declared*> declarations)
    : declarations_(std::move(declarations)),
      leaves_(std::bit_ceil(declarations_.size())),
      hulls_(2 * leaves_) {
  for (std::size_t at = 0; at < declarations_.size(); ++at) {
    hulls_[leaves_ + at] = {declarations_[at]->reach.begin, declarations_[at]->reach.end};
  }
  for (std::size_t node = leaves_ - 1; node > 0; --node) {
    const Hull& left = hulls_[2 * node];
    const Hull& right = hulls_[2 * node + 1];
    hulls_[node] = {std::min(left.begin, right.begin), std::max(left.end, right.end)};
  }
}

const ReachIndex::Declared* ReachIndex::first(const Search& search, const Test& passes) const {
  return first_below(1, leaves_, search, passes);
}

const ReachIndex::Declared* ReachIndex::first_below(std::size_t node, std::size_t width,
                                                    const Search& search,
                                                    const Test& passes) const {
  const std::size_t begin = node * width - leaves_;
  if (begin >= search.end || begin + width <= search.begin || search.offset < hulls_[node].begin ||
      search.offset >= hulls_[node].end) {
    return nullptr;
  }
  if (width == 1) {
    return passes(*declarations_[begin]) ? declarations_[begin] : nullptr;
  }
  const std::size_t child = 2 * node + (search.is_backwards ? 1 : 0);
  const Declared* found = first_below(child, width / 2, search, passes);
  return found != nullptr ? found : first_below(child ^ 1U, width / 2, search, passes);
}

}  // namespace sosie::mutation
