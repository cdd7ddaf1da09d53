#include "engine/grammar.hpp"

namespace sosie::test {

std::string grow(const Grammar& grammar, const std::string& pattern, int depth,
                 const Chooser& choose) {
  std::string text;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '$') {
      text += pattern[at];
      continue;
    }
    const Productions& productions = grammar.at(pattern[++at]);
    const bool is_leaf = depth <= 0 || productions.compound.empty() || choose(5) == 0;
    const std::vector<std::string>& options = is_leaf ? productions.simple : productions.compound;
    text += grow(grammar, options[choose(options.size())], depth - 1, choose);
  }
  return text;
}

}  // namespace sosie::test
