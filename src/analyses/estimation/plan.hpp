#pragma once

#include "analyses/estimation/check.hpp"
#include "analyses/estimation/tally.hpp"
#include "stats/sprt.hpp"

namespace sosie::estimation {

/// How a goal will be answered. It is fixed before the runs that count are made, which is what
/// keeps their interval sound.
struct Plan {
  Method method = Method::clopper_pearson;
  std::int64_t runs = 0;  ///< at most, for a sequential test
  /// Whether it may stop sooner, as its verdict or its precision allows.
  bool is_sequential = false;
  /// The half-width at which a threshold is left undecided.
  double resolution = 0;
  std::optional<stats::Sprt> sprt = {};
  /// A sequential test ends after so many runs if every one of them was cut off.
  std::int64_t patience = limits::count;
  /// What an expectation's epsilon is relative to, by the pilot.
  std::optional<double> scale = {};
  /// Whether a sound interval of that precision would take too many runs.
  bool is_short_of_runs = false;
  std::int64_t pilot_runs = 0;
  std::vector<std::string> notes = {};
};

/// Whether the plan depends on a pilot: runs of their own that are then discarded.
bool needs_pilot(const Property& goal, bool may_be_cut_off, const Options& options);
bool is_pilot_done(const Tally& pilot, const Options& options);

Plan make_plan(const Tally& pilot, const Options& options);

/// Whether no more runs are needed.
bool is_done(const Plan& plan, const Tally& tally, const Options& options);

}  // namespace sosie::estimation
