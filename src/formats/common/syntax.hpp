#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/source.hpp"

namespace sosie::syntax {

/// The kinds of syntax node. Each comment says what `Expr::text` holds, and after the semicolon
/// what the operands are.
enum class Kind : std::uint8_t {
  integer,      ///< the digits
  real,         ///< the digits
  name,         ///< the name
  quoted,       ///< what stands between the quotation marks
  unary,        ///< the operator in its usual spelling; its operand
  binary,       ///< the operator in its usual spelling; both operands
  conditional,  ///< none; the condition and both values
  call,         ///< the name; the arguments
  named,        ///< the name of an argument; its value
  binder,       ///< the variable, in `x in domain where filter: value`; domain, filter, value
  index,        ///< none; what is indexed, and the index
  wildcard,     ///< the `*` of `group[*]`
  field,        ///< the field's name; what it belongs to
  list,         ///< none; the elements
  temporal,     ///< the letter; one or two formulas, then perhaps a bound
  bound,        ///< `<=`, `<`, `>=`, `>`, `=` or `[`; one or two times
};

/// An expression as written, before names and types are known.
struct Expr {
  Kind kind = Kind::name;
  std::string text;
  Span span;
  std::vector<Expr> operands = {};
  std::string label = {};          ///< a call's stream label, which follows `@`
  std::uint32_t label_offset = 0;  ///< the source offset just after a call's `)`
  int height = 1;

  [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }
  [[nodiscard]] bool is(Kind wanted, std::string_view word) const {
    return kind == wanted && text == word;
  }
};

/// Appends an operand and extends the parent's span over it. Throws `InputError` if the tree gets
/// too deep.
void adopt(Expr& parent, Expr child);

/// Builds a node whose span runs from `start` to the end of its last child.
template <typename... Children>
Expr node(Kind kind, std::string_view text, Span start, Children... children) {
  Expr made{kind, std::string(text), start};
  (adopt(made, std::move(children)), ...);
  return made;
}

Expr binary(std::string_view text, Expr left, Expr right);

/// Translates `==`, `and` and `or` to PRISM's `=`, `&` and `|`, and leaves any other word as it is.
std::string short_form_of(const std::string& word);

}  // namespace sosie::syntax
