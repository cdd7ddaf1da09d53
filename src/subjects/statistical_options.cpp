#include "subjects/statistical_options.hpp"

#include "support/limits.hpp"

namespace sosie::subjects {

void StatisticalOptions::declare(Options& options) {
  options.begin_group("Kills");
  options.whole("--runs", 1, limits::campaign_runs,
                "Runs of each version in each test (default 10; 1,000 for a model)", runs);
  options.real("--alpha", {1e-300, 0.5},
               "Bound on the chance of killing a mutant with the same distribution", alpha);
  options.flag("--paired", "Test pairs of runs with one seed (the default for a model)",
               [this] { is_paired = true; });
  Option& unpaired =
      options.flag("--unpaired", "The Mann-Whitney U test (the default for policies)",
                   [this] { is_paired = false; });
  unpaired.excludes = {"--paired"};
  options.text("--correction", "NAME",
               "holm over tests and outcomes (the default), or none, as in Yun et al.",
               [this](const std::string& value) {
                 is_corrected = is_second("--correction", value, "none", "holm");
               });
  options.text("--metric", "NAME",
               "travel-time (the default), total-time, teleports or collisions, perhaps with :TYPE",
               [this](const std::string& value) { metric = value; });
}

mutation::StatisticalCriterion StatisticalOptions::applied_to(
    const mutation::StatisticalCriterion& usual) const {
  return {runs.value_or(usual.runs), alpha, is_paired.value_or(usual.is_paired),
          is_corrected.value_or(usual.is_corrected)};
}

}  // namespace sosie::subjects
