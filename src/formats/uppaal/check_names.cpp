// Name lookup for UPPAAL models. A name is looked up in the chain of scopes from the innermost
// outwards, and then among the built-in names. Only a query can refer to the members of a process.
// Declarations and uses are noted for slicing and mutation.

#include <fmt/core.h>

#include "formats/uppaal/builtins.hpp"
#include "formats/uppaal/checker.hpp"
#include "formats/uppaal/constants.hpp"
#include "support/text.hpp"

namespace sosie::uppaal {

using syntax::Kind;

const Symbol* Checker::find(std::string_view name) const {
  for (const Scope* scope = scope_; scope != nullptr; scope = scope->outer) {
    if (const auto found = scope->names.find(name); found != scope->names.end()) {
      return &found->second;
    }
  }
  return nullptr;
}

std::vector<Word> Checker::fold(const Expr& constant) {
  for_each_node(constant, [&](const Expr& node) {
    if (const auto* call = node.as<expr::Call>()) {
      model_.network().folded_functions.insert(call->function);
    }
  });
  return cells_of(model_, constant);
}

void Checker::note_use(const Span& use, const Span& declared) {
  if (is_in_query_ ? noted_uses_.emplace(declared.source, declared.begin).second
                   : noted_uses_.emplace(use.source, use.begin).second) {
    notes_.uses.push_back({use, declared});
  }
}

void Checker::add_symbol(const Name& name, Symbol symbol) {
  using Noted = MutationSites::Declared;
  symbol.declared = name.span;
  if (symbol.kind != Symbol::Kind::type && !is_in_query_ &&
      !notes_.declared.contains(name.span.begin)) {
    Noted noted{symbol.is_const ? Noted::Kind::constant : Noted::Kind::variable, name,
                symbol.value.type->name, name.span.through(scope_->reach), !symbol.is_const};
    if (symbol.kind == Symbol::Kind::function) {
      noted.kind = Noted::Kind::function;
      for (const VariableId id : model_.functions[symbol.function].parameters) {
        noted.sort += ", " + model_.variables[id].type->name;
      }
    }
    notes_.declared.emplace(name.span.begin, std::move(noted));
  }
  const auto [entry, is_new] = scope_->names.emplace(name.text, std::move(symbol));
  if (!is_new) {
    throw InputError(name.span, fmt::format("`{}` is already declared, on line {}", name.text,
                                            position_of(entry->second.declared).line));
  }
}

VariableId Checker::add_variable(const Name& name, const TypeRef& type, Storage storage) {
  const bool is_local = storage >= Storage::local;
  model_.variables.push_back({.name = is_local ? name.text : owner_ + name.text,
                              .span = name.span,
                              .type = type,
                              .storage = storage,
                              .is_mutable = !is_local});
  return model_.variables.size() - 1;
}

VariableId Checker::add_local(const Name& name, const Declared& declared, Storage storage) {
  const VariableId id = add_variable(name, declared.type, storage);
  add_symbol(name, {.declared = name.span,
                    .value = {expr::Read{id}, declared.type, name.span},
                    .is_const = declared.is_const});
  return id;
}

void Checker::refuse_unknown(const std::string& name, const Span& span,
                             std::string_view what) const {
  std::vector<std::string> known;
  for (const Scope* scope = scope_; scope != nullptr; scope = scope->outer) {
    std::ranges::transform(scope->names, std::back_inserter(known),
                           [](const auto& entry) { return entry.first; });
  }
  std::string hint = suggest(name, known);
  for (const auto& [process_name, process] : processes_) {
    if (is_in_query_ && process.scope.names.contains(name)) {
      hint = fmt::format("it belongs to a process, as in `{}.{}`", process_name, name);
      break;
    }
  }
  if (name == function_name_) {
    hint = "a function cannot call itself";
  } else if (name == "deadlock") {
    hint = "`deadlock` is for exhaustive queries";
  } else if (name == "exit" || name == "numOf") {
    hint = "it belongs to spawning, which is not supported";
  }
  throw InputError(span, fmt::format("there is no {} `{}`", what, name), hint);
}

Expr Checker::value_of(const Symbol& symbol, const syntax::Expr& written) {
  if (symbol.kind != Symbol::Kind::value) {
    throw InputError(written.span,
                     fmt::format("`{}` is a {}, and has no value", written.text,
                                 symbol.kind == Symbol::Kind::type ? "type" : "function"));
  }
  note_use(written.span, symbol.declared);
  Expr value = symbol.value;
  value.span = written.span;
  return value;
}

Expr Checker::name(const syntax::Expr& written) {
  if (const Symbol* symbol = find(written.text)) {
    return value_of(*symbol, written);
  }
  std::optional<Expr> value = builtin_constant(written.text, written.span);
  if (!value && is_in_query_) {
    value = given_.undeclared({written.text, written.span});
  }
  if (!value) {
    refuse_unknown(written.text, written.span, "variable or constant");
  }
  return std::move(*value);
}

const Checker::Process* Checker::process_named(const syntax::Expr& written) {
  if (!is_in_query_ || (!written.is(Kind::name) && !written.is(Kind::call))) {
    return nullptr;
  }
  const auto listed = listed_.find(written.text);
  const Symbol* symbol = find(written.text);
  const bool is_struct = symbol != nullptr && !symbol->value.type->fields.empty() &&
                         symbol->value.type->device == Device::none;
  if (is_struct || (listed == listed_.end() && symbol != nullptr)) {
    return nullptr;
  }
  std::vector<std::string> arguments;
  std::ranges::transform(
      written.operands, std::back_inserter(arguments),
      [&](const syntax::Expr& argument) { return std::to_string(constant_int(argument)); });
  const std::string title =
      written.text + (arguments.empty() ? "" : "(" + join(arguments, ",") + ")");
  const auto found = processes_.find(title);
  if (found == processes_.end()) {
    std::vector<std::string> known;
    std::ranges::transform(model_.network().automata, std::back_inserter(known), &Automaton::name);
    const std::string hint = listed == listed_.end() ? suggest(title, known) : "";
    throw InputError(written.span, fmt::format("there is no process `{}`", title),
                     hint.empty() ? "the processes are " + first_few(known) : hint);
  }
  note_use(written.span, listed->second);
  return &found->second;
}

const Symbol& Checker::member_of(const Process& process, std::string_view member,
                                 const Span& span) {
  const auto found = process.scope.names.find(member);
  if (found == process.scope.names.end()) {
    std::vector<std::string> known;
    std::ranges::transform(process.scope.names, std::back_inserter(known),
                           [](const auto& entry) { return entry.first; });
    const std::string hint = suggest(member, known);
    throw InputError(span,
                     fmt::format("`{}` has no location or variable `{}`",
                                 model_.network().automata[process.automaton].name, member),
                     hint.empty() ? "it has " + first_few(known) : hint);
  }
  return found->second;
}

bool Checker::is_read_only(const syntax::Expr& place) const {
  if (place.is(Kind::index) || place.is(Kind::field)) {
    return is_read_only(place.operands[0]);
  }
  const Symbol* symbol = place.is(Kind::name) ? find(place.text) : nullptr;
  return symbol == nullptr || symbol->is_const;
}

}  // namespace sosie::uppaal
