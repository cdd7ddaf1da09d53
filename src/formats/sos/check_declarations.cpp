// Type-checks constants, types, functions, variables and behaviours.
//
// Declarations are resolved on demand, by depth-first search: using a name checks its declaration
// first. A declaration that is reached again while it is being checked depends on itself, which is
// an error.

#include <fmt/core.h>

#include <algorithm>

#include "formats/common/typing.hpp"
#include "formats/sos/checker.hpp"
#include "model/effects.hpp"
#include "support/limits.hpp"

namespace sosie::sos {
namespace {

bool can_break(const Block& block) {
  return std::ranges::any_of(block, [](const Stmt& statement) {
    const bool only_branches =
        statement.as<stmt::If>() != nullptr || statement.as<stmt::Decide>() != nullptr;
    return statement.as<stmt::Break>() != nullptr ||
           (only_branches && std::ranges::any_of(statement.blocks, can_break));
  });
}

bool is_literally_true(const Expr& condition) {
  const auto* literal = condition.as<expr::Literal>();
  return literal != nullptr && literal->value != 0;
}

bool has_unconditional_action(const Stmt& decision) {
  for (std::size_t action = 0; action < decision.blocks.size(); ++action) {
    if (is_literally_true(decision.operands[3 * action])) {
      return true;
    }
  }
  return false;
}

bool always_returns(const Block& block) {
  return std::ranges::any_of(block, [](const Stmt& statement) {
    if (statement.as<stmt::While>() != nullptr) {
      return is_literally_true(statement.operands[0]) && !can_break(statement.blocks[0]);
    }
    const bool takes_a_block =
        (statement.as<stmt::If>() != nullptr &&
         statement.blocks.size() > statement.operands.size()) ||
        (statement.as<stmt::Decide>() != nullptr && has_unconditional_action(statement));
    return statement.as<stmt::Return>() != nullptr ||
           (takes_a_block && std::ranges::all_of(statement.blocks, always_returns));
  });
}

bool can_be_set(const Type& type) {
  return type.is_scalar() && !type.is(TypeKind::constituent);
}

void append(Block& block, Block more) {
  std::ranges::move(more, std::back_inserter(block));
}

}  // namespace

Checker::Checker(const File& file, Model& model, GivenConstants& given)
    : file_(file), model_(model), given_(given) {
  declare_all();
  std::vector<Name> undefined;
  for (const Declaration& constant : file.constants) {
    if (!constant.value && given.text_of(constant.name.text) == nullptr) {
      undefined.push_back(constant.name);
    }
  }
  if (!undefined.empty()) {
    refuse_undefined_constants(undefined);
  }

  // Symbols are checked in the order of the file, so that the first error is the one reported.
  std::vector<Symbol*> symbols;
  const auto collect = [&](Symbols& table) {
    for (auto& entry : table) {
      symbols.push_back(&entry.second);
    }
  };
  collect(globals_);
  std::ranges::for_each(members_, collect);
  std::ranges::sort(symbols, {}, [](const Symbol* symbol) { return symbol->name.span.begin; });
  for (Symbol* symbol : symbols) {
    resolved(*symbol);
  }

  check_behaviours();
  for (const LinkSyntax& link : file.links) {
    check_link(link);
  }
  check_team();
  for (const IdleSyntax& idle : file.idle) {
    check_idle(idle);
  }
  check_events();
  model.sos().shuffled = file.shuffled;
  if (file.last_tick) {
    model.sos().last_tick = at_least(0, *file.last_tick, "the number of ticks");
  }
}

Checker::Symbol& Checker::resolved(Symbol& symbol) {
  if (symbol.progress == Symbol::Progress::checked) {
    return symbol;
  }
  const bool is_function = symbol.kind == Symbol::Kind::function;
  if (symbol.progress == Symbol::Progress::checking) {
    throw InputError(symbol.name.span,
                     fmt::format("`{}` is defined in terms of itself", symbol.name.text),
                     is_function ? "recursion is not allowed; use a loop" : "");
  }
  const DepthGuard guard(depth_, limits::expanded_depth, symbol.name.span);
  // An attribute's default is the same for all constituents, so it cannot see their state.
  const bool sees_owner = symbol.kind != Symbol::Kind::attribute;
  const FrameGuard entered(*this, {symbol.name.text, sees_owner ? symbol.owner : std::nullopt});
  symbol.progress = Symbol::Progress::checking;
  switch (symbol.kind) {
    case Symbol::Kind::constant:
      resolve_constant(symbol);
      break;
    case Symbol::Kind::record:
      resolve_record(symbol);
      break;
    case Symbol::Kind::function:
      resolve_function(symbol);
      break;
    case Symbol::Kind::variable:
      resolve_variable(symbol);
      break;
    case Symbol::Kind::attribute:
      resolve_attribute(symbol);
      break;
    case Symbol::Kind::group:
      resolve_group(symbol);
      break;
    case Symbol::Kind::enumeration:
    case Symbol::Kind::system:
      break;
  }
  symbol.progress = Symbol::Progress::checked;
  return symbol;
}

std::pair<TypeRef, std::optional<Expr>> Checker::typed_value(const Declaration& written) {
  if (!written.type) {
    Expr initial = value(written.value.value());
    TypeRef inferred = initial.type == none_type() ? any_constituent_type() : initial.type;
    return {std::move(inferred), std::move(initial)};
  }
  const TypeRef declared = type(*written.type);
  if (!written.value) {
    return {declared, std::nullopt};
  }
  return {declared,
          value(*written.value, declared, fmt::format("the value of `{}`", written.name.text))};
}

void Checker::resolve_constant(Symbol& symbol) {
  const Declaration& written = file_.constants[symbol.position];
  auto [declared, initial] = typed_value(written);
  symbol.type = declared;
  notes_.constants.emplace_back(&written, declared);
  symbol.value = given_.value_of(symbol.name, *declared);
  if (symbol.value) {
    notes_.given.push_back({&written, declared, *symbol.value});
    if (declared->is(TypeKind::enumeration)) {
      note_use(symbol.name.span, globals_.at(declared->name).name.span);
    }
  }
  if (symbol.value || !initial) {
    return;
  }
  if (can_be_set(*declared) && find_non_constant(*initial) == nullptr) {
    symbol.value = evaluate(*initial, model_.arithmetic);
    return;
  }
  // A table, or the result of a function, is computed when a run starts.
  const Effects effects = effects_of(model_, *initial);
  if (effects.draws || effects.reads_state || !effects.writes.empty()) {
    throw InputError(initial->span, "a constant cannot draw at random or use the model's state",
                     "declare a `var` in the environment");
  }
  symbol.id = add_variable(symbol.name, declared, Storage::constant);
  Stmt declaration{stmt::Declare{symbol.id}, symbol.name.span};
  declaration.operands.push_back(std::move(*initial));
  model_.sos().environment.init.push_back(std::move(declaration));
}

void Checker::resolve_record(Symbol& symbol) {
  const RecordSyntax& written = file_.records[symbol.position];
  Symbols seen;
  std::vector<Field> fields;
  for (const Declaration& field : written.fields) {
    if (written.is_message && field.name.text == "sender") {
      throw InputError(field.name.span, "every message already has the field `sender`");
    }
    declare(seen, {Symbol::Kind::variable, field.name});
    fields.push_back({field.name.text, type(field.type.value())});
  }
  if (written.is_message) {
    fields.push_back({"sender", any_constituent_type()});
  } else if (fields.empty()) {
    throw InputError(written.name.span, "a record needs at least one field");
  }
  for (std::size_t at = 0; at < fields.size(); ++at) {
    positions_[{written.name.text, fields[at].name}] = at;
  }
  symbol.type = record_type(written.name.text, std::move(fields), written.name.span);
  if (written.is_message) {
    symbol.id = model_.sos().messages.size();
    model_.sos().messages.push_back({symbol.type, written.kept});
  }
}

const SystemSyntax& Checker::owner_syntax(std::optional<std::size_t> owner) const {
  return owner ? file_.systems[*owner] : file_.environment;
}

void Checker::resolve_function(Symbol& symbol) {
  const FunctionSyntax& written =
      (symbol.owner ? owner_syntax(symbol.owner).functions : file_.functions)[symbol.position];
  Function function{written.name.text, written.name.span};
  for (const Declaration& parameter : written.parameters) {
    function.parameters.push_back(
        add_local(parameter.name, type(parameter.type.value()), parameter.is_reference,
                  parameter.is_reference ? Storage::reference : Storage::local));
  }
  if (written.result) {
    function.result = frame_.result = type(*written.result);
  }
  function.body = block(written.body);
  if (written.result && !always_returns(function.body)) {
    throw InputError(written.name.span,
                     fmt::format("`{}` can reach its end without a `return`", function.name));
  }
  function.effects = effects_of(model_, function);
  symbol.id = model_.functions.size();
  model_.functions.push_back(std::move(function));
}

void Checker::resolve_variable(Symbol& symbol) {
  const Declaration& written = owner_syntax(symbol.owner).variables[symbol.position];
  auto [declared, initial] = typed_value(written);
  symbol.type = declared;
  symbol.id = add_variable(symbol.name, declared, symbol.owner ? Storage::state : Storage::shared);
  symbol.initialisation = Stmt{stmt::Declare{symbol.id}, written.span};
  if (initial) {
    symbol.initialisation->operands.push_back(std::move(*initial));
  }
}

void Checker::resolve_attribute(Symbol& symbol) {
  const Declaration& written = owner_syntax(symbol.owner).attributes[symbol.position];
  const auto [declared, initial] = typed_value(written);
  if (!can_be_set(*declared)) {
    throw InputError(written.span, "an attribute must be a bool, an int, a real or an enum");
  }
  symbol.type = declared;
  symbol.id = add_variable(symbol.name, declared, Storage::attribute);
  if (initial) {
    symbol.value = evaluate(*initial, model_.arithmetic);
    model_.variables[symbol.id].initial = *symbol.value;
  }
}

TypeRef Checker::named_type(const TypeSyntax& written) {
  const std::string& name = written.name.text;
  for (const TypeRef& built_in : {bool_type(), int_type(), real_type(), any_constituent_type()}) {
    if (name == built_in->name) {
      return built_in;
    }
  }
  if (written.capacity) {
    const TypeRef element = type(written.element.front());
    if (name == "set" && (element->holds_real || element->holds_collection)) {
      throw InputError(written.element.front().span, "a set cannot hold reals, sets or queues",
                       "use a queue");
    }
    return container_type(name == "set" ? TypeKind::set : TypeKind::queue, element,
                          at_least(1, *written.capacity, "a capacity"), written.span);
  }
  const auto found = globals_.find(name);
  if (found == globals_.end()) {
    if (name == "double" || name == "float") {
      throw InputError(written.name.span, fmt::format("unknown type `{}`", name), "write `real`");
    }
    refuse_unknown(written.name, "type", {"bool", "int", "real", "constituent"});
  }
  const Symbol::Kind kind = found->second.kind;
  if (kind != Symbol::Kind::enumeration && kind != Symbol::Kind::record &&
      kind != Symbol::Kind::system) {
    throw InputError(written.name.span, fmt::format("`{}` is not a type", name));
  }
  note_use(written.name.span, found->second.name.span);
  return resolved(found->second).type;
}

TypeRef Checker::type(const TypeSyntax& written) {
  TypeRef made = named_type(written);
  for (auto length = written.lengths.rbegin(); length != written.lengths.rend(); ++length) {
    made = container_type(TypeKind::array, made, at_least(1, *length, "an array's length"),
                          written.span, length->span);
  }
  return made;
}

Word Checker::constant(const syntax::Expr& written, const TypeRef& wanted, std::string_view role) {
  return evaluate(value(written, wanted, role), model_.arithmetic);
}

Word Checker::at_least(Word least, const syntax::Expr& written, std::string_view role) {
  const Word number = constant(written, int_type(), role);
  if (number < least) {
    throw InputError(written.span,
                     fmt::format("{} must be at least {}, but is {}", role, least, number));
  }
  return number;
}

Block Checker::initialisations(std::optional<std::size_t> owner) {
  Symbols& symbols = owner ? members_[*owner] : globals_;
  std::set<VariableId> waiting;
  for (const Declaration& written : owner_syntax(owner).variables) {
    waiting.insert(symbols.at(written.name.text).id);
  }
  Block block;
  for (const Declaration& written : owner_syntax(owner).variables) {
    Symbol& symbol = symbols.at(written.name.text);
    block.push_back(std::move(symbol.initialisation).value());
    for (const Expr& initial : block.back().operands) {
      for (const VariableId read : effects_of(model_, initial).reads) {
        const Variable& variable = model_.variables[read];
        if (waiting.contains(read) || (!owner && variable.storage == Storage::state)) {
          throw InputError(initial.span, fmt::format("this uses `{}` before it has its first value",
                                                     variable.name));
        }
      }
    }
    waiting.erase(symbol.id);
    if (owner) {
      model_.sos().systems[*owner].variables.push_back(symbol.id);
    }
  }
  return block;
}

Block Checker::behaviour(const std::optional<Statements>& written, const std::string& name,
                         std::optional<std::size_t> system) {
  // The braces keep this name, which keys random streams, distinct from those of functions and
  // variables.
  const FrameGuard entered(*this, {name + "{}", system});
  return written ? block(*written) : Block{};
}

void Checker::check_behaviours() {
  append(model_.sos().environment.init, initialisations(std::nullopt));
  append(model_.sos().environment.init, behaviour(file_.environment.init, "init", std::nullopt));
  model_.sos().environment.step = behaviour(file_.environment.step, "step", std::nullopt);
  model_.sos().environment.after = behaviour(file_.environment.after, "after", std::nullopt);
  for (std::size_t index = 0; index < file_.systems.size(); ++index) {
    const SystemSyntax& written = file_.systems[index];
    System& system = model_.sos().systems[index];
    for (const Declaration& attribute : written.attributes) {
      system.attributes.push_back(members_[index].at(attribute.name.text).id);
    }
    system.init = initialisations(index);
    append(system.init, behaviour(written.init, "init", index));
    system.step = behaviour(written.step, "step", index);
  }
}

}  // namespace sosie::sos
