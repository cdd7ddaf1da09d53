// Name resolution for the mutation operators. Names are grouped by kind and sort, and a replacement
// is offered only if it is in scope, is not shadowed, and can be assigned where the original is. So
// few mutants fail to compile. Syntax nodes get their types from the typed expressions that have
// the same source span.

#include "analyses/mutation/models/lexicon.hpp"

#include <algorithm>

namespace sosie::mutation {

using Declared = MutationSites::Declared;

namespace {

std::uint32_t offset_of(const Declared* declared) {
  return declared->name.span.begin;
}

}  // namespace

Lexicon::Lexicon(const MutationSites& mutation_sites, const std::vector<Expr>& values)
    : mutation_sites_(mutation_sites) {
  std::map<std::string, std::vector<const Declared*>> by_name;
  std::map<std::pair<Declared::Kind, std::string>, std::vector<const Declared*>> families;
  for (const Declared& declared : mutation_sites.names) {
    by_name[declared.name.text].push_back(&declared);
    families[{declared.kind, declared.sort}].push_back(&declared);
  }
  for (auto& [name, namesakes] : by_name) {
    by_name_.emplace(name, std::move(namesakes));
  }
  for (auto& [key, family] : families) {
    std::ranges::sort(family, {}, offset_of);
    families_.emplace(key, std::move(family));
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
  const auto namesakes = by_name_.find(name);
  if (namesakes == by_name_.end()) {
    return nullptr;
  }
  const ReachIndex& index = namesakes->second;
  const Declared* innermost = nullptr;
  const auto note = [&](const Declared& declared) {
    if (innermost == nullptr || declared.reach.begin > innermost->reach.begin) {
      innermost = &declared;
    }
    return false;
  };
  static_cast<void>(index.first({0, index.all().size(), use.begin}, note));
  return innermost;
}

std::vector<std::string> Lexicon::neighbours_of(const Declared& declared, const Span& use) const {
  const ReachIndex& family = families_.at({declared.kind, declared.sort});
  const std::vector<const Declared*>& all = family.all();
  const auto from = std::ranges::lower_bound(all, offset_of(&declared), {}, offset_of);
  const auto own = static_cast<std::size_t>(std::find(from, all.end(), &declared) - all.begin());
  const bool is_assigned = mutation_sites_.assigned.contains(use.begin) && declared.is_mutable;
  const auto can_replace = [&](const Declared& other) {
    return (other.is_mutable || !is_assigned) && find(other.name.text, use) == &other;
  };
  std::vector<std::string> names;
  for (const bool is_backwards : {false, true}) {
    const ReachIndex::Search later{own + 1, all.size(), use.begin, is_backwards};
    const ReachIndex::Search earlier{0, own, use.begin, is_backwards};
    const Declared* other = family.first(is_backwards ? earlier : later, can_replace);
    if (other == nullptr) {
      other = family.first(is_backwards ? later : earlier, can_replace);
    }
    if (other != nullptr) {
      names.push_back(other->name.text);
    }
  }
  return names;
}

Lexicon::NeighboursByName Lexicon::neighbours_within(const Type& record) const {
  std::vector<Field> fields = record.fields;
  if (record.system) {
    const System& system = model_->sos().systems[*record.system];
    for (const auto* members : {&system.attributes, &system.variables}) {
      std::ranges::transform(*members, std::back_inserter(fields), [&](VariableId id) {
        return Field{model_->variables[id].name, model_->variables[id].type};
      });
    }
  }
  std::vector<std::vector<const Field*>> by_type;
  for (const Field& field : fields) {
    const auto alike = std::ranges::find_if(
        by_type, [&](const auto& others) { return same_type(*field.type, *others[0]->type); });
    (alike == by_type.end() ? by_type.emplace_back() : *alike).push_back(&field);
  }
  NeighboursByName neighbours;
  for (const std::vector<const Field*>& alike : by_type) {
    for (std::size_t at = 0; at < alike.size(); ++at) {
      neighbours[alike[at]->name] = {alike[(at + alike.size() - 1) % alike.size()]->name,
                                     alike[(at + 1) % alike.size()]->name};
    }
  }
  return neighbours;
}

std::vector<std::string> Lexicon::neighbours_of_field(const syntax::Expr& written) const {
  const Type* record = type_of(written.operands[0]);
  if (record == nullptr) {
    return {};
  }
  const auto [entry, is_new] = field_neighbours_.try_emplace(record);
  if (is_new) {
    entry->second = neighbours_within(*record);
  }
  const auto found = entry->second.find(written.text);
  return found == entry->second.end() ? std::vector<std::string>{} : found->second;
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
