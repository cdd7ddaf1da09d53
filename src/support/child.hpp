#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace sosie {

/// A user's program has hung, ended, or written too long a line. `what()` completes "got ...".
class ChildFailure : public std::runtime_error {
 public:
  explicit ChildFailure(const std::string& cause) : std::runtime_error(cause), cause_(cause) {}
  ChildFailure(const std::string& got, const std::string& cause)
      : std::runtime_error(got + ": " + cause), cause_(cause) {}

  /// The cause alone, worded as a sentence of its own.
  [[nodiscard]] const std::string& cause() const { return cause_; }

 private:
  std::string cause_;
};

struct Invocation {
  /// The first is a path, or a name to look up on the PATH.
  std::vector<std::string> words;
  /// The working directory; empty for the current one.
  std::string folder = {};
  /// Settings of the form `NAME=VALUE`, which are added to the program's environment.
  std::vector<std::string> variables = {};
  std::size_t longest_line = std::size_t{1} << 16;
  /// How long the program may take to end once it has closed a pipe.
  double seconds_to_end = 1;
  /// Whether it is a shell, whose exit status tells if a signal has killed its command.
  bool is_shell = false;
  /// Whether its standard output is collected with its standard error, and not read in lines.
  bool only_reports = false;
};

/// A user's program that exchanges lines of text with Sosie. It and its descendants end when this
/// is destroyed, or when Sosie ends in any way. The functions throw `ChildFailure` and
/// `Interrupted`.
class Child {
 public:
  using Clock = std::chrono::steady_clock;

  static Clock::time_point deadline_in(double seconds, Clock::time_point from = Clock::now());

  /// Throws `std::system_error` if it cannot be started.
  Child(const Invocation& invocation, const std::atomic<bool>& interrupt);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() = default;

  /// Replaces the flag that interrupts waiting.
  void heed(const std::atomic<bool>& interrupt) { interrupt_ = &interrupt; }

  void write_line(const std::string& line, Clock::time_point deadline);
  /// Returns the next line without its line break, or nothing if none has come by the deadline.
  std::optional<std::string> read_line(Clock::time_point deadline);
  void close_input();
  /// Closes the program's input, and gives it until the deadline to end. Throws if it ends with an
  /// error.
  void finish(Clock::time_point deadline);

  /// The last part of what the program has written to its standard error.
  [[nodiscard]] const std::string& messages() const { return messages_; }
  void forget_messages() { messages_.clear(); }
  /// Its exit status, if it has ended by itself.
  [[nodiscard]] std::optional<int> exit_code() const;

 private:
  struct Pipes;

  Child(const Invocation& invocation, const std::atomic<bool>& interrupt, Pipes pipes);
  static spawn::Command command_for(const Invocation& invocation, const Pipes& pipes);

  /// Reads what the program has written. It waits for some, but not beyond the deadline.
  void listen(Clock::time_point deadline);
  bool has_ended();
  bool await_end(Clock::time_point deadline);
  [[noreturn]] void report_end(const char* otherwise);

  const std::atomic<bool>* interrupt_;
  std::size_t longest_line_;
  double seconds_to_end_;
  bool is_shell_;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  /// It is declared after the pipes, so that it is killed before they close.
  ProcessGroup process_;
  std::optional<int> status_;
  std::string unread_;
  std::size_t taken_ = 0;
  std::string messages_;
};

}  // namespace sosie
