// Writes a component's behaviour as an UPPAAL automaton. When the component starts, the automaton
// copies the buffers of its ports. When it stops, the automaton takes one edge for each branch,
// which computes the updates, writes the outputs and records the cost. The updates are
// simultaneous, so each value goes to a temporary variable first.

#include <fmt/core.h>

#include <map>
#include <string_view>

#include "subjects/energy/automata.hpp"

namespace sosie::energy {
namespace {

using VariableKind = BehaviourVariable::Kind;

std::string_view uppaal_symbol_of(Op binary) {
  static const std::map<Op, std::string_view> symbols = {{Op::add, "+"},
                                                         {Op::subtract, "-"},
                                                         {Op::multiply, "*"},
                                                         {Op::truncated_quotient, "/"},
                                                         {Op::remainder, "%"},
                                                         {Op::less, "<"},
                                                         {Op::less_equal, "<="},
                                                         {Op::greater, ">"},
                                                         {Op::greater_equal, ">="},
                                                         {Op::equal, "=="},
                                                         {Op::not_equal, "!="},
                                                         {Op::both, "&&"},
                                                         {Op::either, "||"},
                                                         {Op::minimum, "<?"},
                                                         {Op::maximum, ">?"}};
  return symbols.at(binary);
}

class BehaviourWriter {
 public:
  BehaviourWriter(const Component& component, const Naming& naming, std::size_t number)
      : component_(component), naming_(naming), number_(number) {}

  [[nodiscard]] uppaal::drawing::DrawnTemplate drawn_template() const {
    constexpr int width = 408;
    constexpr int row = 85;
    uppaal::drawing::DrawnTemplate made{naming_.behaviours[number_],
                                        variables() + port_functions() + branch_function(),
                                        {{"Init", {0, 0}}, {"Run", {width, 0}}},
                                        {{"Init", "Run", {170, -51}, "", "start[id]?", "latch()"}}};
    std::vector<Branch> branches = component_.behaviour.branches;
    if (branches.empty() || branches.back().condition) {
      branches.emplace_back();
    }
    int depth = 0;
    for (std::size_t at = 0; at < branches.size(); ++at) {
      const Branch& branch = branches[at];
      std::string update = fmt::format("publish(), cost[id] = {}", double_literal(branch.cost));
      if (!branch.updates.empty()) {
        const std::string function = naming_.local(fmt::format("compute_{}", at + 1));
        made.declarations += update_function(function, branch);
        update.insert(0, function + "(), ");
      }
      depth += row;
      made.arrows.push_back({"Run",
                             "Init",
                             {34, depth - 60},
                             branches.size() > 1 ? fmt::format("branch() == {}", at + 1) : "",
                             "stop[id]?",
                             update,
                             {{width, depth}, {0, depth}}});
    }
    return made;
  }

 private:
  [[nodiscard]] std::string variable(VariableKind kind, std::size_t position) const {
    if (kind == VariableKind::state) {
      return naming_.local("state_" + component_.behaviour.states[position].name);
    }
    return naming_.local((kind == VariableKind::input ? "in_" : "out_") +
                         component_.ports[position].name);
  }

  [[nodiscard]] std::string variable(VariableId id) const {
    const auto [kind, position] = variable_of(component_, id);
    return variable(kind, position);
  }

  /// Operations get parentheses, so that no precedence matters.
  [[nodiscard]] std::string operand_of(const Expr& expression) const {
    const Expr& written = as_written(expression);
    const auto* operation = written.as<expr::Operation>();
    const bool is_call = operation != nullptr && operation->op == Op::absolute;
    return written.operands.empty() || is_call ? code_of(written) : "(" + code_of(written) + ")";
  }

  [[nodiscard]] std::string code_of(const Expr& expression) const {
    const Expr& written = as_written(expression);
    if (const auto* literal = written.as<expr::Literal>()) {
      return std::to_string(literal->value);
    }
    if (const auto* read = written.as<expr::Read>()) {
      return variable(read->variable);
    }
    const std::vector<Expr>& operands = written.operands;
    if (written.as<expr::Conditional>() != nullptr) {
      return fmt::format("{} ? {} : {}", operand_of(operands[0]), operand_of(operands[1]),
                         operand_of(operands[2]));
    }
    const Op op = std::get<expr::Operation>(written.node).op;
    if (op == Op::absolute) {
      return "abs(" + code_of(operands[0]) + ")";
    }
    if (op == Op::logical_not) {
      return "!" + operand_of(operands[0]);
    }
    return fmt::format("{} {} {}", operand_of(operands[0]), uppaal_symbol_of(op),
                       operand_of(operands[1]));
  }

  [[nodiscard]] std::string variables() const {
    std::string text = fmt::format("const int32_t id = {};\n", number_);
    for (std::size_t port = 0; port < component_.ports.size(); ++port) {
      if (component_.ports[port].is_read) {
        text += fmt::format("int32_t {};\n", variable(VariableKind::input, port));
      }
      if (component_.ports[port].is_written) {
        text += fmt::format("int32_t {};\n", variable(VariableKind::output, port));
      }
    }
    const std::vector<State>& states = component_.behaviour.states;
    for (std::size_t at = 0; at < states.size(); ++at) {
      text +=
          fmt::format("int32_t {} = {};\n", variable(VariableKind::state, at), states[at].initial);
    }
    return text;
  }

  [[nodiscard]] std::string port_functions() const {
    std::string reads;
    std::string writes;
    for (std::size_t port = 0; port < component_.ports.size(); ++port) {
      if (component_.ports[port].is_read) {
        reads += fmt::format("  {} = {};\n", variable(VariableKind::input, port),
                             naming_.buffers.at({number_, port}));
      }
      writes +=
          naming_.delivery(variable(VariableKind::output, port), component_.ports[port].targets);
    }
    return fmt::format("\nvoid latch() {{\n{}}}\n\nvoid publish() {{\n{}}}\n", reads, writes);
  }

  [[nodiscard]] std::string branch_function() const {
    std::string tests;
    int count = 0;
    for (const Branch& branch : component_.behaviour.branches) {
      if (branch.condition) {
        tests += fmt::format("  if ({}) return {};\n", code_of(*branch.condition), ++count);
      }
    }
    return count == 0 ? ""
                      : fmt::format("\nint branch() {{\n{}  return {};\n}}\n", tests, count + 1);
  }

  [[nodiscard]] std::string update_function(const std::string& name, const Branch& branch) const {
    std::string values;
    std::string stores;
    for (const Stmt& update : branch.updates) {
      const std::string target = variable(target_of(update));
      const std::string next = naming_.local("next_" + target);
      values += fmt::format("  int32_t {} = {};\n", next, code_of(assigned_value(update)));
      stores += fmt::format("  {} = {};\n", target, next);
    }
    return fmt::format("\nvoid {}() {{\n{}{}}}\n", name, values, stores);
  }

  const Component& component_;
  const Naming& naming_;
  std::size_t number_;
};

}  // namespace

uppaal::drawing::DrawnTemplate behaviour_template(const Architecture& architecture,
                                                  const Naming& naming, std::size_t number) {
  return BehaviourWriter(architecture.components[number], naming, number).drawn_template();
}

}  // namespace sosie::energy
