// Type-checks the expressions of a `.sos` file bottom-up: names, fields, indices, lists and
// domains. A constant whose value is known becomes a literal. Each use of a name is noted for
// slicing.

#include <fmt/core.h>

#include <algorithm>

#include "formats/common/typing.hpp"
#include "formats/sos/checker.hpp"
#include "model/effects.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::sos {
namespace {

using syntax::Kind;

void require_index_within(const Expr& index, std::int64_t length, Arithmetic rules) {
  if (index.as<expr::Literal>() == nullptr) {
    return;
  }
  const Word position = evaluate(index, rules);
  // Only a written number is rejected. A named constant may be out of range in a branch that a test
  // of that constant skips.
  const bool is_written_out = parse_integer(index.span.text()).has_value();
  if (is_written_out && position >= length) {
    throw InputError(index.span,
                     fmt::format("index {} is out of range: the length is {}", position, length));
  }
}

}  // namespace

Expr Checker::value(const syntax::Expr& written) {
  Expr checked = expression(written);
  if (checked.type->is(TypeKind::nothing)) {
    throw InputError(written.span, "this call returns no value");
  }
  return checked;
}

Expr Checker::value(const syntax::Expr& written, const TypeRef& wanted, std::string_view role) {
  return convert(value(written), wanted, role);
}

Expr Checker::expression(const syntax::Expr& written) {
  const DepthGuard guard(depth_, limits::expanded_depth, written.span);
  switch (written.kind) {
    case Kind::integer:
    case Kind::real:
      return typed_number(written, model_.arithmetic);
    case Kind::name:
      return name(written);
    case Kind::field:
      return field(written);
    case Kind::index:
      return element(written);
    case Kind::list:
      return list(written);
    case Kind::call:
      return call(written);
    case Kind::quoted:
      throw InputError(
          written.span, "a .sos model has no strings or quoted labels",
          "the value of an enum, or a text that a program reports, is written as a plain name");
    case Kind::unary:
    case Kind::binary:
    case Kind::conditional:
      break;
    default:
      throw InputError(written.span, "a plain value is needed here");
  }
  if (written.text == "..") {
    throw InputError(written.span, "a range is not a value", "it follows `in`, or is drawn from");
  }
  if (written.text == "in") {
    return membership(written.operands[1], written.operands[0], written.span);
  }
  std::vector<Expr> operands;
  operands.reserve(written.operands.size());
  for (const syntax::Expr& operand : written.operands) {
    operands.push_back(value(operand));
  }
  return typed_operator(written, std::move(operands), model_.arithmetic);
}

Expr Checker::enum_value(const TypeRef& type, const std::string& name, const Span& span) const {
  const auto found = positions_.find({type->name, name});
  if (found == positions_.end()) {
    throw InputError(span, fmt::format("`{}` has no value `{}`", type->name, name),
                     "it has " + join(type->values, ", "));
  }
  return {expr::Literal{static_cast<Word>(found->second)}, type, span};
}

Expr Checker::record_field(Expr record, const std::string& name, const Span& span) const {
  const TypeRef type = record.type;
  if (const auto found = positions_.find({type->name, name});
      found != positions_.end() && type->is(TypeKind::record)) {
    return make_expr(expr::FieldOf{found->second}, type->fields[found->second].type, span,
                     std::move(record));
  }
  std::vector<std::string> names;
  std::ranges::transform(type->fields, std::back_inserter(names), &Field::name);
  if (type->is_collection()) {
    names = {"size", "empty"};
  }
  throw InputError(span, fmt::format("a value of type {} has no field `{}`", type->name, name),
                   names.empty() ? "" : "it has " + join(names, ", "));
}

Expr Checker::name(const syntax::Expr& written) {
  if (const Local* local = find_local(written.text)) {
    if (local->value) {
      return int_literal(*local->value, written.span);
    }
    note_use(written.span, model_.variables[local->variable].span);
    return {expr::Read{local->variable}, model_.variables[local->variable].type, written.span};
  }
  const auto enums = enum_values_.find(written.text);
  Symbol* symbol = find_symbol(written.text);
  if (enums != enum_values_.end()) {
    const TypeRef& type = enums->second.front();
    if (enums->second.size() > 1 || (symbol != nullptr && symbol->kind == Symbol::Kind::constant)) {
      throw InputError(written.span, fmt::format("`{}` is ambiguous", written.text),
                       fmt::format("write `{}.{}`, or rename one", type->name, written.text));
    }
    if (symbol == nullptr || symbol->kind == Symbol::Kind::function) {
      note_use(written.span, globals_.at(type->name).name.span);
      return enum_value(type, written.text, written.span);
    }
  }
  return symbol != nullptr ? symbol_value(*symbol, written.span) : built_in_name(written);
}

Expr Checker::symbol_value(Symbol& symbol, const Span& span) {
  const std::string& text = symbol.name.text;
  note_use(span, symbol.name.span);
  switch (symbol.kind) {
    case Symbol::Kind::constant:
      if (const std::optional<Word> known = resolved(symbol).value) {
        return {expr::Literal{*known}, symbol.type, span};
      }
      return {expr::Read{symbol.id}, symbol.type, span};
    case Symbol::Kind::variable:
    case Symbol::Kind::attribute:
      resolved(symbol);
      return {expr::Read{symbol.id}, symbol.type, span};
    case Symbol::Kind::group:
      if (model_.sos().groups[resolved(symbol).id].indexed) {
        throw InputError(span, fmt::format("`{}` is a group of constituents, not one", text),
                         fmt::format("write `{0}[0]`, or go through them with `x in {0}`", text));
      }
      return make_expr(expr::Instance{symbol.id}, symbol.type, span, int_literal(0, span));
    case Symbol::Kind::function:
      throw InputError(span, fmt::format("`{0}` is a function; call it as `{0}(...)`", text));
    default:
      throw InputError(span, fmt::format("`{}` is a type, not a value", text));
  }
}

Expr Checker::built_in_name(const syntax::Expr& written) {
  const std::string& text = written.text;
  const Span& span = written.span;
  if (text == "true" || text == "false") {
    return bool_literal(text == "true", span);
  }
  if (text == "none") {
    return {expr::Literal{0}, none_type(), span};
  }
  if (text == "tick") {
    return {expr::Query{expr::Fact::tick}, int_type(), span};
  }
  if (text == "self" || text == "index") {
    require_system(span, fmt::format("`{}`", text));
    const std::string& system = model_.sos().systems[frame_.system.value()].name;
    Expr self{expr::Query{expr::Fact::self}, globals_.at(system).type, span};
    return text == "self"
               ? self
               : make_expr(expr::Query{expr::Fact::index_of}, int_type(), span, std::move(self));
  }
  if (frame_.place == CodeContext::observation) {
    if (std::optional<Expr> given = given_.undeclared({text, span})) {
      return std::move(*given);
    }
  }
  refuse_unknown({text, span}, "name", {"true", "false", "none", "tick", "self", "index"});
}

Expr Checker::field(const syntax::Expr& written) {
  const std::string& name = written.text;
  const Span& span = written.span;
  if (const Symbol* enumeration = find_kind(written.operands[0], Symbol::Kind::enumeration)) {
    return enum_value(enumeration->type, name, span);
  }
  Expr base = value(written.operands[0]);
  if (base.type->is(TypeKind::constituent)) {
    return member(std::move(base), {name, span});
  }
  if (base.type->is(TypeKind::array) && name == "size") {
    if (!effects_of(model_, base).writes.empty()) {
      throw InputError(span,
                       "an array's size is a constant, so what this changes would be skipped");
    }
    notes_.sizes.push_back({span, base.type->length_text});
    return int_literal(base.type->length, span);
  }
  if (base.type->is_collection() && (name == "size" || name == "empty")) {
    Expr size = make_expr(expr::Collection{expr::Access::size}, int_type(), span, std::move(base));
    return name == "size" ? size
                          : make_expr(expr::Operation{Op::equal}, bool_type(), span,
                                      std::move(size), int_literal(0, span));
  }
  Expr chosen = record_field(std::move(base), name, span);
  note_field(span, *chosen.operands[0].type, chosen.as<expr::FieldOf>()->field);
  return chosen;
}

Expr Checker::member(Expr constituent, const Name& name) {
  const std::optional<std::size_t> system = constituent.type->system;
  Symbols nothing_known;
  Symbols& members = system ? members_[*system] : nothing_known;
  const auto found = members.find(name.text);
  if (found == members.end() && name.text == "index") {
    return make_expr(expr::Query{expr::Fact::index_of}, int_type(), name.span,
                     std::move(constituent));
  }
  if (found == members.end() || found->second.kind == Symbol::Kind::function) {
    std::vector<std::string> known;
    for (const auto& entry : members) {
      known.push_back(entry.first);
    }
    throw InputError(name.span,
                     fmt::format("`{}` has no variable `{}`", constituent.type->name, name.text),
                     system ? suggest(name.text, known)
                            : "of a constituent of any system, only `index` is known");
  }
  const Symbol& symbol = resolved(found->second);
  note_use(name.span, symbol.name.span);
  const auto* query = constituent.as<expr::Query>();
  if (query != nullptr && query->fact == expr::Fact::self) {
    return {expr::Read{symbol.id}, symbol.type, name.span};
  }
  if (symbol.kind == Symbol::Kind::variable && frame_.place == CodeContext::behaviour &&
      !owner_syntax(system).variables[symbol.position].is_public) {
    throw InputError(name.span,
                     fmt::format("`{}` is private to each `{}`", name.text, constituent.type->name),
                     "declare it with `public var`, or send it in a message");
  }
  return make_expr(expr::Read{symbol.id}, symbol.type, name.span, std::move(constituent));
}

Expr Checker::element(const syntax::Expr& written) {
  if (written.operands[1].is(Kind::wildcard)) {
    throw InputError(written.span, "`[*]` can be used only in links and in events",
                     "go through a group with `for`, `count`, `sum`, `any` or `all`");
  }
  if (const Symbol* group = find_kind(written.operands[0], Symbol::Kind::group)) {
    Expr index = value(written.operands[1], int_type(), "an index");
    require_index_within(index, static_cast<Word>(model_.sos().groups[group->id].size),
                         model_.arithmetic);
    return make_expr(expr::Instance{group->id}, group->type, written.span, std::move(index));
  }
  Expr base = value(written.operands[0]);
  const TypeRef container = base.type;
  if (!container->element) {
    throw InputError(written.span,
                     fmt::format("a value of type {} cannot be indexed", container->name));
  }
  Expr index = value(written.operands[1], int_type(), "an index");
  require_index_within(index, container->length, model_.arithmetic);
  return make_expr(expr::ElementOf{}, container->element, written.span, std::move(base),
                   std::move(index));
}

Expr Checker::list(const syntax::Expr& written) {
  std::vector<Expr> elements;
  TypeRef element;
  for (const syntax::Expr& operand : written.operands) {
    const TypeRef& next = elements.emplace_back(value(operand)).type;
    // Rows of a table may mix ints and reals; `convert` reports what cannot be reconciled.
    if (const TypeRef common = element ? common_type(element, next) : next) {
      element = common;
    } else if (next->holds_real) {
      element = next;
    }
  }
  for (Expr& each : elements) {
    each = convert(std::move(each), element, "an element");
  }
  TypeRef type = container_type(TypeKind::array, element, std::ssize(elements), written.span);
  return {expr::Construct{}, std::move(type), written.span, std::move(elements)};
}

Expr Checker::membership(const syntax::Expr& among, const syntax::Expr& item, const Span& span) {
  auto [over, element] = domain(among);
  const bool is_constituent = element->is(TypeKind::constituent);
  if (element->holds_collection) {
    throw InputError(span, fmt::format("values of type {} cannot be compared", element->name));
  }
  return make_expr(
      expr::Collection{expr::Access::contains}, bool_type(), span, std::move(over),
      value(item, is_constituent ? any_constituent_type() : element, "what is looked for"));
}

std::pair<Expr, TypeRef> Checker::domain(const syntax::Expr& written) {
  const Span& span = written.span;
  if (written.is(Kind::binary, "..")) {
    Expr first = value(written.operands[0], int_type(), "a bound of a range");
    Expr end = value(written.operands[1], int_type(), "a bound of a range");
    return {make_expr(expr::Interval{}, int_type(), span, std::move(first), std::move(end)),
            int_type()};
  }
  if (const Symbol* enumeration = find_kind(written, Symbol::Kind::enumeration)) {
    const TypeRef& type = enumeration->type;
    return {make_expr(expr::Interval{}, type, span, int_literal(0, span),
                      int_literal(std::ssize(type->values), span)),
            type};
  }
  if (const Symbol* group = find_kind(written, Symbol::Kind::group)) {
    return {Expr{expr::Members{group->id}, group->type, span}, group->type};
  }
  if (written.is(Kind::name, "peers") && find_local("peers") == nullptr &&
      find_symbol("peers") == nullptr) {
    require_system(span, "`peers`");
    return {Expr{expr::Peers{}, any_constituent_type(), span}, any_constituent_type()};
  }
  Expr container = value(written);
  TypeRef element = container.type->element;
  if (!element) {
    throw InputError(span,
                     fmt::format("expected a range, an array, a set, a queue, an enum or a group "
                                 "of constituents, but this is of type {}",
                                 container.type->name));
  }
  return {std::move(container), std::move(element)};
}

}  // namespace sosie::sos
