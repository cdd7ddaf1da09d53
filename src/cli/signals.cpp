// A handler may call next to nothing, so it only wakes a thread, which cleans up and ends the
// process. That holds wherever the other threads are: in LLVM, in Z3, or reading a large file.

#include "cli/signals.hpp"

#include <poll.h>
#include <semaphore.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "cli/app.hpp"
#include "engine/jit/abandon.hpp"
#include "support/cleanup.hpp"

namespace sosie::cli {
namespace {

/// For a partial result. The rest of two seconds is for the cleanup, and for freeing the memory.
constexpr std::chrono::milliseconds time_after_interrupt(1500);

sem_t signal_came;
std::atomic<bool> is_interrupted = false;
std::atomic<bool> has_broken_pipe = false;
std::atomic<bool> outlasts_closed_output = false;
std::atomic<int> ending_signal = 0;

void on_interrupt(int /*signal*/) {
  is_interrupted = true;
  sem_post(&signal_came);
}

void on_broken_pipe(int /*signal*/) {
  if (!outlasts_closed_output && !has_broken_pipe.exchange(true)) {
    sem_post(&signal_came);
  }
}

void on_ending_signal(int signal) {
  ending_signal = signal;
  sem_post(&signal_came);
}

void set_handler(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

bool is_ignored(int signal) {
  struct sigaction action{};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

/// So the caller sees the same status as without a handler.
[[noreturn]] void end_by(int signal) {
  constexpr int signal_base = 128;
  cleanup::run();
  set_handler(signal, SIG_DFL);
  static_cast<void>(raise(signal));
  // The first process of a container is not ended by its own signals.
  _exit(signal_base + signal);
}

void end_if_asked() {
  if (ending_signal != 0) {
    end_by(ending_signal);
  }
  // The pipe may also have been that of the messages, or of a user's program.
  if (has_broken_pipe.exchange(false)) {
    accept_closed_output();
  }
}

void await_signals() {
  while (!is_interrupted) {
    sem_wait(&signal_came);
    end_if_asked();
  }
  engine::abandon_compilations();
  const auto deadline = std::chrono::steady_clock::now() + time_after_interrupt;
  while (std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    end_if_asked();
  }
  exit_now(exit_status::interrupted);
}

}  // namespace

const std::atomic<bool>& handle_signals() {
  sem_init(&signal_came, 0, 0);
  std::thread(await_signals).detach();
  set_handler(SIGINT, on_interrupt);
  // To ignore it would make users' programs ignore it too.
  set_handler(SIGPIPE, on_broken_pipe);
  for (const int signal : {SIGTERM, SIGHUP, SIGQUIT}) {
    // A signal that is ignored, as under `nohup`, stays ignored.
    if (!is_ignored(signal)) {
      set_handler(signal, on_ending_signal);
    }
  }
  // A write beyond the limit on a file's size then fails, as one to a full disk does.
  set_handler(SIGXFSZ, SIG_IGN);
  return is_interrupted;
}

void exit_now(int status) {
  cleanup::run();
  _exit(status);
}

void treat_termination_as_interrupt() {
  set_handler(SIGTERM, on_interrupt);
}

void outlast_closed_output() {
  outlasts_closed_output = true;
}

bool accept_closed_output() {
  pollfd output{STDOUT_FILENO, 0, 0};
  const bool is_closed = poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0;
  // Ctrl-C reaches the reader too, and its status comes first.
  if (is_closed && !outlasts_closed_output && !is_interrupted) {
    end_by(SIGPIPE);
  }
  return is_closed;
}

}  // namespace sosie::cli
