// The JSON of `simulate` on a model.

#include <utility>

#include "report/json_values.hpp"
#include "report/trace_report.hpp"

namespace sosie::report {
namespace {

Json message_of(const subjects::MessageRow& message) {
  Json content = Json::object();
  for (const auto& [name, value, is_text] : message.fields) {
    content[name] = is_text ? Json(value) : typed(value);
  }
  return {{"sent", message.sent}, {"from", message.from},
          {"to", message.to},     {"message", message.type},
          {"content", content},   {"fate", message.fate},
          {"due", message.due},   {"read", or_null(message.read)},
          {"line", message.line}};
}

Json goal_outcome_of(const subjects::GoalOutcome& goal) {
  Json fields = {{"property", goal.title}, {"value", goal.value ? typed(*goal.value) : Json()}};
  if (!goal.failing_members.empty()) {
    fields["violation"] = {{"time", goal.failing_tick}, {"entities", goal.failing_members}};
  }
  return fields;
}

Json forced_of(const std::vector<subjects::ForcedCause>& causes) {
  Json list = Json::array();
  for (const subjects::ForcedCause& cause : causes) {
    list.push_back({{"time", cause.time},
                    {"entity", cause.entity},
                    {"kind", cause.kind},
                    {"line", cause.line},
                    {"was", cause.was},
                    {"instead", cause.instead},
                    {"reached", cause.is_used}});
  }
  return list;
}

/// Written piece by piece, since a trace may not fit in memory.
class JsonTrace final : public subjects::TraceSink {
 public:
  JsonTrace(std::ostream& out, std::ostream& messages) : out_(out), messages_(messages) {}

  void begin(const subjects::TraceHead& head) override {
    print_warnings(messages_, head.warnings);
    columns_ = head.columns;
    lists_messages_ = head.lists_messages;
    Json names = Json::array();
    for (const subjects::Column& column : columns_) {
      names.push_back(column.name);
    }
    out_ << R"({"format":)" << format_version << R"(,"model":)" << dump(head.model) << R"(,"seed":)"
         << head.seed << R"(,"columns":)" << dump(names) << R"(,"runs":[)";
  }

  void begin_run(std::int64_t run) override {
    out_ << std::exchange(run_separator_, ",") << "\n" << R"({"run":)" << run << R"(,"rows":[)";
    row_separator_ = "";
    has_begun_messages_ = false;
  }

  void row(const std::vector<std::string>& cells) override {
    Json values = Json::array();
    for (const std::string& cell : cells) {
      values.push_back(columns_[values.size()].is_text ? Json(cell) : typed(cell));
    }
    out_ << std::exchange(row_separator_, ",") << '\n' << dump(values);
  }

  void message(const subjects::MessageRow& message) override {
    begin_messages();
    out_ << std::exchange(row_separator_, ",") << '\n' << dump(message_of(message));
  }

  void end_run(const subjects::RunSummary& summary) override {
    begin_messages();
    Json goals = Json::array();
    for (const subjects::GoalOutcome& goal : summary.goals) {
      goals.push_back(goal_outcome_of(goal));
    }
    out_ << R"(],"team":)" << dump(summary.team) << R"(,"goals":)" << dump(goals) << R"(,"notes":)"
         << dump(summary.notes);
    if (!summary.forced.empty()) {
      out_ << R"(,"forced":)" << dump(forced_of(summary.forced));
    }
    out_ << '}';
  }

  void end(const subjects::SimulateEnd& how) override {
    out_ << R"(],"failure":)" << dump(failure_of(how.failure)) << R"(,"interrupted":)"
         << dump(how.interrupted) << "}\n"
         << std::flush;
  }

 private:
  /// Closes the list of rows, and opens that of the messages.
  void begin_messages() {
    if (lists_messages_ && !std::exchange(has_begun_messages_, true)) {
      out_ << R"(],"messages":[)";
      row_separator_ = "";
    }
  }

  std::ostream& out_;
  std::ostream& messages_;

  std::vector<subjects::Column> columns_;
  bool lists_messages_ = false;
  bool has_begun_messages_ = false;
  const char* run_separator_ = "";
  const char* row_separator_ = "";
};

}  // namespace

std::unique_ptr<subjects::TraceSink> json_trace(std::ostream& out, std::ostream& messages) {
  return std::make_unique<JsonTrace>(out, messages);
}

}  // namespace sosie::report
