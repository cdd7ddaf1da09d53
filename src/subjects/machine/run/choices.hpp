#pragma once

#include <cstddef>
#include <vector>

namespace sosie::machines {

/// Enumerates the nondeterministic choices of a step depth first, by replay. The step is run
/// repeatedly; each run repeats the choices of the one before, up to the last that has an untried
/// alternative.
class Choices {
 public:
  void reset() {
    made_.clear();
    next_ = 0;
  }

  /// Returns this run's choice among `count` alternatives, from 0.
  std::size_t among(std::size_t count) {
    if (count == 1) {
      return 0;
    }
    if (next_ == made_.size()) {
      made_.push_back({0, count});
    }
    return made_[next_++].taken;
  }

  /// Prepares the next run, and returns false if all combinations have been tried.
  bool advance() {
    while (!made_.empty() && made_.back().taken + 1 == made_.back().count) {
      made_.pop_back();
    }
    next_ = 0;
    if (!made_.empty()) {
      ++made_.back().taken;
    }
    return !made_.empty();
  }

  /// Returns how many choices this run has made so far.
  [[nodiscard]] std::size_t count() const { return next_; }

 private:
  struct Choice {
    std::size_t taken;
    std::size_t count;
  };

  std::vector<Choice> made_;
  std::size_t next_ = 0;
};

}  // namespace sosie::machines
