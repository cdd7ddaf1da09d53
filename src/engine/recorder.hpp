#pragma once

#include "engine/engine.hpp"
#include "runs/run_loop.hpp"
#include "support/diagnostic.hpp"
#include "support/fingerprint.hpp"

namespace sosie::engine {

/// A digest of the watched values in all states of one run, and of its outcomes.
struct Trajectory {
  std::int64_t run = 0;
  std::string digest;
  std::int64_t states = 0;
  std::optional<Diagnostic> failure = {};
};

/// Makes runs one after another and digests them, so that two versions of a model can be compared.
/// All runs of a user's program are made in the same process.
class Recorder {
 public:
  /// It follows the observation's watches. The entity table and `interrupt` must outlive it.
  Recorder(const EntityTable& entity_table, Observation observation, Request request,
           const std::atomic<bool>& interrupt);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// Both methods throw `Interrupted` if the flag is set.
  Trajectory record(std::int64_t run);
  /// Makes the runs from 0 again, and gives one that fails or whose digest differs. They are made
  /// in reverse order, which also reveals state that one run leaves behind for the next.
  std::optional<Trajectory> find_unrepeated(std::span<const std::string> digests);

 private:
  void absorb(std::span<const Word> values);

  Request request_;
  Engine engine_;
  RunLoop loop_;
  Fingerprint digest_;
  std::int64_t states_ = 0;
};

}  // namespace sosie::engine
