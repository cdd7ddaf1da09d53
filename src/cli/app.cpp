#include "cli/app.hpp"

#include <stdexcept>
#include <variant>
#include "cli/arguments.hpp"
#include "cli/output_file.hpp"
#include "cli/ranks.hpp"
#include "cli/results.hpp"
#include "cli/signals.hpp"
#include "report/progress.hpp"
#include "runs/ranks/rank_pool.hpp"
#include "support/error.hpp"
#include "support/interrupted.hpp"

namespace sosie::cli {
namespace {

/// Runs the command, and shows a bar while it does.
commands::Result run_command(const Arguments& arguments, const Console& console,
                             subjects::TraceSink& sink) {
  report::ProgressBar bar(console.messages);
  subjects::Call call = arguments.call;
  call.execution.interrupt = &console.interrupt;
  call.execution.rank_pool = console.rank_pool;
  call.on_progress = [&](const subjects::Progress& progress) {
    if (console.is_terminal && !arguments.output.quiet) {
      bar.show(progress);
    }
  };
  return arguments.handler->run(call, sink);
}

int dispatch(const std::vector<std::string>& words, const Console& console) {
  const std::optional<Arguments> arguments =
      parse_arguments(words, console.out, console.rank_pool != nullptr ? 1 : available_threads());
  if (!arguments) {
    return exit_status::success;
  }
  if (writes_files(*arguments)) {
    outlast_closed_output();
  }
  if (arguments->drew_seed) {
    console.messages << "seed: " << arguments->call.seed << '\n';
  }
  require_writable_outputs(*arguments);
  if (console.rank_pool != nullptr) {
    console.rank_pool->begin(greeting_of(words, *arguments), arguments->call.execution.threads);
  }
  ResultPrinter printer(*arguments, console);
  return std::visit(printer, run_command(*arguments, console, printer.sink()));
}

}  // namespace

int run(const std::vector<std::string>& words, const Console& console) {
  try {
    const int status = dispatch(words, console);
    if (!console.out.flush() && !accept_closed_output()) {
      throw std::runtime_error("cannot write the results to standard output");
    }
    return status;
  } catch (const InputError& error) {
    console.messages << error.what() << '\n';
    return exit_status::wrong_input;
  } catch (const Interrupted&) {
    console.out.flush();
    return exit_status::interrupted;
  } catch (const std::bad_alloc&) {
    console.messages << "sosie: error: out of memory\n";
  } catch (const std::exception& error) {
    console.messages << "sosie: error: " << error.what() << '\n';
  }
  return exit_status::run_failed;
}

int run_as_rank(const std::vector<std::string>& words, Console console,
                ranks::Transport& transport) {
  if (transport.rank() != 0) {
    follow_leader(transport, words);
    return exit_status::success;
  }
  ranks::RankPool rank_pool(transport);
  console.rank_pool = &rank_pool;
  return run(words, console);
}

}  // namespace sosie::cli
