#pragma once

#include "analyses/localization/pair_table.hpp"
#include "analyses/localization/paired_experiment.hpp"
#include "support/random.hpp"

namespace sosie::localization {

/// Paired experiments between teams that hold suspects and the same teams with peers in their
/// places. Both functions throw `VersionFailure`.
class TeamConfirmation {
 public:
  TeamConfirmation(PairedExperiments& experiments, const Version& as_it_is,
                   const EntityTable& entity_table, random::Stream stream)
      : experiments_(experiments),
        as_it_is_(as_it_is),
        entity_table_(entity_table),
        stream_(stream) {}

  /// The harm of one entity, in teams that hold as few of the `avoided` as they can.
  Confirmation of_single(EntityId entity, const std::vector<EntityId>& avoided,
                         ConfirmationPlan plan);
  /// Measures the joint harm of the two entities of an accusation, and then that of each alone. It
  /// is confirmed if they do harm together, and are shown to do little of it alone.
  void of_pair(Accusation& pair, const std::vector<EntityId>& avoided, ConfirmationPlan plan);

 private:
  Confirmation compare(const std::vector<Team>& with_suspects, const std::vector<Team>& with_peers,
                       ConfirmationPlan plan);

  PairedExperiments& experiments_;
  const Version& as_it_is_;
  const EntityTable& entity_table_;
  random::Stream stream_;
};

/// Gives an accusation the harm and the interval of its confirmation.
void set_confirmation(Accusation& accusation, const Confirmation& confirmation);

}  // namespace sosie::localization
