#include "cli/app.hpp"

#include <fmt/core.h>

#include <sstream>

#include "cli/arguments.hpp"
#include "cli/check_options.hpp"
#include "cli/output_file.hpp"
#include "cli/ranks.hpp"
#include "cli/signals.hpp"
#include "commands/architecture.hpp"
#include "commands/convert.hpp"
#include "commands/output_formats.hpp"
#include "commands/replay.hpp"
#include "formats/program/launch.hpp"
#include "report/check_report.hpp"
#include "report/convert_report.hpp"
#include "report/localize_report.hpp"
#include "report/lts_report.hpp"
#include "report/machine_report.hpp"
#include "report/mutate_report.hpp"
#include "report/program_slice_report.hpp"
#include "report/progress.hpp"
#include "report/slice_report.hpp"
#include "report/test_report.hpp"
#include "report/trace_report.hpp"
#include "report/traffic_report.hpp"
#include "subjects/energy/side_file.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace sosie::cli {
namespace {

int report_failure(const commands::FailedRun& failure, const Console& console) {
  console.out.flush();
  console.messages << render(failure.diagnostic) << '\n';
  if (!failure.replay.empty()) {
    console.messages << fmt::format("{}run {} failed; replay it with: {}\n",
                                    failure.run >= limits::count ? "pilot " : "", failure.run,
                                    failure.replay);
  }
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
      if (goal.result.verdict.value_or(estimation::Verdict::holds) != estimation::Verdict::holds) {
        return exit_status::goal_not_met;
      }
    }
  }
  return exit_status::success;
}

template <typename Result>
commands::Timing& timing_in(Result& result) {
  if constexpr (requires { result.effort; }) {
    return result.effort.timing;
  } else {
    return result.timing;
  }
}

/// Calls a command's function with these options, and shows a bar while it runs.
template <typename Work, typename... Options>
auto with_progress(const Work& work, const Arguments& arguments, const Console& console,
                   const Options&... options) {
  report::ProgressBar bar(console.messages);
  auto result = work(options...,
                     {.threads = arguments.threads,
                      .interrupt = &console.interrupt,
                      .rank_pool = console.rank_pool},
                     [&](const commands::Progress& progress) {
                       if (console.is_terminal && !arguments.quiet) {
                         bar.show(progress);
                       }
                     });
  if (console.rank_pool != nullptr) {
    commands::Timing& timing = timing_in(result);
    timing.ranks = console.rank_pool->ranks();
    timing.handed_out = console.rank_pool->calls_made();
  }
  return result;
}

std::size_t top_of(const Arguments& arguments) {
  return arguments.quiet ? 0 : static_cast<std::size_t>(arguments.top);
}

/// For a result with a list of which the text shows the top.
template <typename Result>
void print_findings(const Result& result, const Arguments& arguments, const Console& console) {
  report::print_warnings(console.messages, result.warnings);
  if (arguments.format == Format::json) {
    report::print_json(console.out, result);
  } else if (!result.failure && arguments.format == Format::csv) {
    report::print_csv(console.out, result);
    report::print_notes(console.messages, result.notes);
  } else if (!result.failure) {
    report::print_text(console.out, result, top_of(arguments));
  }
}

/// For a result of which --quiet prints less.
template <typename Result>
void print_result(const Result& result, const Arguments& arguments, const Console& console) {
  report::print_warnings(console.messages, result.warnings);
  if (arguments.format == Format::json) {
    report::print_json(console.out, result);
  } else if (arguments.format == Format::text) {
    report::print_text(console.out, result, arguments.quiet);
  } else if constexpr (requires { report::print_csv(console.out, result); }) {
    report::print_csv(console.out, result);
  }
}

template <typename Result>
void write_page(const Result& result, const Arguments& arguments) {
  write_output(arguments.report_file, output_formats::page,
               [&](std::ostream& file) { report::print_page(file, result); });
}

template <typename Result>
void write_junit(const Result& result, const Arguments& arguments) {
  write_output(arguments.junit_file, output_formats::junit,
               [&](std::ostream& file) { report::print_junit(file, result); });
}

template <typename Result>
int conclude(const Result& result, bool holds, const Arguments& arguments, const Console& console) {
  print_result(result, arguments, console);
  write_page(result, arguments);
  return holds ? exit_status::success : exit_status::goal_not_met;
}

int run_check(const Arguments& arguments, const Console& console) {
  const commands::CheckReport result =
      with_progress(commands::run_check, arguments, console, arguments.model, arguments.check);
  for (const Diagnostic& refusal : result.refusals) {
    console.messages << render(refusal) << '\n';
  }
  report::print_notes(console.messages, result.skipped);
  report::print_warnings(console.messages, result.warnings);
  report::print_warnings(console.messages, idle_options(result, arguments));
  if (arguments.format == Format::json) {
    report::print_json(console.out, result);
  } else if (arguments.format == Format::csv) {
    report::print_csv(console.out, result);
    report::print_notes(console.messages, report::collect_notes(result));
  } else {
    report::print_text(console.out, result, arguments.quiet);
  }
  write_page(result, arguments);
  return result.failure ? report_failure(*result.failure, console) : status_of(result);
}

int run_localize(const Arguments& arguments, const Console& console) {
  const commands::LocalizeReport result =
      arguments.spectra_file
          ? commands::localize_spectra(*arguments.spectra_file, arguments.localize,
                                       arguments.model.seed, arguments.threads)
          : with_progress(commands::localize_model, arguments, console, arguments.model,
                          arguments.localize);
  print_findings(result, arguments, console);
  write_page(result, arguments);
  if (result.failure) {
    return report_failure(*result.failure, console);
  }
  write_output(arguments.dot_file, output_formats::suspicion_graph,
               [&](std::ostream& file) { report::print_dot(file, result); });
  write_output(arguments.saved_spectra_file, output_formats::spectra,
               [&](std::ostream& file) { report::print_spectra(file, result.spectra); });
  return result.interrupted ? exit_status::interrupted : exit_status::success;
}

int run_slice(const Arguments& arguments, const Console& console) {
  const commands::SliceReport result =
      with_progress(commands::run_slice, arguments, console, arguments.model, arguments.slice);
  report::print_warnings(console.messages, result.warnings);
  const bool is_made = !result.failure && !result.interrupted;
  if (is_made) {
    write_output(result.output, output_formats::slice,
                 [&](std::ostream& file) { file << result.text; });
    write_page(result, arguments);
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

int slice_program(const Arguments& arguments, const Console& console) {
  const commands::ProgramSliceReport result =
      with_progress(commands::slice_program, arguments, console, arguments.model, arguments.slice);
  if (!result.failure) {
    return conclude(result, true, arguments, console);
  }
  print_result(result, arguments, console);
  return report_failure(*result.failure, console);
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
    sink = report::page_trace(page, std::move(sink));
  }
  const commands::SimulateEnd end =
      arguments.tests.paths.empty()
          ? commands::run_simulate(arguments.model, arguments.simulate, console.interrupt, *sink)
          : commands::replay_tests(arguments.model.path, arguments.tests.paths, *sink);
  write_output(arguments.report_file, output_formats::page,
               [&](std::ostream& file) { file << page.view(); });
  report::print_notes(console.messages, end.notes);
  if (end.failure) {
    return report_failure(*end.failure, console);
  }
  return end.interrupted ? exit_status::interrupted : exit_status::success;
}

/// Also says what has gone wrong with the simulator.
int status_of(const commands::SessionCost& effort, const Console& console) {
  console.out.flush();
  report::print_warnings(console.messages, {effort.incidents.begin(), effort.incidents.end()});
  if (effort.interrupted) {
    return exit_status::interrupted;
  }
  return effort.has_losses ? exit_status::run_failed : exit_status::success;
}

int simulate_policies(const Arguments& arguments, const Console& console) {
  commands::PolicyRunOptions options{{arguments.model.path},
                                     arguments.simulate.first_run,
                                     arguments.simulate.runs,
                                     arguments.signals_file};
  if (arguments.other_policies) {
    options.paths.push_back(*arguments.other_policies);
  }
  const commands::TrafficReport result =
      with_progress(commands::simulate_policies, arguments, console, options, arguments.tests);
  print_result(result, arguments, console);
  if (!result.effort.interrupted) {
    write_output(arguments.signals_file, output_formats::signals,
                 [&](std::ostream& file) { file << result.signals.value_or(""); });
    write_page(result, arguments);
  }
  return status_of(result.effort, console);
}

/// An architecture is two files. The one that the mutant leaves alone is copied.
void write_mutant(const Source& mutant, const std::string& subject, const std::string& path) {
  std::vector<FileText> texts;
  const auto add = [&](const std::string& target, const std::string& original) {
    texts.push_back({target, original == mutant.name ? mutant.text : bytes_of(original)});
  };
  const bool is_architecture = commands::is_architecture_file(subject);
  if (is_architecture) {
    add(energy::side_file_of(path), energy::side_file_of(subject));
  }
  if (!is_architecture || path != energy::side_file_of(path)) {
    add(path, subject);
  }
  write_outputs(texts);
}

/// Writes its files, and gives its status.
int conclude_campaign(const commands::MutateReport& result, const Arguments& arguments,
                      const Console& console) {
  if (result.failure) {
    return report_failure(*result.failure, console);
  }
  write_page(result, arguments);
  write_junit(result, arguments);
  write_output(arguments.stryker_file, output_formats::stryker,
               [&](std::ostream& file) { report::print_stryker(file, result); });
  if (result.own_file && arguments.mutant_file) {
    throw InputError::about_file(*result.own_file,
                                 "this mutant is already a file, so -o writes none");
  }
  if (result.shown_file && arguments.mutant_file) {
    write_mutant(*result.shown_file, arguments.model.path, *arguments.mutant_file);
  }
  const int status = status_of(result.effort, console);
  const bool falls_short = result.min_score && result.min_score_verdict() != "holds";
  return status == exit_status::success && falls_short ? exit_status::goal_not_met : status;
}

int run_mutate(const Arguments& arguments, const Console& console) {
  const commands::MutateReport result = with_progress(
      commands::run_mutate, arguments, console, arguments.model, arguments.tests, arguments.mutate);
  print_findings(result, arguments, console);
  return conclude_campaign(result, arguments, console);
}

int run_generate(const Arguments& arguments, const Console& console) {
  const commands::GenerateReport result =
      with_progress(commands::run_generate, arguments, console, arguments.model, arguments.tests,
                    arguments.generate, arguments.mutate);
  make_folder_for_reports(arguments);
  report::print_warnings(console.messages, result.warnings);
  if (arguments.format == Format::json) {
    report::print_json(console.out, result);
  } else {
    report::print_text(console.out, result, top_of(arguments));
  }
  return result.campaign ? conclude_campaign(*result.campaign, arguments, console)
                         : status_of(result.effort, console);
}

int run_traces(const Arguments& arguments, const Console& console) {
  const std::vector<std::string>& paths = arguments.tests.paths;
  const commands::VerdictReport result =
      arguments.test.against.empty()
          ? test_program(paths, arguments.program, console.interrupt)
          : test_machine(paths, arguments.test.against, arguments.lts.machine, console.interrupt);
  write_junit(result, arguments);
  return conclude(result, result.count(machines::TestVerdict::pass) == std::ssize(result.results),
                  arguments, console);
}

int run_test(const Arguments& arguments, const Console& console) {
  const commands::TestReport result =
      commands::run_test(arguments.tests.paths, arguments.test, arguments.mutate.threshold);
  write_junit(result, arguments);
  return conclude(result, result.failures() == 0, arguments, console);
}

int run_convert(const Arguments& arguments, const Console& console) {
  const std::string output = arguments.converted_file.value_or("");
  const commands::ConvertReport result = commands::run_convert(arguments.model.path, output);
  const auto print = [&](std::ostream& file) { file << result.text; };
  if (commands::is_skeleton_file(output)) {
    // It is there to be edited, and replaces no file.
    write_file(output, print);
  } else {
    write_output(output, output_formats::automata, print);
  }
  print_result(result, arguments, console);
  return exit_status::success;
}

int run_lts(const Arguments& arguments, const Console& console) {
  const Command command = arguments.command;
  if (command == Command::lts_purposes) {
    const commands::PurposeReport result = generate_from_purposes(arguments.lts, console.interrupt);
    make_folder_for_reports(arguments);
    return conclude(result, result.tests() == std::ssize(result.results), arguments, console);
  }
  if (command == Command::lts_check || command == Command::lts_compare) {
    const auto ask =
        command == Command::lts_check ? commands::check_formula : commands::compare_systems;
    const commands::AnswerReport result = ask(arguments.lts, console.interrupt);
    return conclude(result, result.holds, arguments, console);
  }
  const auto make = command == Command::lts_merge ? commands::merge_tests : commands::reduce_system;
  return conclude(make(arguments.lts, console.interrupt), true, arguments, console);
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
    console.messages << "seed: " << arguments->model.seed << '\n';
  }
  require_writable_outputs(*arguments);
  if (console.rank_pool != nullptr) {
    console.rank_pool->begin(greeting_of(words, *arguments), arguments->threads);
  }
  switch (arguments->command) {
    case Command::simulate:
      if (arguments->is_on_machine) {
        return conclude(walk_machine(arguments->model.path, arguments->events,
                                     arguments->lts.machine, console.interrupt),
                        true, *arguments, console);
      }
      return traffic::is_policy_file(arguments->model.path) ? simulate_policies(*arguments, console)
                                                            : run_simulate(*arguments, console);
    case Command::mutate:
      return run_mutate(*arguments, console);
    case Command::generate:
      return run_generate(*arguments, console);
    case Command::test:
      return arguments->is_on_machine ? run_traces(*arguments, console)
                                      : run_test(*arguments, console);
    case Command::convert:
      return run_convert(*arguments, console);
    case Command::localize:
      return run_localize(*arguments, console);
    case Command::slice:
      return program::is_program_file(arguments->model.path) ? slice_program(*arguments, console)
                                                             : run_slice(*arguments, console);
    case Command::check:
      return run_check(*arguments, console);
    default:
      return run_lts(*arguments, console);
  }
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
