#pragma once

#include <optional>

#include "lts/system.hpp"

namespace sosie::machines {
struct ReadOptions;
struct Exploration;
}  // namespace sosie::machines

namespace sosie::subjects {

/// How a state machine or an action system is read and explored, in any command.
struct MachineOptions {
  /// The name of the machine, if a UML file has several.
  std::optional<std::string> name = {};
  /// The arguments of `--set`.
  std::vector<std::string> settings = {};
  bool swallows = false;
  bool is_partial = false;
  /// The most seconds that pass in one step.
  std::optional<double> tick = {};
  std::int64_t max_states = lts::Budget{}.max_states;
  /// Whether the user has chosen that number.
  bool has_max_states = false;

  /// Throws `InputError`.
  [[nodiscard]] machines::ReadOptions for_reading() const;
  [[nodiscard]] machines::Exploration for_exploring(const std::atomic<bool>* interrupt) const;
};

}  // namespace sosie::subjects
