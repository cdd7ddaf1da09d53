#pragma once

#include <sys/types.h>

#include <string>

#include "support/descriptor.hpp"

namespace sosie {

/// A process that waits for the end of this one, however that comes, and then kills the programs
/// that this one has started, with their descendants.
class Watchdog {
 public:
  /// Throws `std::system_error` if it cannot be started.
  Watchdog();
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  /// Makes the watchdog kill those programs now, and waits until it has.
  ~Watchdog();

  void watch(pid_t group) const { tell(group); }
  void forget(pid_t group) const { tell(-group); }

  /// A process with this `NAME=VALUE` in its environment is killed even if it has left its group.
  [[nodiscard]] const std::string& variable() const { return variable_; }
  /// False in a forked copy of the process that has started it.
  [[nodiscard]] bool watches_this_process() const;

 private:
  void tell(pid_t message) const;

  std::string variable_;
  pid_t watched_;
  pid_t process_ = 0;
  Descriptor socket_;
};

}  // namespace sosie
