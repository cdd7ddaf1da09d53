#pragma once

#include <functional>

#include "lts/labels.hpp"
#include "lts/pattern.hpp"
#include "support/diagnostic.hpp"

namespace sosie::lts {

/// Gives the label for a text in a file.
using LabelMaker = std::function<Label(const std::string&)>;

struct RelabellingRules {
  /// Rules of the form `PATTERN -> LABEL`. The first that matches applies.
  std::vector<std::string> renamed = {};
  /// Patterns that are matched after renaming. If `kept` has any, all labels that match none of
  /// them are hidden.
  std::vector<std::string> hidden = {};
  std::vector<std::string> kept = {};
};

class Relabelling {
 public:
  /// Throws `InputError`.
  Relabelling(const RelabellingRules& rules, Labels& labels);

  Label label_for(const std::string& text);
  /// Returns a warning for each rule that has matched no label so far.
  [[nodiscard]] std::vector<Diagnostic> warnings() const;

 private:
  struct LabelRule {
    std::string_view option;
    Pattern pattern;
    std::string replacement = {};
    bool is_used = false;
  };

  static bool any_matches(std::vector<LabelRule>& rules, const std::string& text);

  Labels& labels_;
  std::vector<LabelRule> renamed_;
  std::vector<LabelRule> hidden_;
  std::vector<LabelRule> kept_;
};

}  // namespace sosie::lts
