#pragma once

#include <vector>

#include "analyses/localization/findings.hpp"
#include "analyses/localization/ranking.hpp"

/// Twins are entities that were in exactly the same teams, such as a sensor and its only link. No
/// team tells them apart, but an intervention can.
namespace sosie::localization {

/// The one entity of an accusation together with its twins; empty if it has none, or is a pair.
std::vector<EntityId> twins_in(const Accusation& accusation, const std::vector<Ranked>& ranking);

/// `findings` has the accusations of interventions. Where they single out one of some twins, the
/// accusation of teams passes to it and replaces theirs, since its harm is that of a team. Where
/// they accuse several, that of teams is dropped.
void narrow_to_accused_twins(std::vector<Accusation>& of_teams, std::vector<Ranked>& ranking,
                             Findings& findings);

/// Gives each accused entity all the suspicion that it has shared with its twins.
void separate_accused_from_twins(const Findings& findings, std::vector<Ranked>& ranking);

}  // namespace sosie::localization
