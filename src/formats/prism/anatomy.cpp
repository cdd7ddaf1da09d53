#include "formats/prism/anatomy.hpp"

namespace sosie::prism {
namespace {

using Declared = Anatomy::Declared;

void add_command(const CommandSyntax& command, bool has_rates, Anatomy& anatomy) {
  if (!command.action.empty()) {
    anatomy.actions.push_back({command.action, tokens_in(command.span).at(1).span});
  }
  anatomy.values.push_back(&command.guard);
  std::vector<const syntax::Expr*> weights;
  for (const auto& [weight, assignments] : command.branches) {
    if (weight) {
      weights.push_back(&*weight);
    }
    for (const auto& [variable, value, span] : assignments) {
      anatomy.values.push_back(&value);
      anatomy.effects.push_back({value.span, variable.text});
    }
  }
  if (has_rates) {
    anatomy.values.insert(anatomy.values.end(), weights.begin(), weights.end());
  }
  if (weights.size() > 1) {
    anatomy.weights.push_back(std::move(weights));
  }
}

void add_variables(const std::vector<VariableSyntax>& variables, const Span& whole,
                   Anatomy& anatomy) {
  for (const VariableSyntax& variable : variables) {
    anatomy.names.push_back({Declared::Kind::variable, variable.name, variable.type->name, whole});
    if (variable.initial) {
      anatomy.values.push_back(&*variable.initial);
    }
  }
}

}  // namespace

Anatomy anatomy_of(const Source& source, const File& file, const Model& model) {
  const Span whole = whole_of(source);
  Anatomy anatomy;
  anatomy.spell = [](const std::string& word, const Span&) { return syntax::short_form_of(word); };
  for (const auto& [name, type, value] : file.constants) {
    if (name.span.source == &source) {
      anatomy.names.push_back({Declared::Kind::constant, name, type->name, whole});
      if (value) {
        anatomy.values.push_back(&*value);
      }
    }
  }
  for (const Definition& formula : file.formulas) {
    if (formula.name.span.source == &source) {
      anatomy.values.push_back(&formula.value);
    }
  }
  add_variables(file.globals, whole, anatomy);
  for (const ModuleSyntax& module : file.modules) {
    add_variables(module.variables, whole, anatomy);
    for (const CommandSyntax& command : module.commands) {
      add_command(command, !model.is_discrete(), anatomy);
    }
    // The variables of a copy are declared where they are renamed.
    for (const Rename& rename : module.renames) {
      const auto found = std::ranges::find(model.variables, rename.to.text, &Variable::name);
      if (found != model.variables.end() && found->span.text() != found->name &&
          found->span.text() == rename.from.text) {
        anatomy.names.push_back({Declared::Kind::variable, rename.to, found->type->name, whole});
      }
    }
  }
  return anatomy;
}

}  // namespace sosie::prism
