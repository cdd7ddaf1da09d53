#pragma once

#include "model/model.hpp"

namespace sosie::engine {

/// The commands of one module for one action.
using Party = std::vector<const Command*>;

/// What a step of a chain first chooses among: a command that acts alone, or an action that
/// modules share.
struct Alternative {
  std::string action;
  std::vector<Party> parties;
};

/// Lists the alternatives in the order of the model's text.
std::vector<Alternative> alternatives_of(const Model& model);

}  // namespace sosie::engine
