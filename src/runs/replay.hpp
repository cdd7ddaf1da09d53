#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runs/simulator.hpp"

/// Replays of a run of a system of systems, in which some of what chance decided is overridden.
namespace sosie {

enum class ChanceKind : std::uint8_t { draw, loss, order, team };

/// Names one decision of chance in a way that holds across replays, and across slices of a model.
struct ChanceSite {
  std::int64_t tick = 0;
  ChanceKind kind = ChanceKind::draw;
  /// The key of its random stream, which is made of names. That includes the constituent, or the
  /// link and the type of message.
  std::uint64_t stream = 0;
  std::int64_t rank = 0;  ///< among the decisions of that stream in that tick

  auto operator<=>(const ChanceSite&) const = default;
};

/// What a decision comes to. Only the replayer knows the meaning of the words.
using ChanceValue = std::vector<Word>;

struct Override {
  ChanceSite site;
  ChanceValue value;
};

/// A decision that chance made in a run, and that could have gone otherwise. If it was overridden,
/// it has the value that it was given. A team has one for each member that was drawn.
struct ChanceEvent {
  ChanceSite site;
  ChanceValue value;
  /// How likely it was to be so. For a real, how likely it was to be as far from the median.
  double probability = 1;
  /// Other values that it could have had, the most ordinary first. There is at least one.
  std::vector<ChanceValue> alternatives = {};
  /// Whose decision it was: a constituent, a link, or with neither the environment or the schedule.
  std::optional<std::size_t> constituent = {};
  std::optional<std::size_t> link = {};
  Span span = {};  ///< the draw, the `send`, or the declaration of the order or the team
  /// Whether all its values were equally likely, so that none is a surprise.
  bool is_uniform = false;
};

/// One message over one link.
struct MessageEvent {
  enum class Fate : std::uint8_t {
    lost,         ///< by chance
    undelivered,  ///< because the link or the receiver was out
    read,
    unread,
    under_way,  ///< when the run ended
  };

  std::int64_t sent = 0;
  std::int64_t due = 0;                   ///< the first tick at which it could be read
  std::optional<std::int64_t> read = {};  ///< the tick at which it was
  std::size_t sender = 0;
  std::size_t receiver = 0;
  std::size_t link = 0;
  std::size_t message = 0;         ///< an index into the model's messages
  std::vector<Word> content = {};  ///< as `format_cells` takes it (model/value_text.hpp)
  Fate fate = Fate::under_way;
  std::optional<ChanceSite> loss = {};  ///< given if chance decided whether it was lost
  Span span = {};                       ///< the `send`
};

struct Replay {
  RunEnd end = RunEnd::complete;
  Diagnostic failure = {};
  std::vector<Outcome> outcomes = {};
  /// For each override, whether the run came to its site, and its value was possible there.
  std::vector<bool> is_used = {};
  /// These two are in the order of the run, and are filled only on request.
  std::vector<ChanceEvent> events = {};
  std::vector<MessageEvent> messages = {};
  /// Who took part. It is empty unless the team was drawn.
  Team team = {};
};

struct ReplayLogs {
  bool has_events = false;
  bool has_messages = false;
};

/// Replays runs for one thread. Without overrides a replay is the run itself, bit for bit.
///
/// An override changes one decision and no other. Every other site that the original run came to
/// keeps its random number, even if its stream has been used more or less often by then. Otherwise
/// an early override would shift all later draws, and could mend a run by luck. A site that the
/// original did not come to gets a random number that depends on the run and the site alone. The
/// original run is the one without overrides, carried on whatever its goals do.
class Replayer {
 public:
  Replayer() = default;
  Replayer(const Replayer&) = delete;
  Replayer& operator=(const Replayer&) = delete;
  virtual ~Replayer() = default;

  /// Consecutive replays of one run are cheaper than the first. Rows go to the request's sink.
  /// Throws `InputError` if the run makes too many decisions or messages to keep.
  virtual Replay replay(std::int64_t run, std::span<const Override> overrides, ReplayLogs logs) = 0;
  /// A value of the event in the model's own terms, such as `true`, `lost` or `robot[2] first`.
  [[nodiscard]] virtual std::string describe(const ChanceEvent& event,
                                             const ChanceValue& value) const = 0;
};

}  // namespace sosie
