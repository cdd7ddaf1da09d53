#include <fmt/core.h>

#include "report/table.hpp"
#include "report/trace_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using subjects::RunSummary;
using subjects::TraceHead;

void print_summary(std::ostream& out, const RunSummary& summary) {
  if (!summary.team.empty()) {
    out << "team: " << join(summary.team, ", ") << '\n';
  }
  for (const auto& [title, value] : summary.goals) {
    out << title << ": " << value.value_or("undecided") << '\n';
  }
  print_notes(out, summary.notes);
}

Row column_names(const TraceHead& head) {
  Row names;
  for (const subjects::Column& column : head.columns) {
    names.push_back(column.name);
  }
  return names;
}

class TableTrace final : public subjects::TraceSink {
 public:
  TableTrace(std::ostream& out, std::ostream& messages) : out_(out), messages_(messages) {}

  void begin(const TraceHead& head) override {
    head_ = head;
    print_warnings(messages_, head.warnings);
  }

  void begin_run(std::int64_t run) override {
    if (head_.has_many_runs) {
      out_ << (table_ ? "\n" : "") << "run " << run << '\n';
    }
    std::vector<bool> is_text;
    is_text.reserve(head_.columns.size());
    for (const subjects::Column& column : head_.columns) {
      is_text.push_back(column.is_text);
    }
    table_ = std::make_unique<Table>(out_, is_text);
    table_->add(column_names(head_));
  }

  void row(const Row& cells) override {
    // The eye needs no more digits than this; CSV and JSON keep them all.
    Row shown = cells;
    for (std::string& cell : shown) {
      const std::optional<double> real =
          cell.find('.') == cell.npos ? std::nullopt : parse_real(cell);
      cell = real ? fmt::format("{:.7g}", *real) : cell;
    }
    table_->add(std::move(shown));
  }

  void end_run(const RunSummary& summary) override {
    table_->flush();
    print_summary(out_, summary);
  }

  void end(const subjects::SimulateEnd& /*how*/) override { out_.flush(); }

 private:
  std::ostream& out_;
  std::ostream& messages_;
  TraceHead head_;
  std::unique_ptr<Table> table_;
};

class CsvTrace final : public subjects::TraceSink {
 public:
  CsvTrace(std::ostream& out, std::ostream& messages) : out_(out), messages_(messages) {}

  void begin(const TraceHead& head) override {
    print_warnings(messages_, head.warnings);
    out_ << "run,";
    print_csv_row(out_, column_names(head));
  }

  void begin_run(std::int64_t run) override { run_ = run; }

  void row(const Row& cells) override {
    out_ << run_ << ',';
    print_csv_row(out_, cells);
  }

  void end_run(const RunSummary& summary) override {
    print_summary(messages_, {{}, summary.goals, summary.notes});
  }

  void end(const subjects::SimulateEnd& /*how*/) override { out_.flush(); }

 private:
  std::ostream& out_;
  std::ostream& messages_;
  std::int64_t run_ = 0;
};

}  // namespace

void print_warnings(std::ostream& messages, const std::vector<Diagnostic>& warnings) {
  for (const Diagnostic& warning : warnings) {
    messages << "sosie: warning: " << render(warning) << '\n';
  }
}

void print_notes(std::ostream& messages, const std::vector<std::string>& notes) {
  for (const std::string& note : notes) {
    messages << "note: " << note << '\n';
  }
}

std::unique_ptr<subjects::TraceSink> table_trace(std::ostream& out, std::ostream& messages) {
  return std::make_unique<TableTrace>(out, messages);
}

std::unique_ptr<subjects::TraceSink> csv_trace(std::ostream& out, std::ostream& messages) {
  return std::make_unique<CsvTrace>(out, messages);
}

}  // namespace sosie::report
