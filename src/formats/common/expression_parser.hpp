#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/common/syntax.hpp"
#include "support/cursor.hpp"

namespace sosie {

/// From the loosest to the tightest.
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

/// A spelling from another language, and the advice for one who uses it.
struct ForeignOperator {
  std::string_view written;
  std::string_view hint;
};

/// What sets one language's expressions apart.
struct Dialect {
  std::vector<BinaryOperator> operators;
  std::vector<std::string_view> negations;
  std::vector<ForeignOperator> foreign;
  /// Fields, indices, lists, binders and stream labels.
  bool has_structures = false;
  /// Whether `-x^2` is `(-x)^2`.
  bool sign_binds_tightest = false;
};

/// Precedence climbing for every language.
class ExpressionParser {
 public:
  ExpressionParser(Cursor& cursor, const Dialect& dialect) : cursor_(cursor), dialect_(dialect) {}
  ExpressionParser(const ExpressionParser&) = delete;
  ExpressionParser& operator=(const ExpressionParser&) = delete;
  virtual ~ExpressionParser() = default;

  virtual syntax::Expr expression();
  /// Stops before any comparison, so that a `>` may follow.
  syntax::Expr sum();
  /// A bound or threshold. A bracket after it opens a formula, not an index or a call.
  syntax::Expr value_before_formula();
  /// An expression in which `X`, `F`, `G`, `U`, `W` and `R` are temporal operators.
  syntax::Expr path_formula();

 protected:
  syntax::Expr conditional();
  /// Reads what a language lets follow in a branch of a conditional.
  virtual syntax::Expr rest_of_branch(syntax::Expr start) { return start; }
  /// An operand of the binary operators. A language whose operands are others has its own.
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
  /// Inside the operand of a temporal operator, with no bracket since.
  bool in_bare_operand_ = false;
};

/// A source that holds one expression and nothing else.
syntax::Expr parse_whole_expression(const Source& source, const Dialect& dialect);

}  // namespace sosie
