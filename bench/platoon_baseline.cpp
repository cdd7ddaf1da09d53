// Four platoons of six trucks as a plain C++ program: whether every gap stays above 4 m for 300
// ticks. A traffic centre reports hazards to roadside units, which warn the leaders, and each
// vehicle sends its acceleration to the one behind it. All links lose messages and take one tick.
// Like the model, a run ends as soon as its goal is missed.

#include <algorithm>
#include <array>
#include <boost/random/normal_distribution.hpp>
#include <optional>
#include <utility>

#include "baseline.hpp"
#include "xoshiro.hpp"

namespace {

constexpr std::size_t platoons = 4;
constexpr std::size_t trucks_in_platoon = 6;
constexpr int last_tick = 300;
constexpr double dt = 0.2;
constexpr double cruise = 22;
constexpr double headway = 0.6;
constexpr double fallback_headway = 1.4;
constexpr int timeout = 3;
constexpr double least_gap = 4;

/// What arrives at the next tick.
using Beacon = std::optional<double>;

struct RoadsideUnit {
  bool is_up = true;
  bool is_told = false;
};

struct Leader {
  double speed = cruise;
  double acceleration = 0;
  bool is_told = false;
  bool is_warned = false;
};

struct Truck {
  double speed = cruise;
  double gap = 2 + headway * cruise;
  double acceleration = 0;
  double acceleration_ahead = 0;
  int silent_ticks = 0;
  Beacon beacon;
};

struct Platoon {
  int hazard_age = 0;
  std::array<RoadsideUnit, 2> units;
  Leader leader;
  std::array<Truck, trucks_in_platoon> trucks;
};

/// Gives Boost's ziggurat the baselines' generator.
struct Bits {
  using result_type = std::uint64_t;  // NOLINT(readability-identifier-naming)
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }
  result_type operator()() { return random.next(); }

  Random& random;
};

class Motorway {
 public:
  /// Whether the goal was met; adds the ticks made to `ticks`.
  bool run(std::int64_t& ticks) {
    std::array<Platoon, platoons> all{};
    for (int tick = 1; tick <= last_tick; ++tick) {
      ++ticks;
      bool is_safe = true;
      for (Platoon& platoon : all) {
        age_hazard(platoon);
        lead(platoon.leader, platoon.hazard_age);
        relay_hazard(platoon);
        is_safe &= follow(platoon);
      }
      if (!is_safe) {
        return false;
      }
    }
    return true;
  }

 private:
  void age_hazard(Platoon& platoon) {
    if (platoon.hazard_age > 0) {
      platoon.hazard_age = platoon.hazard_age < 20 ? platoon.hazard_age + 1 : 0;
    } else if (random_.chance(0.004)) {
      platoon.hazard_age = 1;
    }
  }

  /// A unit ignores the hazards of other platoons, so those are not sent to it.
  void relay_hazard(Platoon& platoon) {
    const bool is_detected = platoon.hazard_age > 0 && random_.chance(0.7);
    for (RoadsideUnit& unit : platoon.units) {
      if (random_.chance(unit.is_up ? 1.0 / 2000 : 1.0 / 50)) {
        unit.is_up = !unit.is_up;
      }
      if (unit.is_told && unit.is_up && !random_.chance(0.2)) {
        platoon.leader.is_told = true;
      }
      unit.is_told = is_detected && !random_.chance(0.02);
    }
  }

  static void lead(Leader& leader, int hazard_age) {
    leader.is_warned |= std::exchange(leader.is_told, false);
    if (hazard_age == 0) {
      leader.is_warned = false;
      leader.acceleration = std::min(1.0, (cruise - leader.speed) / dt);
    } else if (leader.is_warned) {
      leader.acceleration = -2.5;
    } else if (hazard_age > 5) {
      leader.acceleration = -6;
    }
    leader.acceleration = std::max(leader.acceleration, -leader.speed / dt);
    leader.speed += leader.acceleration * dt;
  }

  /// Whether all gaps are wide enough.
  bool follow(Platoon& platoon) {
    double speed_ahead = platoon.leader.speed;
    double sent = platoon.leader.acceleration;
    bool is_safe = true;
    for (Truck& truck : platoon.trucks) {
      drive(truck, speed_ahead);
      truck.beacon = random_.chance(0.1) ? Beacon() : sent;
      speed_ahead = truck.speed;
      sent = truck.acceleration;
      is_safe &= truck.gap > least_gap;
    }
    return is_safe;
  }

  void drive(Truck& truck, double speed_ahead) {
    if (truck.beacon) {
      truck.acceleration_ahead = *truck.beacon;
      truck.silent_ticks = 0;
    } else if (++truck.silent_ticks > timeout) {
      truck.acceleration_ahead = 0;
    }
    const double wanted =
        2 + (truck.silent_ticks > timeout ? fallback_headway : headway) * truck.speed;
    Bits bits{random_};
    const double seen = truck.gap + radar_noise_(bits);
    const double command =
        truck.acceleration_ahead + 0.15 * (seen - wanted) + 0.35 * (speed_ahead - truck.speed);
    truck.acceleration += 0.5 * (std::clamp(command, -6.5, 1.2) - truck.acceleration);
    truck.acceleration = std::max(truck.acceleration, -truck.speed / dt);
    truck.speed += truck.acceleration * dt;
    truck.gap += (speed_ahead - truck.speed) * dt;
  }

  Random random_;
  boost::random::normal_distribution<double> radar_noise_{0, 0.3};
};

}  // namespace

int main(int count, char** words) {
  Motorway motorway;
  return run_baseline(count, words,
                      [&](std::int64_t& ticks) { return motorway.run(ticks) ? 1.0 : 0.0; });
}
