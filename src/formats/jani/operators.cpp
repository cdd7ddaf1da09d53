// Types JANI's operators and built-in functions. Most follow the rules that all languages share.
// `sgn` and `trc`, which the engine lacks, are built from other operations.

#include "formats/jani/operators.hpp"

#include <algorithm>
#include <set>

#include "formats/common/typing.hpp"
#include "support/error.hpp"

namespace sosie::jani {
namespace {

bool keeps_numbers_whole(const Expr& value) {
  static const std::set<Op> closed = {Op::add,      Op::subtract, Op::multiply, Op::negate,
                                      Op::absolute, Op::minimum,  Op::maximum,  Op::power};
  const auto* operation = value.as<expr::Operation>();
  return operation != nullptr ? closed.contains(operation->op)
                              : value.as<expr::Conditional>() != nullptr;
}

/// The same computation on ints, if there is one.
std::optional<Expr> on_ints(const Expr& value) {
  if (!value.type->is(TypeKind::real)) {
    return value;
  }
  if (const auto* literal = value.as<expr::Literal>()) {
    const double number = as_real(literal->value);
    const bool is_whole = number == std::floor(number) && std::abs(number) < 0x1p53;
    return is_whole ? std::optional(int_literal(static_cast<Word>(number), value.span))
                    : std::nullopt;
  }
  if (const auto* operation = value.as<expr::Operation>();
      operation != nullptr && operation->op == Op::to_real) {
    return value.operands[0];
  }
  if (!keeps_numbers_whole(value)) {
    return std::nullopt;
  }
  Expr whole{value.node, int_type(), value.span};
  for (const Expr& operand : value.operands) {
    std::optional<Expr> own = on_ints(operand);
    if (!own) {
      return std::nullopt;
    }
    whole.operands.push_back(std::move(*own));
  }
  return whole;
}

bool is_trigonometric_or_hyperbolic(const std::string& name) {
  static const std::set<std::string> names = {"tan",  "asin", "acos",  "atan",  "sinh",
                                              "cosh", "tanh", "asinh", "acosh", "atanh"};
  return names.contains(name);
}

Expr sign_of(const Expr& value, const Span& span) {
  const auto integer = [&](Word word) { return int_literal(word, span); };
  return choice_of(combined("<", value, integer(0)), integer(-1),
                   choice_of(combined(">", value, integer(0)), integer(1), integer(0)));
}

Expr truncated(Expr value, const Span& span) {
  if (value.type->is(TypeKind::integer)) {
    return value;
  }
  std::vector<Expr> whole;
  whole.push_back(make_expr(expr::Operation{library_op("trunc").value().op}, real_type(), span,
                            convert(std::move(value), real_type(), "this operand")));
  return typed_math_call("floor", span, std::move(whole));
}

}  // namespace

Expr combined(const char* op, Expr left, Expr right) {
  const syntax::Expr written{syntax::Kind::binary, op, right.span};
  std::vector<Expr> operands;
  operands.push_back(std::move(left));
  operands.push_back(std::move(right));
  return typed_operator(written, std::move(operands), arithmetic);
}

Expr choice_of(Expr condition, Expr if_true, Expr if_false) {
  const syntax::Expr written{syntax::Kind::conditional, "", if_true.span};
  std::vector<Expr> operands;
  operands.push_back(std::move(condition));
  operands.push_back(std::move(if_true));
  operands.push_back(std::move(if_false));
  return typed_operator(written, std::move(operands), arithmetic);
}

std::optional<Word> known_value(const Expr& value) {
  try {
    return find_non_constant(value) == nullptr ? std::optional(evaluate(value, arithmetic))
                                               : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // it is an error only if a run evaluates it
  }
}

Expr assignable(Expr value, const TypeRef& wanted, std::string_view role) {
  if (wanted->is(TypeKind::integer) && value.type->is(TypeKind::real)) {
    if (std::optional<Expr> whole = on_ints(value)) {
      return std::move(*whole);
    }
  }
  return convert(std::move(value), wanted, role);
}

bool is_function_of_one(const std::string& name) {
  static const std::set<std::string> names = {"floor", "ceil", "abs", "sgn",
                                              "trc",   "exp",  "sin", "cos"};
  return names.contains(name) || is_trigonometric_or_hyperbolic(name);
}

bool is_builtin(const std::string& name) {
  return is_math_function(name) || is_function_of_one(name);
}

Expr builtin_call(const syntax::Expr& call, std::vector<Expr> arguments) {
  const std::string& name = call.text;
  if (name == "pow" || name == "mod" || name == "div") {
    for (Expr& argument : arguments) {
      argument =
          assignable(std::move(argument), name == "pow" ? real_type() : int_type(), "this operand");
    }
  }
  if (is_math_function(name)) {
    return typed_math_call(name, call.span, std::move(arguments));
  }
  require_argument_count(name, call.span, arguments.size(), 1);
  if (name == "sgn" || name == "trc") {
    return name == "sgn" ? sign_of(arguments[0], call.span)
                         : truncated(std::move(arguments[0]), call.span);
  }
  return make_expr(expr::Operation{library_op(name).value().op}, real_type(), call.span,
                   convert(std::move(arguments[0]), real_type(), "this operand"));
}

}  // namespace sosie::jani
