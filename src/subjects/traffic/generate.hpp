#pragma once

#include "subjects/generation.hpp"
#include "subjects/traffic/simulate.hpp"

namespace sosie::subjects {

/// Runs a campaign with these tests.
using ScoreTests = std::function<MutateReport(const std::vector<std::string>& paths)>;

/// Writes random variations of the scenarios to the folder of `-o`, and scores them if the options
/// ask for that. Throws `InputError` on wrong input, before it writes any.
GenerateReport generate_scenarios(const Call& call, const ScenarioOptions& tests,
                                  const GenerateOptions& options, const ScoreTests& score);

}  // namespace sosie::subjects
