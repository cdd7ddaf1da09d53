#include "cli/app.hpp"

#include <fmt/core.h>

#include <sstream>

#include "cli/arguments.hpp"
#include "cli/output_file.hpp"
#include "report/check_report.hpp"
#include "report/localize_report.hpp"
#include "report/progress.hpp"
#include "report/slice_report.hpp"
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

/// Calls a command's function with these arguments, and shows a bar while it runs.
template <typename Options, typename Work>
auto with_progress(const Work& work, const Options& options, const Arguments& arguments,
                   const Console& console) {
  report::ProgressBar bar(console.messages);
  return work(arguments.model, options, {arguments.threads, &console.interrupt},
              [&](const commands::Progress& progress) {
                if (console.is_terminal && !arguments.quiet) {
                  bar.show(progress);
                }
              });
}

int run_check(const Arguments& arguments, const Console& console) {
  const commands::CheckReport result =
      with_progress(commands::run_check, arguments.check, arguments, console);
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
  write_file(arguments.report_file, [&](std::ostream& file) { report::print_page(file, result); });
  return result.failure ? report_failure(*result.failure, console) : status_of(result);
}

int run_localize(const Arguments& arguments, const Console& console) {
  const commands::LocalizeReport result =
      arguments.spectra_file
          ? commands::localize_spectra(*arguments.spectra_file, arguments.localize,
                                       arguments.model.seed, arguments.threads)
          : with_progress(commands::localize_model, arguments.localize, arguments, console);
  report::print_warnings(console.messages, result.warnings);
  if (arguments.format == Format::json) {
    report::print_json(console.out, result);
  } else if (!result.failure && arguments.format == Format::csv) {
    report::print_csv(console.out, result);
    report::print_warnings(console.messages, result.notes);
  } else if (!result.failure) {
    report::print_text(console.out, result,
                       arguments.quiet ? 0 : static_cast<std::size_t>(arguments.top));
  }
  write_file(arguments.report_file, [&](std::ostream& file) { report::print_page(file, result); });
  if (result.failure) {
    return report_failure(*result.failure, console);
  }
  write_file(arguments.dot_file, [&](std::ostream& file) { report::print_dot(file, result); });
  write_file(arguments.saved_spectra_file,
             [&](std::ostream& file) { report::print_spectra(file, result.spectra); });
  return result.interrupted ? exit_status::interrupted : exit_status::success;
}

int run_slice(const Arguments& arguments, const Console& console) {
  const commands::SliceReport result =
      with_progress(commands::run_slice, arguments.slice, arguments, console);
  report::print_warnings(console.messages, result.warnings);
  const bool is_made = !result.failure && !result.interrupted;
  if (is_made) {
    write_file(result.output, [&](std::ostream& file) { file << result.text; });
    write_file(arguments.report_file,
               [&](std::ostream& file) { report::print_page(file, result); });
  }
  if (arguments.format == Format::json) {
    report::print_json(console.out, result);
  } else if (is_made) {
    report::print_text(console.out, result, arguments.quiet);
  }
  if (result.failure) {
    return report_failure(*result.failure, console);
  }
  return result.interrupted ? exit_status::interrupted : exit_status::success;
}

std::unique_ptr<commands::TraceSink> trace_sink(const Arguments& arguments, std::ostream& out,
                                                std::ostream& messages) {
  if (arguments.format == Format::json) {
    return report::json_trace(out, messages);
  }
  return arguments.format == Format::csv ? report::csv_trace(out, messages)
                                         : report::table_trace(out, messages);
}

int run_simulate(const Arguments& arguments, const Console& console) {
  auto sink = trace_sink(arguments, console.out, console.messages);
  std::ostringstream page;
  if (arguments.report_file) {
    sink = report::page_trace(page, arguments.model.path, std::move(sink));
  }
  const commands::SimulateEnd end =
      commands::run_simulate(arguments.model, arguments.simulate, console.interrupt, *sink);
  write_file(arguments.report_file, [&](std::ostream& file) { file << page.view(); });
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
  require_writable(
      {{arguments->report_file, {".html", ".htm"}},
       {arguments->dot_file, {".dot", ".gv"}},
       {arguments->saved_spectra_file, {".csv"}},
       {arguments->slice.output, {".sos", ".prism", ".pm", ".sm", ".nm"}}},
      {arguments->model.path, arguments->model.properties_file, arguments->spectra_file});
  switch (arguments->command) {
    case Command::simulate:
      return run_simulate(*arguments, console);
    case Command::localize:
      return run_localize(*arguments, console);
    case Command::slice:
      return run_slice(*arguments, console);
    case Command::check:
      break;
  }
  return run_check(*arguments, console);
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
