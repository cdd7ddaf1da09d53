#pragma once

#include "subjects/model/localize.hpp"

/// What a reader must know so as not to trust a ranking too far.
namespace sosie::subjects {

std::vector<std::string> notes_on_direction(const localization::Objective& objective);
std::vector<std::string> notes_on_experiment(const localization::Experiment& experiment,
                                             localization::Method method);

void add_notes_on_runs(LocalizeReport& report, std::int64_t max_steps);
void add_notes_on_ranking(LocalizeReport& report);

}  // namespace sosie::subjects
