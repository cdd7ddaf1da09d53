#pragma once

#include "traffic/controller.hpp"

namespace sosie::traffic {

/// One light, from when a policy takes it over until its own program has it back. States are
/// written in SUMO's letters.
class Takeover {
 public:
  /// `shown` is the state that the light's program has given it.
  Takeover(const Network& network, const Light& light, std::int64_t amber_ticks, std::string shown);

  static bool is_wanted(const Light& light, const Wishes& wishes);

  void wish(const Wishes& wishes);
  /// Whether some signal follows the program, so that `advance` needs its state.
  [[nodiscard]] bool needs_program() const {
    return forced_.find(own_program) != std::string::npos;
  }
  /// The state for the next tick. `program` is what the program would show.
  const std::string& advance(const std::string& program);
  /// Whether the program can have the light back.
  [[nodiscard]] bool is_over() const;

 private:
  [[nodiscard]] std::size_t junction_of(std::size_t signal) const;
  [[nodiscard]] bool has_right_of_way(std::size_t signal) const;

  const Network& network_;
  const Light& light_;
  std::int64_t amber_ticks_;
  std::string shown_;
  std::string program_;
  std::string forced_;
  std::vector<std::int64_t> amber_left_;
};

}  // namespace sosie::traffic
