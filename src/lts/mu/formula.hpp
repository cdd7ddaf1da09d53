#pragma once

#include <optional>
#include <vector>

#include "lts/pattern.hpp"

/// The regular alternation-free mu-calculus of Mateescu and Sighireanu.
namespace sosie::lts::mu {

/// A formula on actions, on sequences of them, or on states, as it is written.
struct Formula {
  enum class Kind : std::uint8_t {
    /// These combine action formulas or state formulas.
    truth,
    falsity,
    negation,
    conjunction,
    disjunction,
    implication,
    equivalence,
    /// These match actions.
    label,
    pattern,
    /// These form regular expressions, which match sequences of actions.
    nil,
    sequence,
    choice,
    option,
    star,
    plus,
    /// These are state formulas. The first operand of a modality or a loop is a regular expression.
    diamond,
    box,
    loop,
    variable,
    least,
    greatest
  };

  Kind kind = Kind::truth;
  Span span = {};
  std::vector<Formula> operands = {};
  /// A label, or the name of a variable.
  std::string text = {};
  std::optional<Pattern> pattern = {};

  [[nodiscard]] bool is_on_sequences() const { return kind >= Kind::nil && kind <= Kind::plus; }
};

/// Whether a label satisfies an action formula.
bool matches(const Formula& action, const std::string& label);

/// Returns the labels and patterns that occur in the formula.
std::vector<const Formula*> atoms_of(const Formula& formula);

}  // namespace sosie::lts::mu
