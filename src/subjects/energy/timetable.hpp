#pragma once

#include "formats/energy/stimulus.hpp"

namespace sosie::energy {

struct Event {
  /// Events at the same time happen in this order.
  enum class Kind : std::uint8_t { inputs, finish, start, sample };

  Time time = 0;
  Kind kind = Kind::sample;
  /// The position of the component or the sample; for `inputs`, of the change that gives the
  /// values.
  std::uint32_t number = 0;

  auto operator<=>(const Event&) const = default;
};

/// Everything that happens up to the last sample. No value decides when a component runs, so one
/// timetable serves all inputs, in the simulator and in the solver.
struct Timetable {
  std::vector<Event> events;
  /// The energy that the components' power has drawn by each sample, without the costs of branches.
  std::vector<double> drawn;
};

/// The inputs are written at each change, and after each hold. Throws `InputError` on too many
/// events.
Timetable timetable_of(const Architecture& architecture, const Moments& moments);

}  // namespace sosie::energy
