#pragma once

#include "engine/engine.hpp"
#include "runs/run_loop.hpp"
#include "support/diagnostic.hpp"
#include "support/fingerprint.hpp"

namespace sosie::engine {

/// What some values did in one run, and how its goals came out.
struct Trajectory {
  std::int64_t run = 0;
  std::string digest;
  std::int64_t states = 0;
  std::optional<Diagnostic> failure = {};
};

/// Makes runs one after another, so that they can be compared. Those of a program share a process.
class Recorder {
 public:
  /// It follows the observation's watches. The entity table and `interrupt` must outlive it.
  Recorder(const EntityTable& entity_table, Observation observation, Request request,
           const std::atomic<bool>& interrupt);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// These two throw `Interrupted`.
  Trajectory record(std::int64_t run);
  /// Of the runs from 0, one that fails or has another digest. They are made in reverse, which also
  /// shows what one run leaves for the next.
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
