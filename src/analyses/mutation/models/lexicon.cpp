// Name resolution for the mutation operators. Names are grouped by kind and sort, and a replacement
// is offered only if it is in scope, is not shadowed, and can be assigned where the original is. So
// few mutants fail to compile. Syntax nodes get their types from the typed expressions that have
// the same source span.

#include "analyses/mutation/models/lexicon.hpp"

#include <algorithm>

namespace sosie::mutation {

using Declared = MutationSites::Declared;

namespace {

bool reaches(const Declared& declared, const Span& use) {
  return declared.reach.begin <= use.begin && use.begin < declared.reach.end;
}

}  // namespace

Lexicon::Lexicon(const MutationSites& mutation_sites, const std::vector<Expr>& values)
    : mutation_sites_(mutation_sites) {
  for (const Declared& declared : mutation_sites.names) {
    by_name_.emplace(declared.name.text, &declared);
    families_[{declared.kind, declared.sort}].push_back(&declared);
  }
  for (auto& entry : families_) {
    std::ranges::sort(entry.second, {},
                      [](const Declared* declared) { return declared->name.span.begin; });
  }
  std::ranges::for_each(values, [&](const Expr& value) { note_types(value); });
}

Lexicon::Lexicon(const MutationSites& mutation_sites, const Model& model)
    : Lexicon(mutation_sites, std::vector<Expr>{}) {
  model_ = &model;
  const auto note = [&](const Expr& value) { note_types(value); };
  for_each_body(model, [&](const Block& body) {
    for_each_statement(
        body, [&](const Stmt& statement) { std::ranges::for_each(statement.operands, note); });
  });
  for_each_label(model, note);
}

void Lexicon::note_types(const Expr& root) {
  // A conversion has the span of its operand. The operand is visited later, so its type is the one
  // kept.
  for_each_node(root,
                [&](const Expr& node) { types_[{node.span.begin, node.span.end}] = node.type; });
}

const Type* Lexicon::type_of(const syntax::Expr& written) const {
  const auto found = types_.find({written.span.begin, written.span.end});
  return found == types_.end() ? nullptr : found->second.get();
}

const Declared* Lexicon::find(const std::string& name, const Span& use) const {
  const Declared* innermost = nullptr;
  const auto [first, last] = by_name_.equal_range(name);
  for (const auto& [text, declared] : std::ranges::subrange(first, last)) {
    if (reaches(*declared, use) &&
        (innermost == nullptr || declared->reach.begin > innermost->reach.begin)) {
      innermost = declared;
    }
  }
  return innermost;
}

std::vector<std::string> Lexicon::neighbours_of(const Declared& declared, const Span& use) const {
  const Family& family = families_.at({declared.kind, declared.sort});
  const auto own = static_cast<std::size_t>(std::ranges::find(family, &declared) - family.begin());
  const bool is_assigned = mutation_sites_.assigned.contains(use.begin) && declared.is_mutable;
  std::vector<std::string> names;
  for (const std::size_t stride : {std::size_t{1}, family.size() - 1}) {
    for (std::size_t at = (own + stride) % family.size(); at != own;
         at = (at + stride) % family.size()) {
      const Declared* other = family[at];
      // Most names are out of scope, which is far cheaper to check than shadowing.
      if (reaches(*other, use) && find(other->name.text, use) == other &&
          (other->is_mutable || !is_assigned)) {
        names.push_back(other->name.text);
        break;
      }
    }
  }
  return names;
}

std::vector<std::string> Lexicon::neighbours_of_field(const syntax::Expr& written) const {
  const Type* record = type_of(written.operands[0]);
  if (record == nullptr) {
    return {};
  }
  std::vector<Field> fields = record->fields;
  if (record->system) {
    const System& system = model_->sos().systems[*record->system];
    for (const auto* members : {&system.attributes, &system.variables}) {
      std::ranges::transform(*members, std::back_inserter(fields), [&](VariableId id) {
        return Field{model_->variables[id].name, model_->variables[id].type};
      });
    }
  }
  const auto own = std::ranges::find(fields, written.text, &Field::name);
  std::vector<std::string> alike;
  for (const Field& field : fields) {
    if (own != fields.end() && same_type(*field.type, *own->type)) {
      alike.push_back(field.name);
    }
  }
  return neighbours_in(alike, written.text);
}

std::vector<std::string> neighbours_in(const std::vector<std::string>& names,
                                       const std::string& name) {
  const auto at = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (at == names.size()) {
    return {};
  }
  return {names[(at + names.size() - 1) % names.size()], names[(at + 1) % names.size()]};
}

}  // namespace sosie::mutation
