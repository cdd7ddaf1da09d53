#pragma once

#include <string>
#include <vector>

#include "model/model.hpp"

namespace sosie::subjects {

/// The expressions that a text stands for. `car[*].speed`, `car.speed`, `Car.speed` and a bare
/// `speed` give one for each car; any other text gives itself.
std::vector<std::string> variables_of_members(const Model& model, const std::string& text);

/// The expressions that a text stands for in a network of automata. `Train.x` gives one for each
/// process of that template, and so does a bare `x` if no global variable has that name.
std::vector<std::string> variables_of_processes(const Model& model, const std::string& text);

}  // namespace sosie::subjects
