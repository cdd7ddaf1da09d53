#include "engine/lower/timed/edge_shapes.hpp"

#include <algorithm>

namespace sosie::engine {
namespace {

/// Whether it is built from clocks by arithmetic alone. An index that reads a clock jumps.
bool has_no_kink(const Expr& number, const StateMap& state) {
  const auto* operation = number.as<expr::Operation>();
  if (operation == nullptr) {
    const bool is_clock = number.as<expr::ClockValue>() != nullptr;
    return !state.reads_clock(is_clock ? number.operands[0] : number);
  }
  const Op op = operation->op;
  const bool is_smooth = op == Op::add || op == Op::subtract || op == Op::multiply ||
                         op == Op::negate || op == Op::checked_divide;
  return !state.reads_clock(number) ||
         (is_smooth && std::ranges::all_of(number.operands, [&](const Expr& operand) {
            return has_no_kink(operand, state);
          }));
}

Word count_of(const Range& range) {
  return static_cast<Word>(range.high - range.low) + 1;
}

}  // namespace

bool is_binary(const Edge& edge) {
  return edge.synchronisation && !edge.synchronisation->is_broadcast();
}

bool is_urgent(const Edge& edge) {
  return (edge.synchronisation && edge.synchronisation->is_urgent()) ||
         std::ranges::all_of(edge.endings, [](const EdgeBranch& ending) {
           return ending.synchronisation && ending.synchronisation->is_urgent();
         });
}

bool is_conjunction_of_bounds(const Expr& condition, const StateMap& state) {
  const auto* operation = condition.as<expr::Operation>();
  if (operation == nullptr || !state.reads_clock(condition)) {
    return !state.reads_clock(condition);
  }
  const auto test = operation->op == Op::both ? is_conjunction_of_bounds : has_no_kink;
  return (operation->op == Op::both || is_comparison(operation->op)) &&
         std::ranges::all_of(condition.operands,
                             [&](const Expr& operand) { return test(operand, state); });
}

Word selections_of(const Model& model, const Edge& edge) {
  Word count = 1;
  for (const VariableId id : edge.selected) {
    count *= count_of(model.variables[id].type->range);
  }
  return count;
}

void bind_selection(CodeGenerator& codegen, const Edge& edge, const Value& selection) {
  Builder& code = codegen.code();
  Value rest = selection;
  for (const VariableId id : edge.selected) {
    const Range& range = codegen.model().variables[id].type->range;
    Value digit = rest;
    if (id != edge.selected.back()) {
      digit = code.compute(Op::modulo, rest, code.integer(count_of(range)));
      rest = code.compute(Op::quotient, rest, code.integer(count_of(range)));
    }
    Value value = code.compute(Op::add, digit, code.integer(static_cast<Word>(range.low)));
    value.range = range;
    codegen.bind(id, value);
  }
}

void for_each_selection(CodeGenerator& codegen, const Edge& edge,
                        const std::function<void(const Value&)>& body) {
  Builder& code = codegen.code();
  if (edge.selected.empty()) {
    body(code.integer(0));
    return;
  }
  code.for_each_below(code.integer(selections_of(codegen.model(), edge)),
                      [&](const Value& selection, const LoopLabels& /*labels*/) {
                        bind_selection(codegen, edge, selection);
                        body(selection);
                      });
}

}  // namespace sosie::engine
