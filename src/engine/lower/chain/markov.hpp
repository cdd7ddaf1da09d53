#pragma once

#include "engine/lower/chain/regions.hpp"
#include "engine/lower/lower.hpp"

namespace sosie::engine {

Lowered lower_markov(const Model& model, const Observation& observation);

struct LoweredSuccessors {
  /// It lists the successors of the state in its variables, through a `ChainGenerator`. It also
  /// leaves the state's signature in the value cell of each pending goal.
  Program program;
  Cell first_variable = 0;
  std::vector<std::string> actions;  ///< one for each alternative
};

LoweredSuccessors lower_successors(const Model& model, const Observation& observation);

/// Gives a longer and faster program for the same runs, with the same layout.
Program lower_by_regions(const Model& model, const Observation& observation,
                         const std::vector<Region>& regions);

}  // namespace sosie::engine
