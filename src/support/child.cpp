#include "support/child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>
#include <utility>

#include "support/cleanup.hpp"
#include "support/interrupted.hpp"
#include "support/process.hpp"

namespace sosie {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kept_messages = 4000;
/// A shell reports a program that a signal has killed so.
constexpr int signal_base = 128;

void close_end(int& end) {
  if (end >= 0) {
    close(std::exchange(end, -1));
  }
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

/// Closes the pipe at its end.
void append_from(int& pipe, std::string& text) {
  std::array<char, 1 << 14> block{};
  const ssize_t count = read(pipe, block.data(), block.size());
  if (count > 0) {
    text.append(block.data(), static_cast<std::size_t>(count));
  } else if (count == 0 || errno != EINTR) {
    close_end(pipe);
  }
}

/// A write to a closed pipe would otherwise end this process.
ssize_t write_without_signal(int pipe, std::string_view text) {
  sigset_t broken_pipe;
  sigset_t before;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
  const ssize_t count = write(pipe, text.data(), text.size());
  const int error = errno;
  if (const timespec now{}; count < 0 && error == EPIPE) {
    sigtimedwait(&broken_pipe, nullptr, &now);
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  errno = error;
  return count;
}

std::vector<std::string> environment_with(const std::vector<std::string>& variables) {
  std::vector<std::string> environment = variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::string_view(*entry).find('=') + 1);
    if (std::ranges::none_of(variables,
                             [&](const std::string& own) { return own.starts_with(name); })) {
      environment.emplace_back(*entry);
    }
  }
  return environment;
}

}  // namespace

Child::Clock::time_point Child::deadline_in(double seconds, Clock::time_point from) {
  constexpr double longest = 1e9;
  const std::chrono::duration<double> wait(std::min(seconds, longest));
  return from + std::chrono::duration_cast<Clock::duration>(wait);
}

Child::Child(const Invocation& invocation, const std::atomic<bool>& interrupt)
    : interrupt_(&interrupt),
      longest_line_(invocation.longest_line),
      seconds_to_end_(invocation.seconds_to_end),
      is_shell_(invocation.is_shell) {
  std::vector<std::string> environment = environment_with(invocation.variables);
  environment.push_back(cleanup::job_variable());
  std::array<std::array<int, 2>, 3> pipes = {{{-1, -1}, {-1, -1}, {-1, -1}}};
  int error = 0;
  for (std::array<int, 2>& ends : pipes) {
    error = pipe2(ends.data(), O_CLOEXEC) == 0 ? error : errno;
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, pipes[0][0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, pipes[invocation.only_reports ? 2 : 1][1],
                                   STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, pipes[2][1], STDERR_FILENO);
  if (!invocation.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, invocation.folder.c_str());
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::vector<std::string> words = invocation.words;
  const cleanup::Lock lock = cleanup::postpone();
  if (error == 0) {
    error = posix_spawnp(&process_, words.front().c_str(), &actions, &attributes,
                         pointers_to(words).data(), pointers_to(environment).data());
  }
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error == 0) {
    cleanup::add_process_group(process_);
    input_ = std::exchange(pipes[0][1], -1);
    output_ = std::exchange(pipes[1][0], -1);
    errors_ = std::exchange(pipes[2][0], -1);
    fcntl(input_, F_SETFL, O_NONBLOCK);  // NOLINT(cppcoreguidelines-pro-type-vararg)
  }
  for (std::array<int, 2>& ends : pipes) {
    std::ranges::for_each(ends, close_end);
  }
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start the program");
  }
}

Child::~Child() {
  // It has not been reaped, so its number cannot have gone to another group.
  kill(-process_, SIGKILL);
  cleanup::forget_process_group(process_);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
  }
  close_end(input_);
  close_end(output_);
  close_end(errors_);
}

void Child::listen(Clock::time_point deadline) {
  if (*interrupt_) {
    throw Interrupted();
  }
  const auto nap = std::clamp<Clock::duration>(deadline - Clock::now(), 0ms, 50ms);
  const timespec longest{0, std::chrono::nanoseconds(nap).count()};
  std::array<pollfd, 2> watched = {{{output_, POLLIN, 0}, {errors_, POLLIN, 0}}};
  ppoll(watched.data(), watched.size(), &longest, nullptr);
  if (watched[0].revents != 0) {
    unread_.erase(0, std::exchange(taken_, 0));
    append_from(output_, unread_);
  }
  if (watched[1].revents != 0) {
    append_from(errors_, messages_);
    messages_.erase(0, messages_.size() - std::min(messages_.size(), kept_messages));
  }
}

bool Child::has_ended() {
  siginfo_t end{};
  if (!status_ &&
      waitid(P_PID, static_cast<id_t>(process_), &end, WEXITED | WNOHANG | WNOWAIT) == 0 &&
      end.si_pid != 0) {
    const int code = end.si_status;
    const bool is_signal = end.si_code != CLD_EXITED ||
                           (is_shell_ && code > signal_base && code < signal_base + SIGRTMIN);
    status_ = is_signal ? W_EXITCODE(0, code % signal_base) : W_EXITCODE(code, 0);
  }
  return status_.has_value();
}

bool Child::await_end(Clock::time_point deadline) {
  while (!has_ended() && Clock::now() < deadline) {
    listen(std::min(deadline, Clock::now() + 1ms));
    taken_ = unread_.size();
  }
  // Its last words may still be in the pipe.
  for (int blocks = 0; blocks < 8 && errors_ >= 0; ++blocks) {
    listen(Clock::now());
  }
  return has_ended();
}

void Child::report_end(const char* otherwise) {
  await_end(deadline_in(seconds_to_end_));
  throw ChildFailure("nothing more",
                     "the program " + (status_ ? describe_end(*status_) : otherwise));
}

std::optional<int> Child::exit_code() const {
  return status_ && WIFEXITED(*status_) ? std::optional(WEXITSTATUS(*status_)) : std::nullopt;
}

void Child::write_line(const std::string& line, Clock::time_point deadline) {
  const std::string whole = line + '\n';
  for (std::string_view rest = whole; !rest.empty();) {
    const ssize_t count = write_without_signal(input_, rest);
    if (count >= 0) {
      rest.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EAGAIN && errno != EINTR) {
      report_end("has closed its input");
    } else if (Clock::now() >= deadline) {
      throw ChildFailure("no answer", "the program does not read its input");
    } else {
      listen(Clock::now() + 1ms);
    }
  }
}

std::optional<std::string> Child::read_line(Clock::time_point deadline) {
  for (bool has_listened = false;; has_listened = true) {
    if (const std::size_t end = unread_.find('\n', taken_); end != std::string::npos) {
      const std::size_t begin = std::exchange(taken_, end + 1);
      return unread_.substr(begin, end - begin);
    }
    if (unread_.size() - taken_ > longest_line_) {
      throw ChildFailure(
          "a flood", fmt::format("the program wrote a line of more than {} bytes", longest_line_));
    }
    if (output_ < 0) {
      // What a crash has cut off is no line.
      if (std::string rest = unread_.substr(taken_);
          !rest.empty() && await_end(deadline_in(seconds_to_end_)) && status_ == 0) {
        taken_ = unread_.size();
        return rest;
      }
      report_end("has closed its output");
    }
    if (has_listened && Clock::now() >= deadline) {
      // A process that it has started may keep the pipe open.
      if (has_ended() && status_ != 0) {
        report_end("");
      }
      return std::nullopt;
    }
    listen(deadline);
  }
}

void Child::close_input() {
  close_end(input_);
}

void Child::finish(Clock::time_point deadline) {
  close_input();
  if (await_end(deadline) && status_ != 0) {
    report_end("");
  }
}

}  // namespace sosie
