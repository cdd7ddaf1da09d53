// Type-checks UPPAAL's expressions bottom-up, and folds constants on the way. A quantifier over a
// small domain is unrolled into one copy of its body for each value, and one over a large domain
// becomes a loop.

#include <fmt/core.h>

#include "formats/common/typing.hpp"
#include "formats/uppaal/builtins.hpp"
#include "formats/uppaal/checker.hpp"
#include "formats/uppaal/constants.hpp"
#include "formats/uppaal/operators.hpp"
#include "formats/uppaal/term_parser.hpp"
#include "model/effects.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::uppaal {

using syntax::Kind;

namespace {

bool is_computed_reference(const syntax::Expr& written) {
  if (written.is(Kind::index) || written.is(Kind::field)) {
    return is_computed_reference(written.operands[0]);
  }
  return written.is(Kind::conditional) || is_assignment(written) || written.is(Kind::unary, "++") ||
         written.is(Kind::unary, "--");
}

}  // namespace

void Checker::count_node(const Span& span) {
  if (++nodes_ > limits::expression_nodes) {
    throw InputError(span,
                     "with its processes and quantifiers expanded, the model has more operators "
                     "than the limit of " +
                         with_commas(limits::expression_nodes));
  }
}

Expr Checker::check(const syntax::Expr& written) {
  const DepthGuard guard(depth_, limits::expanded_depth + 1, written.span);
  count_node(written.span);
  const std::vector<syntax::Expr>& operands = written.operands;
  switch (written.kind) {
    case Kind::integer:
    case Kind::real:
      return typed_number(written, Arithmetic::loose);
    case Kind::name:
      return name(written);
    case Kind::unary:
      return unary(written);
    case Kind::binary: {
      if (is_assignment(written)) {
        return assign_to(operands[0], written.span, [&](Expr place) {
          return assignment(written.text, written.span, std::move(place), check(operands[1]));
        });
      }
      Expr left = check(operands[0]);
      return binary_operation(written.text, written.span, std::move(left), check(operands[1]));
    }
    case Kind::conditional: {
      Expr condition = check(operands[0]);
      Expr if_true = check(operands[1]);
      return choice(written.span, std::move(condition), std::move(if_true), check(operands[2]));
    }
    case Kind::index:
      return element(written);
    case Kind::field:
      return field(written);
    case Kind::call:
      return !operands.empty() && operands[0].is(Kind::binder) ? quantifier(written)
                                                               : call(written);
    case Kind::temporal:
      throw InputError(written.span, "a temporal operator cannot stand here",
                       "they nest in `Pr( .. )`, joined by `&&`, `||`, `imply` and `!`");
    default:
      throw InputError(written.span, "a single value is needed here");
  }
}

Expr Checker::pure(const syntax::Expr& written, std::string_view what) {
  Expr value = check(written);
  const Effects effects = effects_of(model_, value);
  if (!effects.writes.empty()) {
    throw InputError(written.span,
                     fmt::format("{} must not change anything, but this assigns to `{}`", what,
                                 model_.variables[*effects.writes.begin()].name),
                     is_assignment(written) ? "`==` compares" : "");
  }
  if (effects.draws) {
    throw InputError(written.span, fmt::format("{} must not draw a random number", what),
                     "draw it in an update, and keep it in a variable");
  }
  return value;
}

Expr Checker::writable(const syntax::Expr& written) {
  Expr place = check(written);
  const Expr* root = root_of(place);
  if (root == nullptr && is_computed_reference(written)) {
    throw InputError(written.span,
                     "the result of `? :` or of an assignment is not supported as a reference",
                     "use `if`, or a statement of its own");
  }
  if (root == nullptr || (is_read_only(written) && !is_in_query_)) {
    throw InputError(written.span, "this is a constant or a result, and cannot be changed");
  }
  model_.variables[root->as<expr::Read>()->variable].is_mutable = true;
  return place;
}

Expr Checker::assign_to(const syntax::Expr& target, const Span& span,
                        const std::function<Expr(Expr)>& write) {
  if (!target.is(Kind::conditional)) {
    return write(writable(target));
  }
  Expr condition = check(target.operands[0]);
  Expr if_true = assign_to(target.operands[1], span, write);
  return choice(span, std::move(condition), std::move(if_true),
                assign_to(target.operands[2], span, write));
}

Expr Checker::unary(const syntax::Expr& written) {
  const syntax::Expr& operand = written.operands[0];
  const std::string& symbol = written.text;
  if (symbol == "'") {
    throw InputError(written.span, "a rate can only be set, in an invariant, as in `x' == 2`");
  }
  if (symbol == "not") {
    return operation(Op::logical_not, written.span, {as_truth(check(operand))});
  }
  if (symbol == "+" || symbol == "-") {
    Expr number = as_number(check(operand));
    return symbol == "+" ? std::move(number)
                         : operation(Op::negate, written.span, {std::move(number)});
  }
  return assign_to(operand, written.span, [&](Expr place) {
    if (place.type->is(TypeKind::boolean)) {
      throw InputError(written.span, "`++` and `--` take a number, but this is of type bool");
    }
    Expr made = assignment(symbol.ends_with('+') ? "+=" : "-=", written.span, std::move(place),
                           int_literal(1, {}));
    std::get<expr::Assign>(made.node).gives_old_value = symbol.starts_with("post");
    return made;
  });
}

Expr Checker::folded(Expr place) const {
  for (const Expr* part = &place; place.type->is_scalar(); part = part->operands.data()) {
    if (const auto* read = part->as<expr::Read>()) {
      return model_.variables[read->variable].storage == Storage::constant
                 ? Expr{expr::Literal{cells_of(model_, place).front()}, place.type, place.span}
                 : std::move(place);
    }
    const auto* index =
        part->as<expr::ElementOf>() != nullptr ? part->operands[1].as<expr::Literal>() : nullptr;
    // An index that is out of range is not folded, because it is an error only if a run evaluates
    // it.
    const bool is_known = index != nullptr
                              ? index->value >= part->operands[0].type->first_index &&
                                    index->value < part->operands[0].type->first_index +
                                                       part->operands[0].type->length
                              : part->as<expr::FieldOf>() != nullptr;
    if (!is_known) {
      break;
    }
  }
  return place;
}

Expr Checker::element(const syntax::Expr& written) {
  Expr array = check(written.operands[0]);
  const TypeRef type = array.type;
  if (!type->is(TypeKind::array)) {
    throw InputError(array.span, "this is no array, but of type " + title_of(*type));
  }
  return folded(make_expr(expr::ElementOf{}, type->element, written.span, std::move(array),
                          as_type(check(written.operands[1]), int_type(), "an index")));
}

Expr Checker::field(const syntax::Expr& written) {
  if (const Process* process = process_named(written.operands[0])) {
    return value_of(member_of(*process, written.text, written.span), written);
  }
  Expr record = check(written.operands[0]);
  const TypeRef type = record.type;
  const auto found = std::ranges::find(type->fields, written.text, &Field::name);
  if (found == type->fields.end()) {
    throw InputError(written.span,
                     fmt::format("the type {} has no field `{}`", title_of(*type), written.text));
  }
  const auto position = static_cast<std::size_t>(found - type->fields.begin());
  return folded(make_expr(expr::FieldOf{position}, found->type, written.span, std::move(record)));
}

void Checker::for_each_value(const syntax::Expr& binder, const std::function<void()>& body) {
  const Range range = domain(binder.operands[0])->range;
  const double outer_copies = std::exchange(copies_, copies_ * (range.high - range.low + 1));
  for (auto value = static_cast<Word>(range.low); value <= static_cast<Word>(range.high); ++value) {
    Scope scope{scope_, binder.span};
    const ScopeGuard inside(*this, scope);
    add_symbol({binder.text, binder.span},
               {.declared = {}, .value = int_literal(value, binder.span), .is_const = true});
    body();
  }
  copies_ = outer_copies;
}

// A quantifier is unrolled where possible. Later analyses can then see which elements it reads, and
// a query can use its variable to name a process.
Expr Checker::quantifier(const syntax::Expr& written) {
  constexpr double most_copies = 64;
  const syntax::Expr& binder = written.operands[0];
  const syntax::Expr& body = binder.operands[1];
  const bool is_sum = written.text == "sum";
  const bool is_forall = written.text == "forall";
  const TypeRef type = domain(binder.operands[0]);
  const auto [low, high] = type->range;
  const bool may_name_process = is_in_query_ && has_part(body, [&](const syntax::Expr& part) {
                                  return part.is(Kind::call) && listed_.contains(part.text);
                                });
  if (may_name_process || copies_ * (high - low + 1) <= most_copies) {
    std::vector<Expr> terms;
    for_each_value(binder, [&] { terms.push_back(check(body)); });
    const char* const connective = is_forall ? "and" : "or";
    return joined(is_sum ? "+" : connective, written.span, terms);
  }
  Scope scope{scope_, binder.span};
  const ScopeGuard inside(*this, scope);
  const VariableId variable = add_local({binder.text, binder.span}, {type, true});
  Expr term = is_sum ? as_number(check(body)) : as_truth(check(body));
  const TypeRef result = term.type->is(TypeKind::integer) ? int_type() : term.type;
  const expr::Fold search = is_forall ? expr::Fold::all : expr::Fold::any;
  return make_expr(expr::Aggregate{is_sum ? expr::Fold::sum : search, variable, ""}, result,
                   written.span, interval_of(*type, binder.span), bool_literal(true, {}),
                   std::move(term));
}

Expr Checker::call_of(const Symbol& function, const syntax::Expr& written,
                      std::size_t first_argument) {
  if (function.kind != Symbol::Kind::function) {
    throw InputError(written.span, fmt::format("`{}` is no function", written.text));
  }
  note_use(written.span, function.declared);
  const std::vector<VariableId> parameters = model_.functions[function.function].parameters;
  require_argument_count(written.text, written.span, written.operands.size() - first_argument,
                         parameters.size());
  Expr made{expr::Call{function.function, ""}, function.value.type, written.span};
  for (std::size_t at = 0; at < parameters.size(); ++at) {
    const syntax::Expr& argument = written.operands[first_argument + at];
    const Variable parameter = model_.variables[parameters[at]];
    const bool is_written =
        model_.functions[function.function].effects.writes.contains(parameters[at]);
    Expr value = is_written ? writable(argument) : check(argument);
    if (parameter.storage == Storage::reference && (is_written || parameter.type->holds_device)) {
      require_referable(value, *parameter.type);
      made.operands.push_back(std::move(value));
    } else {
      made.operands.push_back(as_type(std::move(value), parameter.type, "this argument"));
    }
  }
  return made;
}

Expr Checker::call(const syntax::Expr& written) {
  if (written.text.starts_with('.')) {
    const Process* process = process_named(written.operands[0]);
    if (process == nullptr) {
      throw InputError(written.span, "only a query can call the function of a process");
    }
    return call_of(member_of(*process, written.text.substr(1), written.span), written, 1);
  }
  if (const Symbol* symbol = find(written.text)) {
    return call_of(*symbol, written, 0);
  }
  std::vector<Expr> arguments;
  std::ranges::transform(written.operands, std::back_inserter(arguments),
                         [&](const syntax::Expr& argument) { return check(argument); });
  std::optional<Expr> value = builtin_call(written.text, written.span, std::move(arguments));
  if (!value) {
    refuse_unknown(written.text, written.span, "function");
  }
  if (const std::string_view ambiguity = ambiguity_warning(written.text); !ambiguity.empty()) {
    warn({written.span, std::string(ambiguity)});
  }
  return std::move(*value);
}

}  // namespace sosie::uppaal
