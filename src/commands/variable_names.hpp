#pragma once

#include <string>
#include <vector>

#include "model/model.hpp"

namespace sosie::commands {

/// The expressions that a text stands for. `car[*].speed`, `car.speed`, `Car.speed` and a bare
/// `speed` give one for each car; any other text gives itself.
std::vector<std::string> variables_named(const Model& model, const std::string& text);

}  // namespace sosie::commands
