#pragma once

#include <string>

#include "engine/lanes/lane_plan.hpp"

namespace llvm {
class Module;
}  // namespace llvm

namespace sosie::engine {

/// Adds the function that `LaneCode::run` calls to the module, and gives the name of a pointer to
/// it. Its result has the lanes that are done in its lower half, and those that have failed above.
std::string translate_to_lanes(const LanePlan& plan, unsigned lanes, llvm::Module& module);

}  // namespace sosie::engine
