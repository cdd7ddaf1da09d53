#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <iostream>

#include "cli/app.hpp"
#include "cli/signals.hpp"
#include "runs/ranks/launch.hpp"
#include "support/error.hpp"

namespace {

/// If one is closed, as by `>&-`, the next file would get its number, and with it all that is
/// printed. A write to it still fails.
void reserve_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0) {
      static_cast<void>(open("/dev/null", O_RDONLY));
    }
  }
}

/// glibc keeps small freed blocks in "fast bins", and merges them only later. After a large syntax
/// tree has been freed, that walk misses the cache at each block.
void merge_freed_blocks_at_once() {
  mallopt(M_MXFAST, 0);
}

}  // namespace

int main(int count, char** words) {
  namespace cli = sosie::cli;
  merge_freed_blocks_at_once();
  reserve_standard_descriptors();
  const std::atomic<bool>& interrupt = cli::handle_signals();
  std::ios::sync_with_stdio(false);
  const cli::Console console{std::cout, std::cerr, interrupt, isatty(STDERR_FILENO) != 0};
  std::unique_ptr<sosie::ranks::Transport> transport;
  try {
    transport = sosie::ranks::join_launched_job();
  } catch (const sosie::InputError& error) {
    std::cerr << error.what() << '\n';
    return cli::exit_status::wrong_input;
  }
  if (!transport) {
    const int status = cli::run({words + 1, words + count}, console);
    // A command may come to its end without having looked at the flag.
    if (interrupt) {
      cli::exit_now(cli::exit_status::interrupted);
    }
    return status;
  }
  // So mpirun ends a job, as when a rank has died. The leader then saves what has been finished.
  // The others must outlast that, or mpirun would kill it at once.
  cli::treat_termination_as_interrupt();
  const int status = cli::run_as_rank({words + 1, words + count}, console, *transport);
  transport.reset();
  if (interrupt) {
    cli::exit_now(status);
  }
  return status;
}
