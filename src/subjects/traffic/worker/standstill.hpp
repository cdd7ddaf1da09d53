#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace sosie::sumo {

/// Detects a run that will never end.
class Standstill {
 public:
  enum class Finding : std::uint8_t {
    none,      ///< someone may still arrive, or it is too soon to say
    gridlock,  ///< vehicles are blocked
    endless,   ///< they drive in circles, or stop for good
  };

  /// `rerouting_ends` are the times at which rerouters cease to act.
  Standstill(std::vector<double> rerouting_ends, double begin);

  /// `last_change` is the time of the last departure or arrival. `may_depart` is false once the
  /// scenario's end has passed.
  Finding look(double last_change, const std::vector<std::string>& under_way, bool may_depart);

 private:
  struct Position {
    double distance = 0;
    int edges_passed = 0;
    int edges = 0;  ///< the length of its route, including the edges passed
  };
  enum class Motion : std::uint8_t { advances, is_blocked, circles, is_parked, awaits_load };

  static Position position_of(const std::string& vehicle);
  static Motion motion_of(const std::string& vehicle, const Position& before);
  [[nodiscard]] Finding judge(bool may_depart) const;

  std::vector<double> rerouting_ends_;
  /// The last snapshot: its time, where the vehicles were, and whether any waited for room to
  /// enter.
  double noted_at_;
  std::map<std::string, Position> positions_;
  bool had_queue_ = false;
};

}  // namespace sosie::sumo
