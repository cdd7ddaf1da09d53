#include "subjects/machine/program/dialogue.hpp"

#include <fmt/core.h>

#include <cmath>

#include "support/text.hpp"

namespace sosie::machines {
namespace {

using Clock = Child::Clock;
using RealSeconds = std::chrono::duration<double>;

/// The limits on the lines in answer to one request, and on the outputs that are queued.
constexpr std::int64_t most_lines = 1'000'000;
constexpr std::size_t most_outputs = 10'000;

}  // namespace

Dialogue::Dialogue(const ProgramOptions& options, const LabelMap& words,
                   const std::atomic<bool>& interrupt)
    : options_(options),
      words_(words),
      child_({.words = {"/bin/sh", "-c", options.command},
              .variables = {"SOSIE_PROTOCOL=1",
                            options.is_real_time ? "SOSIE_TIME=real" : "SOSIE_TIME=simulated",
                            fmt::format("SOSIE_TIME_UNIT={}", options.time_unit)},
              .is_shell = true},
             interrupt) {}

Clock::time_point Dialogue::patience_ends() const {
  return Child::deadline_in(options_.patience);
}

Milliseconds Dialogue::now() const {
  if (!options_.is_real_time) {
    return simulated_;
  }
  return std::llround(1000 * RealSeconds(Clock::now() - start_).count() / options_.time_unit);
}

void Dialogue::begin() {
  read_until_done();
  start_ = Clock::now();
  for (Output& output : outputs_) {
    output.time = 0;
  }
}

void Dialogue::give(const std::string& input) {
  child_.write_line("input " + words_.word_for_input(input), patience_ends());
  read_until_done();
}

void Dialogue::read_until_done() {
  const Clock::time_point deadline = patience_ends();
  lines_ = 0;
  while (true) {
    const std::optional<std::string> line = child_.read_line(deadline);
    if (line && take_line(*line)) {
      return;
    }
    if (Clock::now() >= deadline) {
      throw ChildFailure(
          fmt::format("no `done` within {:g} s: the program hangs, or does not flush its output",
                      options_.patience));
    }
  }
}

bool Dialogue::take_line(std::string_view line) {
  constexpr std::string_view output_word = "output ";
  line = trim(line);
  if (++lines_ > most_lines || outputs_.size() > most_outputs) {
    throw ChildFailure(
        lines_ > most_lines
            ? fmt::format("a flood: more than {} lines", with_commas(most_lines))
            : fmt::format("a flood: more than {} outputs", with_commas(most_outputs)));
  }
  if (line.starts_with(output_word)) {
    if (auto name = words_.name_of_output(std::string(trim(line.substr(output_word.size()))))) {
      outputs_.push_back({std::move(*name), now()});
    }
  } else if (line == "timeout") {
    // Timers that fire together are one step of the model. In real time they are never exactly
    // simultaneous, so timeouts within 5 real milliseconds count as one.
    const auto together = std::llround(options_.is_real_time ? 5 / options_.time_unit : 0);
    if (options_.reports_timeouts && (!last_timeout_ || now() - *last_timeout_ > together)) {
      outputs_.push_back({std::string(timeout), now()});
    }
    last_timeout_ = now();
  } else if (!line.empty() && !line.starts_with('#') && line != "done") {
    throw ChildFailure(fmt::format("the line `{:.80}`, which is neither `output NAME` nor `done`",
                                   printable(std::string(line))));
  }
  return line == "done";
}

const Dialogue::Output* Dialogue::next_output(Milliseconds until) {
  if (options_.is_real_time) {
    const Clock::time_point deadline =
        Child::deadline_in(static_cast<double>(until) / 1000 * options_.time_unit, start_);
    while (outputs_.empty()) {
      const std::optional<std::string> line = child_.read_line(deadline);
      if (!line) {
        break;
      }
      take_line(*line);
    }
  } else if (outputs_.empty() && until > simulated_) {
    child_.write_line("wait " + seconds_text(until - simulated_), patience_ends());
    simulated_ = until;
    read_until_done();
  }
  return outputs_.empty() ? nullptr : &outputs_.front();
}

void Dialogue::finish() {
  constexpr double grace = 0.5;
  child_.finish(Child::deadline_in(std::min(grace, options_.patience)));
}

}  // namespace sosie::machines
