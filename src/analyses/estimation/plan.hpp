#pragma once

#include "analyses/estimation/check.hpp"
#include "analyses/estimation/tally.hpp"
#include "stats/sprt.hpp"

namespace sosie::estimation {

/// How a goal will be answered. The plan is fixed before the main runs are made, which keeps their
/// interval valid.
struct Plan {
  Method method = Method::clopper_pearson;
  std::int64_t runs = 0;  ///< for a sequential plan, the maximum
  /// Whether the runs may stop early, once the verdict or the precision is reached.
  bool is_sequential = false;
  /// The half-width at which a threshold is left undecided.
  double resolution = 0;
  std::optional<stats::Sprt> sprt = {};
  /// A sequential test gives up after this many runs if every one of them was cut off.
  std::int64_t patience = limits::count;
  /// The magnitude that an expectation's epsilon is relative to, as the pilot estimated it.
  std::optional<double> scale = {};
  /// Whether fewer runs are planned than a sound interval needs to reach the precision.
  bool is_short_of_runs = false;
  std::int64_t pilot_runs = 0;
  std::vector<std::string> notes = {};
};

/// Whether the plan depends on pilot runs, which are separate from the main runs.
bool needs_pilot(const Property& goal, bool may_be_cut_off, const Options& options);
bool is_pilot_done(const Tally& pilot, const Options& options);

Plan make_plan(const Tally& pilot, const Options& options);

/// Whether no more runs are needed.
bool is_done(const Plan& plan, const Tally& tally, const Options& options);
/// The number of runs that can be added before `is_done` need be asked again, or 0 if it holds.
std::int64_t runs_surely_needed(const Plan& plan, const Tally& tally, const Options& options);

}  // namespace sosie::estimation
