// The state machine that takes a light safely from its program to what policies ask for, and back.
// A signal that must stop traffic first shows amber, and no signal at that junction gives a new
// right to pass until the amber is over. A forced green has priority only if the light's own
// program gives it priority beside the other green streams, so an override adds no conflict between
// streams with priority.

#include "subjects/traffic/light_override.hpp"

#include <algorithm>

namespace sosie::traffic {
namespace {

bool is_green(char letter) {
  return letter == 'G' || letter == 'g';
}

/// Whether the letter lets vehicles pass: green, blinking, off, or a right turn on red.
bool lets_pass(char letter) {
  return is_green(letter) || letter == 'o' || letter == 'O' || letter == 's';
}

bool is_amber(char letter) {
  return letter == 'y' || letter == 'Y';
}

/// Whether the change makes vehicles stop that did not have to, or ends an amber.
bool needs_amber(char shown, char target) {
  const bool stops_them = !lets_pass(target) || (target == 's' && shown != 's');
  return stops_them && (lets_pass(shown) || is_amber(shown));
}

/// The letter for a signal. If several approaches share it, the most permissive request wins.
char letter_for(const std::vector<std::size_t>& approaches, const LightRequests& light_requests) {
  for (const auto& [light_request, letter] :
       {std::pair('g', 'g'), std::pair('y', 'o'), std::pair('r', 'r')}) {
    const char wanted = light_request;
    if (std::ranges::any_of(approaches,
                            [&](std::size_t at) { return light_requests[at] == wanted; })) {
      return letter;
    }
  }
  return own_program;
}

}  // namespace

LightOverride::LightOverride(const Network& network, const Light& light, std::int64_t amber_ticks,
                             std::string shown)
    : network_(network),
      light_(light),
      amber_ticks_(amber_ticks),
      shown_(std::move(shown)),
      forced_(shown_.size(), own_program),
      amber_left_(shown_.size(), -1),
      is_in_step_(shown_.size(), true) {}

bool LightOverride::is_wanted(const Light& light, const LightRequests& light_requests) {
  return std::ranges::any_of(light.signals, [&](const std::vector<std::size_t>& approaches) {
    return letter_for(approaches, light_requests) != own_program;
  });
}

/// The junction of a signal, or one past the last junction if the signal controls no approach.
std::size_t LightOverride::junction_of(std::size_t signal) const {
  const bool is_used = signal < light_.signals.size() && !light_.signals[signal].empty();
  return is_used ? network_.approaches[light_.signals[signal][0]].junction : network_.junctions;
}

/// The light's own program tells which streams can go first while others have green. Any other
/// stream must yield as the junction's rules say, or vehicles would collide.
bool LightOverride::has_right_of_way(std::size_t signal) const {
  for (std::size_t other = 0; other < light_.signals.size(); ++other) {
    if (!is_green(forced_[other]) || junction_of(other) != junction_of(signal) ||
        light_.signals[other] == light_.signals[signal]) {
      continue;
    }
    if (std::ranges::none_of(light_.phases, [&](const std::string& phase) {
          return phase.size() > std::max(signal, other) && phase[signal] == 'G' &&
                 is_green(phase[other]);
        })) {
      return false;
    }
  }
  return true;
}

void LightOverride::request_lights(const LightRequests& light_requests) {
  for (std::size_t signal = 0; signal < light_.signals.size(); ++signal) {
    forced_[signal] = letter_for(light_.signals[signal], light_requests);
  }
  for (std::size_t signal = 0; signal < light_.signals.size(); ++signal) {
    if (forced_[signal] == 'g' && has_right_of_way(signal)) {
      forced_[signal] = 'G';
    }
  }
}

void LightOverride::note_other_program() {
  is_in_step_.assign(is_in_step_.size(), false);
}

/// An override lags one tick behind the program, so handing back skips a tick, which must not be
/// one of amber.
bool LightOverride::can_hand_back(const std::string& program) const {
  const std::size_t signals = light_.signals.size();
  const bool is_seamless = shown_.compare(0, signals, program, 0, signals) == 0 &&
                           std::ranges::none_of(shown_.substr(0, signals), is_amber);
  return forced_.find_first_not_of(own_program) == std::string::npos &&
         (is_seamless || amber_ticks_ == 0);
}

char LightOverride::letter_on_way_to(char target, std::size_t signal) {
  if (is_in_step_[signal] || amber_ticks_ == 0) {
    return target;
  }
  std::int64_t& left = amber_left_[signal];
  if (left < 0 && needs_amber(shown_[signal], target)) {
    left = amber_ticks_;
  }
  if (left > 0) {
    return 'y';
  }
  return is_amber(target) ? 'r' : target;
}

const std::string& LightOverride::advance(std::string program) {
  // Programs may differ in the letters after the last signal.
  program.resize(shown_.size(), 'r');
  std::string next = forced_;
  std::set<std::size_t> clearing;
  for (std::size_t signal = 0; signal < next.size(); ++signal) {
    const bool is_own = forced_[signal] == own_program;
    is_in_step_[signal] = is_in_step_[signal] && is_own;
    next[signal] = letter_on_way_to(is_own ? program[signal] : forced_[signal], signal);
    if (amber_left_[signal] > 0) {
      clearing.insert(junction_of(signal));
    }
  }
  for (std::size_t signal = 0; signal < next.size(); ++signal) {
    const char shown = shown_[signal];
    std::int64_t& left = amber_left_[signal];
    // No stream gains a right to pass while others are still clearing the junction.
    if (lets_pass(next[signal]) && clearing.contains(junction_of(signal))) {
      next[signal] = lets_pass(shown) || (is_amber(shown) && left < 0) ? shown : 'r';
    }
    is_in_step_[signal] =
        forced_[signal] == own_program && next[signal] == program[signal] && left <= 0;
    left = std::max<std::int64_t>(left - 1, -1);
  }
  shown_ = std::move(next);
  return shown_;
}

}  // namespace sosie::traffic
