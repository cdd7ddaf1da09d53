// Builds the outline of a PRISM file: the parts that a slice can remove, and which parts must stay
// together for the rest to be valid PRISM. The language has no local scopes, only one namespace for
// names and one for labels, so the uses of a name are found by comparing tokens.

#include "formats/prism/outline.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sosie::prism {
namespace {

/// The text of each constant, formula and label, by its name. The name of a label includes its
/// quotation marks.
std::map<std::string, Span, std::less<>> definitions_of(const File& file) {
  std::map<std::string, Span, std::less<>> definitions;
  for (const Part& part : file.parts) {
    if (part.kind == Part::Kind::constant || part.kind == Part::Kind::formula ||
        part.kind == Part::Kind::label) {
      definitions.emplace(part.name, part.span);
    }
  }
  return definitions;
}

/// The definitions in a property file that these texts use, directly or through each other.
std::vector<Span> external_definitions_of(std::vector<Span> texts, const Source& source,
                                          const File& file) {
  const auto definitions = definitions_of(file);
  std::map<std::uint32_t, Span> external;
  while (!texts.empty()) {
    const Span text = texts.back();
    texts.pop_back();
    for (const Token& token : tokens_in(text)) {
      const auto found = definitions.find(token.text());
      if (found != definitions.end() && found->second.source != &source &&
          external.emplace(found->second.begin, found->second).second) {
        texts.push_back(found->second);
      }
    }
  }
  for (const auto& entry : external) {
    texts.push_back(entry.second);
  }
  return texts;
}

class Outliner {
 public:
  Outliner(const Source& source, const File& file, const Model& model, std::vector<Use> uses)
      : source_(source), file_(file), outline_(source, own_parts()), uses_(std::move(uses)) {
    for (const auto& [name, span] : definitions_of(file)) {
      declarations_[name] = {span};
    }
    for (const Variable& variable : model.variables) {
      declarations_[variable.name] = {variable.span};
      variables_.insert(variable.name);
    }
    for (const ModuleSyntax& module : file.modules) {
      if (module.original) {
        copies_.insert(outline_.part_at(module.name.span));
      }
    }
    for (const Module& module : model.chain().modules) {
      modules_[module.name] = module.span;
      for (const Command& command : module.commands) {
        actions_.insert(command.action);
      }
      for (const VariableId id : module.variables) {
        declarations_[model.variables[id].name].push_back(module.span);
      }
    }
  }

  Outline run(std::vector<Span> criteria) {
    for (const Span& external : external_definitions_of(criteria, source_, file_)) {
      criteria.push_back(external);
    }
    for (const Span& criterion : criteria) {
      if (criterion.source != &source_) {
        std::ranges::for_each(tokens_in(criterion), [&](const Token& token) { use(token.span); });
      }
    }
    add_own_uses();
    std::vector<PartId> modules;
    for (const ModuleSyntax& module : file_.modules) {
      modules.push_back(outline_.part_at(module.name.span));
      add_copy(module);
    }
    // PRISM requires at least one module and one variable.
    outline_.fallbacks.push_back({modules.front(), modules});
    std::vector<PartId> variables;
    for (PartId id = 0; id < outline_.parts().size(); ++id) {
      if (outline_.parts()[id].kind == Part::Kind::variable) {
        variables.push_back(id);
      }
    }
    if (!variables.empty()) {
      outline_.fallbacks.push_back({variables.front(), variables, false});
    }
    if (!file_.composed.empty()) {
      outline_.consequences.push_back(
          {outline_.part_at(file_.composed.front().span), modules, modules.size()});
    }
    std::ranges::for_each(file_.initial_terms, [&](const Span& term) { add_initial_term(term); });
    outline_.add_uses(uses_, criteria);
    return std::move(outline_);
  }

 private:
  [[nodiscard]] std::vector<Part> own_parts() const {
    std::vector<Part> parts = file_.parts;
    std::erase_if(parts, [&](const Part& part) { return part.span.source != &source_; });
    return parts;
  }

  [[nodiscard]] const std::vector<Span>& declarations_of(std::string_view name) const {
    static const std::vector<Span> none;
    const auto found = declarations_.find(name);
    return found == declarations_.end() ? none : found->second;
  }

  [[nodiscard]] std::vector<PartId> parts_declaring(std::string_view name) const {
    std::vector<PartId> parts;
    for (const Span& declaration : declarations_of(name)) {
      if (declaration.source == &source_) {
        parts.push_back(outline_.part_at(declaration));
      }
    }
    return parts;
  }

  void use(const Span& word) {
    for (const Span& declaration : declarations_of(word.text())) {
      uses_.push_back({word, declaration});
    }
  }

  void add_own_uses() {
    const std::vector<Token> tokens = tokenize(source_);
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
      const std::string_view before = tokens[at - 1].text();
      const std::string_view after = tokens[at + 1].text();
      const bool is_action = before == "[" && after == "]";
      const bool is_heading = before == "module" || tokens[at].kind == TokenKind::quoted;
      if (!is_action && !is_heading && !is_in_copy(tokens[at].span)) {
        use(tokens[at].span);
      }
    }
  }

  [[nodiscard]] bool is_in_copy(const Span& word) const {
    const PartId part = outline_.part_at(word);
    return part != no_part &&
           (copies_.contains(part) || copies_.contains(outline_.parts()[part].parent));
  }

  /// Keeps each renaming as long as the name that it replaces exists. Whether the variable that it
  /// substitutes is needed is left to the slicer, which knows whether the copy reads it.
  void add_copy(const ModuleSyntax& copy) {
    if (!copy.original) {
      return;
    }
    uses_.push_back({copy.original->span, modules_.at(copy.original->text)});
    std::vector<PartId> renames;
    for (const auto& [from, to] : copy.renames) {
      renames.push_back(outline_.part_at(from.span));
      // An action has no declaration, though it may share its name with something that has one.
      std::vector<PartId> causes =
          actions_.contains(from.text) ? std::vector<PartId>{} : parts_declaring(from.text);
      causes.push_back(outline_.part_at(copy.name.span));
      outline_.consequences.push_back({renames.back(), causes, causes.size()});
      if (!variables_.contains(to.text)) {
        use(to.span);
      }
    }
    outline_.fallbacks.push_back({renames.front(), renames});
  }

  /// Keeps a term of `init ... endinit` as long as a variable that it fixes is kept.
  void add_initial_term(const Span& term) {
    const PartId part = outline_.part_at(term);
    bool names_variable = false;
    for (const Token& token : tokens_in(term)) {
      if (variables_.contains(token.text())) {
        names_variable = true;
        const std::vector<PartId> causes = parts_declaring(token.text());
        outline_.consequences.push_back({part, causes, causes.size()});
      }
    }
    if (!names_variable) {
      outline_.always.push_back(part);
    }
  }

  const Source& source_;
  const File& file_;
  Outline outline_;
  std::vector<Use> uses_;
  /// Where each name is declared. A module's variable also lists that module, because the variables
  /// of a renamed copy have no text of their own.
  std::map<std::string, std::vector<Span>, std::less<>> declarations_;
  std::set<std::string, std::less<>> variables_;
  std::map<std::string, Span> modules_;
  std::set<PartId> copies_;
  std::set<std::string> actions_;
};

std::string declaration_of(const std::string& name, const Type& type, Word value) {
  const std::string& type_name = type.is(TypeKind::real) ? "double" : type.name;
  return fmt::format("const {} {} = {};", type_name, name, format_literal(type, value));
}

}  // namespace

Outline outline_of(const Source& source, const File& file, const Model& model,
                   std::vector<Use> uses, const std::vector<Span>& criteria) {
  return Outliner(source, file, model, std::move(uses)).run(criteria);
}

Amendments amendments_for(const Remainder& remainder, const Source& source, const File& file,
                          const GivenConstants& given) {
  std::vector<Edit> edits;
  std::vector<std::string> lines;
  std::set<std::uint32_t> replaced;
  for (const auto& [name, type, written] : file.constants) {
    const std::optional<Word> value = given.value_of(name, *type);
    if (value && name.span.source != &source) {
      lines.push_back(declaration_of(name.text, *type, *value));
      replaced.insert(name.span.begin);
    } else if (value && written) {
      edits.push_back({written->span, format_literal(*type, *value)});
    } else if (value) {
      edits.push_back(
          {{&source, name.span.end, name.span.end}, " = " + format_literal(*type, *value)});
    }
  }
  for (const auto& [name, literal] : given.undeclared_values()) {
    lines.push_back(declaration_of(name, *literal.type, literal.as<expr::Literal>()->value));
  }

  for (const Span& external : external_definitions_of(remainder.criteria, source, file)) {
    const auto name = replaced.lower_bound(external.begin);
    if (name == replaced.end() || *name >= external.end) {
      lines.push_back(on_one_line(external.text()));
    }
  }
  return {edits, lines};
}

}  // namespace sosie::prism
