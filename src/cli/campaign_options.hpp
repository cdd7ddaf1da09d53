#pragma once

#include "cli/arguments.hpp"
#include "cli/command_line.hpp"

/// The options of a campaign, and of the tests that it runs.
namespace sosie::cli {

/// `reference_time` is the time of which a timeout is a multiple.
void declare_traffic(Options& options, Arguments& arguments, const std::string& reference_time);
void declare_mutants(Options& options, Arguments& arguments);
void declare_criterion(Options& options, Arguments& arguments);
void declare_min_score(Options& options, Arguments& arguments);
/// `usual` says whose threshold it is by default.
void declare_threshold(Options& options, Arguments& arguments, const std::string& usual);
void declare_energy(Options& options, Arguments& arguments);
void declare_store(Options& options, Arguments& arguments);
void declare_shards(Options& options, Arguments& arguments);
void declare_campaign_output(Options& options, Arguments& arguments);

}  // namespace sosie::cli
