#pragma once

#include <memory>
#include <sstream>
#include "cli/app.hpp"
#include "cli/arguments.hpp"

namespace sosie::cli {

/// Prints the result of a command, writes the reports on it, and gives the exit status.
class ResultPrinter {
 public:
  /// Both arguments must outlive it.
  ResultPrinter(const Arguments& arguments, const Console& console);

  /// For the runs that a command shows while it makes them.
  subjects::TraceSink& sink() { return *sink_; }

  int operator()(const subjects::CheckReport& result) const;
  int operator()(const subjects::LocalizeReport& result) const;
  int operator()(const subjects::ExplainReport& result) const;
  int operator()(const subjects::SimulateEnd& end) const;
  int operator()(const subjects::MutateReport& result) const;
  int operator()(const subjects::GenerateReport& result) const;
  int operator()(const subjects::Report& result) const;

 private:
  /// For a result with a list, of which the text shows the top.
  template <typename Result>
  void print_findings(const Result& result) const;
  template <typename Result>
  void write_page(const Result& result) const;
  [[nodiscard]] std::size_t top() const;
  [[nodiscard]] int report_failure(const subjects::FailedRun& failure) const;
  /// Tells what has gone wrong with the simulator, and gives the status that follows from it.
  [[nodiscard]] int report_incidents(const std::vector<std::string>& incidents, bool has_lost_runs,
                                     bool is_interrupted) const;
  /// Writes the files of a campaign, and gives its status.
  [[nodiscard]] int conclude_campaign(const subjects::MutateReport& result) const;

  const Arguments& arguments_;
  const OutputOptions& output_;
  const Console& console_;
  /// The page on a trace, which is made along with it.
  std::ostringstream trace_page_;
  std::unique_ptr<subjects::TraceSink> sink_;
};

}  // namespace sosie::cli
