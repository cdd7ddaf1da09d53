// Collects what mutation can change in a PRISM file: constants, formulas, initial values, guards,
// weights, updates and actions. An update is deleted by assigning the variable to itself, which
// keeps the command valid.

#include "formats/prism/mutation_sites.hpp"

namespace sosie::prism {
namespace {

using Declared = MutationSites::Declared;

void add_command(const CommandSyntax& command, bool has_rates, MutationSites& mutation_sites) {
  if (!command.action.empty()) {
    mutation_sites.actions.push_back({command.action, tokens_in(command.span).at(1).span});
  }
  mutation_sites.values.push_back(&command.guard);
  std::vector<const syntax::Expr*> weights;
  for (const auto& [weight, assignments] : command.branches) {
    if (weight) {
      weights.push_back(&*weight);
    }
    for (const auto& [variable, value, span] : assignments) {
      mutation_sites.values.push_back(&value);
      mutation_sites.effects.push_back({value.span, variable.text});
    }
  }
  if (has_rates) {
    mutation_sites.values.insert(mutation_sites.values.end(), weights.begin(), weights.end());
  }
  if (weights.size() > 1) {
    mutation_sites.weights.push_back(std::move(weights));
  }
}

void add_variables(const std::vector<VariableSyntax>& variables, const Span& whole,
                   MutationSites& mutation_sites) {
  for (const VariableSyntax& variable : variables) {
    mutation_sites.names.push_back(
        {Declared::Kind::variable, variable.name, variable.type->name, whole});
    if (variable.initial) {
      mutation_sites.values.push_back(&*variable.initial);
    }
  }
}

}  // namespace

MutationSites mutation_sites_of(const Source& source, const File& file, const Model& model) {
  const Span whole = whole_of(source);
  MutationSites mutation_sites;
  mutation_sites.spell = [](const std::string& word, const Span&) {
    return syntax::short_form_of(word);
  };
  for (const auto& [name, type, value] : file.constants) {
    if (name.span.source == &source) {
      mutation_sites.names.push_back({Declared::Kind::constant, name, type->name, whole});
      if (value) {
        mutation_sites.values.push_back(&*value);
      }
    }
  }
  for (const Definition& formula : file.formulas) {
    if (formula.name.span.source == &source) {
      mutation_sites.values.push_back(&formula.value);
    }
  }
  add_variables(file.globals, whole, mutation_sites);
  for (const ModuleSyntax& module : file.modules) {
    add_variables(module.variables, whole, mutation_sites);
    for (const CommandSyntax& command : module.commands) {
      add_command(command, !model.is_discrete(), mutation_sites);
    }
    // The variables of a copy are declared where they are renamed.
    for (const Rename& rename : module.renames) {
      const auto found = std::ranges::find(model.variables, rename.to.text, &Variable::name);
      if (found != model.variables.end() && found->span.text() != found->name &&
          found->span.text() == rename.from.text) {
        mutation_sites.names.push_back(
            {Declared::Kind::variable, rename.to, found->type->name, whole});
      }
    }
  }
  return mutation_sites;
}

}  // namespace sosie::prism
