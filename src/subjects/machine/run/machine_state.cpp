// The interpreter of a machine's actions, and the encoding of its state. A state vector holds the
// pending outputs and the variables. For a state machine, the active vertices, the histories and
// the timers follow, each after their count, and then the deferred events.

#include "subjects/machine/run/machine_state.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace sosie::machines {
namespace {

/// The most timers that may run for one event. A machine that keeps starting a timer without
/// cancelling it would have infinitely many states.
constexpr std::ptrdiff_t most_timers = 8;
constexpr unsigned cell_bits = 32;

}  // namespace

MachineState::MachineState(const Machine& machine, Alphabet& alphabet)
    : machine_(machine), alphabet_(alphabet) {
  std::size_t extra = machine.watched.size();
  for (const GuardedAction& rule : machine.rules) {
    extra = std::max(extra, rule.parameters.size());
  }
  values.resize(machine.variables.size() + extra);
}

void MachineState::reset() {
  std::ranges::fill(values, 0);
  std::ranges::transform(machine_.variables, values.begin(), &Variable::initial);
  active.clear();
  memory.clear();
  timers.clear();
  deferred.clear();
  outputs.clear();
  raised.clear();
}

void MachineState::load(StateVector state_vector) {
  auto next = state_vector.begin() + 1;
  for (std::size_t at = 0; at < machine_.variables.size(); ++at) {
    values[at] = static_cast<std::int32_t>(*next++);
  }
  outputs.clear();
  raised.clear();
  if (machine_.vertices.empty()) {
    return;
  }
  active.assign(next + 1, next + 1 + *next);
  next += 1 + *next;
  memory.resize(*next++);
  for (auto& [history, state] : memory) {
    history = *next++;
    state = *next++;
  }
  timers.resize(*next++);
  for (Timer& timer : timers) {
    timer = {next[0], next[1],
             static_cast<Milliseconds>(std::uint64_t{next[2]} << cell_bits | next[3])};
    next += 4;
  }
  deferred.assign(next, state_vector.end());
}

void MachineState::append_to(std::vector<Cell>& cells) const {
  cells.push_back(static_cast<Cell>(outputs.size()));
  cells.insert(cells.end(), outputs.begin(), outputs.end());
  for (std::size_t at = 0; at < machine_.variables.size(); ++at) {
    cells.push_back(static_cast<Cell>(values[at]));
  }
  if (machine_.vertices.empty()) {
    return;
  }
  cells.push_back(static_cast<Cell>(active.size()));
  cells.insert(cells.end(), active.begin(), active.end());
  cells.push_back(static_cast<Cell>(memory.size()));
  for (const auto& [history, state] : memory) {
    cells.insert(cells.end(), {history, state});
  }
  cells.push_back(static_cast<Cell>(timers.size()));
  for (const auto& [event, key, left] : timers) {
    const auto bits = static_cast<std::uint64_t>(left);
    cells.insert(cells.end(),
                 {event, key, static_cast<Cell>(bits >> cell_bits), static_cast<Cell>(bits)});
  }
  cells.insert(cells.end(), deferred.begin(), deferred.end());
}

bool MachineState::holds(const std::optional<Expr>& guard) const {
  return !guard || evaluate(*guard, Arithmetic::strict, values) != 0;
}

Label MachineState::with_arguments(Label label, const std::vector<Expr>& arguments) {
  if (arguments.empty()) {
    return label;
  }
  std::vector<std::string> texts(arguments.size());
  std::ranges::transform(arguments, texts.begin(), [&](const Expr& argument) {
    return format_value(*argument.type, evaluate(argument, Arithmetic::strict, values));
  });
  const std::string text = alphabet_.text(label) + "(" + join(texts, ", ") + ")";
  if (const std::optional<std::string> objection = error_in_delay(text)) {
    throw InputError(arguments[0].span, *objection);
  }
  return alphabet_.add(text);
}

void MachineState::assign(const Action& action) {
  const Variable& variable = machine_.variables[action.variable];
  const Word value = evaluate(action.operands[0], Arithmetic::strict, values);
  if (value < variable.low || value > variable.high) {
    throw InputError(action.span, fmt::format("`{}` holds {} to {}, and cannot become {}",
                                              variable.name, variable.low, variable.high, value));
  }
  values[action.variable] = value;
}

void MachineState::start_timer(const Action& action) {
  if (std::ranges::count(timers, action.label, &Timer::event) >= most_timers) {
    throw Unbounded(
        action.span,
        fmt::format("this event is sent again while {} of it are still to arrive", most_timers),
        "give the <send> an id, and <cancel> it when its state is left");
  }
  timers.insert(std::ranges::upper_bound(timers, action.delay, {}, &Timer::left),
                {action.label, action.key, action.delay});
}

void MachineState::perform(const Actions& actions) {
  for (const Action& action : actions) {
    switch (action.kind) {
      case Action::Kind::assign:
        assign(action);
        break;
      case Action::Kind::output:
        outputs.push_back(with_arguments(action.label, action.operands));
        break;
      case Action::Kind::raise:
        raised.push_back(action.label);
        break;
      case Action::Kind::start_timer:
        start_timer(action);
        break;
      case Action::Kind::cancel_timer:
        std::erase_if(timers, [&](const Timer& timer) { return timer.key == action.key; });
        break;
      case Action::Kind::branch: {
        const auto chosen = std::ranges::find_if(action.operands, [&](const Expr& condition) {
          return evaluate(condition, Arithmetic::strict, values) != 0;
        });
        const auto block = static_cast<std::size_t>(chosen - action.operands.begin());
        if (block < action.blocks.size()) {
          perform(action.blocks[block]);
        }
      }
    }
  }
}

}  // namespace sosie::machines
