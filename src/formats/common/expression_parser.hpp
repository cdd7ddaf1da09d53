#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/common/syntax.hpp"
#include "support/cursor.hpp"

namespace sosie {

/// The levels of precedence, from the one that binds most loosely to the one that binds most
/// tightly.
enum class Precedence : std::uint8_t {
  conditional,
  implication,
  equivalence,
  disjunction,
  conjunction,
  negation,
  bit_or,
  bit_xor,
  bit_and,
  equality,
  relation,
  interval,
  extreme,
  shift,
  sum,
  product,
  power_from_left,
  power,
  sign,
};

struct BinaryOperator {
  std::string_view written;
  std::string_view meaning;  ///< the spelling that syntax trees use
  Precedence precedence;
};

/// An operator from another language, and the hint to show when a user writes it.
struct ForeignOperator {
  std::string_view written;
  std::string_view hint;
};

/// The operators and options in which the languages' expressions differ.
struct Dialect {
  std::vector<BinaryOperator> operators;
  std::vector<std::string_view> negations;
  std::vector<ForeignOperator> foreign;
  /// Whether the language has fields, indices, lists, binders such as `x in xs`, and stream labels.
  bool has_structures = false;
  /// Whether `-x^2` is `(-x)^2`.
  bool sign_binds_tightest = false;
};

/// Parses the expressions of any of the languages, as its `Dialect` describes them.
class ExpressionParser {
 public:
  ExpressionParser(Cursor& cursor, const Dialect& dialect) : cursor_(cursor), dialect_(dialect) {}
  ExpressionParser(const ExpressionParser&) = delete;
  ExpressionParser& operator=(const ExpressionParser&) = delete;
  virtual ~ExpressionParser() = default;

  virtual syntax::Expr expression();
  /// Parses an arithmetic expression and stops before any comparison, so that a closing `>` may
  /// follow.
  syntax::Expr sum();
  /// Parses a time bound or a threshold. A bracket after it opens a formula, and is not read as an
  /// index or a call.
  syntax::Expr value_before_formula();
  /// Parses an expression in which `X`, `F`, `G`, `U`, `W` and `R` are temporal operators.
  syntax::Expr path_formula();

 protected:
  syntax::Expr conditional();
  /// Lets a language continue a branch of `? :` after `start`, as UPPAAL does with an assignment.
  virtual syntax::Expr rest_of_branch(syntax::Expr start) { return start; }
  /// Parses an operand of the binary operators. A language with other kinds of operand overrides
  /// it.
  virtual syntax::Expr prefix();

 private:
  syntax::Expr until();
  syntax::Expr temporal_prefix();
  std::optional<syntax::Expr> time_bound();
  syntax::Expr climb(Precedence loosest);
  syntax::Expr chain(syntax::Expr first, const BinaryOperator& op);
  syntax::Expr postfix();
  syntax::Expr primary();
  syntax::Expr bracketed();
  syntax::Expr list();
  syntax::Expr call(const Name& name);
  syntax::Expr argument();
  syntax::Expr binder();

  [[nodiscard]] const BinaryOperator* next_operator() const;
  [[nodiscard]] bool sees_temporal_prefix() const;
  void refuse_nested_query() const;

  Cursor& cursor_;
  const Dialect& dialect_;
  bool in_path_ = false;
  bool in_bound_ = false;
  /// True within the operand of a temporal operator, unless a bracket has been opened since.
  bool in_bare_operand_ = false;
};

/// Parses a source that holds one expression and nothing else.
syntax::Expr parse_whole_expression(const Source& source, const Dialect& dialect);

}  // namespace sosie
