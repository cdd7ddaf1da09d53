#pragma once

#include <string>
#include <vector>

#include "subjects/model/localize_versions.hpp"

/// What a job has left open. An entity is listed once, and not if it is accused.
namespace sosie::subjects {

/// Lists the attributes that interventions vary and keep. Without `with_lone_kinds`, it leaves out
/// those of entities that have no peers.
void list_attributes(const LocalizedModel& model, bool with_lone_kinds,
                     localization::Findings& findings);

/// Adds the entities that have no peers, and those that differ from theirs in a kept attribute.
void add_beyond_interventions(const LocalizedModel& model, const std::vector<bool>& is_suspect,
                              LocalizeReport& report);
/// Adds the entities of these kinds, whose behaviour no parts have compared.
void add_with_own_behaviour(const std::vector<bool>& may_differ, const std::string& objection,
                            LocalizeReport& report);
/// Adds those that were in all teams of the ranking, or in none.
void add_not_varied_by_teams(LocalizeReport& report);
/// Moves here the unconfirmed suspects whose experiment failed in all runs of both sides.
void add_with_no_passing_run(double value_if_all_fail, localization::Findings& findings);

/// Takes the accused and all repetitions out of the lists, and all of these out of the cleared.
void tidy_unjudged(localization::Findings& findings);

}  // namespace sosie::subjects
