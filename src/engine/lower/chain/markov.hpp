#pragma once

#include "engine/lower/chain/readings.hpp"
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

/// Gives a longer and faster program for the same whole runs. It cannot be interpreted in part.
Lowered lower_by_regions(const Model& model, const Observation& observation,
                         const std::vector<Region>& regions);

struct LoweredRecorder {
  /// It stores the readings of the state in its variables, and then makes one step for a
  /// `StepRecorder`. In a deadlock it ends as abandoned.
  Program program;
  Cell first_variable = 0;
  Cell state_values = 0;
  Cell transition_values = 0;
  Cell is_read = 0;  ///< it is set once the state's values are stored
};

LoweredRecorder lower_recorder(const Model& model, const Observation& observation,
                               const Readings& readings);

/// Gives the program that makes a run by walking a `StateGraph`. If the graph cannot go on, it ends
/// as abandoned. Its first stream is that of the choices. It points into the readings.
Lowered lower_walker(const Readings& readings);

}  // namespace sosie::engine
