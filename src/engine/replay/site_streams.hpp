#pragma once

#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "runs/replay.hpp"
#include "support/random.hpp"

namespace sosie::engine {

/// The state of each random stream before each decision of an original run.
struct StreamRecord {
  struct Entry {
    std::int64_t tick = 0;
    random::Stream state = 0;
  };

  /// By the keys of the streams. The entries of each are in the order of the run.
  std::unordered_map<std::uint64_t, std::vector<Entry>> streams;
  std::int64_t entries = 0;
  std::int64_t last_tick = -1;  ///< it is complete up to this tick
  /// Makes it complete up to a tick. That only appends to the lists of entries.
  std::function<void(std::int64_t)> extend;
};

/// Names the decisions of a run, finds their overrides, and gives them their random numbers.
class SiteStreams {
 public:
  enum class Mode : std::uint8_t {
    ordinary,   ///< the streams are left alone
    recording,  ///< likewise, but their states go into the record
    following,  ///< each site gets its state from the record
  };

  struct Decision {
    ChanceSite site;
    std::optional<std::size_t> override_index = {};
  };

  /// Starts a run. The record and the overrides must last until it ends.
  void begin(Mode mode, StreamRecord& record, std::uint64_t run_key,
             std::span<const Override> overrides);
  /// To be called before each decision, which then draws from `stream`. Ticks must not decrease.
  Decision open(ChanceKind kind, std::uint64_t key, std::int64_t tick, random::Stream& stream);

  [[nodiscard]] Mode mode() const { return mode_; }

 private:
  /// How far one stream has come.
  struct Cursor {
    std::uint64_t run = 0;  ///< the value of `runs_` for which the rest holds
    std::int64_t tick = 0;
    std::int64_t rank = 0;
    std::vector<StreamRecord::Entry>* entries = nullptr;
    std::size_t next_entry = 0;
    std::size_t next_override = 0;  ///< a position in `sorted_`
  };

  Cursor& cursor_of(std::uint64_t key);
  void record(Cursor& cursor, random::Stream state);
  random::Stream recorded_state(Cursor& cursor, const ChanceSite& site);
  std::optional<std::size_t> override_at(Cursor& cursor, const ChanceSite& site) const;

  Mode mode_ = Mode::ordinary;
  StreamRecord* record_ = nullptr;
  std::uint64_t fresh_key_ = 0;
  std::uint64_t runs_ = 0;
  std::unordered_map<std::uint64_t, Cursor> cursors_;
  /// The sites of the overrides with their indices, by stream and then in the order of the run.
  std::vector<std::pair<ChanceSite, std::size_t>> sorted_;
};

}  // namespace sosie::engine
