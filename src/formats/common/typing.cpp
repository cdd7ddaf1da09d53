// Types operators and mathematical functions bottom-up, from the types of their operands. Where
// ints and reals mix, an explicit `to_real` node is inserted. Every operation thus has operands of
// one type, and the engine needs no conversion rules.

#include "formats/common/typing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

struct NamedOp {
  std::string_view name;
  Op op;
};

constexpr auto number_operators = std::to_array<NamedOp>({
    {"+", Op::add},
    {"-", Op::subtract},
    {"*", Op::multiply},
    {"^", Op::power},
    {"%", Op::modulo},
    {"<", Op::less},
    {"<=", Op::less_equal},
    {">", Op::greater},
    {">=", Op::greater_equal},
});

constexpr auto math_functions = std::to_array<NamedOp>({
    {"min", Op::minimum},
    {"max", Op::maximum},
    {"pow", Op::power},
    {"mod", Op::modulo},
    {"div", Op::quotient},
    {"abs", Op::absolute},
    {"floor", Op::floor},
    {"ceil", Op::ceil},
    {"round", Op::round},
    {"sqrt", Op::sqrt},
    {"exp", Op::exp},
    {"log", Op::log},
    {"sin", Op::sin},
    {"cos", Op::cos},
});

template <typename Table>
const NamedOp* find_op(const Table& table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &NamedOp::name);
  return found == table.end() ? nullptr : &*found;
}

/// Builds a numeric operation, with its operands converted to the one type that `op` works on.
template <typename... Operands>
Expr numeric(Op op, std::string_view name, const Span& span, Operands... operands) {
  const std::string role = fmt::format("an operand of `{}`", name);
  (require_number(operands, role), ...);
  const bool on_ints_only = op == Op::modulo || op == Op::quotient;
  const bool on_reals = !on_ints_only && (op >= Op::divide || (operands.type->holds_real || ...));
  const TypeRef& operand_type = on_reals ? real_type() : int_type();
  const TypeRef& number_type = yields_real(op, on_reals) ? real_type() : int_type();
  return make_expr(expr::Operation{op}, is_comparison(op) ? bool_type() : number_type, span,
                   convert(std::move(operands), operand_type, role)...);
}

TypeRef require_common_type(const Expr& left, const Expr& right, const Span& span,
                            std::string_view what) {
  TypeRef type = common_type(left.type, right.type);
  if (!type || type->is(TypeKind::nothing)) {
    throw InputError(span, fmt::format("{} have different types: {} and {}", what, left.type->name,
                                       right.type->name));
  }
  return type;
}

Expr equality(Op op, const Span& span, Expr left, Expr right) {
  const TypeRef type = require_common_type(left, right, span, "the sides of this comparison");
  if (type->holds_collection) {
    throw InputError(span, fmt::format("values of type {} cannot be compared", type->name));
  }
  return make_expr(expr::Operation{op}, bool_type(), span, convert(std::move(left), type, ""),
                   convert(std::move(right), type, ""));
}

Expr logical(std::string_view name, const Span& span, Expr left, Expr right) {
  const std::string role = fmt::format("an operand of `{}`", name);
  left = convert(std::move(left), bool_type(), role);
  right = convert(std::move(right), bool_type(), role);
  if (name == "=>") {
    left = negation_of(std::move(left));
  }
  const Op connective = name == "and" ? Op::both : Op::either;
  return make_expr(expr::Operation{name == "<=>" ? Op::equal : connective}, bool_type(), span,
                   std::move(left), std::move(right));
}

Expr binary(std::string_view name, const Span& span, Expr left, Expr right, Arithmetic rules) {
  if (name == "==" || name == "!=") {
    return equality(name == "==" ? Op::equal : Op::not_equal, span, std::move(left),
                    std::move(right));
  }
  if (name == "/") {
    const Op op = rules == Arithmetic::strict ? Op::checked_divide : Op::divide;
    return numeric(op, name, span, std::move(left), std::move(right));
  }
  if (const NamedOp* found = find_op(number_operators, name)) {
    return numeric(found->op, name, span, std::move(left), std::move(right));
  }
  return logical(name, span, std::move(left), std::move(right));
}

Expr extreme(const NamedOp& function, const Span& span, std::span<Expr> arguments) {
  if (arguments.size() == 1) {
    return std::move(arguments.front());
  }
  const std::size_t half = arguments.size() / 2;
  return numeric(function.op, function.name, span, extreme(function, span, arguments.first(half)),
                 extreme(function, span, arguments.subspan(half)));
}

}  // namespace

TypeRef common_type(const TypeRef& left, const TypeRef& right) {
  if (same_type(*left, *right)) {
    return left;
  }
  if (left->is_number() && right->is_number()) {
    return real_type();
  }
  if (left->is(TypeKind::constituent) && right->is(TypeKind::constituent)) {
    if (left == none_type() || right == none_type()) {
      return left == none_type() ? right : left;
    }
    return any_constituent_type();
  }
  return nullptr;
}

Expr convert(Expr value, const TypeRef& wanted, std::string_view role) {
  const Type& given = *value.type;
  if (same_type(given, *wanted)) {
    return value;
  }
  if (given.is(TypeKind::integer) && wanted->is(TypeKind::real)) {
    const Span span = value.span;
    return make_expr(expr::Operation{Op::to_real}, wanted, span, std::move(value));
  }
  const bool is_none = value.type == none_type();
  if (given.is(TypeKind::constituent) && wanted->is(TypeKind::constituent) &&
      (wanted == any_constituent_type() || is_none)) {
    value.type = wanted;
    return value;
  }
  if (given.is(TypeKind::array) && wanted->is(TypeKind::array) && given.length == wanted->length &&
      value.as<expr::Construct>() != nullptr) {
    for (Expr& element : value.operands) {
      element = convert(std::move(element), wanted->element, "an element");
    }
    value.type = wanted;
    return value;
  }
  const bool loses_fraction = given.is(TypeKind::real) && wanted->is(TypeKind::integer);
  const char* remedy = value.span.text().find('/') != std::string_view::npos
                           ? "`/` always gives a real; use floor, ceil or round"
                           : "what is declared with `1` is an int, and with `1.0` a real; or use "
                             "floor, ceil or round";
  throw InputError(
      value.span,
      fmt::format("{} must be of type {}, but this is of type {}", role, wanted->name, given.name),
      loses_fraction ? remedy : "");
}

void require_number(const Expr& value, std::string_view role) {
  if (!value.type->is_number()) {
    throw InputError(value.span, fmt::format("{} must be a number, but this is of type {}", role,
                                             value.type->name));
  }
}

void require_argument_count(std::string_view name, const Span& span, std::size_t given,
                            std::size_t wanted) {
  if (given != wanted) {
    throw InputError(span, fmt::format("`{}` takes {}, not {}", name,
                                       counted(static_cast<Word>(wanted), "argument"), given));
  }
}

Expr typed_number(const syntax::Expr& literal, Arithmetic rules) {
  if (literal.is(syntax::Kind::real)) {
    if (const std::optional<double> value = parse_real(literal.text)) {
      return real_literal(*value, literal.span);
    }
    throw InputError(literal.span, "this number is outside the range of a real");
  }
  const std::optional<Word> value = parse_integer(literal.text);
  const bool is_narrow = rules == Arithmetic::prism;
  if (!value || (is_narrow && *value > std::numeric_limits<std::int32_t>::max())) {
    throw InputError(literal.span, fmt::format("integer overflow: this number does not fit {} bits",
                                               is_narrow ? 32 : 64));
  }
  return int_literal(*value, literal.span);
}

Expr typed_operator(const syntax::Expr& written, std::vector<Expr> operands, Arithmetic rules) {
  const Span& span = written.span;
  if (written.is(syntax::Kind::binary)) {
    return binary(written.text, span, std::move(operands[0]), std::move(operands[1]), rules);
  }
  if (written.is(syntax::Kind::unary, "-")) {
    return numeric(Op::negate, "-", span, std::move(operands[0]));
  }
  if (written.is(syntax::Kind::unary)) {
    return make_expr(expr::Operation{Op::logical_not}, bool_type(), span,
                     convert(std::move(operands[0]), bool_type(), "what is negated"));
  }
  const TypeRef type = require_common_type(operands[1], operands[2], span, "the values of `? :`");
  return make_expr(
      expr::Conditional{}, type, span, convert(std::move(operands[0]), bool_type(), "a condition"),
      convert(std::move(operands[1]), type, ""), convert(std::move(operands[2]), type, ""));
}

bool is_math_function(std::string_view name) {
  return find_op(math_functions, name) != nullptr;
}

std::vector<std::string> math_function_names() {
  std::vector<std::string> names;
  names.reserve(math_functions.size());
  for (const NamedOp& function : math_functions) {
    names.emplace_back(function.name);
  }
  return names;
}

Expr typed_math_call(std::string_view name, const Span& span, std::vector<Expr> arguments) {
  const NamedOp& function = *find_op(math_functions, name);
  const Op op = function.op;
  if ((op == Op::minimum || op == Op::maximum) && !arguments.empty()) {
    require_number(arguments[0], fmt::format("an operand of `{}`", name));
    return extreme(function, span, arguments);
  }
  if (op == Op::log && arguments.size() == 2) {
    return numeric(Op::divide, name, span, numeric(op, name, span, std::move(arguments[0])),
                   numeric(op, name, span, std::move(arguments[1])));
  }
  const bool is_binary = op < Op::divide && op != Op::absolute;
  require_argument_count(name, span, arguments.size(), is_binary ? 2 : 1);
  if (is_binary) {
    return numeric(op, name, span, std::move(arguments[0]), std::move(arguments[1]));
  }
  if (rounds_to_int(op) && arguments[0].type->is(TypeKind::integer)) {
    return std::move(arguments[0]);
  }
  return numeric(op, name, span, std::move(arguments[0]));
}

}  // namespace sosie
