#pragma once

#include "lts/labels.hpp"
#include "lts/pattern.hpp"
#include "support/diagnostic.hpp"

namespace sosie::lts {

/// The label of quiescence, which is the absence of outputs. It counts as an output itself.
constexpr std::string_view quiescence_text = "delta";

/// Tells inputs from outputs by the user's patterns, or else by the prefixes `ctr ` and `obs `, or
/// by `?` and `!` at either end. If patterns are given for only one direction, all other labels
/// have the other direction.
class Directions {
 public:
  /// Throws `InputError`.
  Directions(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs,
             Labels& labels);

  [[nodiscard]] Label quiescence() const { return quiescence_; }
  /// The label must be visible. Throws `InputError` if its direction cannot be determined.
  bool is_input(Label label);
  /// Returns a warning for each pattern that matches none of these labels.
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
