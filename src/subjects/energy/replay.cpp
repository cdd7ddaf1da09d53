#include "subjects/energy/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "subjects/energy/dataflow.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

using Number = std::int64_t;

struct Failed : std::runtime_error {
  Failed(const Span& where, const std::string& what) : std::runtime_error(what), span(where) {}

  Span span;
};

/// No operation on two numbers overflows this.
using Wide = __int128_t;

Wide result_of(const Term& term, Wide left, Wide right) {
  const Operation operation = term.operation;
  if ((operation == Operation::divide || operation == Operation::remainder) && right == 0) {
    throw Failed(term.span, "divides by zero");
  }
  switch (operation) {
    case Operation::add:
      return left + right;
    case Operation::subtract:
      return left - right;
    case Operation::multiply:
      return left * right;
    case Operation::divide:
      return left / right;
    case Operation::remainder:
      return left % right;
    case Operation::less:
      return static_cast<Wide>(left < right);
    case Operation::at_most:
      return static_cast<Wide>(left <= right);
    case Operation::greater:
      return static_cast<Wide>(left > right);
    case Operation::at_least:
      return static_cast<Wide>(left >= right);
    case Operation::equal:
      return static_cast<Wide>(left == right);
    case Operation::unequal:
      return static_cast<Wide>(left != right);
    case Operation::negate:
      return static_cast<Wide>(left == 0);
    case Operation::absolute:
      return std::max(left, -left);
    case Operation::minimum:
      return std::min(left, right);
    default:
      return std::max(left, right);
  }
}

Number value_of(const Term& term, Memory<Number>& memory) {
  if (term.kind != Term::Kind::operation) {
    return term.kind == Term::Kind::number ? term.number : memory[term];
  }
  const auto operand = [&](std::size_t at) { return value_of(term.operands[at], memory); };
  const Number first = operand(0);
  if (term.operation == Operation::choose) {
    return operand(first != 0 ? 1 : 2);
  }
  if (term.operation == Operation::both) {
    return static_cast<Number>(first != 0 && operand(1) != 0);
  }
  if (term.operation == Operation::either) {
    return static_cast<Number>(first != 0 || operand(1) != 0);
  }
  const Wide result = result_of(term, first, term.operands.size() > 1 ? operand(1) : 0);
  if (result != static_cast<Number>(result)) {
    throw Failed(term.span, "overflows 64 bits");
  }
  return static_cast<Number>(result);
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
    Memory<Number>& memory = flow_.memory_of(component);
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
    for (const Update& update : taken->updates) {
      next_values_.push_back(value_of(update.value, memory));
      if (!std::in_range<std::int32_t>(next_values_.back())) {
        throw Failed(update.target.span,
                     fmt::format("stores {}, which does not fit 32 bits,", next_values_.back()));
      }
    }
    for (std::size_t at = 0; at < next_values_.size(); ++at) {
      memory[taken->updates[at].target] = next_values_[at];
    }
  }

  std::string describe(const Event& event, std::string_view deed) {
    const Component& component = architecture_.components[event.number];
    const Memory<Number>& memory = flow_.memory_of(event.number);
    std::vector<std::string> values;
    for (const std::size_t port : input_ports_of(component.ports)) {
      values.push_back(fmt::format("{} = {}", component.ports[port].name, memory.inputs[port]));
    }
    for (std::size_t at = 0; at < memory.states.size(); ++at) {
      values.push_back(
          fmt::format("{} = {}", component.behaviour.states[at].name, memory.states[at]));
    }
    return fmt::format("`{}` {} at {} {}{}{}", component.name, deed, decimal_of(event.time),
                       architecture_.time_unit, values.empty() ? "" : ", with ",
                       join(values, ", "));
  }

  const Architecture& architecture_;
  Dataflow<Number> flow_;
  double costs_ = 0;
  std::vector<Number> next_values_;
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
