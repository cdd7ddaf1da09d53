#pragma once

#include "commands/handler.hpp"

namespace sosie::commands {

/// Declares the options that choose the mutants. `mutate` and `generate` share these.
void declare_mutants(Options& options, subjects::CampaignOptions& campaign);
void declare_min_score(Options& options, subjects::CampaignOptions& campaign);
void declare_store(Options& options, subjects::CampaignOptions& campaign);
void declare_shards(Options& options, subjects::CampaignOptions& campaign);

/// Throws `InputError` if the file of `--store` is plainly the user's.
void require_place_for_store(const subjects::CampaignOptions& campaign);

}  // namespace sosie::commands
