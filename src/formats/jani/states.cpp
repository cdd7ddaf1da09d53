// Finds the single initial state of a JANI model. A variable without an `initial-value` takes its
// value from a conjunct such as `x = 3`, `b` or `¬b` of `restrict-initial`. The whole restriction
// is then evaluated in that state, to confirm that it holds.

#include "formats/jani/states.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sosie::jani {
namespace {

using json::Node;
using syntax::Kind;

/// Counts how many of these locations are current. The sum is a balanced tree, since an automaton
/// may have thousands of locations.
Expr count_of_current(std::span<const Names::LocationValue> values) {
  if (values.size() == 1) {
    const Span& span = values[0].value.span;
    return choice_of(values[0].is_there, int_literal(1, span), int_literal(0, span));
  }
  const std::size_t half = values.size() / 2;
  return combined("+", count_of_current(values.first(half)),
                  count_of_current(values.subspan(half)));
}

}  // namespace

InitialValues::InitialValues(const Node& owner) {
  if (const Node* restriction = owner.find("restrict-initial")) {
    note_terms(wrapped_expression_of(*restriction));
  }
}

void InitialValues::note_terms(const syntax::Expr& condition) {
  const std::vector<syntax::Expr>& operands = condition.operands;
  const auto fix = [&](const syntax::Expr& subject, const syntax::Expr& value) {
    if (subject.is(Kind::name)) {
      fixed_.emplace(subject.text, value);
    }
  };
  if (condition.is(Kind::binary, "and")) {
    note_terms(operands[0]);
    note_terms(operands[1]);
  } else if (condition.is(Kind::binary, "==")) {
    fix(operands[0], operands[1]);
    fix(operands[1], operands[0]);
  } else if (condition.is(Kind::unary)) {
    fix(operands[0], {Kind::name, "false", condition.span});
  } else {
    fix(condition, {Kind::name, "true", condition.span});
  }
}

syntax::Expr InitialValues::of(const Node& declaration) const {
  if (const Node* written = declaration.find("initial-value")) {
    return expression_of(*written);
  }
  const Node& name = declaration.at("name");
  const auto found = fixed_.find(name.string());
  if (found == fixed_.end()) {
    throw InputError(
        name.span,
        fmt::format("multiple initial states are not supported, and `{}` has no `initial-value`",
                    name.text));
  }
  return found->second;
}

void require_initial(const Node& owner, const Names& names, Scope& scope, const Model& model) {
  const Node* restriction = owner.find("restrict-initial");
  if (restriction == nullptr) {
    return;
  }
  std::vector<Word> state(model.variables.size());
  std::ranges::transform(model.variables, state.begin(), &Variable::initial);
  const Expr condition = scope.condition(wrapped_expression_of(*restriction), {&names});
  if (evaluate(condition, arithmetic, state) == 0) {
    throw InputError(restriction->span,
                     "the initial values do not meet this, so the model has no initial state");
  }
}

std::vector<Requirement> requirements_on_locations(const Names::Entry& variable, Scope& scope) {
  const std::vector<Names::LocationValue>& values = variable.location_values;
  std::vector<Requirement> requirements;
  if (values.empty()) {
    return requirements;
  }
  // The values of one automaton are adjacent, so the first and last differ if several automata set
  // the variable.
  if (values.front().names != values.back().names) {
    requirements.push_back(
        {combined("<=", count_of_current(values), int_literal(1, values.back().value.span)),
         fmt::format("the locations of two automata give `{}` a value at once", variable.name())});
  }
  // A variable without bounds needs no check. Its values are then not typed here, so they may use
  // constants without a value as long as nothing reads them.
  if (scope.bounds_on(*variable.value, variable).empty()) {
    return requirements;
  }
  for (const Names::LocationValue& given : values) {
    for (auto& [holds, fault] : scope.bounds_on(scope.location_value(variable, given), variable)) {
      requirements.push_back({combined("=>", given.is_there, std::move(holds)), std::move(fault)});
    }
  }
  return requirements;
}

}  // namespace sosie::jani
