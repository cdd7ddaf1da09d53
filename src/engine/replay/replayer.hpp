#pragma once

#include "engine/tiered_run.hpp"
#include "runs/replay.hpp"

namespace sosie::engine {

/// The code must be able to replay. All that the arguments refer to must outlive the replayer.
std::unique_ptr<Replayer> make_replayer(const SharedCode& code, Executor executor,
                                        const Request& request, const std::atomic<bool>& stop);

}  // namespace sosie::engine
