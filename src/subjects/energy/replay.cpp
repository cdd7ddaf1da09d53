// Replays a test by following its timetable. A component reads its ports when it starts. When it
// finishes, it takes a branch, pays its cost and writes its outputs. The timetable already has the
// energy that the components' power draws, so a sample only adds the costs so far.

#include "subjects/energy/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "subjects/energy/dataflow.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

struct Failed : std::runtime_error {
  Failed(const Span& where, const std::string& what) : std::runtime_error(what), span(where) {}

  Span span;
};

/// Handles an operation that `apply_to_ints` has refused.
Word refused_result(Op op, Word right, const Span& span) {
  // The least int divided by -1 overflows, but the remainder is 0, as it is in the solver.
  if (op == Op::remainder && right == -1) {
    return 0;
  }
  const bool is_division = op == Op::truncated_quotient || op == Op::remainder;
  throw Failed(span, is_division && right == 0 ? "divides by zero" : "overflows 64 bits");
}

/// Like `evaluate`, but only for ints and bools, and with a fault that `describe` can complete.
Word value_of(const Expr& expression, const Memory<Word>& memory) {
  if (const auto* read = expression.as<expr::Read>()) {
    return memory[read->variable];
  }
  if (const auto* literal = expression.as<expr::Literal>()) {
    return literal->value;
  }
  const std::vector<Expr>& operands = expression.operands;
  const Word left = value_of(operands[0], memory);
  if (expression.as<expr::Conditional>() != nullptr) {
    return value_of(operands[left != 0 ? 1 : 2], memory);
  }
  const Op op = std::get<expr::Operation>(expression.node).op;
  if ((op == Op::both && left == 0) || (op == Op::either && left != 0)) {
    return left;
  }
  const Word right = operands.size() > 1 ? value_of(operands[1], memory) : 0;
  Word result = 0;
  return apply_to_ints(op, left, right, result) ? result
                                                : refused_result(op, right, expression.span);
}

class ReplayRun {
 public:
  explicit ReplayRun(const Architecture& architecture)
      : architecture_(architecture), flow_(architecture, std::identity{}) {
    for (const Component& component : architecture.components) {
      response_.taken.emplace_back(component.behaviour.branches.size());
    }
  }

  Response through(const Timetable& timetable, const InputValues& values) {
    for (const Event& event : timetable.events) {
      if (event.kind == Event::Kind::inputs) {
        flow_.write_inputs(values[event.number]);
      } else if (event.kind == Event::Kind::start) {
        flow_.read_ports(event.number);
      } else if (event.kind == Event::Kind::sample) {
        response_.energy.push_back(timetable.drawn[event.number] + costs_);
      } else {
        try {
          compute(event.number);
        } catch (const Failed& failed) {
          response_.fault = {failed.span, describe(event, failed.what())};
          break;
        }
        flow_.write_outputs(event.number);
      }
    }
    return std::move(response_);
  }

 private:
  void compute(std::size_t component) {
    Memory<Word>& memory = flow_.memory_of(component);
    const std::vector<Branch>& branches = architecture_.components[component].behaviour.branches;
    const auto taken = std::ranges::find_if(branches, [&](const Branch& branch) {
      return !branch.condition || value_of(*branch.condition, memory) != 0;
    });
    if (taken == branches.end()) {
      return;
    }
    response_.taken[component][static_cast<std::size_t>(taken - branches.begin())] = true;
    costs_ += taken->cost;
    next_values_.clear();
    for (const Stmt& update : taken->updates) {
      next_values_.push_back(value_of(assigned_value(update), memory));
      if (!std::in_range<std::int32_t>(next_values_.back())) {
        throw Failed(update.span,
                     fmt::format("stores {}, which does not fit 32 bits,", next_values_.back()));
      }
    }
    for (std::size_t at = 0; at < next_values_.size(); ++at) {
      memory[target_of(taken->updates[at])] = next_values_[at];
    }
  }

  std::string describe(const Event& event, std::string_view fault) {
    const Component& component = architecture_.components[event.number];
    const Memory<Word>& memory = flow_.memory_of(event.number);
    std::vector<std::string> values;
    for (const std::size_t port : input_ports_of(component.ports)) {
      values.push_back(fmt::format("{} = {}", component.ports[port].name, memory[port]));
    }
    for (std::size_t at = 0; at < component.behaviour.states.size(); ++at) {
      const VariableId state = id_of(component, {BehaviourVariable::Kind::state, at});
      values.push_back(fmt::format("{} = {}", component.behaviour.states[at].name, memory[state]));
    }
    return fmt::format("`{}` {} at {} {}{}{}", component.name, fault, decimal_of(event.time),
                       architecture_.time_unit, values.empty() ? "" : ", with ",
                       join(values, ", "));
  }

  const Architecture& architecture_;
  Dataflow<Word> flow_;
  double costs_ = 0;
  std::vector<Word> next_values_;
  Response response_;
};

}  // namespace

Response Replayer::run(const Stimulus& stimulus) {
  if (moments_ != stimulus.moments) {
    timetable_ = timetable_of(architecture_, stimulus.moments);
    moments_ = stimulus.moments;
  }
  steps_ += std::ssize(timetable_.events);
  return ReplayRun(architecture_).through(timetable_, stimulus.values);
}

Stimulus random_stimulus(const Architecture& architecture, const Moments& moments,
                         std::uint64_t key) {
  Stimulus stimulus{moments, InputValues(moments.changes.size())};
  for (const Input& input : architecture.inputs) {
    random::Stream stream = random::derive(key, random::key_of(input.name));
    for (std::vector<std::int64_t>& values : stimulus.values) {
      values.push_back(input.low + random::below(stream, input.high - input.low + 1));
    }
  }
  return stimulus;
}

}  // namespace sosie::energy
