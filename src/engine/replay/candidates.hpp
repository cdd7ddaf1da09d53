#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/program/layout.hpp"
#include "runs/replay.hpp"

namespace sosie::engine {

/// Copies a value out of a run's memory, into the form that model/value_text.hpp describes.
std::vector<Word> detached(const Type& type, const Word* cells, const Word* memory);

/// The elements among which one draw chooses.
///
/// As a `ChanceValue`, an element is its cells. If it is no scalar, its position follows, and finds
/// it again: a slice may leave out some of its parts.
class Candidates {
 public:
  struct Candidate {
    Word position = 0;
    double weight = 0;
    std::vector<Word> cells = {};  ///< as they are in memory
    std::vector<Word> value = {};  ///< detached
  };

  void clear() { candidates_.clear(); }
  void add(Candidate candidate) { candidates_.push_back(std::move(candidate)); }

  /// It is null if the draw cannot give this value.
  [[nodiscard]] const Candidate* find(const Type& type, const ChanceValue& value) const;
  /// The weight of all that equal this element.
  [[nodiscard]] double weight_of(const Candidate& element) const;
  /// Elements that differ from this one and from each other, the likeliest first.
  [[nodiscard]] std::vector<ChanceValue> alternatives_to(const Type& type,
                                                         const Candidate& element) const;

  static ChanceValue value_of(const Type& type, const Candidate& element);

 private:
  std::vector<Candidate> candidates_;
};

}  // namespace sosie::engine
