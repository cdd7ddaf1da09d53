#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sosie::mutation {

/// One outcome, over the runs of the original and of a mutant.
struct Comparison {
  double original = 0;  ///< the mean of the runs that were not cut off
  double mutant = 0;
  double p_value = 1;
  std::int64_t original_cut_offs = 0;
  std::int64_t mutant_cut_offs = 0;
  /// If the trial has stopped early, the number of runs that are compared. Otherwise 0.
  std::int64_t first_runs = 0;
};

/// Whether the mutant's outcome is the better one. `is_more_better` is empty if nothing says which
/// way is better.
bool is_improvement(const Comparison& comparison, std::optional<bool> is_more_better);

/// What one test shows of one mutant.
struct Trial {
  /// `diverged` means that the outcomes were compared, and differ by more than a threshold.
  enum class End : std::uint8_t { not_run, compared, timed_out, failed, unfit, diverged };

  End end = End::not_run;
  /// One comparison for each outcome, if they were compared.
  std::vector<Comparison> comparisons = {};
  /// Whether the faulty part was ever executed. It is true if that is not known.
  bool has_fired = true;
  /// Whether any run differed from the original's.
  bool has_acted = false;
  /// Whether the simulator lost runs, so that the comparison is weaker than it should be.
  bool lacks_runs = false;
  /// Describes what happened, unless the comparisons do.
  std::string detail = {};
  /// False if no outcome depends on the change. It is not stored.
  bool is_observed = true;

  [[nodiscard]] bool has_stopped_early() const {
    return !comparisons.empty() && comparisons.front().first_runs > 0;
  }
};

/// For each outcome, its value in each run, or NaN where the run was cut off.
using Samples = std::vector<std::vector<double>>;

/// The encodings for the store. Bytes that cannot be decoded count as not stored.
std::string encoded(const Trial& trial);
std::string encoded(const Samples& samples);
std::optional<Trial> decoded_trial(const std::string& bytes);
std::optional<Samples> decoded_samples(const std::string& bytes);

}  // namespace sosie::mutation
