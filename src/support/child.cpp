#include "support/child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "support/cleanup.hpp"
#include "support/interrupted.hpp"

namespace sosie {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kept_messages = 4000;
/// If a signal has killed its command, a shell exits with this plus the signal's number.
constexpr int signal_base = 128;

/// Reads one block, and closes the pipe if it has no more.
void append_from(Descriptor& pipe, std::string& text) {
  std::array<char, 1 << 14> block{};
  const ssize_t count = read(pipe.number(), block.data(), block.size());
  if (count > 0) {
    text.append(block.data(), static_cast<std::size_t>(count));
  } else if (count == 0 || errno != EINTR) {
    pipe.close();
  }
}

/// Blocks SIGPIPE, with which a write to a closed pipe would end Sosie.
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

}  // namespace

Child::Clock::time_point Child::deadline_in(double seconds, Clock::time_point from) {
  constexpr double longest = 1e9;
  const std::chrono::duration<double> wait(std::min(seconds, longest));
  return from + std::chrono::duration_cast<Clock::duration>(wait);
}

struct Child::Pipes {
  spawn::Channel input = spawn::pipe_to_child();
  spawn::Channel output = spawn::pipe_from_child();
  spawn::Channel errors = spawn::pipe_from_child();
};

spawn::Command Child::command_for(const Invocation& invocation, const Pipes& pipes) {
  const spawn::Channel& output = invocation.only_reports ? pipes.errors : pipes.output;
  spawn::Command command{.words = invocation.words,
                         .redirections = {{STDIN_FILENO, pipes.input.theirs.number()},
                                          {STDOUT_FILENO, output.theirs.number()},
                                          {STDERR_FILENO, pipes.errors.theirs.number()}},
                         .folder = invocation.folder,
                         .variables = invocation.variables};
  command.variables.push_back(cleanup::job_variable());
  return command;
}

Child::Child(const Invocation& invocation, const std::atomic<bool>& interrupt)
    : Child(invocation, interrupt, Pipes()) {}

Child::Child(const Invocation& invocation, const std::atomic<bool>& interrupt, Pipes pipes)
    : interrupt_(&interrupt),
      longest_line_(invocation.longest_line),
      seconds_to_end_(invocation.seconds_to_end),
      is_shell_(invocation.is_shell),
      input_(std::move(pipes.input.ours)),
      output_(std::move(pipes.output.ours)),
      errors_(std::move(pipes.errors.ours)),
      process_(command_for(invocation, pipes)) {
  fcntl(input_.number(), F_SETFL, O_NONBLOCK);  // NOLINT(cppcoreguidelines-pro-type-vararg)
}

void Child::listen(Clock::time_point deadline) {
  if (*interrupt_) {
    throw Interrupted();
  }
  const auto wait = std::clamp<Clock::duration>(deadline - Clock::now(), 0ms, 50ms);
  const timespec longest{0, std::chrono::nanoseconds(wait).count()};
  std::array<pollfd, 2> watched = {{{output_.number(), POLLIN, 0}, {errors_.number(), POLLIN, 0}}};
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
  status_ = process_.status();
  if (const int signal = exit_code().value_or(0) - signal_base;
      is_shell_ && signal > 0 && signal < SIGRTMIN) {
    status_ = W_EXITCODE(0, signal);
  }
  return status_.has_value();
}

bool Child::await_end(Clock::time_point deadline) {
  while (!has_ended() && Clock::now() < deadline) {
    listen(std::min(deadline, Clock::now() + 1ms));
    taken_ = unread_.size();
  }
  // Its last messages may still be in the pipe.
  for (int blocks = 0; blocks < 8 && errors_.is_open(); ++blocks) {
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
    const ssize_t count = write_without_signal(input_.number(), rest);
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
    if (!output_.is_open()) {
      // A last line without a line break counts only if the program has ended well.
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
  input_.close();
}

void Child::finish(Clock::time_point deadline) {
  close_input();
  if (await_end(deadline) && status_ != 0) {
    report_end("");
  }
}

}  // namespace sosie
