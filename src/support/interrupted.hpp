#pragma once

#include <atomic>
#include <exception>

namespace sosie {

/// The user has asked to stop, and there is no partial result to give.
struct Interrupted : std::exception {};

/// The flag of work that nothing interrupts.
inline const std::atomic<bool> never_set = false;

/// The flag of a job, or `never_set` if it has none.
inline const std::atomic<bool>& or_never(const std::atomic<bool>* interrupt) {
  return interrupt != nullptr ? *interrupt : never_set;
}

}  // namespace sosie
