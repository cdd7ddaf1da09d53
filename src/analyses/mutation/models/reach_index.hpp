#pragma once

#include <functional>
#include <vector>

#include "formats/common/mutation_sites.hpp"

namespace sosie::mutation {

/// A list of declarations, which finds those that are in scope somewhere without a look at each.
class ReachIndex {
 public:
  using Declared = MutationSites::Declared;

  struct Search {
    /// The positions to look at, and the offset of the text that a declaration must reach.
    std::size_t begin = 0;
    std::size_t end = 0;
    std::uint32_t offset = 0;
    bool is_backwards = false;
  };

  using Test = std::function<bool(const Declared&)>;

  explicit ReachIndex(std::vector<const Declared*> declarations);

  [[nodiscard]] const std::vector<const Declared*>& all() const { return declarations_; }
  /// The first declaration that reaches the offset and passes the test, or null.
  [[nodiscard]] const Declared* first(const Search& search, const Test& passes) const;

 private:
  /// The smallest stretch of text that holds the reaches of a node's declarations.
  struct Hull {
    std::uint32_t begin = UINT32_MAX;
    std::uint32_t end = 0;
  };

  [[nodiscard]] const Declared* first_below(std::size_t node, std::size_t width,
                                            const Search& search, const Test& passes) const;

  std::vector<const Declared*> declarations_;
  std::size_t leaves_;
  /// Node 1 is the root, and the children of node n are 2n and 2n + 1.
  std::vector<Hull> hulls_;
};

}  // namespace sosie::mutation
