#include "subjects/machine/walk.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/machines/read.hpp"
#include "subjects/machine/run/stepper.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

using machines::Milliseconds;

/// The time that an event such as `20`, `20s` or `after(20)` lets pass. Empty for a name.
std::optional<Milliseconds> time_in(const std::string& event) {
  const std::optional<double> seconds =
      parse_real(event.ends_with('s') ? event.substr(0, event.size() - 1) : event);
  if (!seconds) {
    return machines::delay_named(event);
  }
  const std::optional<Milliseconds> time = machines::milliseconds_of(*seconds);
  if (!time) {
    throw InputError(fmt::format("--events: `{}` is no time from 0 in whole milliseconds", event));
  }
  return time;
}

class Walk {
 public:
  Walk(const machines::Machine& machine, machines::Alphabet& alphabet, const lts::Budget& budget,
       WalkReport& report)
      : machine_(machine),
        alphabet_(alphabet),
        budget_(budget),
        stepper_(machine, alphabet),
        report_(report) {
    stepper_.start();
    note("");
  }

  void take(const std::string& event) {
    // An input may have a number as its name, as the keys of a keypad do.
    if (std::ranges::count(report_.inputs, event) == 0) {
      if (const std::optional<Milliseconds> time = time_in(event)) {
        wait(*time);
        return;
      }
    }
    const bool has_reacted = stepper_.take(alphabet_.event(event));
    note(event).is_swallowed = !has_reacted;
    const auto covers = [&](const std::string& input) {
      return event == input ||
             (has_reacted && (input == "other" || event.starts_with(input + ".")));
    };
    if (std::ranges::none_of(report_.inputs, covers)) {
      const std::string hint = suggest(event, report_.inputs);
      report_.warnings.push_back(fmt::format("`{}` is no input of the machine{}{}", event,
                                             hint.empty() ? "" : "; ", hint));
    }
  }

 private:
  void wait(Milliseconds time) {
    while (time > 0) {
      const std::vector<machines::Timer>& timers = stepper_.machine_state().timers;
      const Milliseconds part = timers.empty() ? time : std::min(time, timers.front().left);
      stepper_.wait(part);
      time -= part;
      now_ += part;
      note("after(" + machines::seconds_text(part) + ")");
      budget_.allow(report_.steps.size(), 1, "steps");
    }
  }

  WalkReport::Step& note(const std::string& event) {
    machines::MachineState& machine_state = stepper_.machine_state();
    WalkReport::Step step{event, static_cast<double>(now_) / 1000};
    for (const lts::Label output : machine_state.outputs) {
      step.outputs.push_back(alphabet_.name(output));
    }
    machine_state.outputs.clear();
    for (const machines::VertexId state : machine_state.active) {
      if (machine_.vertices[state].children.empty()) {
        step.states.push_back(machine_.vertices[state].name);
      }
    }
    for (std::size_t at = 0; at < machine_.variables.size(); ++at) {
      step.values.push_back(format_value(*machine_.variables[at].type, machine_state.values[at]));
    }
    if (stepper_.choices.count() > 0) {
      report_.warnings.push_back(
          fmt::format("step {} could go several ways, and takes the first", report_.steps.size()));
    }
    stepper_.choices.reset();
    return report_.steps.emplace_back(std::move(step));
  }

  const machines::Machine& machine_;
  machines::Alphabet& alphabet_;
  lts::Budget budget_;
  machines::Stepper stepper_;
  WalkReport& report_;
  Milliseconds now_ = 0;
};

}  // namespace

WalkReport walk_machine(const std::string& path, const std::vector<std::string>& events,
                        const MachineOptions& options, const std::atomic<bool>& interrupt) {
  Sources sources;
  machines::Alphabet alphabet;
  const machines::Machine machine =
      read_machine(sources.load(path), alphabet, options.for_reading());
  if (machine.notation == machines::Machine::Notation::actions) {
    throw InputError::about_file(
        path, "an action system has no single run to show; `convert` draws all of them, as .dot");
  }
  WalkReport report{.subject = path, .warnings = machine.warnings};
  for (const lts::Label input : machine.inputs) {
    report.inputs.push_back(alphabet.name(input));
  }
  for (const machines::Variable& variable : machine.variables) {
    report.variables.push_back(variable.name);
  }
  Walk walk(machine, alphabet, {options.max_states, &interrupt}, report);
  std::ranges::for_each(events, [&](const std::string& event) { walk.take(event); });
  return report;
}

}  // namespace sosie::subjects
