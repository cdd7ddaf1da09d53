#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pugi {
class xml_document;
}

namespace sosie::traffic {

/// A change of a light's program that a `WAUT` schedules. SUMO drops one that falls due while a
/// policy holds the light, so Sosie must know of them.
struct ProgramSwitch {
  std::string light;
  std::string program;
  double time = 0;
  double period = 0;  ///< 0 if it happens only once

  /// Whether the switch happens after `after`, and no later than `until`.
  [[nodiscard]] bool is_due(double after, double until) const;
};

/// The switches that a scenario's elements schedule.
std::vector<ProgramSwitch> switches_in(const pugi::xml_document& document);

/// The times at which the rerouters among a scenario's elements cease to act.
std::vector<double> rerouting_ends_in(const pugi::xml_document& document);

/// The offset in a route file of the first trip that departs before an earlier one. SUMO drops it.
std::optional<std::size_t> find_unsorted_trip(const std::string& routes);

}  // namespace sosie::traffic
