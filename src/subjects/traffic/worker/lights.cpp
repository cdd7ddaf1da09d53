#include "subjects/traffic/worker/lights.hpp"

#include <libsumo/libsumo.h>

#include <cmath>

#include "subjects/traffic/worker/survey.hpp"

namespace sosie::sumo {

using libsumo::TrafficLight;

Lights::Lights(const traffic::Network& network, const traffic::Job& job)
    : network_(network),
      switches_(job.scenario.switches),
      amber_ticks_(
          static_cast<std::int64_t>(std::ceil(job.amber_seconds / network.tick_seconds - 1e-9))) {}

void Lights::request_lights(const traffic::LightRequests& light_requests) {
  for (const traffic::Light& light : network_.lights) {
    if (!taken_.contains(light.id) && traffic::LightOverride::is_wanted(light, light_requests)) {
      const std::string shown = TrafficLight::getRedYellowGreenState(light.id);
      taken_.emplace(
          light.id,
          Taken{{network_, light, amber_ticks_, shown}, TrafficLight::getProgram(light.id), shown});
    }
  }
  for (auto& entry : taken_) {
    entry.second.light_override.request_lights(light_requests);
  }
}

void Lights::advance() {
  const double now = libsumo::Simulation::getTime();
  for (auto entry = taken_.begin(); entry != taken_.end();) {
    auto& [id, taken] = *entry;
    for (const traffic::ProgramSwitch& change : switches_) {
      if (change.light == id && change.program != taken.program &&
          change.is_due(now - network_.tick_seconds, now)) {
        taken.light_override.note_other_program();
        taken.program = change.program;
      }
    }
    if (taken.light_override.needs_program()) {
      taken.program_state = state_of_program(id, taken.program).value_or(taken.program_state);
    }
    if (taken.light_override.can_hand_back(taken.program_state)) {
      TrafficLight::setProgram(id, taken.program);
      entry = taken_.erase(entry);
      continue;
    }
    const std::string& state = taken.light_override.advance(taken.program_state);
    if (state != taken.shown || TrafficLight::getProgram(id) == taken.program) {
      TrafficLight::setRedYellowGreenState(id, state);
      taken.shown = state;
    }
    ++entry;
  }
}

void Lights::record(traffic::Recording& recording) const {
  recording.states.resize(network_.lights.size());
  for (std::size_t at = 0; at < network_.lights.size(); ++at) {
    std::string state = TrafficLight::getRedYellowGreenState(network_.lights[at].id);
    auto& states = recording.states[at];
    if (states.empty() || states.back().first != state) {
      states.emplace_back(std::move(state), 0);
    }
    ++states.back().second;
  }
}

}  // namespace sosie::sumo
