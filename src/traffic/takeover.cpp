#include "traffic/takeover.hpp"

#include <algorithm>

namespace sosie::traffic {
namespace {

bool is_green(char letter) {
  return letter == 'G' || letter == 'g';
}

/// Green, blinking, off, or a right turn on red.
bool lets_pass(char letter) {
  return is_green(letter) || letter == 'o' || letter == 'O' || letter == 's';
}

bool is_amber(char letter) {
  return letter == 'y' || letter == 'Y';
}

/// Of the approaches that share a signal, the one with the freer wish has its way.
char letter_for(const std::vector<std::size_t>& approaches, const Wishes& wishes) {
  for (const auto& [wish, letter] :
       {std::pair('g', 'g'), std::pair('y', 'o'), std::pair('r', 'r')}) {
    const char wanted = wish;
    if (std::ranges::any_of(approaches, [&](std::size_t at) { return wishes[at] == wanted; })) {
      return letter;
    }
  }
  return own_program;
}

}  // namespace

Takeover::Takeover(const Network& network, const Light& light, std::int64_t amber_ticks,
                   std::string shown)
    : network_(network),
      light_(light),
      amber_ticks_(amber_ticks),
      shown_(std::move(shown)),
      program_(shown_),
      forced_(shown_.size(), own_program),
      amber_left_(shown_.size(), -1) {}

bool Takeover::is_wanted(const Light& light, const Wishes& wishes) {
  return std::ranges::any_of(light.signals, [&](const std::vector<std::size_t>& approaches) {
    return letter_for(approaches, wishes) != own_program;
  });
}

/// One past the last for a signal that nobody obeys.
std::size_t Takeover::junction_of(std::size_t signal) const {
  const bool is_used = signal < light_.signals.size() && !light_.signals[signal].empty();
  return is_used ? network_.approaches[light_.signals[signal][0]].junction : network_.junctions;
}

/// The light's own program tells which streams can go first while others have green. Any other
/// stream must yield as the junction's rules say, or vehicles would collide.
bool Takeover::has_right_of_way(std::size_t signal) const {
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

void Takeover::wish(const Wishes& wishes) {
  for (std::size_t signal = 0; signal < light_.signals.size(); ++signal) {
    forced_[signal] = letter_for(light_.signals[signal], wishes);
  }
  for (std::size_t signal = 0; signal < light_.signals.size(); ++signal) {
    if (forced_[signal] == 'g' && has_right_of_way(signal)) {
      forced_[signal] = 'G';
    }
  }
}

const std::string& Takeover::advance(const std::string& program) {
  std::string next = forced_;
  std::set<std::size_t> clearing;
  for (std::size_t signal = 0; signal < next.size(); ++signal) {
    const char shown = shown_[signal];
    const bool is_own = forced_[signal] == own_program;
    const char target = next[signal] = is_own ? program[signal] : forced_[signal];
    // It is -1 unless the signal shows an amber of ours, or has just done so.
    std::int64_t& left = amber_left_[signal];
    const bool is_in_step = is_own && shown == program_[signal] && left < 0;
    if (left < 0 && !is_in_step && !lets_pass(target) && (lets_pass(shown) || is_amber(shown))) {
      left = amber_ticks_;
    }
    if (left > 0) {
      next[signal] = 'y';
      clearing.insert(junction_of(signal));
    } else if (is_amber(target) && !is_in_step && amber_ticks_ > 0) {
      next[signal] = 'r';
    }
    left = std::max<std::int64_t>(left - 1, -1);
  }
  // Nobody gains a right while others are still clearing the junction.
  for (std::size_t signal = 0; signal < next.size(); ++signal) {
    if (lets_pass(next[signal]) && clearing.contains(junction_of(signal))) {
      next[signal] = lets_pass(shown_[signal]) ? shown_[signal] : 'r';
    }
  }
  program_ = program;
  shown_ = std::move(next);
  return shown_;
}

bool Takeover::is_over() const {
  return forced_.find_first_not_of(own_program) == std::string::npos && shown_ == program_ &&
         std::ranges::all_of(amber_left_, [](std::int64_t left) { return left < 0; });
}

}  // namespace sosie::traffic
