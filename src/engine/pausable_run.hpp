#pragma once

#include <optional>

#include "engine/state_reader.hpp"
#include "engine/tiered_run.hpp"
#include "runs/run.hpp"

namespace sosie::engine {

/// The `Run` of an engine whose observation can pause.
class PausableRun final : public Run {
 public:
  /// All that the arguments refer to must outlive it.
  PausableRun(const SharedCode& code, const Request& request, const std::atomic<bool>& stop);

  void reset(std::int64_t number, const GoalSet& goals) override;
  Stop advance(const Until& until) override;
  void save(Snapshot& snapshot) const override;
  void restore(const Snapshot& snapshot, StreamKey key) override;

  [[nodiscard]] std::span<const Word> state() const override { return reader_.read(time_); }
  void read_outcomes(std::span<Outcome> outcomes) const override;
  [[nodiscard]] double time() const override { return time_; }
  [[nodiscard]] std::int64_t steps() const override { return run_.memory()[cells::steps]; }
  [[nodiscard]] double importance() const override;
  [[nodiscard]] Diagnostic failure() const override { return run_.failure(); }

 private:
  /// The level or the steps, if the current state has reached them.
  [[nodiscard]] std::optional<Stop> reached_on_entry(const Until& until) const;
  /// Notes where the program has got to, and gives the reason why it has returned.
  Stop note(Status status, const Until& until);
  /// Tells programs with different snapshots apart.
  [[nodiscard]] std::uint64_t fingerprint() const;

  SharedCode code_;
  /// Saving and restoring share one `transfer`, which is therefore not const.
  mutable TieredRun run_;
  mutable StateReader reader_;
  Word* pause_cells_;

  /// Set once the run cannot go on. Before the first run it counts as abandoned.
  std::optional<Stop> end_ = Stop::abandoned;
  double time_ = 0;
  StreamKey key_ = 0;
  /// The streams are seeded from this. It depends on all keys that the run has had.
  std::uint64_t lineage_ = 0;
};

/// Tells a program that can pause where to do so.
void set_pause(Word* pause_cells, const Until& until, const Model& model);

}  // namespace sosie::engine
