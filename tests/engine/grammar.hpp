#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace sosie::test {

/// The first list of each symbol is for the leaves, the second for the levels above them.
struct Productions {
  std::vector<std::string> simple;
  std::vector<std::string> compound = {};
};
using Grammar = std::map<char, Productions>;

/// Gives a number below its argument. Always 0 grows the smallest text.
using Chooser = std::function<std::size_t(std::size_t)>;

/// In a pattern or a production, `$x` stands for a production of the symbol x.
std::string grow(const Grammar& grammar, const std::string& pattern, int depth,
                 const Chooser& choose);

}  // namespace sosie::test
