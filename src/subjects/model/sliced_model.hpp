#pragma once

#include "subjects/model/loaded_model.hpp"

namespace sosie::subjects {

/// What is run in a subject's place for some goals: its static slice, where that is allowed and
/// keeps every run's outcome, and else the subject itself. Its entities are the subject's.
class SlicedModel {
 public:
  /// The slice holds for any values of the attributes that `setup` sets.
  SlicedModel(const LoadedModel& subject, const std::vector<Property>& goals, const Setup& setup);
  SlicedModel(const SlicedModel&) = delete;
  SlicedModel& operator=(const SlicedModel&) = delete;

  [[nodiscard]] const EntityTable& entity_table() const {
    return entity_table_ ? *entity_table_ : whole_;
  }

 private:
  const EntityTable& whole_;
  std::optional<Model> model_;
  std::optional<EntityTable> entity_table_;
};

}  // namespace sosie::subjects
