#pragma once

#include "subjects/traffic/controller.hpp"

namespace sosie::traffic {

/// Controls one light from when a policy takes it over until its own program has it back. States
/// are written in SUMO's letters.
class LightOverride {
 public:
  /// `shown` is the state that the light's program has given it.
  LightOverride(const Network& network, const Light& light, std::int64_t amber_ticks,
                std::string shown);

  static bool is_wanted(const Light& light, const LightRequests& light_requests);

  void request_lights(const LightRequests& light_requests);
  /// Whether some signal follows the program, so that `advance` needs its state.
  [[nodiscard]] bool needs_program() const {
    return forced_.find(own_program) != std::string::npos;
  }
  /// Notes that a schedule has switched to another program, which need not continue from the last
  /// one's state.
  void note_other_program();
  /// Whether the program can have the light back for the next tick. `program` is what it would have
  /// shown in the last one.
  [[nodiscard]] bool can_hand_back(const std::string& program) const;
  /// Returns the state for the next tick, if the light cannot be handed back.
  const std::string& advance(std::string program);

 private:
  [[nodiscard]] std::size_t junction_of(std::size_t signal) const;
  [[nodiscard]] bool has_right_of_way(std::size_t signal) const;
  char letter_on_way_to(char target, std::size_t signal);

  const Network& network_;
  const Light& light_;
  std::int64_t amber_ticks_;
  std::string shown_;
  std::string forced_;
  /// For each signal, the ticks left of an amber that this class has inserted. It is 0 just after
  /// one, and -1 otherwise.
  std::vector<std::int64_t> amber_left_;
  /// For each signal: whether it showed the program's letter in the last tick because it followed
  /// the program. Only then is its next change the program's own.
  std::vector<bool> is_in_step_;
};

}  // namespace sosie::traffic
