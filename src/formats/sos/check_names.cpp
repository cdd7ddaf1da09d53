// Symbol tables and name lookup. A name is looked up in the local scopes from the innermost
// outwards, then among the members of the current system, and then among the model's global names.
// All global names and members are declared before any is checked, so their order in the file does
// not matter.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/sos/checker.hpp"
#include "support/text.hpp"

namespace sosie::sos {
namespace {

[[noreturn]] void refuse_redeclaration(const Name& name, const Span& first) {
  const bool is_later = name.span.begin > first.begin;
  throw InputError(is_later ? name.span : first,
                   fmt::format("`{}` is already declared on line {}", name.text,
                               position_of(is_later ? first : name.span).line));
}

}  // namespace

Checker::FrameGuard::FrameGuard(Checker& checker, Frame frame)
    : checker_(checker), outer_(std::exchange(checker.frame_, std::move(frame))) {}

Checker::FrameGuard::~FrameGuard() {
  checker_.frame_ = std::move(outer_);
}

void Checker::declare_all() {
  const auto declare_each = [&](const auto& declarations, Symbol::Kind kind) {
    for (std::size_t at = 0; at < declarations.size(); ++at) {
      declare(globals_, {kind, declarations[at].name, at});
    }
  };
  declare_each(file_.constants, Symbol::Kind::constant);
  declare_each(file_.enums, Symbol::Kind::enumeration);
  declare_each(file_.records, Symbol::Kind::record);
  declare_each(file_.functions, Symbol::Kind::function);
  declare_each(file_.systems, Symbol::Kind::system);
  declare_each(file_.groups, Symbol::Kind::group);
  declare_members(file_.environment, std::nullopt);

  for (const Declaration& constant : file_.constants) {
    given_.declare(constant.name.text);
  }
  for (const EnumSyntax& written : file_.enums) {
    Symbols seen;
    std::vector<std::string> values;
    for (const Name& value : written.values) {
      declare(seen, {Symbol::Kind::constant, value});
      positions_[{written.name.text, value.text}] = values.size();
      values.push_back(value.text);
    }
    const TypeRef type = enumeration_type(written.name.text, values);
    globals_.at(written.name.text).type = type;
    for (const std::string& value : values) {
      enum_values_[value].push_back(type);
    }
  }
  model_.sos().groups.resize(file_.groups.size());
  members_.resize(file_.systems.size());
  for (std::size_t system = 0; system < file_.systems.size(); ++system) {
    const Name& name = file_.systems[system].name;
    model_.sos().systems.push_back({name.text, name.span});
    globals_.at(name.text).type = system_type(name.text, system);
    declare_members(file_.systems[system], system);
  }
}

void Checker::declare(Symbols& symbols, Symbol symbol) {
  const Name name = symbol.name;
  const bool is_type = symbol.kind == Symbol::Kind::enumeration ||
                       symbol.kind == Symbol::Kind::record || symbol.kind == Symbol::Kind::system;
  static const std::set<std::string> built_in_types = {"constituent", "nothing", "set", "queue"};
  if (is_type && built_in_types.contains(name.text)) {
    throw InputError(name.span, fmt::format("`{}` is the name of a built-in type", name.text));
  }
  const auto shared = globals_.find(name.text);
  if (file_.has_behaviour && symbol.owner && shared != globals_.end() &&
      shared->second.kind == Symbol::Kind::variable) {
    refuse_redeclaration(name, shared->second.name.span);
  }
  const auto [entry, is_new] = symbols.emplace(name.text, std::move(symbol));
  if (!is_new) {
    refuse_redeclaration(name, entry->second.name.span);
  }
}

void Checker::declare_members(const SystemSyntax& written, std::optional<std::size_t> owner) {
  const auto declare_each = [&](const auto& declarations, Symbol::Kind kind) {
    for (std::size_t at = 0; at < declarations.size(); ++at) {
      declare(owner ? members_[*owner] : globals_, {kind, declarations[at].name, at, owner});
    }
  };
  declare_each(written.attributes, Symbol::Kind::attribute);
  declare_each(written.variables, Symbol::Kind::variable);
  declare_each(written.functions, Symbol::Kind::function);
}

const Checker::Local* Checker::find_local(const std::string& name) const {
  const auto innermost = std::find_if(frame_.scopes.rbegin(), frame_.scopes.rend(),
                                      [&](const auto& scope) { return scope.contains(name); });
  return innermost == frame_.scopes.rend() ? nullptr : &innermost->at(name);
}

Checker::Symbol* Checker::find_symbol(const std::string& name) {
  if (frame_.system) {
    Symbols& members = members_[*frame_.system];
    if (const auto found = members.find(name); found != members.end()) {
      return &found->second;
    }
  }
  const auto found = globals_.find(name);
  return found == globals_.end() ? nullptr : &found->second;
}

Checker::Symbol* Checker::find_kind(const syntax::Expr& written, Symbol::Kind kind) {
  if (!written.is(syntax::Kind::name) || find_local(written.text) != nullptr) {
    return nullptr;
  }
  Symbol* symbol = find_symbol(written.text);
  if (symbol == nullptr || symbol->kind != kind) {
    return nullptr;
  }
  note_use(written.span, symbol->name.span);
  return &resolved(*symbol);
}

Checker::Symbol& Checker::require_symbol(const Name& name, Symbol::Kind kind,
                                         std::string_view what) {
  const auto found = globals_.find(name.text);
  if (found == globals_.end()) {
    refuse_unknown(name, what, {});
  }
  if (found->second.kind != kind) {
    throw InputError(name.span, fmt::format("`{}` is not a {}", name.text, what));
  }
  note_use(name.span, found->second.name.span);
  return resolved(found->second);
}

void Checker::refuse_unknown(const Name& name, std::string_view what,
                             std::vector<std::string> known) const {
  const auto add_names = [&](const auto& table) {
    for (const auto& entry : table) {
      known.push_back(entry.first);
    }
  };
  std::ranges::for_each(frame_.scopes, add_names);
  if (frame_.system) {
    add_names(members_[*frame_.system]);
  }
  add_names(globals_);
  add_names(enum_values_);
  std::string hint = suggest(name.text, known);
  for (std::size_t system = 0; system < members_.size() && hint.empty(); ++system) {
    if (members_[system].contains(name.text)) {
      hint = fmt::format("it belongs to the system `{}`; name a constituent, as in `who[0].{}`",
                         model_.sos().systems[system].name, name.text);
    }
  }
  throw InputError(name.span, fmt::format("unknown {} `{}`", what, name.text), hint);
}

VariableId Checker::add_variable(const Name& name, TypeRef type, Storage storage) {
  model_.variables.push_back({name.text, name.span, std::move(type), storage});
  return model_.variables.size() - 1;
}

VariableId Checker::add_local(const Name& name, TypeRef type, bool is_mutable, Storage storage) {
  const VariableId id = add_variable(name, std::move(type), storage);
  model_.variables[id].is_mutable = is_mutable;
  if (name.text != "_") {
    const auto [entry, is_new] = frame_.scopes.back().emplace(name.text, Local{id});
    if (!is_new) {
      refuse_redeclaration(name, model_.variables[entry->second.variable].span);
    }
  }
  return id;
}

void Checker::require_system(const Span& span, std::string_view what) const {
  if (!frame_.system) {
    throw InputError(span, fmt::format("{} can be used only inside a system", what),
                     "a system may have functions of its own");
  }
}

bool Checker::is_new_use(std::uint32_t offset, std::uint32_t declaration) {
  if (offset >= first_noted_.size()) {
    first_noted_.resize(std::size_t{offset} + 1);
  }
  std::uint32_t& first = first_noted_[offset];
  if (first == 0) {
    first = declaration + 1;
    return true;
  }
  return first != declaration + 1 &&
         further_noted_.insert(std::uint64_t{offset} << 32 | declaration).second;
}

void Checker::note_use(const Span& span, const Span& declaration) {
  if (span.source != declaration.source || is_new_use(span.begin, declaration.begin)) {
    notes_.uses.push_back({span, declaration});
  }
}

void Checker::note_argument(const syntax::Expr& call, std::size_t position,
                            const Span& declaration) {
  const Span& argument = call.operands[position].span;
  note_use(argument, declaration);
  // A slice keeps a goal as it is written, so the arguments in a goal are not removable parts.
  if (frame_.place != CodeContext::observation) {
    notes_.arguments.push_back({argument, call.label_offset, declaration});
  }
}

void Checker::note_field(const Span& span, const Type& record, std::size_t field) {
  const RecordSyntax& written = file_.records[globals_.at(record.name).position];
  // A message's `sender` field is implicit, so it has no declaration to refer to.
  if (field < written.fields.size()) {
    note_use(span, written.fields[field].name.span);
  }
}

}  // namespace sosie::sos
