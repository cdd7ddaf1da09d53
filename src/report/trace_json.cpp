// The JSON of `simulate` on a model.

#include <utility>

#include "report/json_values.hpp"
#include "report/trace_report.hpp"

namespace sosie::report {
namespace {

/// Written piece by piece, since a trace may not fit in memory.
class JsonTrace final : public subjects::TraceSink {
 public:
  JsonTrace(std::ostream& out, std::ostream& messages) : out_(out), messages_(messages) {}

  void begin(const subjects::TraceHead& head) override {
    print_warnings(messages_, head.warnings);
    columns_ = head.columns;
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
  }

  void row(const std::vector<std::string>& cells) override {
    Json values = Json::array();
    for (const std::string& cell : cells) {
      values.push_back(columns_[values.size()].is_text ? Json(cell) : typed(cell));
    }
    out_ << std::exchange(row_separator_, ",") << '\n' << dump(values);
  }

  void end_run(const subjects::RunSummary& summary) override {
    Json goals = Json::array();
    for (const auto& [title, value] : summary.goals) {
      goals.push_back({{"property", title}, {"value", value ? typed(*value) : Json()}});
    }
    out_ << R"(],"team":)" << dump(summary.team) << R"(,"goals":)" << dump(goals) << R"(,"notes":)"
         << dump(summary.notes) << '}';
  }

  void end(const subjects::SimulateEnd& how) override {
    out_ << R"(],"failure":)" << dump(failure_of(how.failure)) << R"(,"interrupted":)"
         << dump(how.interrupted) << "}\n"
         << std::flush;
  }

 private:
  std::ostream& out_;
  std::ostream& messages_;

  std::vector<subjects::Column> columns_;
  const char* run_separator_ = "";
  const char* row_separator_ = "";
};

}  // namespace

std::unique_ptr<subjects::TraceSink> json_trace(std::ostream& out, std::ostream& messages) {
  return std::make_unique<JsonTrace>(out, messages);
}

}  // namespace sosie::report
