// Type checking for the code within machines. One pass over the syntax resolves names, makes typed
// expressions and actions, and records each place that a mutation operator may change. Constants
// become literals. Variables are limited to Booleans, enums and 32-bit integers, so that each fits
// one cell of a state vector.

#include "formats/machines/code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/common/typing.hpp"
#include "formats/machines/operator_names.hpp"
#include "formats/sos/statement_parser.hpp"
#include "support/markup.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

using syntax::Kind;
using Declared = MutationSites::Declared;
using Statement = sos::Statement;

constexpr Range ints_of_32_bits = {std::numeric_limits<std::int32_t>::min(),
                                   std::numeric_limits<std::int32_t>::max()};

Word constant_of(const Expr& value) {
  return evaluate(value, Arithmetic::strict);
}

/// Whether it is `--n`, which `.sos` reads as two signs and most other languages as a decrement.
bool looks_like_decrement(const syntax::Expr& written) {
  const auto is_sign = [](const syntax::Expr& one) { return one.is(Kind::unary, "-"); };
  return is_sign(written) && is_sign(written.operands[0]) &&
         written.span.text().find("--") != std::string_view::npos;
}

Variable variable_of(const Name& name, const TypeRef& type) {
  if (type->is(TypeKind::boolean)) {
    return {name.text, type, 0, 1};
  }
  if (type->is(TypeKind::enumeration)) {
    return {name.text, type, 0, std::ssize(type->values) - 1};
  }
  if (!type->is(TypeKind::integer)) {
    throw InputError(
        name.span,
        fmt::format("`{}` would be a {}, which has no bounded values", name.text, type->name),
        "a variable of a machine is a bool, an int, a range or an enum");
  }
  const Range range = type->range.bounded() ? type->range : ints_of_32_bits;
  return {name.text, int_type(), static_cast<Word>(range.low), static_cast<Word>(range.high)};
}

}  // namespace

std::vector<Token> tokens_of(const Span& span) {
  std::vector<Token> tokens;
  std::optional<std::size_t> opening;
  for (const Token& token : tokenize(span, SymbolSet::plain)) {
    if (token.text() == "'" && opening) {
      const Span quoted = tokens[*opening].span.through(token.span);
      tokens.resize(*opening);
      tokens.push_back({TokenKind::quoted, false, quoted});
      opening.reset();
    } else {
      opening = token.text() == "'" ? std::optional(tokens.size()) : opening;
      tokens.push_back(token);
    }
  }
  return tokens;
}

syntax::Expr whole_expression(Cursor& cursor, ExpressionParser&& parser) {
  syntax::Expr written = parser.expression();
  if (!cursor.at_end()) {
    cursor.fail_expected("the end of the expression", cursor.sees("=") ? "compare with `==`" : "");
  }
  return written;
}

syntax::Expr expression_in(const Span& span) {
  Cursor cursor(tokens_of(span));
  return whole_expression(cursor, ExpressionParser(cursor, sos::dialect()));
}

sos::Statements statements_in(const Span& span) {
  std::vector<Token> tokens = tokens_of(span);
  if (tokens.size() > 1) {
    const Token last = tokens[tokens.size() - 2];
    if (last.text() != ";" && last.text() != "}") {
      const Span end{span.source, last.span.end, last.span.end};
      tokens.insert(tokens.end() - 1, {TokenKind::symbol, false, end, ";"});
    }
  }
  Cursor cursor(std::move(tokens));
  sos::StatementParser parser(cursor);
  sos::Statements statements;
  while (!cursor.at_end()) {
    statements.push_back(parser.statement());
  }
  return statements;
}

CodeReader::CodeReader(Machine& machine, Alphabet& alphabet, GivenConstants& given)
    : machine_(machine), sites_(machine.sites), alphabet_(alphabet), given_(given) {
  if (is_markup(*machine.source)) {
    sites_.mutation_sites.spell = [](const std::string& word, const Span&) {
      return as_markup(word);
    };
  }
}

MachineSites::TextSite CodeReader::place(const char* op, const Span& span, std::string before,
                                         std::string context) const {
  return {op, span, scopes_, std::move(context), std::move(before)};
}

void CodeReader::declare(const Name& name, Expr meaning, Declared::Kind kind, const Span& reach) {
  sites_.mutation_sites.names.push_back(
      {kind, name, meaning.type->name, reach, kind == Declared::Kind::variable});
  if (!meanings_.emplace(name.text, std::move(meaning)).second) {
    throw InputError(name.span, fmt::format("`{}` is declared twice", name.text));
  }
}

TypeRef CodeReader::declare_enum(const Name& name, const std::vector<Name>& values) {
  std::vector<std::string> texts(values.size());
  std::ranges::transform(values, texts.begin(), &Name::text);
  TypeRef type = enumeration_type(name.text, texts);
  if (!enums_.emplace(name.text, type).second) {
    throw InputError(name.span, fmt::format("`{}` is declared twice", name.text));
  }
  for (std::size_t at = 0; at < values.size(); ++at) {
    const std::string& text = values[at].text;
    const auto earlier = meanings_.find(text);
    const bool is_shared = earlier != meanings_.end() && earlier->second.type != type &&
                           earlier->second.type->is(TypeKind::enumeration);
    if (is_shared) {
      unusable_[text] = fmt::format("two enums have `{0}`; write `{1}.{0}`", text, name.text);
    } else {
      declare(values[at], {expr::Literal{static_cast<Word>(at)}, type, values[at].span},
              Declared::Kind::enumerator, whole_of(*machine_.source));
    }
  }
  return type;
}

void CodeReader::declare_constant(const Name& name, TypeRef type, std::optional<Expr> value) {
  if (type == nullptr) {
    type = value ? value->type : int_type();
  }
  given_.declare(name.text);
  std::optional<Word> word = given_.value_of(name, *type);
  if (!word && !value) {
    throw InputError(name.span, fmt::format("the constant `{}` has no value", name.text),
                     fmt::format("give it one with --set {}=VALUE", name.text));
  }
  if (!word) {
    word = constant_of(convert(std::move(*value), type, "its value"));
  }
  if (type->is(TypeKind::integer) && !type->range.contains(static_cast<double>(*word))) {
    throw InputError(name.span, fmt::format("`{}` cannot hold {}", name.text, *word));
  }
  declare(name, {expr::Literal{*word}, type, name.span}, Declared::Kind::constant,
          whole_of(*machine_.source));
}

void CodeReader::declare_variable(const Name& name, const TypeRef& type,
                                  std::optional<Expr> value) {
  if (type == nullptr && !value) {
    throw InputError(name.span, fmt::format("`{}` needs a type or a first value", name.text));
  }
  Variable variable = variable_of(name, type != nullptr ? type : value->type);
  variable.initial = std::clamp<Word>(0, variable.low, variable.high);
  if (value) {
    const Span span = value->span;
    variable.initial = constant_of(convert(std::move(*value), variable.type, "its first value"));
    if (variable.initial < variable.low || variable.initial > variable.high) {
      throw InputError(span,
                       fmt::format("`{}` holds {} to {}, and cannot begin as {}", name.text,
                                   variable.low, variable.high, variable.initial),
                       "a range does not include its end");
    }
  }
  declare(name, {expr::Read{machine_.variables.size()}, variable.type, name.span},
          Declared::Kind::variable, whole_of(*machine_.source));
  machine_.variables.push_back(std::move(variable));
}

void CodeReader::declare_unusable(const std::string& name, std::string cause) {
  unusable_[name] = std::move(cause);
}

std::vector<Variable> CodeReader::declare_parameters(
    const std::vector<std::pair<Name, TypeRef>>& parameters, const Span& reach) {
  for (const std::string& name : std::exchange(parameters_, {})) {
    meanings_.erase(name);
  }
  std::vector<Variable> declared;
  for (const auto& [name, type] : parameters) {
    const expr::Read read{machine_.variables.size() + declared.size()};
    declared.push_back(variable_of(name, type));
    declare(name, {read, declared.back().type, name.span}, Declared::Kind::variable, reach);
    sites_.mutation_sites.names.back().is_mutable = false;
    parameters_.push_back(name.text);
  }
  return declared;
}

TypeRef CodeReader::type(const syntax::Expr& written) {
  if (written.is(Kind::binary, "..")) {
    const auto bound = [&](std::size_t side) {
      return constant_of(convert(typed(written.operands[side]), int_type(), "a bound"));
    };
    const Range range{static_cast<double>(bound(0)), static_cast<double>(bound(1)) - 1};
    if (range.low > range.high) {
      throw InputError(written.span, "this range is empty", "a range does not include its end");
    }
    if (!range.within(ints_of_32_bits)) {
      throw InputError(written.span, "a variable of a machine has at most 32 bits");
    }
    return bounded_int_type(range);
  }
  const std::map<std::string, TypeRef> built_in = {
      {"bool", bool_type()}, {"int", int_type()}, {"real", real_type()}};
  for (const auto* types : {&built_in, &std::as_const(enums_)}) {
    if (written.is(Kind::name) && types->contains(written.text)) {
      return types->at(written.text);
    }
  }
  throw InputError(written.span, fmt::format("`{}` is no type of a machine", written.span.text()),
                   "write `bool`, `int`, the name of an enum, or a range such as `0..4`");
}

Expr CodeReader::value(syntax::Expr written) {
  Expr made = typed(written);
  if (is_in_main_file(written.span)) {
    sites_.scopes[written.span.begin] = scopes_;
    sites_.mutation_sites.values.push_back(&sites_.written.emplace_back(std::move(written)));
    sites_.typed.push_back(made);
  }
  return made;
}

Expr CodeReader::condition(syntax::Expr written) {
  return convert(value(std::move(written)), bool_type(), "a condition");
}

void CodeReader::note_number(const Span& span) {
  const std::string digits(span.text());
  value({parse_integer(digits) ? Kind::integer : Kind::real, digits, span});
}

void CodeReader::note_effect(const Span& span) {
  if (is_in_main_file(span)) {
    sites_.scopes[span.begin] = scopes_;
    sites_.mutation_sites.effects.push_back({span});
  }
}

Expr CodeReader::typed(const syntax::Expr& written) {
  switch (written.kind) {
    case Kind::integer:
    case Kind::real:
      return typed_number(written, Arithmetic::strict);
    case Kind::name:
      return named(written.text, written.span);
    case Kind::field:
      return enumerator(written);
    case Kind::call:
      return call(written);
    case Kind::unary:
    case Kind::binary:
    case Kind::conditional:
      break;
    default:
      throw InputError(written.span, "a machine has no texts, lists or records",
                       "its values are bools, ints and those of enums");
  }
  if (machine_.notation != Machine::Notation::actions && looks_like_decrement(written)) {
    throw InputError(written.span, "`--` is not supported: an expression changes no variable",
                     "assign `n - 1` to `n`");
  }
  if (written.is(Kind::binary, "in")) {
    return membership(written);
  }
  if (written.is(Kind::binary, "..")) {
    throw InputError(written.span, "a range is no value; it stands after `in` or as a type");
  }
  std::vector<Expr> operands;
  operands.reserve(written.operands.size());
  for (const syntax::Expr& operand : written.operands) {
    operands.push_back(typed(operand));
  }
  return typed_operator(written, std::move(operands), Arithmetic::strict);
}

Expr CodeReader::membership(const syntax::Expr& written) {
  const syntax::Expr& range = written.operands[1];
  if (!range.is(Kind::binary, "..")) {
    throw InputError(range.span, "in a machine, `in` takes a range such as `0..4`");
  }
  Expr both =
      typed(syntax::binary("and", syntax::binary(">=", written.operands[0], range.operands[0]),
                           syntax::binary("<", written.operands[0], range.operands[1])));
  both.span = written.span;
  return both;
}

Expr CodeReader::named(const std::string& name, const Span& span) const {
  if (name == "true" || name == "false") {
    return bool_literal(name == "true", span);
  }
  if (const auto cause = unusable_.find(name); cause != unusable_.end()) {
    throw InputError(span, cause->second);
  }
  const auto found = meanings_.find(name);
  if (found == meanings_.end()) {
    std::vector<std::string> known(meanings_.size());
    std::ranges::transform(meanings_, known.begin(), [](const auto& entry) { return entry.first; });
    throw InputError(span, fmt::format("`{}` is no variable or constant of the machine", name),
                     suggest(name, known));
  }
  return {found->second.node, found->second.type, span};
}

Expr CodeReader::enumerator(const syntax::Expr& written) const {
  const syntax::Expr& owner = written.operands[0];
  const auto type = enums_.find(owner.text);
  if (!owner.is(Kind::name) || type == enums_.end()) {
    throw InputError(owner.span, fmt::format("`{}` is no enum, and nothing else in a machine has "
                                             "members",
                                             owner.span.text()));
  }
  const std::vector<std::string>& values = type->second->values;
  const auto found = std::ranges::find(values, written.text);
  if (found == values.end()) {
    throw InputError(written.span, fmt::format("`{}` has no `{}`", owner.text, written.text),
                     suggest(written.text, values));
  }
  return {expr::Literal{found - values.begin()}, type->second, written.span};
}

Expr CodeReader::call(const syntax::Expr& written) {
  if (written.text == "In" && machine_.notation != Machine::Notation::actions) {
    require_argument_count("In", written.span, written.operands.size(), 1);
    const syntax::Expr& state = written.operands[0];
    // In XML, the quotation marks too may be written as references.
    const std::string name = as_plain(state.span.text());
    watched_.push_back(
        {state.is(Kind::quoted) ? name.substr(1, name.size() - 2) : name, state.span});
    return {expr::Read{machine_.variables.size() + watched_.size() - 1}, bool_type(), written.span};
  }
  if (!is_math_function(written.text)) {
    const std::string_view name =
        std::string_view(written.text).substr(written.text[0] == '.' ? 1 : 0);
    throw InputError(written.span, fmt::format("a machine has no function `{}`", name),
                     suggest(name, math_function_names()));
  }
  std::vector<Expr> arguments;
  arguments.reserve(written.operands.size());
  for (const syntax::Expr& operand : written.operands) {
    arguments.push_back(typed(operand));
  }
  return typed_math_call(written.text, written.span, std::move(arguments));
}

Action CodeReader::assignment(const Name& variable, Expr value, const Span& span) {
  const Expr place = named(variable.text, variable.span);
  const auto* read = place.as<expr::Read>();
  if (read == nullptr || read->variable >= machine_.variables.size()) {
    throw InputError(variable.span, fmt::format("`{}` cannot be changed", variable.text));
  }
  this->value({Kind::name, variable.text, variable.span});
  sites_.mutation_sites.assigned.insert(variable.span.begin);
  note_effect(span);
  Action made{.kind = Action::Kind::assign, .span = span, .variable = read->variable};
  made.operands.push_back(
      convert(std::move(value), place.type, fmt::format("the value of `{}`", variable.text)));
  return made;
}

Action CodeReader::output(const Name& name, std::vector<Expr> arguments, const Span& removal,
                          bool is_entry_or_exit) {
  const Span& shown = name.span.source != nullptr ? name.span : removal;
  require_free_name(name.text, shown);
  if (is_entry_or_exit) {
    sites_.rewrites.push_back({place(missing_call, removal, name.text), "", {removal}});
  } else {
    note_effect(removal);
  }
  if (name.span.source != nullptr) {
    const std::string family = fmt::format("outputs with {} arguments", arguments.size());
    sites_.slots.push_back({place("AR", name.span, name.text), family});
    sites_.families[family].push_back({name.text, std::string(name.span.text())});
  }
  return {.kind = Action::Kind::output,
          .span = shown,
          .label = alphabet_.output(name.text),
          .operands = std::move(arguments)};
}

Actions CodeReader::statements(const sos::Statements& written, bool is_entry_or_exit) {
  Actions actions;
  actions.reserve(written.size());
  for (const Statement& one : written) {
    actions.push_back(statement(one, is_entry_or_exit));
  }
  return actions;
}

Action CodeReader::statement(const Statement& written, bool is_entry_or_exit) {
  const bool can_send = machine_.notation != Machine::Notation::actions;
  if (written.kind == Statement::Kind::assign) {
    return update(written);
  }
  if (can_send &&
      (written.kind == Statement::Kind::evaluate || written.kind == Statement::Kind::send)) {
    return message(written, is_entry_or_exit);
  }
  if (written.kind != Statement::Kind::if_else) {
    throw InputError(written.span, "a machine has no statement of this kind",
                     can_send ? "it has assignments, `if`, calls and `send`"
                              : "an action has assignments and `if`; an output is an action too");
  }
  Action made{.kind = Action::Kind::branch, .span = written.span};
  for (const syntax::Expr& operand : written.operands) {
    made.operands.push_back(condition(operand));
  }
  for (const sos::Statements& block : written.blocks) {
    made.blocks.push_back(statements(block, is_entry_or_exit));
  }
  return made;
}

Action CodeReader::update(const Statement& written) {
  const syntax::Expr& place = written.operands[0];
  if (!place.is(Kind::name)) {
    throw InputError(place.span, "only a variable can be assigned to");
  }
  Expr assigned = value(written.operands[1]);
  if (written.op != "=") {
    assigned = typed(syntax::binary(written.op.substr(0, 1), place, written.operands[1]));
    const Span between{place.span.source, place.span.end, written.operands[1].span.begin};
    if (is_in_main_file(between)) {
      sites_.mutation_sites.updates.push_back(tokens_in(between).front().span);
    }
  }
  return assignment({place.text, place.span}, std::move(assigned), written.span);
}

Action CodeReader::message(const Statement& written, bool is_entry_or_exit) {
  const syntax::Expr& sent = written.operands[0];
  if (!sent.is(Kind::name) && (!sent.is(Kind::call) || sent.text.starts_with('.'))) {
    throw InputError(sent.span, "this is neither an assignment nor the name of an output");
  }
  const std::uint32_t name_end = sent.span.begin + static_cast<std::uint32_t>(sent.text.size());
  const Name name{sent.text, {sent.span.source, sent.span.begin, name_end}};
  if (written.operands.size() > 1) {
    if (!written.operands[1].is(Kind::name, "self") || !sent.operands.empty()) {
      throw InputError(written.span, "with `to`, a machine sends only a plain signal to `self`",
                       "without it, this is an output");
    }
    note_effect(written.span);
    return {.kind = Action::Kind::raise, .span = name.span, .label = alphabet_.event(name.text)};
  }
  std::vector<Expr> arguments;
  arguments.reserve(sent.operands.size());
  for (const syntax::Expr& operand : sent.operands) {
    arguments.push_back(value(operand));
  }
  return output(name, std::move(arguments), written.span, is_entry_or_exit);
}

void require_free_name(const std::string& output, const Span& span) {
  if (output == "pass" || output == "fail" || output == "inconclusive") {
    throw InputError(span, fmt::format("`obs {}` is the verdict of a test, so no output can have "
                                       "this name",
                                       output));
  }
}

}  // namespace sosie::machines
