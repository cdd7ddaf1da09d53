#pragma once

#include "commands/subject.hpp"

namespace sosie::commands {

/// What is run in a subject's place for some goals: its static slice, where that is allowed and
/// keeps every run's outcome, and else the subject itself. Its entities are the subject's.
class SlicedSubject {
 public:
  /// It holds for any values of the attributes that `setup` sets.
  SlicedSubject(const Subject& subject, const std::vector<Property>& goals, const Setup& setup);
  SlicedSubject(const SlicedSubject&) = delete;
  SlicedSubject& operator=(const SlicedSubject&) = delete;

  [[nodiscard]] const Roster& roster() const { return roster_ ? *roster_ : whole_; }

 private:
  const Roster& whole_;
  std::optional<Model> model_;
  std::optional<Roster> roster_;
};

}  // namespace sosie::commands
