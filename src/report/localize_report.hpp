#pragma once

#include <ostream>

#include "report/localize_entries.hpp"
#include "report/table.hpp"

namespace sosie::report {

/// The findings, the first `top` entities and any more that are accused. With `top` at 0, one line.
void print_text(std::ostream& out, const subjects::LocalizeReport& report, std::size_t top);
void print_csv(std::ostream& out, const subjects::LocalizeReport& report);
void print_json(std::ostream& out, const subjects::LocalizeReport& report);
void print_page(std::ostream& out, const subjects::LocalizeReport& report);
void print_dot(std::ostream& out, const subjects::LocalizeReport& report);
/// Prints a table that `--spectra` reads.
void print_spectra(std::ostream& out, const Spectra& spectra);

/// A harm or a value of the goal, rounded as suits its unit.
std::string amount_text(double amount, bool is_probability);

/// The value of the whole system, and then that of its baseline; one line for each that is known.
std::vector<std::string> values_of(const subjects::LocalizeReport& report);
/// Who is accused, in one line.
std::string finding_of(const subjects::LocalizeReport& report,
                       const std::vector<RankingEntry>& entries);
/// The same line. If nobody is accused, it goes on to name all who were not judged.
std::string summary_of(const subjects::LocalizeReport& report,
                       const std::vector<RankingEntry>& entries);
/// What the findings rest on, in one line.
std::string basis_of(const subjects::LocalizeReport& report);
/// What was not judged, and which attributes were varied and kept.
std::vector<std::string> scope_of(const subjects::LocalizeReport& report);

/// The tables of the accused, of the differences from the baseline, and of unconfirmed suspects.
std::vector<Grid> grids_of(const subjects::LocalizeReport& report,
                           const std::vector<RankingEntry>& entries);
/// What to do about the findings.
std::vector<std::string> next_steps_of(const subjects::LocalizeReport& report);
/// The table of the first `count` entries.
Grid ranking_grid(const subjects::LocalizeReport& report, const std::vector<RankingEntry>& entries,
                  std::size_t count);

/// The entities of an accusation, with those that cannot be told from them.
std::string name_of(const localization::Accusation& accusation, const Graph& graph,
                    const std::vector<RankingEntry>& entries);

}  // namespace sosie::report
