// Finds the definitions that goals depend on, as the transitive closure of the names in their
// texts. It works on tokens, since constants and formulas have been substituted in the typed model.
// It ignores shadowing, so it can only find too many.

#include "analyses/mutation/models/question.hpp"

#include <algorithm>

#include "support/lexer.hpp"

namespace sosie::mutation {
namespace {

/// The definitions by their names, with `(` after the name of a function. The functions of a system
/// are left out, since no goal can call them.
std::map<std::string, PartId> definitions_in(const Outline& outline) {
  using enum Part::Kind;
  std::map<std::string, PartId> definitions;
  for (PartId id = 0; id < outline.parts().size(); ++id) {
    const Part& part = outline.parts()[id];
    if (part.kind == constant || part.kind == formula || part.kind == label) {
      definitions[part.name] = id;
    } else if (part.kind == function &&
               (part.parent == no_part || outline.parts()[part.parent].kind != system)) {
      definitions[part.name + "("] = id;
    }
  }
  return definitions;
}

}  // namespace

std::set<PartId> definitions_behind(std::vector<Span> texts, const Outline& outline,
                                    bool has_rewards) {
  for (const Part& part : outline.parts()) {
    if (part.kind == Part::Kind::rewards && has_rewards) {
      texts.push_back(part.span);
    }
  }
  const std::map<std::string, PartId> definitions = definitions_in(outline);
  std::set<PartId> used;
  while (!texts.empty()) {
    const std::vector<Token> tokens = tokens_in(texts.back());
    texts.pop_back();
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const std::string word(tokens[at].text());
      const bool may_be_call = at + 1 < tokens.size() && tokens[at + 1].text() == "(" &&
                               definitions.contains(word + "(");
      const auto found = definitions.find(may_be_call ? word + "(" : word);
      const bool is_field = at > 0 && tokens[at - 1].text() == ".";
      if (found != definitions.end() && !is_field && used.insert(found->second).second) {
        texts.push_back(outline.parts()[found->second].span);
      }
    }
  }
  return used;
}

}  // namespace sosie::mutation
