// Type-checks the modules of a PRISM file, and turns them into the variables and commands of a
// Markov chain. A renamed module is checked from the text of its original, with the renaming
// applied to each name. All variables are declared before any command is checked, because a guard
// may read the variables of any module.

#include "formats/prism/modules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/common/typing.hpp"
#include "support/limits.hpp"

namespace sosie::prism {
namespace {

/// A module, and the module whose text defines it. For a renamed copy, that is the original.
struct Instance {
  const ModuleSyntax* declared = nullptr;
  const ModuleSyntax* body = nullptr;
  Renaming renaming;
};

class ModuleChecker {
 public:
  ModuleChecker(const File& file, Scope& scope, Model& model)
      : file_(file), scope_(scope), model_(model) {}

  void run() {
    instantiate_all();
    for (const VariableSyntax& variable : file_.globals) {
      declare(variable, nullptr);
    }
    for (const Instance& instance : instances_) {
      for (const VariableSyntax& variable : instance.body->variables) {
        module_of(instance).variables.push_back(model_.variables.size());
        declare(variable, &instance);
      }
    }
    scope_.evaluate_constants();
    for (VariableId variable = 0; variable < declared_.size(); ++variable) {
      define(variable);
    }
    if (file_.initial_states) {
      read_initial_state(*file_.initial_states);
    }
    for (const Instance& instance : instances_) {
      Module& module = module_of(instance);
      for (const CommandSyntax& command : instance.body->commands) {
        module.commands.push_back(check_command(command, instance));
      }
    }
  }

 private:
  struct Declared {
    const VariableSyntax* written = nullptr;
    const Instance* owner = nullptr;  ///< null for a global variable
  };

  Module& module_of(const Instance& instance) {
    return model_.chain().modules[static_cast<std::size_t>(&instance - instances_.data())];
  }

  void instantiate_all() {
    if (file_.modules.empty()) {
      throw InputError(file_.start, "the model has no module");
    }
    for (const ModuleSyntax& module : file_.modules) {
      if (!by_name_.emplace(module.name.text, &module).second) {
        throw InputError(module.name.span,
                         fmt::format("there is already a module `{}`", module.name.text));
      }
    }
    for (const ModuleSyntax& module : file_.modules) {
      instances_.push_back(instantiate(module, 0));
      model_.chain().modules.push_back({module.name.text, module.name.span});
    }
    std::set<std::string> composed;
    for (const Name& name : file_.composed) {
      composed.insert(find_module(name).name.text);
    }
    if (!composed.empty() &&
        (composed.size() != by_name_.size() || composed.size() != file_.composed.size())) {
      throw InputError(file_.composed[0].span, "`system ... endsystem` must name each module once");
    }
  }

  [[nodiscard]] const ModuleSyntax& find_module(const Name& name) const {
    const auto found = by_name_.find(name.text);
    if (found == by_name_.end()) {
      throw InputError(name.span, fmt::format("there is no module `{}`", name.text));
    }
    return *found->second;
  }

  [[nodiscard]] Instance instantiate(const ModuleSyntax& module, int depth) const {
    if (!module.original) {
      return {&module, &module, {}};
    }
    if (depth > limits::nesting) {
      throw InputError(module.name.span, "this module is a copy of itself, or of too many copies");
    }
    Instance instance = instantiate(find_module(*module.original), depth + 1);
    for (const Rename& rename : module.renames) {
      scope_.require_no_formula(rename.from);
    }
    instance.declared = &module;
    instance.renaming.then(module.renames);
    return instance;
  }

  void declare(const VariableSyntax& written, const Instance* owner) {
    Name name = written.name;
    if (owner != nullptr && owner->declared != owner->body) {
      name = {owner->renaming.apply(written.name.text), owner->declared->name.span};
      if (name.text == written.name.text) {
        throw InputError(name.span, fmt::format("a copy must rename the variable `{}`", name.text));
      }
    }
    scope_.declare_variable(name, model_.variables.size());
    model_.variables.push_back({name.text, written.name.span, written.type});
    declared_.push_back({&written, owner});
  }

  void define(VariableId id) {
    const auto [written, owner] = declared_[id];
    const Context context{owner == nullptr ? nullptr : &owner->renaming};
    Variable& variable = model_.variables[id];
    if (!written->bounds.empty()) {
      const Word low = scope_.constant(written->bounds[0], context, int_type(), "a bound");
      const Word high = scope_.constant(written->bounds[1], context, int_type(), "a bound");
      if (low > high) {
        throw InputError(variable.span, fmt::format("the range of `{}`, [{}..{}], is empty",
                                                    variable.name, low, high));
      }
      variable.range = {static_cast<double>(low), static_cast<double>(high)};
      variable.initial = low;
    } else if (variable.type->is(TypeKind::boolean)) {
      variable.range = {0, 1};
    }
    if (written->initial) {
      if (file_.initial_states) {
        throw InputError(written->initial->span,
                         "a variable cannot have `init` beside an `init ... endinit` block");
      }
      set_initial(variable,
                  scope_.constant(*written->initial, context, variable.type, "the initial value"),
                  written->initial->span);
    }
  }

  static void set_initial(Variable& variable, Word value, const Span& span) {
    if (!variable.range.contains(static_cast<double>(value))) {
      throw InputError(
          span, fmt::format("the initial value {} of `{}` is out of its range [{}..{}]", value,
                            variable.name, variable.range.low, variable.range.high));
    }
    variable.initial = value;
  }

  /// Reads an `init` block that names one state, as `x=0 & !b`.
  void read_initial_state(const syntax::Expr& written) {
    std::set<VariableId> fixed;
    fix(convert(scope_.check(written, {}), bool_type(), "the initial condition"), fixed);
    for (VariableId id = 0; id < model_.variables.size(); ++id) {
      const Variable& variable = model_.variables[id];
      if (!fixed.contains(id) && variable.range.low != variable.range.high) {
        throw InputError(written.span,
                         fmt::format("multiple initial states are not supported, and this `init` "
                                     "block does not fix `{}`",
                                     variable.name));
      }
    }
  }

  void fix(const Expr& condition, std::set<VariableId>& fixed) {
    const auto* operation = condition.as<expr::Operation>();
    const std::optional<Op> op = operation == nullptr ? std::nullopt : std::optional(operation->op);
    if (op == Op::both) {
      fix(condition.operands[0], fixed);
      fix(condition.operands[1], fixed);
      return;
    }
    if (find_non_constant(condition) == nullptr && evaluate(condition, Arithmetic::prism) != 0) {
      return;
    }
    const Expr* subject = op == Op::logical_not ? condition.operands.data() : &condition;
    Expr value = bool_literal(op != Op::logical_not, condition.span);
    if (op == Op::equal) {
      const std::size_t side = condition.operands[0].as<expr::Read>() != nullptr ? 0 : 1;
      subject = &condition.operands[side];
      value = condition.operands[1 - side];
    }
    const auto* read = subject->as<expr::Read>();
    if (read == nullptr || find_non_constant(value) != nullptr ||
        !fixed.insert(read->variable).second) {
      throw InputError(condition.span,
                       "multiple initial states (`init ... endinit`) are not supported",
                       "give each variable one value, as in `x=0 & y=1`");
    }
    set_initial(model_.variables[read->variable], evaluate(value, Arithmetic::prism), value.span);
  }

  Command check_command(const CommandSyntax& written, const Instance& instance) {
    const Context context{&instance.renaming};
    Command command{instance.renaming.apply(written.action),
                    convert(scope_.check(written.guard, context), bool_type(), "a guard"),
                    {},
                    written.span,
                    written.weights};
    for (const BranchSyntax& branch : written.branches) {
      Branch checked{branch.weight ? convert(scope_.check(*branch.weight, context), real_type(),
                                             model_.is_discrete() ? "a probability" : "a rate")
                                   : real_literal(1, written.span),
                     {}};
      std::set<VariableId> assigned;
      for (const AssignmentSyntax& assignment : branch.assignments) {
        checked.assignments.push_back(check_assignment(assignment, command.action, instance));
        if (!assigned.insert(checked.assignments.back().variable).second) {
          throw InputError(assignment.span, "this update assigns the variable twice");
        }
      }
      command.branches.push_back(std::move(checked));
    }
    return command;
  }

  Assignment check_assignment(const AssignmentSyntax& written, const std::string& action,
                              const Instance& instance) {
    const Name name{instance.renaming.apply(written.variable.text), written.variable.span};
    const VariableId id = scope_.variable_named(name);
    const Instance* owner = declared_[id].owner;
    if (owner != nullptr && owner != &instance) {
      throw InputError(
          name.span,
          fmt::format("module `{}` cannot update `{}`, which belongs to `{}`",
                      instance.declared->name.text, name.text, owner->declared->name.text));
    }
    if (!action.empty() &&
        writers_.emplace(std::pair(action, id), &instance).first->second != &instance) {
      throw InputError(
          name.span,
          fmt::format("two modules update the global `{}` in the action `{}`", name.text, action));
    }
    return {id,
            convert(scope_.check(written.value, {&instance.renaming}), model_.variables[id].type,
                    fmt::format("the new value of `{}`", name.text)),
            written.span};
  }

  const File& file_;
  Scope& scope_;
  Model& model_;
  std::map<std::string, const ModuleSyntax*> by_name_;
  std::vector<Instance> instances_;
  std::vector<Declared> declared_;
  std::map<std::pair<std::string, VariableId>, const Instance*> writers_;
};

}  // namespace

void check_modules(const File& file, Scope& scope, Model& model) {
  ModuleChecker(file, scope, model).run();
}

}  // namespace sosie::prism
