#include <fmt/core.h>

#include <algorithm>

#include "subjects/energy/automata.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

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
  [[nodiscard]] std::string variable(Term::Kind kind, std::size_t position) const {
    if (kind == Term::Kind::state) {
      return naming_.local("state_" + component_.behaviour.states[position].name);
    }
    return naming_.local((kind == Term::Kind::input ? "in_" : "out_") +
                         component_.ports[position].name);
  }

  [[nodiscard]] std::string operand_of(const Term& term) const {
    const bool is_bare = term.kind == Term::Kind::operation ? term.operation == Operation::absolute
                                                            : term.number >= 0;
    return is_bare ? code_of(term) : "(" + code_of(term) + ")";
  }

  [[nodiscard]] std::string code_of(const Term& term) const {
    if (term.kind != Term::Kind::operation) {
      return term.kind == Term::Kind::number
                 ? std::to_string(term.number)
                 : variable(term.kind, static_cast<std::size_t>(term.number));
    }
    const std::string symbol(operation_symbols.at(static_cast<std::size_t>(term.operation)));
    if (symbol == "abs") {
      return "abs(" + code_of(term.operands[0]) + ")";
    }
    std::vector<std::string> parts;
    std::ranges::transform(term.operands, std::back_inserter(parts),
                           [&](const Term& operand) { return operand_of(operand); });
    if (parts.size() == 1) {
      return symbol + parts[0];
    }
    if (symbol == "?") {
      return fmt::format("{} ? {} : {}", parts[0], parts[1], parts[2]);
    }
    if (symbol == "min" || symbol == "max") {
      return join(parts, symbol == "min" ? " <? " : " >? ");
    }
    return join(parts, " " + symbol + " ");
  }

  [[nodiscard]] std::string variables() const {
    std::string text = fmt::format("const int32_t id = {};\n", number_);
    for (std::size_t port = 0; port < component_.ports.size(); ++port) {
      if (component_.ports[port].is_read) {
        text += fmt::format("int32_t {};\n", variable(Term::Kind::input, port));
      }
      if (component_.ports[port].is_written) {
        text += fmt::format("int32_t {};\n", variable(Term::Kind::output, port));
      }
    }
    const std::vector<State>& states = component_.behaviour.states;
    for (std::size_t at = 0; at < states.size(); ++at) {
      text +=
          fmt::format("int32_t {} = {};\n", variable(Term::Kind::state, at), states[at].initial);
    }
    return text;
  }

  [[nodiscard]] std::string port_functions() const {
    std::string reads;
    std::string writes;
    for (std::size_t port = 0; port < component_.ports.size(); ++port) {
      if (component_.ports[port].is_read) {
        reads += fmt::format("  {} = {};\n", variable(Term::Kind::input, port),
                             naming_.buffers.at({number_, port}));
      }
      writes +=
          naming_.delivery(variable(Term::Kind::output, port), component_.ports[port].targets);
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
    for (const Update& update : branch.updates) {
      const std::string target = code_of(update.target);
      const std::string next = naming_.local("next_" + target);
      values += fmt::format("  int32_t {} = {};\n", next, code_of(update.value));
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
