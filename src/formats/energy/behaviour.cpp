#include "formats/energy/behaviour.hpp"

namespace sosie::energy {

const Expr& as_written(const Expr& expression) {
  // A conversion is `value != 0` or `value + 0`, with a 0 that has no place in any file.
  const bool is_conversion =
      expression.operands.size() == 2 && expression.operands[1].span.source == nullptr;
  return is_conversion ? as_written(expression.operands[0]) : expression;
}

std::optional<Span> first_read(const Behaviour& behaviour, VariableId variable) {
  std::optional<Span> first;
  const auto note_read = [&](const Expr& node) {
    const auto* read = node.as<expr::Read>();
    if (!first && read != nullptr && read->variable == variable) {
      first = node.span;
    }
  };
  for (const Branch& branch : behaviour.branches) {
    if (branch.condition) {
      for_each_node(*branch.condition, note_read);
    }
    for (const Stmt& update : branch.updates) {
      for_each_node(assigned_value(update), note_read);
    }
  }
  return first;
}

}  // namespace sosie::energy
