// Type-checks everything that is written `name(...)`: calls of functions, constructors, draws,
// aggregates and methods. It also labels each call and draw, which decides its random stream.

#include <fmt/core.h>

#include "formats/common/property_checker.hpp"
#include "formats/common/typing.hpp"
#include "formats/sos/checker.hpp"

namespace sosie::sos {
namespace {

using syntax::Kind;

/// The argument at a position. It may be written with its name for clarity, but that does not let
/// it change position.
const syntax::Expr& argument_for(const syntax::Expr& call, std::size_t position,
                                 const std::string& name) {
  const syntax::Expr& written = call.operands[position];
  if (!written.is(Kind::named)) {
    return written;
  }
  if (written.text != name) {
    throw InputError(written.span,
                     fmt::format("expected `{}` in this position, not `{}`", name, written.text));
  }
  return written.operands[0];
}

TypeRef aggregate_type(expr::Fold fold, const TypeRef& element, const TypeRef& value) {
  switch (fold) {
    case expr::Fold::count:
      return int_type();
    case expr::Fold::argmin:
    case expr::Fold::argmax:
    case expr::Fold::weighted:
      return element;
    default:
      return value;
  }
}

}  // namespace

Expr Checker::call(const syntax::Expr& written) {
  if (written.text.starts_with('.')) {
    return method_call(written);
  }
  if (!written.operands.empty() && written.operands[0].is(Kind::binder)) {
    return aggregate(written);
  }
  Symbol* symbol = find_symbol(written.text);
  if (symbol != nullptr && symbol->kind == Symbol::Kind::function) {
    note_use(written.span, symbol->name.span);
    return function_call(written, resolved(*symbol));
  }
  if (symbol != nullptr && symbol->kind == Symbol::Kind::record) {
    return construction(written, resolved(*symbol));
  }
  if (std::optional<Expr> drawn = draw(written)) {
    return std::move(*drawn);
  }
  return built_in_call(written);
}

// A call site is identified by its enclosing declaration, its callee, and its rank among the calls
// of that callee there. Edits elsewhere in the model therefore do not change its random stream.
std::string Checker::stream_label(const syntax::Expr& call, bool draws) {
  auto& [rank, last_site] = frame_.calls[call.text];
  ++rank;
  if (frame_.place != CodeContext::observation) {
    notes_.sites.push_back({&call, rank, last_site, draws, frame_.name});
    last_site = notes_.sites.size() - 1;
  }
  const std::string site =
      fmt::format("{}@{}", call.text, call.label.empty() ? std::to_string(rank) : call.label);
  if (!frame_.labels.insert(site).second) {
    throw InputError(call.span, fmt::format("the stream `{}` is already used here", site),
                     "a call without a label is numbered by its position");
  }
  return frame_.name + site;
}

Expr Checker::function_call(const syntax::Expr& written, const Symbol& symbol) {
  // Checking an argument may add functions and variables, so nothing is held by reference.
  const std::vector<VariableId> parameters = model_.functions[symbol.id].parameters;
  require_argument_count(written.text, written.span, written.operands.size(), parameters.size());
  const bool draws = model_.functions[symbol.id].effects.draws;
  Expr made{expr::Call{symbol.id, stream_label(written, draws)}, model_.functions[symbol.id].result,
            written.span};
  for (std::size_t at = 0; at < parameters.size(); ++at) {
    const Variable parameter = model_.variables[parameters[at]];
    note_argument(written, at, parameter.span);
    Expr argument = value(argument_for(written, at, parameter.name));
    if (parameter.storage == Storage::reference) {
      require_writable(argument);
      if (!same_type(*argument.type, *parameter.type)) {
        throw InputError(argument.span,
                         fmt::format("`ref {}` needs a variable of type {}, not {}", parameter.name,
                                     parameter.type->name, argument.type->name));
      }
    }
    made.operands.push_back(convert(std::move(argument), parameter.type,
                                    fmt::format("the argument `{}`", parameter.name)));
  }
  return made;
}

Expr Checker::construction(const syntax::Expr& written, const Symbol& symbol) {
  const bool is_message = file_.records[symbol.position].is_message;
  const std::vector<Field>& fields = symbol.type->fields;
  require_argument_count(written.text, written.span, written.operands.size(),
                         fields.size() - (is_message ? 1 : 0));
  Expr made{expr::Construct{}, symbol.type, written.span};
  note_use(written.span, symbol.name.span);
  for (std::size_t at = 0; at < written.operands.size(); ++at) {
    note_argument(written, at, file_.records[symbol.position].fields[at].name.span);
    made.operands.push_back(value(argument_for(written, at, fields[at].name), fields[at].type,
                                  fmt::format("the field `{}`", fields[at].name)));
  }
  if (is_message) {
    made.operands.push_back({expr::Literal{0}, any_constituent_type(), written.span});
  }
  return made;
}

std::optional<Expr> Checker::draw(const syntax::Expr& written) {
  using expr::Distribution;
  static const std::map<std::string, std::pair<Distribution, std::size_t>> draws = {
      {"chance", {Distribution::chance, 1}},
      {"uniform", {Distribution::uniform, 2}},
      {"normal", {Distribution::normal, 2}},
      {"exponential", {Distribution::exponential, 1}},
      {"random", {Distribution::element, 1}}};
  const auto found = draws.find(written.text);
  if (found == draws.end()) {
    return std::nullopt;
  }
  const auto [distribution, arity] = found->second;
  if (distribution == Distribution::element && written.operands.size() != 1) {
    throw InputError(written.span, "`random` takes one range or collection",
                     "a die is `random(1..7)`, and a real is `uniform(0, 1)`");
  }
  require_argument_count(written.text, written.span, written.operands.size(), arity);
  Expr made{expr::Draw{distribution, stream_label(written)},
            distribution == Distribution::chance ? bool_type() : real_type(), written.span};
  if (distribution == Distribution::element) {
    auto [over, element] = domain(written.operands[0]);
    made.type = element;
    made.operands.push_back(std::move(over));
    return made;
  }
  for (const syntax::Expr& parameter : written.operands) {
    made.operands.push_back(
        value(parameter, real_type(), fmt::format("an argument of `{}`", written.text)));
  }
  return made;
}

Expr Checker::aggregate(const syntax::Expr& written) {
  using expr::Fold;
  static const std::map<std::string, Fold> folds = {
      {"count", Fold::count},   {"sum", Fold::sum},       {"any", Fold::any},
      {"all", Fold::all},       {"min", Fold::min},       {"max", Fold::max},
      {"argmin", Fold::argmin}, {"argmax", Fold::argmax}, {"weighted", Fold::weighted}};
  const Fold fold = folds.at(written.text);
  const syntax::Expr& binder = written.operands[0];
  const std::string label = fold == Fold::weighted ? stream_label(written) : "";
  auto [over, element] = domain(binder.operands[0]);

  frame_.scopes.emplace_back();
  const VariableId variable = add_local({binder.text, binder.span}, element, false);
  Expr filter = value(binder.operands[1], bool_type(), "a filter");
  // The parser fills in a missing filter or value, with the span of the variable.
  const auto is_written = [&](std::size_t part) {
    return binder.operands[part].span.begin != binder.span.begin;
  };
  const bool has_value = is_written(2);
  Expr each =
      has_value ? value(binder.operands[2]) : Expr{expr::Read{variable}, element, binder.span};
  frame_.scopes.pop_back();

  const std::string role = fmt::format("the value that `{}` looks at", written.text);
  if (fold == Fold::count || fold == Fold::any || fold == Fold::all) {
    // `count(x in flags)` counts the true ones, and `count(x in xs where c)` those that pass.
    const bool counts_all =
        !has_value && fold != Fold::all && (is_written(1) || !element->is(TypeKind::boolean));
    each =
        counts_all ? bool_literal(true, binder.span) : convert(std::move(each), bool_type(), role);
  } else if (fold == Fold::weighted) {
    each = convert(std::move(each), real_type(), "a weight");
  } else {
    require_number(each, role);
  }
  TypeRef type = aggregate_type(fold, element, each.type);
  return make_expr(expr::Aggregate{fold, variable, label}, std::move(type), written.span,
                   std::move(over), std::move(filter), std::move(each));
}

Expr Checker::method_call(const syntax::Expr& written) {
  using expr::Access;
  struct Method {
    Access access;
    std::optional<TypeKind> only_on;
    std::size_t arguments;
  };
  static const std::map<std::string, Method> methods = {
      {"contains", {Access::contains, {}, 1}},
      {"clear", {Access::clear, {}, 0}},
      {"insert", {Access::insert, TypeKind::set, 1}},
      {"remove", {Access::remove, TypeKind::set, 1}},
      {"push", {Access::push, TypeKind::queue, 1}},
      {"pop", {Access::pop, TypeKind::queue, 0}}};
  const std::string name = written.text.substr(1);
  const auto found = methods.find(name);
  if (name == "contains" && written.operands.size() == 2) {
    return membership(written.operands[0], written.operands[1], written.span);
  }
  Expr target = value(written.operands[0]);
  const TypeRef type = target.type;
  if (found == methods.end() || !type->is_collection() ||
      found->second.only_on.value_or(type->kind) != type->kind) {
    throw InputError(written.span,
                     fmt::format("a value of type {} has no method `{}`", type->name, name),
                     "a set has insert and remove, a queue push and pop; both have contains, "
                     "clear, and the fields size and empty");
  }
  const Method& method = found->second;
  require_argument_count(name, written.span, written.operands.size() - 1, method.arguments);
  require_writable(target);
  Expr made = make_expr(expr::Collection{method.access},
                        method.access == Access::pop ? type->element : nothing_type(), written.span,
                        std::move(target));
  if (method.arguments == 1) {
    made.operands.push_back(value(written.operands[1], type->element, "the element"));
  }
  return made;
}

Expr Checker::previous(const syntax::Expr& written) {
  if (frame_.place != CodeContext::observation) {
    throw InputError(written.span, "`previous` can be used only in goals",
                     "keep the old value in a variable");
  }
  const VariableId first_inner = model_.variables.size();
  Expr remembered = value(written.operands[0]);
  if (!remembered.type->is_scalar()) {
    throw InputError(written.span, "`previous` takes a single value, not a record or an array");
  }
  for_each_node(remembered, [&](const Expr& node) {
    const auto* read = node.as<expr::Read>();
    if (read != nullptr && read->variable < first_inner &&
        model_.variables[read->variable].storage == Storage::local &&
        !is_bound_in_goal(read->variable)) {
      throw InputError(node.span, "`previous` cannot use the variable of an enclosing aggregate",
                       "put `previous` around the whole aggregate");
    }
  });
  TypeRef type = remembered.type;
  return make_expr(expr::Previous{}, std::move(type), written.span, std::move(remembered));
}

Expr Checker::built_in_call(const syntax::Expr& written) {
  const std::string& name = written.text;
  const bool is_lone_extreme = (name == "min" || name == "max") && written.operands.size() == 1;
  if (is_lone_extreme) {
    throw InputError(written.span, fmt::format("`{}` needs two values or more, or a domain", name),
                     "over a run, ask for `E=? [ highest(x) ]` or `lowest(x)`");
  }
  if (is_measure(name)) {
    throw InputError(
        written.span,
        fmt::format("`{}` measures a whole run, so it must stand alone inside `E=? [ ]`", name));
  }
  if (is_math_function(name)) {
    std::vector<Expr> arguments;
    arguments.reserve(written.operands.size());
    for (const syntax::Expr& argument : written.operands) {
      arguments.push_back(value(argument));
    }
    return typed_math_call(name, written.span, std::move(arguments));
  }
  if (name == "received") {
    throw InputError(written.span, "`received` can be used only as `for m in received(Type) { }`");
  }
  if (name == "count" || name == "sum" || name == "any" || name == "all" ||
      name.starts_with("argm") || name == "weighted") {
    throw InputError(written.span, fmt::format("`{}` needs a variable and a domain", name),
                     fmt::format("write `{}(x in 0..10: ...)`", name));
  }
  if (name != "previous" && name != "present" && name != "linked") {
    std::vector<std::string> known = math_function_names();
    known.insert(known.end(), {"chance", "uniform", "normal", "exponential", "random", "previous",
                               "present", "linked", "received", "weighted"});
    refuse_unknown({name, written.span}, "function", std::move(known));
  }
  require_argument_count(name, written.span, written.operands.size(), 1);
  if (name == "previous") {
    return previous(written);
  }
  if (name == "linked") {
    require_system(written.span, "`linked`");
  }
  return make_expr(expr::Query{name == "linked" ? expr::Fact::linked : expr::Fact::present},
                   bool_type(), written.span,
                   value(written.operands[0], any_constituent_type(), "the argument"));
}

}  // namespace sosie::sos
