#pragma once

#include "analyses/mutation/session.hpp"
#include "runs/runner.hpp"
#include "subjects/timing.hpp"

namespace sosie::subjects {

/// What a session has cost, and how its simulator has fared. It varies between identical calls.
struct SessionCost {
  Timing timing = {};
  std::int64_t steps = 0;
  std::int64_t recalled_runs = 0;
  std::vector<std::string> incidents = {};
  bool has_losses = false;
  bool interrupted = false;

  static SessionCost of(const mutation::Session& session, const Stopwatch& stopwatch) {
    SessionCost effort{{session.options().threads}, session.steps,        session.recalled,
                       session.incidents(),         session.has_losses(), session.interrupt()};
    stopwatch.stop(effort.timing, session.options().rank_pool);
    return effort;
  }
};

inline mutation::Session::Options session_options(
    const Execution& execution, const std::function<void(const Progress&)>& progress,
    bool reuses = true) {
  return {execution.threads, execution.interrupt, reuses,
          [progress](std::int64_t runs, std::int64_t total) {
            if (progress) {
              progress({.runs = runs, .total = total});
            }
          },
          execution.rank_pool};
}

}  // namespace sosie::subjects
