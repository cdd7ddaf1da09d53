#pragma once

#include "subjects/traffic/light_override.hpp"
#include "subjects/traffic/protocol.hpp"

namespace sosie::sumo {

/// Carries out what policies ask of the lights in the simulation that is loaded.
class Lights {
 public:
  Lights(const traffic::Network& network, const traffic::Job& job);

  void request_lights(const traffic::LightRequests& light_requests);
  /// Sets the lights for the next tick.
  void advance();
  /// Adds the lights' states in the last tick to the recording.
  void record(traffic::Recording& recording) const;

 private:
  struct Taken {
    traffic::LightOverride light_override;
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
