#pragma once

#include "traffic/protocol.hpp"
#include "traffic/takeover.hpp"

namespace sosie::sumo {

/// Carries out what policies wish of the lights in the simulation that is loaded.
class Lights {
 public:
  Lights(const traffic::Network& network, const traffic::Job& job);

  void wish(const traffic::Wishes& wishes);
  /// Sets the lights for the next tick.
  void advance();
  /// Adds the states of the last tick.
  void record(traffic::Recording& recording) const;

 private:
  struct Taken {
    traffic::Takeover takeover;
    std::string program;
    std::string program_state;
    std::string shown = {};
  };

  const traffic::Network& network_;
  const std::vector<traffic::ProgramSwitch>& switches_;
  std::int64_t amber_ticks_;
  std::map<std::string, Taken> taken_;
};

}  // namespace sosie::sumo
