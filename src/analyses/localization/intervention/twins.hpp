#pragma once

#include <vector>

#include "analyses/localization/findings.hpp"
#include "analyses/localization/ranking.hpp"

/// Twins are entities that were in exactly the same teams, such as a sensor and its only link. No
/// team tells them apart, but an intervention can.
namespace sosie::localization {

/// The one entity of an accusation together with its twins; empty if it has none, or is a pair.
std::vector<EntityId> twins_in(const Accusation& accusation, const std::vector<Ranked>& ranking);

bool is_accused_in(const Findings& findings, EntityId entity);

/// Gives each accused entity all the suspicion that it has shared with its twins.
void separate_accused_from_twins(const Findings& findings, std::vector<Ranked>& ranking);

}  // namespace sosie::localization
