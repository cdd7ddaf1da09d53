#include "engine/tiered_call.hpp"

#include <chrono>
#include <utility>

namespace sosie::engine {

Status TieredCall::run(Tiering& tiering) {
  if (const CompiledProgram* const compiled = tiering.compiled()) {
    return compiled->run(machine_);
  }
  const auto start = std::chrono::steady_clock::now();
  const Status status = interpreter_.run(machine_);
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  // Charging takes a lock that all threads share.
  constexpr double least_charge = 1e-3;
  uncharged_seconds_ += spent.count();
  if (uncharged_seconds_ > least_charge) {
    tiering.charge(std::exchange(uncharged_seconds_, 0), 0);
  }
  return status;
}

}  // namespace sosie::engine
