// Bounds an expression by exhaustive enumeration: it is evaluated for every combination of values
// of the variables that it and its guard read. The combinations include those of all reachable
// states, so the range holds for every run.

#include "model/value_range.hpp"

#include <cmath>
#include <map>

#include "support/error.hpp"

namespace sosie {
namespace {

/// The limit on the total number of nodes evaluated, which keeps the time to a few hundredths of a
/// second.
constexpr double most_evaluated_nodes = 2e6;

using Bounds = std::map<VariableId, Range>;

Range bounds_of(const Variable& variable) {
  if (variable.type->is(TypeKind::boolean)) {
    return {0, 1};
  }
  return variable.type->is(TypeKind::integer) ? variable.range : Range{};
}

/// Moves `state` to the next combination of values. Returns false after the last one.
bool advance(std::vector<Word>& state, const Bounds& bounds) {
  for (const auto& [variable, range] : bounds) {
    if (++state[variable] <= static_cast<Word>(range.high)) {
      return true;
    }
    state[variable] = static_cast<Word>(range.low);
  }
  return false;
}

Range enumerate(const Model& model, const Expr& guard, const Expr& value, const Bounds& bounds) {
  std::vector<Word> state(model.variables.size());
  for (const auto& [variable, range] : bounds) {
    state[variable] = static_cast<Word>(range.low);
  }
  Range seen{infinity, -infinity};
  do {
    if (evaluate(guard, model.arithmetic, state) != 0) {
      const double number = as_real(evaluate(value, model.arithmetic, state));
      seen = std::isfinite(number) ? seen.joined({number, number}) : seen;
    }
  } while (advance(state, bounds));
  return seen;
}

}  // namespace

Range range_by_enumeration(const Model& model, const Expr& guard, const Expr& value) {
  Bounds bounds;
  double work = 0;
  for (const Expr* root : {&guard, &value}) {
    for_each_node(*root, [&](const Expr& node) {
      ++work;
      if (const auto* read = node.as<expr::Read>()) {
        const Variable& variable = model.variables[read->variable];
        bounds[read->variable] = bounds_of(variable);
      }
    });
  }
  for (const auto& [variable, range] : bounds) {
    work *= range.high - range.low + 1;
  }
  try {
    return work <= most_evaluated_nodes ? enumerate(model, guard, value, bounds) : Range{};
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace sosie
