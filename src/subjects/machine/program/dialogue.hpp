#pragma once

#include <deque>

#include "formats/machines/alphabet.hpp"
#include "subjects/machine/program/label_map.hpp"
#include "support/child.hpp"

namespace sosie::machines {

/// Times are in the model's seconds, unless they are called real.
struct ProgramOptions {
  std::string command = {};
  bool is_real_time = false;
  /// Whether the program writes `timeout` whenever a timer of the model fires.
  bool reports_timeouts = false;
  /// How many real seconds one second of the model takes.
  double time_unit = 1;
  /// How early or late an output may be.
  std::optional<double> tolerance = {};
  /// How long the program must be silent for that to count as quiescence.
  std::optional<double> quiescence = {};
  /// The real seconds after which a program that does not answer counts as hung.
  double patience = 10;
};

/// The exchange with one run of a program, in the protocol of docs/testing-programs.md. Its
/// functions throw `ChildFailure`.
class Dialogue {
 public:
  /// The name under which `timeout` stands among the outputs.
  static constexpr std::string_view timeout = "(a timeout)";

  struct Output {
    std::string name;
    /// When it came. In simulated time, that is the end of the wait during which it came.
    Milliseconds time = 0;
  };

  Dialogue(const ProgramOptions& options, const LabelMap& words,
           const std::atomic<bool>& interrupt);

  /// Waits until the program is ready.
  void begin();
  void give(const std::string& input);
  /// Returns the oldest output that has not been dropped. If there is none, it lets time pass up to
  /// `until`, and returns null if none comes.
  const Output* next_output(Milliseconds until);
  void drop_output() { outputs_.pop_front(); }
  void finish();

  [[nodiscard]] Milliseconds now() const;
  [[nodiscard]] bool reports_timeouts() const { return options_.reports_timeouts; }
  [[nodiscard]] const Child& child() const { return child_; }

 private:
  [[nodiscard]] Child::Clock::time_point patience_ends() const;
  void read_until_done();
  /// Handles one line from the program, and returns whether it is `done`.
  bool take_line(std::string_view line);

  const ProgramOptions& options_;
  const LabelMap& words_;
  Child child_;
  std::deque<Output> outputs_;
  Milliseconds simulated_ = 0;
  Child::Clock::time_point start_ = Child::Clock::now();
  std::optional<Milliseconds> last_timeout_;
  /// The number of lines since the last request.
  std::int64_t lines_ = 0;
};

}  // namespace sosie::machines
