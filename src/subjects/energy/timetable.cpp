// A discrete-event simulation of when components start and finish. A priority queue holds the
// events that are due, ordered by time, kind and position, so simultaneous events always have one
// order.
//
// A component writes all its ports whenever it finishes, whichever branch it takes. So no value
// decides when anything runs, and the timetable can be computed without any values.

#include "subjects/energy/timetable.hpp"

#include <algorithm>
#include <queue>

#include "support/limits.hpp"

namespace sosie::energy {
namespace {

using Kind = Event::Kind;

class Planner {
 public:
  Planner(const Architecture& architecture, const Moments& moments)
      : architecture_(architecture), moments_(moments), tasks_(architecture.components.size()) {}

  Timetable run() {
    plan_inputs();
    for (std::uint32_t sample = 0; sample < moments_.samples.size(); ++sample) {
      due_.push({moments_.samples[sample], Kind::sample, sample});
    }
    for (std::uint32_t number = 0; number < tasks_.size(); ++number) {
      const Component& component = architecture_.components[number];
      tasks_[number].is_new.resize(component.ports.size());
      if (component.trigger == Trigger::time && !component.is_removed) {
        due_.push({component.period, Kind::start, number});
      }
    }
    while (made_.drawn.size() < moments_.samples.size()) {
      if (std::ssize(made_.events) >= limits::architecture_events) {
        refuse_long_test(architecture_, moments_.samples.back());
      }
      made_.events.push_back(due_.top());
      due_.pop();
      take(made_.events.back());
    }
    return std::move(made_);
  }

 private:
  struct Task {
    std::vector<bool> is_new;  ///< whether each port was written since the last start
    bool is_due = false;
    std::optional<Time> running_since;
    Time busy = 0;  ///< the total length of the runs that have ended
  };

  void plan_inputs() {
    const std::vector<Time>& changes = moments_.changes;
    std::vector<Time> writes;
    std::ranges::set_union(changes, moments_of(architecture_, moments_.samples).changes,
                           std::back_inserter(writes));
    for (const Time time : writes) {
      const auto change = std::ranges::upper_bound(changes, time) - changes.begin() - 1;
      due_.push({time, Kind::inputs, static_cast<std::uint32_t>(change)});
    }
  }

  void take(const Event& event) {
    switch (event.kind) {
      case Kind::inputs:
        for (const Input& input : architecture_.inputs) {
          write(input.targets, event.time);
        }
        break;
      case Kind::finish:
        finish(event.number, event.time);
        break;
      case Kind::start:
        start(event.number, event.time);
        break;
      case Kind::sample:
        made_.drawn.push_back(drawn_by(event.time));
        break;
    }
  }

  void start(std::uint32_t number, Time now) {
    const Component& component = architecture_.components[number];
    Task& task = tasks_[number];
    task.is_new.assign(task.is_new.size(), false);
    task.is_due = false;
    task.running_since = now;
    due_.push({now + component.execution, Kind::finish, number});
    if (component.trigger == Trigger::time) {
      due_.push({now + component.period, Kind::start, number});
    }
  }

  void finish(std::size_t number, Time now) {
    const Component& component = architecture_.components[number];
    tasks_[number].running_since.reset();
    tasks_[number].busy += component.execution;
    for (const Port& port : component.ports) {
      write(port.targets, now);
    }
    release_if_ready(number, now);
  }

  void write(const std::vector<PortRef>& targets, Time now) {
    for (const auto& [number, port] : targets) {
      tasks_[number].is_new[port] = true;
      release_if_ready(number, now);
    }
  }

  void release_if_ready(std::size_t number, Time now) {
    const Component& component = architecture_.components[number];
    Task& task = tasks_[number];
    const bool waits = component.trigger == Trigger::event && !component.is_removed &&
                       !task.is_due && !task.running_since;
    if (waits && std::ranges::all_of(component.triggering_ports,
                                     [&](std::size_t port) -> bool { return task.is_new[port]; })) {
      task.is_due = true;
      due_.push({now, Kind::start, static_cast<std::uint32_t>(number)});
    }
  }

  [[nodiscard]] double drawn_by(Time now) const {
    double energy = 0;
    for (std::size_t number = 0; number < tasks_.size(); ++number) {
      const Task& task = tasks_[number];
      const Time busy = task.busy + now - task.running_since.value_or(now);
      energy += architecture_.components[number].power * units_in(busy);
    }
    return energy;
  }

  const Architecture& architecture_;
  const Moments& moments_;
  std::vector<Task> tasks_;
  std::priority_queue<Event, std::vector<Event>, std::greater<>> due_;
  Timetable made_;
};

}  // namespace

Timetable timetable_of(const Architecture& architecture, const Moments& moments) {
  return Planner(architecture, moments).run();
}

}  // namespace sosie::energy
