// Symbolic execution of a test, as in bounded model checking. It follows the timetable as the
// simulator does, with formulas in the place of numbers. All branches of a run are executed, and
// their results are merged into choices on their conditions. So the formula grows with the number
// of runs, and not with the number of paths. Each possible division by zero or overflow is recorded
// with the condition under which it is reached.

#include "subjects/energy/solver/unrolling.hpp"

#include <limits>
#include <utility>

#include "subjects/energy/dataflow.hpp"

namespace sosie::energy::solver {
namespace {

class Unroller {
 public:
  Unroller(const Architecture& architecture, Formula& formula)
      : architecture_(architecture),
        formula_(formula),
        flow_(architecture, [&](std::int64_t number) { return formula.constant(number); }) {}

  Unrolling through(const Timetable& timetable, const std::vector<std::vector<Part>>& inputs) {
    std::vector<Decision> decisions;
    for (const Event& event : timetable.events) {
      if (event.kind == Event::Kind::inputs) {
        flow_.write_inputs(inputs[event.number]);
      } else if (event.kind == Event::Kind::start) {
        flow_.read_ports(event.number);
      } else if (event.kind == Event::Kind::sample) {
        made_.decisions.push_back(std::exchange(decisions, {}));
      } else {
        decisions.push_back(compute(event.number));
        flow_.write_outputs(event.number);
      }
    }
    made_.drawn = timetable.drawn;
    return std::move(made_);
  }

 private:
  Decision compute(std::size_t component) {
    Decision decision{{}, &architecture_.components[component].behaviour.branches};
    Memory<Part>& memory = flow_.memory_of(component);
    std::vector<Memory<Part>> outcomes;
    Part is_reached = formula_.constant(1);
    for (const Branch& branch : *decision.branches) {
      const Part holds =
          branch.condition ? value_of(*branch.condition, memory, is_reached) : formula_.constant(1);
      const Part is_taken = formula_.both(is_reached, holds);
      outcomes.push_back(memory);
      for (const Stmt& update : branch.updates) {
        outcomes.back()[target_of(update)] =
            within<std::int32_t>(value_of(assigned_value(update), memory, is_taken), is_taken);
      }
      decision.conditions.push_back(holds);
      is_reached = formula_.both(is_reached, formula_.negation(holds));
    }
    for (std::size_t at = outcomes.size(); at-- > 0;) {
      merge(decision.conditions[at], outcomes[at], memory);
    }
    return decision;
  }

  void merge(Part condition, const Memory<Part>& then, Memory<Part>& values) {
    for (std::size_t at = 0; at < values.size(); ++at) {
      values[at] = formula_.choice(condition, then[at], values[at]);
    }
  }

  /// A fault counts only where `is_reached` holds, since `&&`, `||` and `? :` skip operands.
  Part value_of(const Expr& expression, const Memory<Part>& memory, Part is_reached) {
    // A formula takes any number as a condition, and so needs no conversions.
    const Expr& written = as_written(expression);
    if (const auto* literal = written.as<expr::Literal>()) {
      return formula_.constant(literal->value);
    }
    if (const auto* read = written.as<expr::Read>()) {
      return memory[read->variable];
    }
    const Part first = value_of(written.operands[0], memory, is_reached);
    const auto operand_if = [&](std::size_t at, Part is_needed) {
      return value_of(written.operands[at], memory, formula_.both(is_reached, is_needed));
    };
    if (written.as<expr::Conditional>() != nullptr) {
      const Part then = operand_if(1, first);
      const Part otherwise = operand_if(2, formula_.negation(first));
      return within<std::int64_t>(formula_.choice(first, then, otherwise), is_reached);
    }
    const Op operation = std::get<expr::Operation>(written.node).op;
    std::vector<Part> operands = {first};
    if (operation == Op::both) {
      operands.push_back(operand_if(1, first));
    } else if (operation == Op::either) {
      operands.push_back(operand_if(1, formula_.negation(first)));
    } else if (written.operands.size() == 2) {
      operands.push_back(operand_if(1, formula_.constant(1)));
    }
    if (operation == Op::truncated_quotient || operation == Op::remainder) {
      const Part is_zero = formula_.negation(operands[1]);
      note_fault(is_zero, is_reached);
      operands[1] = formula_.choice(is_zero, formula_.constant(1), operands[1]);
    }
    return within<std::int64_t>(formula_.apply(operation, std::move(operands)), is_reached);
  }

  /// Records a fault if the value does not fit an `Integer`, and clamps it. Nothing after a fault
  /// matters, so clamping changes no answer, and it keeps the ranges small.
  template <typename Integer>
  Part within(Part value, Part is_reached) {
    const Part least = formula_.constant(std::numeric_limits<Integer>::min());
    const Part most = formula_.constant(std::numeric_limits<Integer>::max());
    note_fault(formula_.either(formula_.apply(Op::less, {value, least}),
                               formula_.apply(Op::less, {most, value})),
               is_reached);
    return formula_.apply(Op::minimum, {formula_.apply(Op::maximum, {value, least}), most});
  }

  void note_fault(Part condition, Part is_reached) {
    const Part fault = formula_.both(condition, is_reached);
    if (formula_.truth_of(fault) != false) {
      made_.faults.insert(fault);
    }
  }

  const Architecture& architecture_;
  Formula& formula_;
  Dataflow<Part> flow_;
  Unrolling made_;
};

}  // namespace

Unrolling unrolled(const Architecture& architecture, const Moments& moments,
                   const std::vector<std::vector<Part>>& inputs, Formula& formula) {
  return Unroller(architecture, formula).through(timetable_of(architecture, moments), inputs);
}

}  // namespace sosie::energy::solver
