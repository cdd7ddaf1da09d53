// Instantiates the processes that the `system` line lists. A listed name leads through a chain of
// partial instances to a template, and each step binds parameters to arguments. If the listed name
// has parameters of its own, there is one process for each combination of their values.

#include <fmt/format.h>

#include "formats/common/typing.hpp"
#include "formats/uppaal/builtins.hpp"
#include "formats/uppaal/checker.hpp"
#include "formats/uppaal/constants.hpp"
#include "formats/uppaal/operators.hpp"
#include "model/effects.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::uppaal {

Checker::Checker(const Source& source, const Document& document, Model& model,
                 GivenConstants& given)
    : model_(model),
      given_(given),
      global_{nullptr, whole_of(source)},
      system_{&global_, whole_of(source)} {
  for (const Warning& warning : document.warnings) {
    warn(warning);
  }
  for (const TemplateSyntax& template_syntax : document.templates) {
    if (partial_instances_by_name_.contains(template_syntax.name.text)) {
      throw InputError(template_syntax.name.span,
                       fmt::format("there is already a template `{}`", template_syntax.name.text));
    }
    add_partial_instance({template_syntax.name, &template_syntax, nullptr, nullptr, &global_});
  }
  for (const Declaration& declaration : document.declarations) {
    declare(declaration, model.network().init);
  }
  scope_ = &system_;
  for (const Declaration& declaration : document.system.declarations) {
    declare(declaration, model.network().init);
  }
  for (const Listed& listed : document.system.listed) {
    add_processes(listed);
  }
}

void Checker::warn(const Warning& warning) {
  constexpr std::size_t most_shown = 20;
  std::vector<Diagnostic>& warnings = model_.warnings;
  if (warnings.size() > most_shown ||
      !warned_.emplace(warning.span.source, warning.span.begin).second) {
    return;
  }
  warnings.push_back(located(warning.span, warnings.size() < most_shown
                                               ? warning.text
                                               : "this and further warnings are not shown"));
}

void Checker::begin_query() {
  is_in_query_ = true;
  noted_uses_.clear();
  copies_ = 1;
  nodes_ = 0;
}

void Checker::add_partial_instance(PartialInstance partial_instance) {
  const PartialInstance& added = partial_instances_.emplace_back(std::move(partial_instance));
  partial_instances_by_name_[added.name.text] = &added;
}

const Checker::PartialInstance& Checker::partial_instance_named(const std::string& name,
                                                                const Span& use) {
  const auto found = partial_instances_by_name_.find(name);
  if (found == partial_instances_by_name_.end()) {
    std::vector<std::string> known;
    std::ranges::transform(partial_instances_by_name_, std::back_inserter(known),
                           [](const auto& entry) { return entry.first; });
    throw InputError(use, fmt::format("there is no template or instance `{}`", name),
                     suggest(name, known));
  }
  note_use(use, found->second->name.span);
  return *found->second;
}

void Checker::declare_instance(const Declaration& declaration) {
  const Declarator& declarator = declaration.names[0];
  const Name& name = declarator.name;
  if (scope_ != &global_ && scope_ != &system_) {
    throw InputError(name.span, "a process is made among the declarations of the system");
  }
  const syntax::Expr& call = declarator.initial.value();
  const PartialInstance& base = partial_instance_named(call.text, call.span);
  require_argument_count(call.text, call.span, call.operands.size(), base.parameters().size());
  if (const auto old = partial_instances_by_name_.find(name.text);
      old != partial_instances_by_name_.end() && old->second->instance != nullptr) {
    throw InputError(name.span, fmt::format("there is already an instance `{}`", name.text));
  }
  add_partial_instance({name, base.template_syntax, &declaration, &base, scope_});
}

void Checker::fix_indices(Expr& place, std::string_view what) {
  for (Expr* part = &place; !part->operands.empty(); part = part->operands.data()) {
    if (part->as<expr::ElementOf>() == nullptr) {
      continue;
    }
    Expr& index = part->operands[1];
    const Type& array = *part->operands[0].type;
    if (!is_constant(model_, index)) {
      throw InputError(index.span, fmt::format("the index in {} must be constant", what));
    }
    const Word number = fold(index).front();
    const auto first = static_cast<double>(array.first_index);
    require_in_range(*bounded_int_type({first, first + static_cast<double>(array.length - 1)}),
                     &number, index.span);
    index = int_literal(number, index.span);
  }
}

void Checker::bind(const Declaration& parameter, Argument argument, Block& init) {
  const Declarator& declarator = parameter.names[0];
  const Declared declared = type_of(type_of(parameter.type), declarator);
  Expr& value = argument.value;
  const bool is_reference = declarator.is_reference || declared.type->holds_device;
  if (!is_reference || (declared.is_const && is_constant(model_, value))) {
    define(declarator, declared, as_type(std::move(value), declared.type, "this argument"), init);
    return;
  }
  require_referable(value, *declared.type);
  if (argument.is_const && !declared.is_const) {
    throw InputError(value.span, "the parameter is a reference, so this must not be a constant");
  }
  fix_indices(value, "the argument of a process");
  add_symbol(declarator.name,
             {.declared = {}, .value = std::move(value), .is_const = declared.is_const});
}

void Checker::instantiate(const PartialInstance& partial_instance, std::vector<Argument> arguments,
                          Automaton& automaton) {
  const DepthGuard guard(branch_depth_, limits::nesting, partial_instance.name.span);
  const bool is_template = partial_instance.instance == nullptr;
  Scope scope{partial_instance.scope, is_template ? partial_instance.template_syntax->element
                                                  : partial_instance.instance->span};
  const ScopeGuard inside(*this, scope);
  const auto title = [&](std::string_view part) {
    return [&, part] {
      return fmt::format(
          "{} `{}`{}", part, partial_instance.name.text,
          automaton.name == partial_instance.name.text ? "" : ", for " + automaton.name);
    };
  };
  within(title("the parameters of"), [&] {
    for (std::size_t at = 0; at < arguments.size(); ++at) {
      bind(partial_instance.parameters()[at], std::move(arguments[at]), automaton.init);
    }
  });
  if (!is_template) {
    std::vector<Argument> passed;
    for (const syntax::Expr& argument :
         partial_instance.instance->names[0].initial.value().operands) {
      passed.push_back({check(argument), is_read_only(argument)});
    }
    instantiate(*partial_instance.base, std::move(passed), automaton);
    return;
  }
  notes_.used_templates.insert(partial_instance.template_syntax);
  automaton.families.push_back(partial_instance.name.text);
  within(title("the declarations of the template"), [&] {
    for (const Declaration& declaration : partial_instance.template_syntax->declarations) {
      declare(declaration, automaton.init);
    }
  });
  if (process_hook_) {
    automaton.init.push_back(std::move(*process_hook_));
    process_hook_.reset();
  }
  add_locations(*partial_instance.template_syntax, automaton);
  processes_[automaton.name] = {model_.network().automata.size(), scope};
}

void Checker::add_processes(const Listed& listed) {
  const auto& [name, span] = listed.name;
  const PartialInstance& partial_instance = partial_instance_named(name, span);
  if (!listed_.emplace(name, span).second) {
    throw InputError(span, fmt::format("the system lists `{}` twice", name));
  }
  std::vector<std::vector<Word>> combinations = {{}};
  for (const Declaration& parameter : partial_instance.parameters()) {
    const Declarator& declarator = parameter.names[0];
    Scope scope{partial_instance.scope, span};
    const ScopeGuard inside(*this, scope);
    const TypeRef type = type_of(parameter.type).type;
    if (declarator.is_reference || !declarator.dimensions.empty() || !type->range.bounded() ||
        type == short_int_type()) {
      throw InputError(span,
                       fmt::format("`{}` needs an argument for `{}`, which is no int with a range",
                                   name, declarator.name.text),
                       fmt::format("write `{0}1 = {0}(..);` above, and list `{0}1`", name));
    }
    const auto [low, high] = type->range;
    if (static_cast<double>(combinations.size()) * (high - low + 1) +
            static_cast<double>(processes_.size()) >
        limits::constituents) {
      throw InputError(span, fmt::format("this makes more processes than the limit of {}",
                                         with_commas(limits::constituents)));
    }
    std::vector<std::vector<Word>> longer;
    for (const std::vector<Word>& combination : combinations) {
      for (auto value = static_cast<Word>(low); value <= static_cast<Word>(high); ++value) {
        longer.emplace_back(combination).push_back(value);
      }
    }
    combinations = std::move(longer);
  }
  for (const std::vector<Word>& combination : combinations) {
    std::vector<Argument> arguments;
    arguments.reserve(combination.size());
    for (const Word value : combination) {
      arguments.push_back({int_literal(value, span), true});
    }
    Automaton automaton{
        combination.empty() ? name : fmt::format("{}({})", name, fmt::join(combination, ",")),
        {name},
        span,
        listed.priority};
    owner_ = automaton.name + ".";
    instantiate(partial_instance, std::move(arguments), automaton);
    owner_.clear();
    model_.network().automata.push_back(std::move(automaton));
  }
}

}  // namespace sosie::uppaal
