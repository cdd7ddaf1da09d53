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
      for (const Update& update : branch.updates) {
        outcomes.back()[update.target] =
            within<std::int32_t>(value_of(update.value, memory, is_taken), is_taken);
      }
      decision.conditions.push_back(holds);
      is_reached = formula_.both(is_reached, formula_.negation(holds));
    }
    for (std::size_t at = outcomes.size(); at-- > 0;) {
      merge(decision.conditions[at], outcomes[at].outputs, memory.outputs);
      merge(decision.conditions[at], outcomes[at].states, memory.states);
    }
    return decision;
  }

  void merge(Part condition, const std::vector<Part>& then, std::vector<Part>& values) {
    for (std::size_t at = 0; at < values.size(); ++at) {
      values[at] = formula_.choice(condition, then[at], values[at]);
    }
  }

  /// A fault counts only where `is_reached` holds, since C leaves some operands out.
  Part value_of(const Term& term, Memory<Part>& memory, Part is_reached) {
    if (term.kind != Term::Kind::operation) {
      return term.kind == Term::Kind::number ? formula_.constant(term.number) : memory[term];
    }
    const Operation operation = term.operation;
    std::vector<Part> operands = {value_of(term.operands[0], memory, is_reached)};
    for (std::size_t at = 1; at < term.operands.size(); ++at) {
      Part is_needed = formula_.constant(1);
      if (operation == Operation::either || at == 2) {
        is_needed = formula_.negation(operands[0]);
      } else if (operation == Operation::both || operation == Operation::choose) {
        is_needed = operands[0];
      }
      operands.push_back(value_of(term.operands[at], memory, formula_.both(is_reached, is_needed)));
    }
    if (operation == Operation::divide || operation == Operation::remainder) {
      const Part is_zero = formula_.negation(operands[1]);
      note_fault(is_zero, is_reached);
      operands[1] = formula_.choice(is_zero, formula_.constant(1), operands[1]);
    }
    return within<std::int64_t>(formula_.apply(operation, std::move(operands)), is_reached);
  }

  /// What comes after a fault does not matter, so there the value may be any that fits.
  template <typename Integer>
  Part within(Part value, Part is_reached) {
    const Part least = formula_.constant(std::numeric_limits<Integer>::min());
    const Part most = formula_.constant(std::numeric_limits<Integer>::max());
    note_fault(formula_.either(formula_.apply(Operation::less, {value, least}),
                               formula_.apply(Operation::less, {most, value})),
               is_reached);
    return formula_.apply(Operation::minimum,
                          {formula_.apply(Operation::maximum, {value, least}), most});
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
