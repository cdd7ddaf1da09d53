#pragma once

#include "subjects/machine/machine_options.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

/// One run of a state machine.
struct WalkReport {
  struct Step {
    /// Empty for the start.
    std::string event;
    double time = 0;
    bool is_swallowed = false;
    std::vector<std::string> outputs = {};
    /// The innermost states that are active afterwards.
    std::vector<std::string> states = {};
    std::vector<std::string> values = {};
  };

  std::string subject;
  std::vector<std::string> inputs = {};
  std::vector<std::string> variables = {};
  std::vector<Step> steps = {};
  std::vector<Diagnostic> warnings = {};
};

/// Each event is a name, or the seconds that pass. Throws `InputError`.
WalkReport walk_machine(const std::string& path, const std::vector<std::string>& events,
                        const MachineOptions& options, const std::atomic<bool>& interrupt);

}  // namespace sosie::subjects
