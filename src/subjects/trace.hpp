#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "formats/parameters/settings.hpp"
#include "subjects/failed_run.hpp"

namespace sosie::subjects {

struct Column {
  std::string name;
  bool is_text = false;  ///< whether it holds names, not numbers or truth values
  bool moves = false;    ///< whether it changes steadily between rows, as a clock does
};

struct TraceHead {
  /// The time comes first.
  std::vector<Column> columns;
  bool has_many_runs = false;
  std::uint64_t seed = 0;
  Settings settings = {};
  std::optional<double> until = {};
  std::vector<Diagnostic> warnings = {};
  std::string model = {};
};

struct GoalOutcome {
  std::string title;
  /// `true`, `false` or a number; none if the run ended before it was decided.
  std::optional<std::string> value;
};

struct RunSummary {
  std::vector<std::string> team = {};  ///< empty unless it was drawn at random
  std::vector<GoalOutcome> goals = {};
  std::vector<std::string> notes = {};
  bool is_complete = false;  ///< false if it failed, or was interrupted or cut off
};

struct SimulateEnd {
  std::optional<FailedRun> failure;
  bool interrupted = false;
  std::vector<std::string> notes = {};
};

/// Receives runs as they are made, since they may be too long to keep.
class TraceSink {
 public:
  TraceSink() = default;
  TraceSink(const TraceSink&) = delete;
  TraceSink& operator=(const TraceSink&) = delete;
  virtual ~TraceSink() = default;

  virtual void begin(const TraceHead& head) = 0;
  virtual void begin_run(std::int64_t run) = 0;
  virtual void row(const std::vector<std::string>& cells) = 0;
  virtual void end_run(const RunSummary& summary) = 0;
  virtual void end(const SimulateEnd& how) = 0;
};

}  // namespace sosie::subjects
