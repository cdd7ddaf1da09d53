#include "lts/relabelling.hpp"

#include <fmt/core.h>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::lts {

Relabelling::Relabelling(const RelabellingRules& rules, Labels& labels) : labels_(labels) {
  for (const std::string& rule : rules.renamed) {
    const std::string_view arrow = rule.find("->") != rule.npos ? "->" : "=";
    const std::size_t at = rule.rfind(arrow);
    if (at == rule.npos || trim(rule.substr(at + arrow.size())).empty()) {
      throw InputError(fmt::format("--rename takes `PATTERN -> LABEL`, not `{}`", rule));
    }
    renamed_.push_back({"--rename", Pattern(std::string(trim(rule.substr(0, at)))),
                        std::string(trim(rule.substr(at + arrow.size())))});
  }
  for (const std::string& rule : rules.hidden) {
    hidden_.push_back({"--hide", Pattern(rule)});
  }
  for (const std::string& rule : rules.kept) {
    kept_.push_back({"--keep", Pattern(rule)});
  }
}

bool Relabelling::any_matches(std::vector<LabelRule>& rules, const std::string& text) {
  bool matches = false;
  for (LabelRule& rule : rules) {
    if (rule.pattern.matches(text)) {
      rule.is_used = true;
      matches = true;
    }
  }
  return matches;
}

Label Relabelling::label_for(const std::string& text) {
  if (text == "i" || text == "tau") {
    return internal;
  }
  std::string name = text;
  for (LabelRule& rule : renamed_) {
    if (const std::optional<std::string> replaced = rule.pattern.replaced(text, rule.replacement)) {
      rule.is_used = true;
      name = printable(*replaced);
      break;
    }
  }
  if (name.empty()) {
    throw InputError(fmt::format("--rename leaves nothing of the label `{}`", text));
  }
  const bool is_kept = kept_.empty() || any_matches(kept_, name);
  return any_matches(hidden_, name) || !is_kept ? internal : labels_.add(name);
}

std::vector<Diagnostic> Relabelling::warnings() const {
  std::vector<Diagnostic> warnings;
  for (const std::vector<LabelRule>* rules : {&renamed_, &hidden_, &kept_}) {
    for (const LabelRule& rule : *rules) {
      if (!rule.is_used) {
        warnings.push_back(
            fmt::format("{}: `{}` matches no whole label", rule.option, rule.pattern.text()));
      }
    }
  }
  return warnings;
}

}  // namespace sosie::lts
