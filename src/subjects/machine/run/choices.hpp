#pragma once

#include <cstddef>
#include <vector>

namespace sosie::machines {

/// Leads a step that is run again and again through each combination of its choices.
class Choices {
 public:
  void reset() {
    made_.clear();
    next_ = 0;
  }

  /// A number below `count`.
  std::size_t among(std::size_t count) {
    if (count == 1) {
      return 0;
    }
    if (next_ == made_.size()) {
      made_.push_back({0, count});
    }
    return made_[next_++].taken;
  }

  /// Prepares the next run. False if there has been one for each combination.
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

  /// In this run so far.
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
