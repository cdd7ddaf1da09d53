#pragma once

#include <atomic>
#include <optional>

#include "engine/runtime/path_evaluator.hpp"
#include "engine/runtime/team_runtime.hpp"
#include "engine/runtime/timed/sojourn_splitter.hpp"
#include "engine/runtime/trap_search.hpp"
#include "runs/simulator.hpp"

namespace sosie::engine {

class Feed;

/// What the services of one worker work on.
struct Runtime {
  const std::atomic<bool>* stop = nullptr;
  const RowSink* rows = nullptr;
  std::optional<TeamRuntime> team_runtime = {};
  Feed* feed = nullptr;
  std::optional<TrapSearch> trap_search = {};
  std::span<const Word> chain_state = {};
  std::optional<Race> race = {};
  std::optional<SojournSplitter> sojourns = {};
  std::vector<std::optional<PathEvaluator>> path_evaluators = {};  ///< one place for each goal
};

}  // namespace sosie::engine
