// Types UPPAAL's operators, and turns C's implicit conversions into explicit nodes. An operation on
// literals is folded, unless it would fault: that is an error only if a run evaluates it.

#include "formats/uppaal/operators.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "model/effects.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::uppaal {
namespace {

const std::map<std::string_view, Op>& arithmetic() {
  static const std::map<std::string_view, Op> ops = {{"+", Op::add},
                                                     {"-", Op::subtract},
                                                     {"*", Op::multiply},
                                                     {"/", Op::truncated_quotient},
                                                     {"%", Op::remainder},
                                                     {"^", Op::power},
                                                     {"<?", Op::minimum},
                                                     {">?", Op::maximum},
                                                     {"&", Op::bit_and},
                                                     {"|", Op::bit_or},
                                                     {"bitxor", Op::bit_xor},
                                                     {"<<", Op::shift_left},
                                                     {">>", Op::shift_right},
                                                     {"<", Op::less},
                                                     {"<=", Op::less_equal},
                                                     {">", Op::greater},
                                                     {">=", Op::greater_equal},
                                                     {"==", Op::equal},
                                                     {"!=", Op::not_equal}};
  return ops;
}

bool is_literal(const Expr& value) {
  return value.as<expr::Literal>() != nullptr;
}

bool is_location_and_truth(const Expr& first, const Expr& second) {
  return first.type->is(TypeKind::enumeration) && second.type->is(TypeKind::boolean);
}

bool is_numeric(const Type& type) {
  return type.is_scalar() || type.device == Device::clock;
}

Op on_doubles(Op op, const Span& span) {
  if (op > Op::truncated_quotient) {
    throw InputError(span, "this operator takes ints, and not doubles",
                     op == Op::remainder ? "use `fmod`" : "");
  }
  return op == Op::truncated_quotient ? Op::checked_divide : op;
}

template <typename... Operands>
Expr operation_on(Op op, const Span& span, Operands... operands) {
  std::vector<Expr> list;
  (list.push_back(std::move(operands)), ...);
  return operation(op, span, std::move(list));
}

Expr logical_operation(std::string_view symbol, const Span& span, Expr left, Expr right) {
  left = as_truth(std::move(left));
  if (symbol == "=>") {
    left = operation_on(Op::logical_not, span, std::move(left));
  }
  const Op op = symbol == "and" ? Op::both : Op::either;
  return operation_on(symbol == "xor" ? Op::not_equal : op, span, std::move(left),
                      as_truth(std::move(right)));
}

void require_copyable(const Expr& value) {
  if (value.type->holds_device) {
    throw InputError(value.span, fmt::format("a value of type {} cannot be copied or compared",
                                             title_of(*value.type)));
  }
}

}  // namespace

std::string title_of(const Type& type) {
  if (type.is(TypeKind::array)) {
    return fmt::format("array of {} {}", type.length, title_of(*type.element));
  }
  if (type.is(TypeKind::nothing)) {
    return "void";
  }
  return type.is(TypeKind::real) ? "double" : type.name;
}

Expr operation(Op op, const Span& span, std::vector<Expr> operands) {
  const bool on_reals = operands[0].type->is(TypeKind::real);
  const bool is_truth =
      is_comparison(op) || op == Op::logical_not || op == Op::both || op == Op::either;
  const TypeRef& number = yields_real(op, on_reals) ? real_type() : int_type();
  const TypeRef& type = is_truth ? bool_type() : number;
  Word result = 0;
  if (std::ranges::all_of(operands, is_literal) &&
      apply(op, on_reals, operands.front().as<expr::Literal>()->value,
            operands.back().as<expr::Literal>()->value, result)) {
    return {expr::Literal{result}, type, span};
  }
  return {expr::Operation{op}, type, span, std::move(operands)};
}

Expr as_number(Expr value) {
  const Span span = value.span;
  if (value.type->device == Device::clock) {
    return make_expr(expr::ClockValue{}, real_type(), span, std::move(value));
  }
  if (!value.type->is_scalar()) {
    throw InputError(span, "a number or a condition is needed here, but this is of type " +
                               title_of(*value.type));
  }
  if (value.type->is_number()) {
    return value;
  }
  if (const auto* literal = value.as<expr::Literal>()) {
    return int_literal(literal->value, span);
  }
  return make_expr(expr::Operation{Op::add}, int_type(), span, std::move(value),
                   int_literal(0, {}));
}

Expr as_double(Expr value) {
  Expr number = as_number(std::move(value));
  const Span span = number.span;
  return number.type->is(TypeKind::real) ? std::move(number)
                                         : operation_on(Op::to_real, span, std::move(number));
}

Expr as_truth(Expr value) {
  if (value.type->is(TypeKind::boolean)) {
    return value;
  }
  Expr number = as_number(std::move(value));
  const Span span = number.span;
  Expr zero{expr::Literal{0}, number.type, {}};
  return operation_on(Op::not_equal, span, std::move(number), std::move(zero));
}

Expr as_type(Expr value, const TypeRef& wanted, std::string_view role) {
  const Type& given = *value.type;
  if (is_numeric(given) && wanted->is(TypeKind::boolean)) {
    return as_truth(std::move(value));
  }
  if (is_numeric(given) && wanted->is(TypeKind::real)) {
    return as_double(std::move(value));
  }
  if (is_numeric(given) && wanted->is(TypeKind::integer) && !given.holds_real) {
    return as_number(std::move(value));
  }
  if (!same_type(given, *wanted) || given.is(TypeKind::nothing)) {
    throw InputError(value.span,
                     fmt::format("{} must be of type {}, but this is of type {}", role,
                                 title_of(*wanted), title_of(given)),
                     is_numeric(given) && wanted->is_scalar() ? "`fint` cuts off a fraction" : "");
  }
  require_copyable(value);
  return value;
}

void require_referable(const Expr& value, const Type& wanted) {
  // Any kind of channel matches a channel parameter. The argument decides whether it is urgent or
  // broadcast.
  const Type* given = value.type.get();
  const Type* asked = &wanted;
  while (given->is(TypeKind::array) && given->length == asked->length) {
    given = given->element.get();
    asked = asked->element.get();
  }
  const bool are_channels = given->device >= Device::channel && asked->device >= Device::channel;
  if (!are_channels && !same_type(*given, *asked)) {
    throw InputError(value.span, fmt::format("this argument must be of type {}, but is of type {}",
                                             title_of(wanted), title_of(*value.type)));
  }
  if (root_of(value) == nullptr) {
    throw InputError(value.span, "the parameter is a reference, so this must be a variable");
  }
}

Expr interval_of(const Type& type, const Span& span) {
  return make_expr(expr::Interval{}, int_type(), span,
                   int_literal(static_cast<Word>(type.range.low), {}),
                   int_literal(static_cast<Word>(type.range.high) + 1, {}));
}

Expr binary_operation(std::string_view symbol, const Span& span, Expr left, Expr right) {
  const auto found = arithmetic().find(symbol);
  if (found == arithmetic().end()) {
    return logical_operation(symbol, span, std::move(left), std::move(right));
  }
  const Op op = found->second;
  if (is_location_and_truth(left, right) || is_location_and_truth(right, left)) {
    throw InputError(span, "a location cannot be compared with a condition",
                     "`P.A` alone says that `P` is in `A`");
  }
  if ((op == Op::equal || op == Op::not_equal) && !is_numeric(*left.type)) {
    right = as_type(std::move(right), left.type, "what it is compared with");
    return make_expr(expr::Operation{op}, bool_type(), span, std::move(left), std::move(right));
  }
  left = as_number(std::move(left));
  right = as_number(std::move(right));
  if (left.type->holds_real || right.type->holds_real) {
    return operation_on(on_doubles(op, span), span, as_double(std::move(left)),
                        as_double(std::move(right)));
  }
  return operation_on(op, span, std::move(left), std::move(right));
}

Expr choice(const Span& span, Expr condition, Expr if_true, Expr if_false) {
  TypeRef type = if_true.type;
  if (is_numeric(*type) && !(type->is(TypeKind::boolean) && if_false.type->is(TypeKind::boolean))) {
    type = type->holds_real || if_false.type->holds_real ? real_type() : int_type();
  }
  constexpr std::string_view role = "the other value of `? :`";
  Expr made =
      make_expr(expr::Conditional{}, type, span, as_truth(std::move(condition)),
                as_type(std::move(if_true), type, role), as_type(std::move(if_false), type, role));
  if (std::ranges::all_of(made.operands, is_literal)) {
    return {expr::Literal{evaluate(made, Arithmetic::loose)}, type, span};
  }
  return made;
}

Expr joined(std::string_view symbol, const Span& span, std::span<Expr> terms) {
  if (terms.size() == 1) {
    return symbol == "+" ? as_number(std::move(terms[0])) : as_truth(std::move(terms[0]));
  }
  const std::size_t half = (terms.size() + 1) / 2;
  Expr left = joined(symbol, span, terms.first(half));
  return binary_operation(symbol, span, std::move(left), joined(symbol, span, terms.subspan(half)));
}

Expr assignment(std::string_view symbol, const Span& span, Expr target, Expr value) {
  const TypeRef type = target.type->device == Device::clock ? real_type() : target.type;
  if (type->holds_device) {
    require_copyable(target);
  }
  expr::Assign how;
  if (symbol != "=") {
    const std::string_view infix = symbol == "^=" ? "bitxor" : symbol.substr(0, symbol.size() - 1);
    const Op op = arithmetic().at(infix);
    if (type->is(TypeKind::boolean)) {
      // As in C, it computes with numbers, and only the result becomes a bool.
      value = as_number(std::move(value));
      how.op = value.type->holds_real ? on_doubles(op, span) : op;
      return make_expr(how, type, span, std::move(target), std::move(value));
    }
    if (!type->is_number()) {
      throw InputError(span, "this computes with a value of type " + title_of(*type));
    }
    how.op = type->holds_real ? on_doubles(op, span) : op;
  }
  return make_expr(how, type, span, std::move(target),
                   as_type(std::move(value), type, "the assigned value"));
}

}  // namespace sosie::uppaal
