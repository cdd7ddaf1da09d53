#pragma once

#include "runs/batch.hpp"
#include "runs/ranks/follower.hpp"
#include "runs/runner.hpp"

/// Batches of runs that are made on another rank.
namespace sosie::ranks {

/// The leader's side: has another rank make the batch, with the result of `RunBatch::make`.
void make_elsewhere(int rank, RunBatch& batch, const Request& request, const RunSeries& series,
                    const Execution& execution, const std::atomic<bool>& stop);

/// A setup as bytes, for a briefing.
std::string packed_setup(const Setup& setup);
Setup unpacked_setup(const std::string& bytes);

/// A rank's copy of the simulator and the request of a series. The teams of single runs come with
/// each batch.
struct Stage {
  Simulator* simulator = nullptr;
  Request request = {};
};

/// The other ranks' side. `set_stage` gets the briefing of the leader's `Execution`, and is not
/// called while an earlier stage is in use.
Service service_for_runs(std::function<Stage(const std::string& briefing)> set_stage);

}  // namespace sosie::ranks
