#include "engine/recorder.hpp"

#include <array>

#include "support/interrupted.hpp"

namespace sosie::engine {
namespace {

Observation with_rows(Observation observation) {
  observation.reports_rows = true;
  return observation;
}

}  // namespace

Recorder::Recorder(const EntityTable& entity_table, Observation observation, Request request,
                   const std::atomic<bool>& interrupt)
    : request_(std::move(request)),
      engine_(entity_table, with_rows(std::move(observation)), Executor::interpret),
      loop_(engine_, request_, interrupt) {
  request_.rows = [this](double /*time*/, std::span<const Word> values) {
    absorb(values);
    ++states_;
  };
}

void Recorder::absorb(std::span<const Word> values) {
  digest_.add({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

Trajectory Recorder::record(std::int64_t run) {
  digest_ = {};
  states_ = 0;
  const JobEnd end = loop_.make_one(run);
  if (end.interrupted) {
    throw Interrupted();
  }
  if (end.failure) {
    return {run, "", states_, end.failure->diagnostic};
  }
  for (const Outcome& outcome : loop_.outcomes()) {
    absorb(std::array<Word, 2>{to_word(outcome.value), outcome.cut_off ? 1 : 0});
  }
  return {run, digest_.text(), states_};
}

std::optional<Trajectory> Recorder::find_unrepeated(std::span<const std::string> digests) {
  for (std::size_t run = digests.size(); run-- > 0;) {
    if (Trajectory made = record(static_cast<std::int64_t>(run)); made.digest != digests[run]) {
      return made;
    }
  }
  return std::nullopt;
}

}  // namespace sosie::engine
