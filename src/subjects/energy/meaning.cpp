// The canonical form of an architecture: its times, powers, wiring and behaviours, without names,
// comments or layout. A campaign finds duplicate mutants by a hash of it.
//
// It also goes into the keys of the solver's stored answers, and seeds the random values in the
// solver's tests. So the canonical form is a stored format, and must not change.

#include "subjects/energy/meaning.hpp"

#include <fmt/core.h>

#include <map>
#include <vector>

#include "support/fingerprint.hpp"
#include "support/stable_hash.hpp"

namespace sosie::energy {
namespace {

constexpr int conditional_code = 14;

int stored_code_of(Op op) {
  static const std::map<Op, int> codes = {{Op::add, 0},           {Op::subtract, 1},
                                          {Op::multiply, 2},      {Op::truncated_quotient, 3},
                                          {Op::remainder, 4},     {Op::less, 5},
                                          {Op::less_equal, 6},    {Op::greater, 7},
                                          {Op::greater_equal, 8}, {Op::equal, 9},
                                          {Op::not_equal, 10},    {Op::both, 11},
                                          {Op::either, 12},       {Op::logical_not, 13},
                                          {Op::absolute, 15},     {Op::minimum, 16},
                                          {Op::maximum, 17}};
  return codes.at(op);
}

/// A node is `(KIND NUMBER CODE OPERANDS)`. The kind is 0 for a literal, 1 to 3 for an input, an
/// output and a state, and 4 for an operation.
std::string text_of(const Expr& expression, const Component& component) {
  const Expr& written = as_written(expression);
  if (const auto* literal = written.as<expr::Literal>()) {
    return fmt::format("(0 {} 0)", literal->value);
  }
  if (const auto* read = written.as<expr::Read>()) {
    const auto [kind, position] = variable_of(component, read->variable);
    return fmt::format("({} {} 0)", 1 + static_cast<int>(kind), position);
  }
  const auto* operation = written.as<expr::Operation>();
  const int code = operation != nullptr ? stored_code_of(operation->op) : conditional_code;
  std::string text = fmt::format("(4 0 {}", code);
  for (const Expr& operand : written.operands) {
    text += text_of(operand, component);
  }
  return text + ")";
}

std::string text_of(const std::vector<PortRef>& targets) {
  std::string text = "to";
  for (const auto& [component, port] : targets) {
    text += fmt::format(" {}.{}", component, port);
  }
  return text;
}

void add_behaviour(const Component& component, std::vector<std::string>& parts) {
  for (const State& state : component.behaviour.states) {
    parts.push_back(fmt::format("state {}", state.initial));
  }
  for (const Branch& branch : component.behaviour.branches) {
    parts.push_back(fmt::format("cost {} {}", branch.cost,
                                branch.condition ? text_of(*branch.condition, component) : ""));
    for (const Stmt& update : branch.updates) {
      parts.push_back(text_of(update.operands[0], component) +
                      text_of(update.operands[1], component));
    }
  }
}

std::vector<std::string> canonical_parts(const Architecture& architecture) {
  std::vector<std::string> parts;
  parts.push_back(fmt::format("hold {}", architecture.hold));
  for (const Input& input : architecture.inputs) {
    parts.push_back(fmt::format("input {} {} {}", input.low, input.high, text_of(input.targets)));
  }
  for (const Component& component : architecture.components) {
    parts.push_back(fmt::format("component {} {} {} {}", component.is_removed, component.period,
                                component.execution, component.power));
    for (const std::size_t port : component.triggering_ports) {
      parts.push_back(fmt::format("on {}", port));
    }
    for (const Port& port : component.ports) {
      parts.push_back(text_of(port.targets));
    }
    add_behaviour(component, parts);
  }
  return parts;
}

}  // namespace

std::string meaning_of(const Architecture& architecture) {
  return fingerprint_of(canonical_parts(architecture));
}

std::string store_key_of(const Architecture& architecture) {
  return stable_hash_of(canonical_parts(architecture));
}

}  // namespace sosie::energy
