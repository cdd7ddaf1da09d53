#pragma once

#include "harness.hpp"
#include "subjects/model/violation.hpp"

namespace sosie::test {

/// A model that has been read, with one goal.
struct GoalInModel {
  GoalInModel(const std::string& text, const std::string& property)
      : file("model", text), goal(subject.property(property)) {}

  [[nodiscard]] subjects::FailingRun failing(bool outcome, std::int64_t run = 0) const {
    return {goal, outcome, request, run};
  }

  TempFile file;
  subjects::ModelOptions options{.path = file.path()};
  subjects::Inputs inputs{options};
  subjects::LoadedModel subject{options, inputs, {}};
  Property goal;
  Request request = subject.request({}, {goal});
};

inline Words assignments_in(const std::vector<explanation::NamedValue>& values) {
  Words texts;
  for (const auto& [name, value] : values) {
    texts.push_back(name + "=" + value);
  }
  return texts;
}

}  // namespace sosie::test
