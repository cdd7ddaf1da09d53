#pragma once

#include "subjects/energy/timetable.hpp"

/// The simulator of tests. It gives what the automata give with the same inputs.
namespace sosie::energy {

/// For each change of the inputs, a value for each input.
using InputValues = std::vector<std::vector<std::int64_t>>;

struct Stimulus {
  Moments moments;
  InputValues values;

  bool operator==(const Stimulus&) const = default;
};

/// A division by zero, or a value out of range.
struct Fault {
  Span span;
  std::string cause;
};

struct Response {
  /// At each sample before any fault.
  std::vector<double> energy = {};
  std::optional<Fault> fault = {};
  /// For each component, which of its branches were taken.
  std::vector<std::vector<bool>> taken = {};
};

/// For one thread. It keeps its timetable for as long as the moments stay the same.
class Replayer {
 public:
  explicit Replayer(const Architecture& architecture) : architecture_(architecture) {}

  /// Throws `InputError` on too many events.
  Response run(const Stimulus& stimulus);
  /// The events of all its runs.
  [[nodiscard]] std::int64_t steps() const { return steps_; }

 private:
  const Architecture& architecture_;
  Moments moments_;
  Timetable timetable_;
  std::int64_t steps_ = 0;
};

/// Each value is drawn uniformly and on its own, as in the automata.
Stimulus random_stimulus(const Architecture& architecture, const Moments& moments,
                         std::uint64_t key);

}  // namespace sosie::energy
