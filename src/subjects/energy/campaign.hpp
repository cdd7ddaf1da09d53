#pragma once

#include "subjects/energy/mutable_architecture.hpp"
#include "subjects/suite_folder.hpp"

namespace sosie::subjects {

/// The options of a campaign on an architecture.
struct EnergyCampaignOptions {
  /// This takes the place of the side file's threshold.
  std::optional<energy::SignalThreshold> threshold = {};
  bool uses_solver = true;
  /// Z3's units of work for each mutant.
  std::int64_t budget = 50'000'000;
};

/// Runs the campaign. With a `generation` it makes its own tests, and gives those that it keeps,
/// unless it was interrupted or the original has failed. Throws `InputError`.
std::optional<ChosenSuite> mutate_architecture(
    const Call& call, const EnergyCampaignOptions& options, Campaign& campaign,
    const std::optional<energy::Generation>& generation = {});

}  // namespace sosie::subjects
