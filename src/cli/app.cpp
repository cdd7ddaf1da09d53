#include "cli/app.hpp"

#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "report/check_report.hpp"
#include "report/progress.hpp"
#include "report/trace_report.hpp"

namespace sosie::cli {
namespace {

int report_failure(const commands::FailedRun& failure, const Console& console) {
  console.out.flush();
  console.messages << fmt::format("{}\n{}run {} failed; replay it with: {}\n", failure.message,
                                  failure.run >= limits::count ? "pilot " : "", failure.run,
                                  failure.replay);
  return exit_status::run_failed;
}

int status_of(const commands::CheckReport& report) {
  if (report.interrupted) {
    return exit_status::interrupted;
  }
  if (!report.refusals.empty()) {
    return exit_status::wrong_input;
  }
  for (const commands::CheckedPoint& point : report.points) {
    for (const commands::CheckedGoal& goal : point.goals) {
      if (goal.result.verdict.value_or(check::Verdict::holds) != check::Verdict::holds) {
        return exit_status::goal_not_met;
      }
    }
  }
  return exit_status::success;
}

commands::CheckReport check_with_progress(const Arguments& arguments, const Console& console) {
  report::ProgressBar bar(console.messages);
  return commands::run_check(arguments.model, arguments.check,
                             {arguments.threads, &console.interrupt},
                             [&](const commands::CheckProgress& progress) {
                               if (console.is_terminal && !arguments.quiet) {
                                 bar.show(progress);
                               }
                             });
}

int run_check(const Arguments& arguments, const Console& console) {
  const commands::CheckReport result = check_with_progress(arguments, console);
  for (const std::string& refusal : result.refusals) {
    console.messages << refusal << '\n';
  }
  report::print_warnings(console.messages, result.warnings);
  if (arguments.format == Format::json) {
    report::print_json(console.out, result);
  } else if (arguments.format == Format::csv) {
    report::print_csv(console.out, result);
    report::print_warnings(console.messages, report::collect_notes(result));
  } else {
    report::print_text(console.out, result, arguments.quiet);
  }
  return result.failure ? report_failure(*result.failure, console) : status_of(result);
}

std::unique_ptr<commands::TraceSink> trace_sink(const Arguments& arguments, std::ostream& out,
                                                std::ostream& messages) {
  if (arguments.format == Format::json) {
    return report::json_trace(out, messages, arguments.model.seed);
  }
  return arguments.format == Format::csv ? report::csv_trace(out, messages)
                                         : report::table_trace(out, messages);
}

int run_simulate(const Arguments& arguments, const Console& console) {
  const auto sink = trace_sink(arguments, console.out, console.messages);
  const commands::SimulateEnd end =
      commands::run_simulate(arguments.model, arguments.simulate, console.interrupt, *sink);
  if (end.failure) {
    return report_failure(*end.failure, console);
  }
  return end.interrupted ? exit_status::interrupted : exit_status::success;
}

int dispatch(std::vector<std::string> words, const Console& console) {
  const std::optional<Arguments> arguments = parse_arguments(std::move(words), console.out);
  if (!arguments) {
    return exit_status::success;
  }
  if (arguments->drew_seed) {
    console.messages << "seed: " << arguments->model.seed << '\n';
  }
  return arguments->command == Command::check ? run_check(*arguments, console)
                                              : run_simulate(*arguments, console);
}

}  // namespace

int run(std::vector<std::string> words, const Console& console) {
  try {
    const int status = dispatch(std::move(words), console);
    if (!console.out.flush()) {
      throw std::runtime_error("cannot write the results to standard output");
    }
    return status;
  } catch (const InputError& error) {
    console.messages << error.what() << '\n';
    return exit_status::wrong_input;
  } catch (const std::bad_alloc&) {
    console.messages << "sosie: error: out of memory\n";
  } catch (const std::exception& error) {
    console.messages << "sosie: error: " << error.what() << '\n';
  }
  return exit_status::run_failed;
}

}  // namespace sosie::cli
