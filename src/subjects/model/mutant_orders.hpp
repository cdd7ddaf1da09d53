#pragma once

#include "analyses/mutation/trial.hpp"

/// What the leader of a campaign on a model and the other ranks say to each other.
namespace sosie::subjects {

struct MutantOrder {
  std::string name;
  std::string text;
  bool runs_as_slice = false;
  /// Whether a goal observes the change, so that a difference in the outcomes counts.
  bool is_observed = true;
  /// The numbers of tests that share a simulator. For each: the original's outcomes, and the runs
  /// that are known to be the original's.
  std::vector<std::size_t> tests = {};
  std::vector<mutation::Samples> originals = {};
  std::vector<std::vector<bool>> unchanged_runs = {};
};

struct MutantResult {
  std::size_t test = 0;
  /// The trial as `mutation::encoded` gives it.
  std::string trial;
  std::int64_t steps = 0;
};

std::string bytes_for(const MutantOrder& order);
std::string bytes_for(const MutantResult& result);
MutantOrder order_in(const std::string& bytes);
MutantResult result_in(const std::string& bytes);

}  // namespace sosie::subjects
