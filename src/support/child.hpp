#pragma once

#include <sys/types.h>

#include <atomic>
#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace sosie {

/// A user's program has hung, ended or flooded. `what()` completes "got ...".
class ChildFailure : public std::runtime_error {
 public:
  explicit ChildFailure(const std::string& cause) : std::runtime_error(cause), cause_(cause) {}
  ChildFailure(const std::string& got, const std::string& cause)
      : std::runtime_error(got + ": " + cause), cause_(cause) {}

  /// As a sentence of its own.
  [[nodiscard]] const std::string& cause() const { return cause_; }

 private:
  std::string cause_;
};

struct Invocation {
  /// The first is a path, or a name to look up on the PATH.
  std::vector<std::string> words;
  /// Where it runs; empty for the current folder.
  std::string folder = {};
  /// Added to its environment, each as `NAME=VALUE`.
  std::vector<std::string> variables = {};
  std::size_t longest_line = std::size_t{1} << 16;
  /// How long it may take to end once it has closed a pipe.
  double seconds_to_end = 1;
  /// A shell tells by its exit status that a signal has killed its command.
  bool is_shell = false;
  /// Whether its standard output goes with its messages, and is not read in lines.
  bool only_reports = false;
};

/// A user's program that is spoken to in lines. It has a process group of its own, which ends with
/// it. Its functions throw `ChildFailure`, and `Interrupted`.
class Child {
 public:
  using Clock = std::chrono::steady_clock;

  static Clock::time_point deadline_in(double seconds, Clock::time_point from = Clock::now());

  /// Throws `std::system_error` if it cannot be started.
  Child(const Invocation& invocation, const std::atomic<bool>& interrupt);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// From now on, in the place of the earlier one.
  void heed(const std::atomic<bool>& interrupt) { interrupt_ = &interrupt; }

  void write_line(const std::string& line, Clock::time_point deadline);
  /// Without its line break. Empty if none has come by then.
  std::optional<std::string> read_line(Clock::time_point deadline);
  void close_input();
  /// Closes its input, and gives it until then to end. Throws if it ends badly.
  void finish(Clock::time_point deadline);

  /// The end of what it has written to its standard error.
  [[nodiscard]] const std::string& messages() const { return messages_; }
  void forget_messages() { messages_.clear(); }
  /// Its exit status, if it has ended by itself.
  [[nodiscard]] std::optional<int> exit_code() const;

 private:
  /// Takes what has come, after waiting for something until the deadline at most.
  void listen(Clock::time_point deadline);
  bool has_ended();
  bool await_end(Clock::time_point deadline);
  [[noreturn]] void report_end(const char* otherwise);

  const std::atomic<bool>* interrupt_;
  std::size_t longest_line_;
  double seconds_to_end_;
  bool is_shell_;
  pid_t process_ = 0;
  std::optional<int> status_;
  int input_ = -1;
  int output_ = -1;
  int errors_ = -1;
  std::string unread_;
  std::size_t taken_ = 0;
  std::string messages_;
};

}  // namespace sosie
