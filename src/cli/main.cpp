#include <unistd.h>

#include <csignal>
#include <ctime>
#include <iostream>

#include "cli/app.hpp"

namespace {

std::atomic<bool> interrupt = false;
std::atomic<std::time_t> first_interrupt = 0;

/// Ctrl-C asks for what is known so far. Pressed again later, it ends the program at once; tools
/// such as `timeout` send the signal twice in a row, which counts as once.
void on_interrupt(int /*signal*/) {
  const std::time_t now = std::time(nullptr);
  if (!interrupt.exchange(true)) {
    first_interrupt = now;
  } else if (first_interrupt != 0 && now - first_interrupt > 1) {
    _exit(sosie::cli::exit_status::interrupted);
  }
}

void catch_interrupt() {
  struct sigaction action{};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
}

}  // namespace

int main(int count, char** words) {
  catch_interrupt();
  // A write beyond the limit on a file's size then fails, as one to a full disk does.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  std::ios::sync_with_stdio(false);
  return sosie::cli::run({words + 1, words + count},
                         {std::cout, std::cerr, interrupt, isatty(STDERR_FILENO) != 0});
}
