// The atoms of goals for each member. Each `for_all` becomes one loop over its domain, so the code
// does not grow with the members. An element has cells for the atoms that it had last, and calls
// the evaluator only when they change.
//
// A filter often guards what follows it, as in `where t.index > 0`. So the atoms of an element are
// computed only from the first tick at which it has passed the filter. Earlier values cannot
// matter, since a formula looks only into the future.

#include "engine/lower/member_atoms.hpp"

#include <algorithm>

#include "engine/runtime/runtime.hpp"

namespace sosie::engine {
namespace {

/// The cells of an instance. Those of its `previous` nodes follow.
namespace instance_cell {
constexpr Cell history = 0;
constexpr Cell atoms = 1;
constexpr Cell is_selected = 2;
constexpr Cell count = 3;
}  // namespace instance_cell

PathEvaluator& evaluator_of(const RegisterMachine& machine, Word goal) {
  return *machine.runtime->path_evaluators[static_cast<std::size_t>(goal)];
}

Word add_element_service(RegisterMachine& machine, Word goal, Word outer, Word filter,
                         Word element) {
  return static_cast<Word>(
      evaluator_of(machine, goal)
          .add_element(static_cast<std::size_t>(outer), static_cast<unsigned>(filter), element));
}

Word note_element_service(RegisterMachine& machine, Word goal, Word history, Word time,
                          Word atoms) {
  evaluator_of(machine, goal).note_element(static_cast<std::size_t>(history), as_real(time), atoms);
  return 0;
}

void add_previous_nodes(const Expr& condition, std::vector<const Expr*>& nodes) {
  for_each_node(condition, [&](const Expr& node) {
    if (node.as<expr::Previous>() != nullptr) {
      nodes.push_back(&node);
    }
  });
}

/// Whether the condition only compares elements and their indices. Then it has no fault, and the
/// same value at every tick.
bool is_fixed_for_element(const Expr& condition, const Model& model) {
  bool is_fixed = condition.as<expr::Literal>() != nullptr;
  if (const auto* operation = condition.as<expr::Operation>()) {
    const Op op = operation->op;
    is_fixed =
        (op >= Op::less && op <= Op::not_equal) || (op >= Op::logical_not && op <= Op::to_real);
  } else if (const auto* query = condition.as<expr::Query>()) {
    is_fixed = query->fact == expr::Fact::index_of;
  } else if (const auto* read = condition.as<expr::Read>()) {
    const Storage storage = model.variables[read->variable].storage;
    is_fixed = storage == Storage::local || storage == Storage::constant;
  }
  return is_fixed && std::ranges::all_of(condition.operands, [&](const Expr& operand) {
           return is_fixed_for_element(operand, model);
         });
}

/// False for an element that can never pass the filter, because a fixed conjunct fails.
Value may_ever_pass(CodeGenerator& codegen, const Expr& filter) {
  if (is_fixed_for_element(filter, codegen.model())) {
    return codegen.scalar(filter);
  }
  const auto* operation = filter.as<expr::Operation>();
  if (operation == nullptr || operation->op != Op::both) {
    return codegen.code().truth(true);
  }
  const Value left = may_ever_pass(codegen, filter.operands[0]);
  return codegen.code().both(left, may_ever_pass(codegen, filter.operands[1]));
}

}  // namespace

MemberAtoms::MemberAtoms(CodeGenerator& codegen, const PathFormula& formula, const Value& goal)
    : codegen_(codegen), code_(codegen.code()), goal_(goal) {
  gather(formula, 0, false, outermost_);
  for (Scope& scope : outermost_.inner) {
    allocate(scope, 1);
  }
}

void MemberAtoms::gather(const PathFormula& formula, std::size_t depth, bool is_later,
                         Scope& scope) {
  if (formula.condition) {
    scope.atoms.push_back({next_atom_++, &open_condition(formula, depth)});
    add_previous_nodes(*scope.atoms.back().condition, scope.previous_of_atoms);
  } else if (formula.binder) {
    Scope inner{&*formula.binder,
                {next_atom_++, &open_condition(formula.operands[0], depth + 1)},
                is_later};
    add_previous_nodes(*inner.filter.condition, inner.previous_of_filter);
    gather(formula.operands[1], depth + 1, is_later, inner);
    if (formula.binder->size > 0) {
      scope.inner.push_back(std::move(inner));
    }
  } else {
    for (const PathFormula& operand : formula.operands) {
      gather(operand, depth, is_later || formula.kind == PathFormula::Kind::until, scope);
    }
  }
}

void MemberAtoms::allocate(Scope& scope, Cell outer_instances) {
  const Cell instances = outer_instances * scope.binder->size;
  scope.stride = instance_cell::count + std::ssize(scope.previous_of_filter) +
                 std::ssize(scope.previous_of_atoms);
  code_.note_place(scope.binder->domain.span);
  scope.cells = codegen_.allocate_lasting(instances * scope.stride);
  for (Scope& inner : scope.inner) {
    allocate(inner, instances);
  }
}

std::vector<const Expr*> MemberAtoms::outer_conditions() const {
  std::vector<const Expr*> conditions(outermost_.atoms.size());
  std::ranges::transform(outermost_.atoms, conditions.begin(), &Atom::condition);
  return conditions;
}

Value MemberAtoms::word_of(const Scope& scope) {
  Value word = code_.integer(0);
  for (const Atom& atom : scope.atoms) {
    word = code_.compute(Op::add, word,
                         code_.select(codegen_.scalar(*atom.condition),
                                      code_.integer(Word{1} << atom.number), code_.integer(0)));
  }
  return word;
}

void MemberAtoms::note(const Sojourn& sojourn) {
  for (const Scope& scope : outermost_.inner) {
    note_scope(scope, {code_.integer(0), code_.integer(0), code_.truth(true)}, sojourn);
  }
}

void MemberAtoms::note_scope(const Scope& scope, const Instance& outer, const Sojourn& sojourn) {
  const Binder& binder = *scope.binder;
  const Value first = code_.compute(Op::multiply, outer.number, code_.integer(binder.size));
  codegen_.for_each_element(binder, [&](const Value& element, const Value& at) {
    codegen_.bind(binder.variable, element);
    note_instance(scope, outer, code_.compute(Op::add, first, at), element, sojourn);
  });
}

void MemberAtoms::note_instance(const Scope& scope, const Instance& outer, const Value& number,
                                const Value& element, const Sojourn& sojourn) {
  const Address cells = code_.element(scope.cells, number, scope.stride);
  const Value is_first = code_.compute(Op::equal, sojourn.steps, code_.integer(0));
  code_.when(is_first, [&] {
    const bool is_member = scope.binder->domain.as<expr::Members>() != nullptr;
    const Value name = is_member ? code_.load({block::index, element}) : element;
    code_.store(cells.plus(instance_cell::history),
                code_.service(add_element_service,
                              {goal_, outer.history, code_.integer(scope.filter.number), name}));
    code_.store(cells.plus(instance_cell::atoms), code_.integer(0));
    code_.store(cells.plus(instance_cell::is_selected), code_.truth(false));
  });

  const Address previous = cells.plus(instance_cell::count);
  const Local passes = code_.local(code_.truth(false));
  with_previous(scope.previous_of_filter, previous, is_first, [&] {
    code_.when(scope.is_later ? outer.is_selected : is_first,
               [&] { code_.set(passes, codegen_.scalar(*scope.filter.condition)); });
  });
  const Value has_passed = code_.get(passes, {0, 1});
  const Value is_selected =
      code_.either(has_passed, code_.load_truth(cells.plus(instance_cell::is_selected)));
  code_.store(cells.plus(instance_cell::is_selected), is_selected);

  const Instance own{number, code_.load(cells.plus(instance_cell::history)), is_selected};
  const auto note_atoms = [&] {
    const Value filter =
        code_.select(scope.is_later ? has_passed : is_selected,
                     code_.integer(Word{1} << scope.filter.number), code_.integer(0));
    const Value atoms = code_.compute(Op::add, word_of(scope), filter);
    const Address last = cells.plus(instance_cell::atoms);
    code_.when(code_.compute(Op::not_equal, atoms, code_.load(last)), [&] {
      code_.store(last, atoms);
      code_.service(note_element_service, {goal_, own.history, sojourn.start, atoms});
    });
  };
  // One that may yet be selected must remember its previous values, and so must those within it.
  const Value is_followed =
      scope.is_later ? may_ever_pass(codegen_, *scope.filter.condition) : is_selected;
  code_.when(is_followed, [&] {
    with_previous(scope.previous_of_atoms, previous.plus(std::ssize(scope.previous_of_filter)),
                  is_first, [&] { code_.when(is_selected, note_atoms); });
    for (const Scope& inner : scope.inner) {
      note_scope(inner, own, sojourn);
    }
  });
}

void MemberAtoms::with_previous(const std::vector<const Expr*>& nodes, const Address& first,
                                const Value& is_first, const Emit& body) {
  Cell offset = 0;
  for (const Expr* node : nodes) {
    codegen_.previous_values.insert_or_assign(node, Place(*node->type, first.plus(offset++)));
  }
  with_previous_values(codegen_, nodes, is_first, body);
}

}  // namespace sosie::engine
