#pragma once

#include "lts/labels.hpp"
#include "lts/pattern.hpp"
#include "support/diagnostic.hpp"

namespace sosie::lts {

/// Stands for the absence of outputs, and counts as one.
constexpr std::string_view quiescence_text = "delta";

/// Tells inputs from outputs: by the user's patterns, or else by `ctr ` and `obs `, or by `?` and
/// `!` at either end. With patterns for one kind alone, all other labels are of the other.
class Directions {
 public:
  /// Throws `InputError`.
  Directions(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs,
             Labels& labels);

  [[nodiscard]] Label quiescence() const { return quiescence_; }
  /// Of a visible label. Throws `InputError` if nothing tells.
  bool is_input(Label label);
  /// On each pattern that matches none of these labels.
  [[nodiscard]] std::vector<Diagnostic> warnings(const std::vector<Label>& labels) const;

 private:
  [[nodiscard]] bool decide(const std::string& text) const;

  const Labels& labels_;
  Label quiescence_;
  std::vector<Pattern> inputs_;
  std::vector<Pattern> outputs_;
  std::vector<std::optional<bool>> known_;
};

}  // namespace sosie::lts
