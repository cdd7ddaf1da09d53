#pragma once

#include "engine/lanes/lane_plan.hpp"
#include "engine/lanes/lane_storage.hpp"

namespace sosie::engine {

/// Writes the start of the runs of a `LaneStart`, to which `start` points, in the lanes whose bits
/// are set.
void start_in_lanes(VectorWriter& ir, LaneStorage& storage, const LanePlan& plan, llvm::Value* bits,
                    llvm::Value* start);

}  // namespace sosie::engine
