#pragma once

#include <algorithm>

#include "analyses/localization/experiment.hpp"
#include "analyses/localization/findings.hpp"
#include "analyses/localization/intervention/value_table.hpp"
#include "runs/ranks/follower.hpp"
#include "subjects/model/loaded_model.hpp"
#include "subjects/timing.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

struct LocalizeOptions : localization::Options {
  /// A version that is known to be good. Its settings are not used.
  std::optional<ModelOptions> baseline = {};
  localization::AttributeChoices attributes = {};
  /// Whether teams must be run even where they do not help to judge.
  bool saves_spectra = false;
};

struct LocalizeReport {
  std::string path;  ///< of the model, or of the spectra
  localization::Method method = localization::Method::bayes;
  std::uint64_t seed = 0;
  double confidence = 0;
  Settings settings = {};
  std::string goal_title = {};
  std::string goal_text = {};

  Spectra spectra = {};
  std::vector<localization::Ranked> ranking = {};
  localization::Findings findings = {};
  /// The runs that were made, or those that the spectra count.
  std::int64_t runs = 0;
  std::int64_t cut_off = 0;
  bool is_settled = false;
  localization::HarmUnit harm_unit = localization::HarmUnit::probability;
  std::vector<std::string> notes = {};
  std::vector<Diagnostic> warnings = {};
  std::optional<FailedRun> failure = {};
  bool interrupted = false;
  Timing timing = {};

  [[nodiscard]] bool is_simulated() const { return !goal_text.empty(); }
  [[nodiscard]] bool knows_runs() const {
    return spectra.outcomes != Spectra::Outcomes::probabilities;
  }
  [[nodiscard]] bool has_no_passing_team() const {
    return spectra.outcomes != Spectra::Outcomes::measures &&
           std::ranges::none_of(spectra.records,
                                [](const Record& record) { return record.passes > 0; });
  }
};

/// These two throw `InputError` on wrong input.
LocalizeReport localize_model(const ModelOptions& model, const LocalizeOptions& options,
                              Execution execution,
                              const std::function<void(const Progress&)>& progress = {});
LocalizeReport localize_spectra(const std::string& path, const localization::Options& options,
                                std::uint64_t seed, int threads);

/// The service with which other ranks make its runs. It reads no file until it gets a request.
ranks::Service service_for_localize(const ModelOptions& model, const LocalizeOptions& options);

}  // namespace sosie::subjects
