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
  bool lists_messages = false;
  bool has_own_watches = false;  ///< whether the user has named the columns
};

struct GoalOutcome {
  std::string title;
  /// `true`, `false` or a number; none if the run ended before it was decided.
  std::optional<std::string> value;
  /// If it has failed for some members of a group, their names and the tick.
  std::vector<std::string> failing_members = {};
  std::int64_t failing_tick = 0;
};

/// One message over one link.
struct MessageRow {
  struct Field {
    std::string name;
    std::string value;
    bool is_text = false;
  };

  std::int64_t sent = 0;
  std::string from = {};
  std::string to = {};
  std::string type = {};
  std::vector<Field> fields = {};
  std::string brief = {};  ///< the type and the fields, with fewer digits
  std::string fate = {};
  std::int64_t due = 0;
  std::optional<std::int64_t> read = {};
  int line = 0;  ///< of the `send`
};

/// How many messages a run has sent, and the fates of those that were listed.
struct MessageCounts {
  std::int64_t sent = 0;
  std::int64_t listed = 0;
  std::int64_t read = 0;
  std::int64_t unread = 0;
  std::int64_t lost = 0;
  std::int64_t undelivered = 0;
  std::int64_t under_way = 0;
};

/// An override that a run was given.
struct ForcedCause {
  std::int64_t time = 0;
  std::string entity;
  std::string kind;
  int line = 0;
  std::string was;
  std::string instead;
  bool is_used = false;
};

struct RunSummary {
  std::vector<std::string> team = {};  ///< empty unless it was drawn at random
  std::vector<GoalOutcome> goals = {};
  std::vector<std::string> notes = {};
  bool is_complete = false;  ///< false if it failed, or was interrupted or cut off
  std::optional<MessageCounts> messages = {};
  std::vector<ForcedCause> forced = {};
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
  /// If the head lists messages, those of a run follow its rows, in the order sent.
  virtual void message(const MessageRow& message) = 0;
  virtual void end_run(const RunSummary& summary) = 0;
  virtual void end(const SimulateEnd& how) = 0;
};

}  // namespace sosie::subjects
