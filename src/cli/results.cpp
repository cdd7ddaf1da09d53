#include "cli/results.hpp"

#include <fmt/core.h>
#include "cli/output_file.hpp"
#include "report/check_report.hpp"
#include "report/explain_report.hpp"
#include "report/localize_report.hpp"
#include "report/mutate_report.hpp"
#include "report/subject_report.hpp"
#include "report/trace_report.hpp"
#include "subjects/output_formats.hpp"
#include "support/limits.hpp"

namespace sosie::cli {
namespace {

int status_of(const subjects::CheckReport& report) {
  if (report.interrupted) {
    return exit_status::interrupted;
  }
  if (!report.refusals.empty()) {
    return exit_status::wrong_input;
  }
  for (const subjects::CheckedPoint& point : report.points) {
    for (const subjects::CheckedGoal& goal : point.goals) {
      if (goal.result.verdict.value_or(estimation::Verdict::holds) != estimation::Verdict::holds) {
        return exit_status::goal_not_met;
      }
    }
  }
  return exit_status::success;
}

std::unique_ptr<subjects::TraceSink> trace_sink(Format format, const Console& console) {
  if (format == Format::json) {
    return report::json_trace(console.out, console.messages);
  }
  return format == Format::csv ? report::csv_trace(console.out, console.messages)
                               : report::table_trace(console.out, console.messages);
}

}  // namespace

ResultPrinter::ResultPrinter(const Arguments& arguments, const Console& console)
    : arguments_(arguments),
      output_(arguments.output),
      console_(console),
      sink_(trace_sink(output_.format, console)) {
  if (output_.report_file) {
    sink_ = report::page_trace(trace_page_, std::move(sink_));
  }
}

std::size_t ResultPrinter::top() const {
  return output_.quiet ? 0 : static_cast<std::size_t>(output_.top);
}

template <typename Result>
void ResultPrinter::print_findings(const Result& result) const {
  report::print_warnings(console_.messages, result.warnings);
  if (output_.format == Format::json) {
    report::print_json(console_.out, result);
  } else if (!result.failure && output_.format == Format::csv) {
    report::print_csv(console_.out, result);
    report::print_notes(console_.messages, result.notes);
  } else if (!result.failure) {
    report::print_text(console_.out, result, top());
  }
}

template <typename Result>
void ResultPrinter::write_page(const Result& result) const {
  write_output(output_.report_file, output_formats::page,
               [&](std::ostream& file) { report::print_page(file, result); });
}

int ResultPrinter::report_failure(const subjects::FailedRun& failure) const {
  console_.out.flush();
  console_.messages << render(failure.diagnostic) << '\n';
  if (!failure.replay.empty()) {
    console_.messages << fmt::format("{}run {} failed; replay it with: {}\n",
                                     failure.run >= limits::count ? "pilot " : "", failure.run,
                                     failure.replay);
  }
  return exit_status::run_failed;
}

int ResultPrinter::report_incidents(const std::vector<std::string>& incidents, bool has_lost_runs,
                                    bool is_interrupted) const {
  console_.out.flush();
  report::print_warnings(console_.messages, {incidents.begin(), incidents.end()});
  if (is_interrupted) {
    return exit_status::interrupted;
  }
  return has_lost_runs ? exit_status::run_failed : exit_status::success;
}

int ResultPrinter::operator()(const subjects::CheckReport& result) const {
  for (const Diagnostic& refusal : result.refusals) {
    console_.messages << render(refusal) << '\n';
  }
  report::print_notes(console_.messages, result.skipped);
  report::print_warnings(console_.messages, result.warnings);
  report::print_warnings(console_.messages, result.idle_options);
  if (output_.format == Format::json) {
    report::print_json(console_.out, result);
  } else if (output_.format == Format::csv) {
    report::print_csv(console_.out, result);
    report::print_notes(console_.messages, report::collect_notes(result));
  } else {
    report::print_text(console_.out, result, output_.quiet);
  }
  write_page(result);
  return result.failure ? report_failure(*result.failure) : status_of(result);
}

int ResultPrinter::operator()(const subjects::LocalizeReport& result) const {
  print_findings(result);
  write_page(result);
  if (result.failure) {
    return report_failure(*result.failure);
  }
  write_output(output_.dot_file, output_formats::suspicion_graph,
               [&](std::ostream& file) { report::print_dot(file, result); });
  write_output(output_.saved_spectra_file, output_formats::spectra,
               [&](std::ostream& file) { report::print_spectra(file, result.spectra); });
  return result.interrupted ? exit_status::interrupted : exit_status::success;
}

int ResultPrinter::operator()(const subjects::ExplainReport& result) const {
  print_findings(result);
  if (result.failure) {
    return report_failure(*result.failure);
  }
  write_page(result);
  if (result.override_file) {
    write_output(arguments_.call.output, output_formats::overrides,
                 [&](std::ostream& file) { file << *result.override_file; });
  }
  if (result.interrupted) {
    return exit_status::interrupted;
  }
  return result.is_answered() ? exit_status::success : exit_status::goal_not_met;
}

int ResultPrinter::operator()(const subjects::SimulateEnd& end) const {
  write_output(output_.report_file, output_formats::page,
               [&](std::ostream& file) { file << trace_page_.view(); });
  report::print_notes(console_.messages, end.notes);
  if (end.failure) {
    return report_failure(*end.failure);
  }
  return end.interrupted ? exit_status::interrupted : exit_status::success;
}

int ResultPrinter::conclude_campaign(const subjects::MutateReport& result) const {
  if (result.failure) {
    return report_failure(*result.failure);
  }
  write_page(result);
  write_output(output_.junit_file, output_formats::junit,
               [&](std::ostream& file) { report::print_junit(file, result); });
  write_output(output_.stryker_file, output_formats::stryker,
               [&](std::ostream& file) { report::print_stryker(file, result); });
  if (result.shown_file && arguments_.call.output) {
    if (result.own_file) {
      throw InputError::about_file(*result.own_file,
                                   "this mutant is already a file, so -o writes none");
    }
    write_outputs(
        arguments_.handler->subject().files_of_mutant(arguments_.call, *result.shown_file));
  }
  const subjects::SessionCost& effort = result.effort;
  const int status = report_incidents(effort.incidents, effort.has_losses, effort.interrupted);
  const bool falls_short = result.min_score && result.min_score_verdict() != "holds";
  return status == exit_status::success && falls_short ? exit_status::goal_not_met : status;
}

int ResultPrinter::operator()(const subjects::MutateReport& result) const {
  print_findings(result);
  return conclude_campaign(result);
}

int ResultPrinter::operator()(const subjects::GenerateReport& result) const {
  make_folder_for_reports(arguments_);
  report::print_warnings(console_.messages, result.warnings);
  if (output_.format == Format::json) {
    report::print_json(console_.out, result);
  } else {
    report::print_text(console_.out, result, top());
  }
  const subjects::SessionCost& effort = result.effort;
  return result.campaign
             ? conclude_campaign(*result.campaign)
             : report_incidents(effort.incidents, effort.has_losses, effort.interrupted);
}

int ResultPrinter::operator()(const subjects::Report& result) const {
  make_folder_for_reports(arguments_);
  if (result.test_cases) {
    write_output(output_.junit_file, output_formats::junit, [&](std::ostream& file) {
      report::print_junit(file, arguments_.handler->name(), result.test_cases());
    });
  }
  report::print_warnings(console_.messages, result.warnings);
  report::TextPrinter out(console_.out);
  if (output_.format == Format::json) {
    result.json(out);
  } else if (output_.format == Format::csv && result.csv) {
    result.csv(out);
  } else if (output_.format == Format::text && result.text) {
    result.text(out, output_.quiet);
  }
  for (const subjects::Report::Attachment& attachment : result.attachments) {
    write_output(attachment.path, attachment.format,
                 [&](std::ostream& file) { file << attachment.text; });
  }
  if (result.page) {
    write_page(result);
  }
  if (result.failure) {
    return report_failure(*result.failure);
  }
  const int status = report_incidents(result.incidents, result.has_lost_runs, result.interrupted);
  return status == exit_status::success && !result.holds ? exit_status::goal_not_met : status;
}

}  // namespace sosie::cli
