#include "runs/simulator.hpp"

#include "runs/run.hpp"
#include "runs/successors.hpp"

namespace sosie {

std::unique_ptr<Run> Simulator::open_run(const Request& /*request*/,
                                         const std::atomic<bool>& /*stop*/) {
  return nullptr;
}

std::unique_ptr<SuccessorGenerator> Simulator::open_successors() {
  return nullptr;
}

}  // namespace sosie
