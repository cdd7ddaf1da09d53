#include <fmt/core.h>

#include <utility>

#include "report/table.hpp"
#include "report/trace_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using subjects::RunSummary;
using subjects::TraceHead;

std::string sentence_on(const subjects::MessageCounts& counts) {
  std::string head = counts.listed == counts.sent
                         ? fmt::format("messages: {} sent", with_commas(counts.sent))
                         : fmt::format("messages: {} sent, {} listed", with_commas(counts.sent),
                                       with_commas(counts.listed));
  if (counts.listed == 0) {
    return head;
  }
  return fmt::format(
      "{}; {}{} delivered ({} read, {} unread), {} lost, {} undelivered, {} under way", head,
      counts.listed == counts.sent ? "" : "of those listed, ",
      with_commas(counts.read + counts.unread), with_commas(counts.read),
      with_commas(counts.unread), with_commas(counts.lost), with_commas(counts.undelivered),
      with_commas(counts.under_way));
}

std::string forced_event(const subjects::ForcedCause& cause) {
  if (cause.kind == "team") {
    return "draw of the team";
  }
  return cause.kind == "order"
             ? fmt::format("order of turns at tick {}", cause.time)
             : fmt::format("{} of {} at tick {}", cause.kind, cause.entity, cause.time);
}

void print_summary(std::ostream& out, const RunSummary& summary) {
  if (!summary.team.empty()) {
    out << "team: " << join(summary.team, ", ") << '\n';
  }
  for (const std::string& remark : remarks_on(summary)) {
    out << remark << '\n';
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
    has_messages_ = false;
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

  void message(const subjects::MessageRow& message) override {
    if (!std::exchange(has_messages_, true)) {
      table_->flush();
      out_ << '\n';
      const Grid grid = message_grid();
      table_ = std::make_unique<Table>(out_, grid.is_text);
      table_->add(grid.rows.front());
    }
    table_->add(row_of(message));
  }

  void end_run(const RunSummary& summary) override {
    constexpr std::int64_t many_messages = 200;
    table_->flush();
    print_summary(out_, summary);
    if (const auto& counts = summary.messages;
        counts && counts->listed == counts->sent && counts->sent > many_messages) {
      print_notes(out_, {"--only lists fewer, by type, fate, constituent, link or tick, as in "
                         "--only lost,0..20"});
    }
  }

  void end(const subjects::SimulateEnd& /*how*/) override { out_.flush(); }

 private:
  std::ostream& out_;
  std::ostream& messages_;
  TraceHead head_;
  std::unique_ptr<Table> table_;
  bool has_messages_ = false;  ///< whether the table is that of the messages
};

/// A CSV file has one table: that of the messages if they are listed, and else that of the states.
class CsvTrace final : public subjects::TraceSink {
 public:
  CsvTrace(std::ostream& out, std::ostream& messages) : out_(out), messages_(messages) {}

  void begin(const TraceHead& head) override {
    print_warnings(messages_, head.warnings);
    lists_messages_ = head.lists_messages;
    if (lists_messages_ && head.has_own_watches) {
      print_warnings(messages_, {"with --messages, the CSV has the messages and not the watches; "
                                 "--json has both"});
    }
    out_ << "run,";
    print_csv_row(out_, lists_messages_ ? Row{"sent", "from", "to", "message", "content", "fate",
                                              "due", "read", "line"}
                                        : column_names(head));
  }

  void begin_run(std::int64_t run) override { run_ = run; }

  void row(const Row& cells) override {
    if (!lists_messages_) {
      out_ << run_ << ',';
      print_csv_row(out_, cells);
    }
  }

  void message(const subjects::MessageRow& message) override {
    std::vector<std::string> fields;
    fields.reserve(message.fields.size());
    for (const subjects::MessageRow::Field& field : message.fields) {
      fields.push_back(field.name + ": " + field.value);
    }
    out_ << run_ << ',';
    print_csv_row(
        out_, {std::to_string(message.sent), message.from, message.to, message.type,
               join(fields, ", "), message.fate, std::to_string(message.due),
               message.read ? std::to_string(*message.read) : "", std::to_string(message.line)});
  }

  void end_run(const RunSummary& summary) override {
    RunSummary without_team = summary;
    without_team.team.clear();
    print_summary(messages_, without_team);
  }

  void end(const subjects::SimulateEnd& /*how*/) override { out_.flush(); }

 private:
  std::ostream& out_;
  std::ostream& messages_;
  std::int64_t run_ = 0;
  bool lists_messages_ = false;
};

}  // namespace

Grid message_grid() {
  return {"Messages",
          {false, true, true, true, true, false, false, false},
          {{"sent", "from", "to", "message", "fate", "due", "read", "line"}}};
}

Row row_of(const subjects::MessageRow& message) {
  return {std::to_string(message.sent),
          message.from,
          message.to,
          message.brief,
          message.fate,
          std::to_string(message.due),
          message.read ? std::to_string(*message.read) : "-",
          std::to_string(message.line)};
}

std::vector<std::string> remarks_on(const RunSummary& summary) {
  std::vector<std::string> remarks;
  if (summary.messages) {
    remarks.push_back(sentence_on(*summary.messages));
  }
  for (const subjects::ForcedCause& cause : summary.forced) {
    if (cause.is_used) {
      remarks.push_back(fmt::format("forced: {}, line {}: {} instead of {}", forced_event(cause),
                                    cause.line, cause.instead, cause.was));
    }
  }
  for (const subjects::GoalOutcome& goal : summary.goals) {
    remarks.push_back(goal.title + ": " + goal.value.value_or("undecided"));
    if (!goal.failing_members.empty()) {
      remarks.push_back(fmt::format("it fails at tick {} for {}", goal.failing_tick,
                                    first_few(goal.failing_members)));
    }
  }
  return remarks;
}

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
