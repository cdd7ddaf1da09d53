#pragma once

#include <optional>
#include <span>

#include "model/property.hpp"
#include "model/spectra.hpp"
#include "runs/simulator.hpp"

namespace sosie::localization {

/// A goal, with what is needed to say how well a run met it.
class Objective {
 public:
  /// A threshold in the goal determines which direction is better. Without one, more is better
  /// unless `minimize` is set.
  Objective(const Model& model, Property goal, bool minimize);

  /// The goals to simulate: the goal itself, and then its numeric margin if it has one.
  [[nodiscard]] const std::vector<Property>& goals() const { return goals_; }
  [[nodiscard]] bool has_margin() const { return goals_.size() > 1; }
  [[nodiscard]] bool is_expectation() const { return goals_.front().is_expectation(); }
  [[nodiscard]] bool prefers_less() const { return prefers_less_; }

  /// The record of one run, without its members.
  [[nodiscard]] Record judge(std::span<const Outcome> outcomes, bool with_margin) const;

 private:
  std::vector<Property> goals_;
  bool prefers_less_;
  std::optional<bool> outcome_of_event_;
};

}  // namespace sosie::localization
