#pragma once

#include "engine/program/builder.hpp"

namespace sosie::engine {

/// Writes code that lists the enabled alternatives of a state in memory, and chooses one of them as
/// `Builder::pick` would among all. The others then cost nothing, if their code is skipped.
class EnabledList {
 public:
  /// Weights whose total may be larger must be reals.
  static constexpr double largest_count = 0x1p40;

  EnabledList(Builder& code, std::size_t most, bool has_reals);

  /// Alternatives are added in their order.
  void add(std::size_t alternative, const Value& weight);
  Value total() { return code_.get(total_, total_.is_real ? Range{} : Range{0, largest_count}); }

  /// These give the position in the list that is drawn, or that a `StepRecorder` chooses.
  Value drawn_position(const Address& stream);
  Value recorded_position();
  /// Runs `body` for the alternative at a position.
  void dispatch(const Value& position, const std::function<void(std::size_t)>& body);

 private:
  Builder& code_;
  Address sums_;
  Address numbers_;  ///< the positions in `possible_`
  Local length_;
  Local total_;
  /// The alternatives whose weights are not known to be 0.
  std::vector<std::size_t> possible_;
};

}  // namespace sosie::engine
