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
  /// Whether it says `timeout` whenever a timer of the model fires.
  bool reports_timeouts = false;
  /// The real seconds that one of the model takes.
  double time_unit = 1;
  /// How early or late an output may be.
  std::optional<double> tolerance = {};
  /// How long a silence counts as quiescence.
  std::optional<double> quiescence = {};
  /// The real seconds after which a program that does not answer counts as hung.
  double patience = 10;
};

/// The protocol of docs/testing-programs.md, with one run of a program. Its functions throw
/// `ChildFailure`.
class Dialogue {
 public:
  /// The name under which `timeout` stands among the outputs.
  static constexpr std::string_view timeout = "(a timeout)";

  struct Output {
    std::string name;
    /// In simulated time, the end of the wait in which it came.
    Milliseconds time = 0;
  };

  Dialogue(const ProgramOptions& options, const LabelMap& words,
           const std::atomic<bool>& interrupt);

  /// Waits until the program is ready.
  void begin();
  void give(const std::string& input);
  /// The oldest that has not been taken, after letting time pass up to `until` if there is none.
  const Output* next_output(Milliseconds until);
  void drop_output() { outputs_.pop_front(); }
  void finish();

  [[nodiscard]] Milliseconds now() const;
  [[nodiscard]] bool reports_timeouts() const { return options_.reports_timeouts; }
  [[nodiscard]] const Child& child() const { return child_; }

 private:
  [[nodiscard]] Child::Clock::time_point patience_ends() const;
  void read_until_done();
  /// True if it is `done`.
  bool take_line(std::string_view line);

  const ProgramOptions& options_;
  const LabelMap& words_;
  Child child_;
  std::deque<Output> outputs_;
  Milliseconds simulated_ = 0;
  Child::Clock::time_point start_ = Child::Clock::now();
  std::optional<Milliseconds> last_timeout_;
  /// Since the last request.
  std::int64_t lines_ = 0;
};

}  // namespace sosie::machines
