#pragma once

#include "subjects/energy/architecture.hpp"

namespace sosie::energy {

/// When the inputs get values, and when the energy is looked at. Both lists rise, and the first
/// begins with 0.
struct Moments {
  std::vector<Time> changes;
  std::vector<Time> samples;

  bool operator==(const Moments&) const = default;
};

/// With a change after each hold that ends before the last sample. Throws `InputError` on too many.
Moments moments_of(const Architecture& architecture, std::vector<Time> samples);

struct Event {
  /// In the order in which they happen at one moment.
  enum class Kind : std::uint8_t { inputs, finish, start, sample };

  Time time = 0;
  Kind kind = Kind::sample;
  /// Of the change whose values the inputs have, of the component, or of the sample.
  std::uint32_t number = 0;

  auto operator<=>(const Event&) const = default;
};

/// All that happens up to the last sample. No value decides when a component runs, so one timetable
/// serves all inputs, in the simulator and in the solver.
struct Timetable {
  std::vector<Event> events;
  /// By each sample, without the costs of branches.
  std::vector<double> drawn;
};

/// The inputs are written at each change, and after each hold. Throws `InputError` on too many
/// events.
Timetable timetable_of(const Architecture& architecture, const Moments& moments);

}  // namespace sosie::energy
