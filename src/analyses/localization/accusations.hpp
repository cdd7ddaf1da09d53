#pragma once

#include "analyses/localization/paired_experiment.hpp"
#include "analyses/localization/ranking.hpp"

/// From a ranking to accusations. If a pair is found, the ranking is made again without its teams.
/// A formula's ranking accuses nobody.
namespace sosie::localization {

/// Confirms the suspects of a model with a `team` block on fresh runs, and fills the accusations
/// and the unconfirmed suspects. Throws `VersionFailure`.
void judge_teams(PairedExperiments& experiments, const Version& as_it_is,
                 const EntityTable& entity_table, const Spectra& spectra, double confidence,
                 const Sampling& sampling, std::vector<Ranked>& ranking, Findings& findings);

/// Fills all the findings that a table of spectra can give.
void judge_spectra(const Spectra& spectra, double confidence, const Sampling& sampling,
                   std::vector<Ranked>& ranking, Findings& findings);

}  // namespace sosie::localization
