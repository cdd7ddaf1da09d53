#pragma once

#include "subjects/energy/timetable.hpp"

/// The simulator of tests. It gives the same energy as the automata do with the same inputs.
namespace sosie::energy {

/// A division by zero, or a value out of range.
struct Fault {
  Span span;
  std::string cause;
};

struct Response {
  /// The energy drawn by each sample, up to the fault if there is one.
  std::vector<double> energy = {};
  std::optional<Fault> fault = {};
  /// For each component, which of its branches were taken.
  std::vector<std::vector<bool>> taken = {};
};

/// Runs tests on one architecture, in one thread. It reuses its timetable for as long as the
/// moments stay the same.
class Replayer {
 public:
  explicit Replayer(const Architecture& architecture) : architecture_(architecture) {}

  /// Throws `InputError` if the test has too many events.
  Response run(const Stimulus& stimulus);
  /// The number of events in all its runs so far.
  [[nodiscard]] std::int64_t steps() const { return steps_; }

 private:
  const Architecture& architecture_;
  Moments moments_;
  Timetable timetable_;
  std::int64_t steps_ = 0;
};

/// Each value is drawn uniformly and independently, as in the automata.
Stimulus random_stimulus(const Architecture& architecture, const Moments& moments,
                         std::uint64_t key);

}  // namespace sosie::energy
