#pragma once

#include "formats/common/expression_parser.hpp"
#include "formats/uppaal/syntax.hpp"

namespace sosie::uppaal {

/// Parses UPPAAL's expressions, which are C's with quantifiers.
class TermParser final : public ExpressionParser {
 public:
  /// Which temporal operators are allowed. `bounded` is for the formula after a bound such as
  /// `Pr[<=10]`, and `mitl` also allows `X`.
  enum class Logic : std::uint8_t { none, bounded, mitl };

  explicit TermParser(Cursor& cursor);

  syntax::Expr expression() override;
  syntax::Expr formula(Logic logic);
  /// Parses one or more expressions that are separated by commas.
  Expressions expressions();
  /// Parses a type with a range, the name of such a type, or the size of an array.
  syntax::Expr domain();
  /// Parses `name : domain`.
  syntax::Expr bound_variable();
  syntax::Expr initialiser();

 private:
  syntax::Expr prefix() override;
  syntax::Expr rest_of_branch(syntax::Expr start) override;
  syntax::Expr assignment();
  syntax::Expr operand();
  syntax::Expr suffixed(syntax::Expr base);
  syntax::Expr with_arguments(syntax::Expr call);
  syntax::Expr quantifier();
  [[nodiscard]] bool sees_temporal() const;
  std::optional<syntax::Expr> window();
  syntax::Expr temporal();

  Cursor& tokens_;
  Logic logic_ = Logic::none;
};

bool is_assignment(const syntax::Expr& written);

}  // namespace sosie::uppaal
