#pragma once

#include <ostream>

#include "report/table.hpp"
#include "subjects/model/localize.hpp"

namespace sosie::report {

/// The first `top` entities, and any more that stand out. With `top` at 0, the summary alone.
void print_text(std::ostream& out, const subjects::LocalizeReport& report, std::size_t top);
void print_csv(std::ostream& out, const subjects::LocalizeReport& report);
void print_json(std::ostream& out, const subjects::LocalizeReport& report);
void print_page(std::ostream& out, const subjects::LocalizeReport& report);
void print_dot(std::ostream& out, const subjects::LocalizeReport& report);
/// Prints a table that `--spectra` reads.
void print_spectra(std::ostream& out, const Spectra& spectra);

/// What was found, in one line.
std::string summary_of(const subjects::LocalizeReport& report);
/// What the ranking rests on, in one line.
std::string basis_of(const subjects::LocalizeReport& report);

/// Gives the headings of the ranking, and sets which of its columns hold text.
Row ranking_head(const subjects::LocalizeReport& report, std::vector<bool>& is_text);
Row ranking_row(const subjects::LocalizeReport& report, std::size_t position);

/// For each entity, how strongly to colour it, from 0 to 1; none if it was not judged.
std::vector<std::optional<double>> suspicions_of(const subjects::LocalizeReport& report);
std::string colour_of(std::optional<double> suspicion);

}  // namespace sosie::report
