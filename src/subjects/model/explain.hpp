#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analyses/explanation/violation.hpp"
#include "formats/parameters/settings.hpp"
#include "runs/replay.hpp"
#include "runs/runner.hpp"
#include "subjects/failed_run.hpp"
#include "subjects/model_options.hpp"
#include "subjects/timing.hpp"

namespace sosie::subjects {

struct ExplainOptions {
  std::optional<std::int64_t> run = {};
  /// If given, all that fail among so many runs are explained.
  std::optional<std::int64_t> runs = {};
  std::optional<std::int64_t> max_runs = {};
  std::optional<std::int64_t> replays = {};
  bool minimize = false;
  double confidence = 0.95;
  std::optional<std::string> output = {};
  bool has_page = false;
};

/// A cause in the model's own terms.
struct NamedCause {
  /// Another event of the same entity and place, whose reversal does as well.
  struct Equivalent {
    std::int64_t tick = 0;
    std::string was = {};
    std::string instead = {};
    double probability = 1;
  };

  std::int64_t tick = 0;
  ChanceKind kind = ChanceKind::draw;
  std::string entity;
  std::optional<int> line = {};
  std::string code = {};  ///< the draw or the `send`, as the model has it
  std::string was = {};
  std::string instead = {};
  double probability = 1;
  bool is_unlikely = false;
  /// Whether it comes about only once other causes are reversed.
  bool is_follow_up = false;
  bool is_uniform = false;
  /// Whether the entity is to blame for not being in the team.
  bool is_absence = false;
  std::vector<Equivalent> equivalents = {};
};

using NamedCauses = std::vector<NamedCause>;

/// How often the events of one entity and line are causes.
struct RankedCause {
  std::string entity;
  ChanceKind kind = ChanceKind::draw;
  std::optional<int> line = {};
  std::string code = {};
  bool is_absence = false;
  /// The runs in whose best explanation they are, and the further runs with them in another.
  std::int64_t runs = 0;
  std::int64_t other_runs = 0;
  std::int64_t example_run = 0;
};

/// The failing run beside the mended one.
struct RunComparison {
  enum class Side : std::uint8_t { failing, mended };

  struct Message {
    Side side = Side::failing;
    std::int64_t tick = 0;
    std::size_t from = 0;  ///< among the lifelines
    std::size_t to = 0;
    std::string text = {};
    MessageEvent::Fate fate = MessageEvent::Fate::read;
    std::optional<std::int64_t> read = {};
    bool is_cause = false;
  };

  /// A cause that is no loss.
  struct Mark {
    std::int64_t tick = 0;
    std::size_t lifeline = 0;
    std::string text = {};
  };

  /// One value that the goal reads, at each of the `ticks` that a run has.
  struct Curve {
    std::string name;
    /// If there are any, the values 0, 1, ... stand for these.
    std::vector<std::string> categories = {};
    std::vector<double> failing = {};
    std::vector<double> mended = {};
  };

  std::vector<std::string> lifelines = {};
  std::vector<Message> messages = {};
  std::size_t messages_left_out = 0;
  std::vector<Mark> marks = {};
  std::vector<std::int64_t> ticks = {};
  std::vector<Curve> curves = {};
};

struct ExplainReport {
  /// What has become of the run. It is `unknown` after an early interrupt or a fault.
  enum class Finding : std::uint8_t {
    unknown,
    explained,
    unexplained,
    passes,
    cut_off,
    none_fails
  };

  std::string model;
  std::uint64_t seed = 0;
  ExplainOptions options = {};
  Settings settings = {};
  std::string goal_title = {};
  std::string goal_text = {};
  std::string time_name = {};
  bool has_overrides = false;

  Finding finding = Finding::unknown;
  /// The runs that were looked at, those of them that fail, and so on.
  std::int64_t runs = 0;
  std::int64_t failing_runs = 0;
  std::int64_t searched_runs = 0;
  std::int64_t explained_runs = 0;

  // These are about the one run that is shown.
  std::optional<std::int64_t> run = {};
  std::optional<explanation::Violation> violation = {};
  std::vector<std::string> members = {};  ///< the names of the violation's constituents
  /// The best comes first.
  std::vector<NamedCauses> explanations = {};
  /// The events that were searched, by their kinds.
  std::array<std::int64_t, 4> events = {};
  std::int64_t replays = 0;
  /// Those of them that have ended in a fault, or were cut off.
  std::int64_t undecided_replays = 0;
  /// Without an explanation, the size of the smallest set of reversals that has mended the run.
  std::optional<std::size_t> unconfirmed_size = {};
  std::optional<explanation::CriticalTransition> critical = {};
  std::optional<RunComparison> comparison = {};
  std::optional<std::string> override_file = {};  ///< its text, if it is to be written

  /// The most frequent comes first. It is empty unless several runs were asked for.
  std::vector<RankedCause> ranking = {};

  // Command lines. Each is empty where it does not apply.
  std::string replay_command = {};
  std::string save_command = {};
  std::string mended_command = {};

  std::vector<std::string> notes = {};
  std::vector<Diagnostic> warnings = {};
  std::optional<FailedRun> failure = {};
  bool interrupted = false;
  Timing timing = {};

  /// Whether it has found an explanation, or that there is nothing to explain.
  [[nodiscard]] bool is_answered() const {
    return finding != Finding::unexplained && finding != Finding::cut_off;
  }
};

/// Throws `InputError` on wrong input.
ExplainReport explain_model(const ModelOptions& model, const ExplainOptions& options,
                            Execution execution, const OnProgress& progress);

}  // namespace sosie::subjects
