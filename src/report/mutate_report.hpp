#pragma once

#include <ostream>

#include "report/table.hpp"
#include "subjects/generation.hpp"

namespace sosie::report {

/// Prints at most `top` mutants in each list, and only the summary if `top` is 0.
void print_text(std::ostream& out, const subjects::MutateReport& report, std::size_t top);
/// Prints the kill matrix.
void print_csv(std::ostream& out, const subjects::MutateReport& report);
void print_json(std::ostream& out, const subjects::MutateReport& report);
void print_page(std::ostream& out, const subjects::MutateReport& report);
void print_junit(std::ostream& out, const subjects::MutateReport& report);
/// Prints JSON in the mutation-testing-report-schema of the Stryker tools.
void print_stryker(std::ostream& out, const subjects::MutateReport& report);

void print_text(std::ostream& out, const subjects::GenerateReport& report, std::size_t top);
void print_json(std::ostream& out, const subjects::GenerateReport& report);

/// What was found, in one line.
std::string summary_of(const subjects::MutateReport& report);
/// What that rests on, in a few lines.
std::vector<std::string> basis_of(const subjects::MutateReport& report);
/// What the mutant changes, as in `G -> GE`.
std::string change_of(const subjects::MutateReport::Mutant& mutant);
std::vector<std::string> names_of(const std::vector<std::size_t>& tests,
                                  const subjects::MutateReport& report);

Grid test_grid(const subjects::MutateReport& report);
Grid operator_grid(const subjects::MutateReport& report);
/// The survivors that are closest to being killed come first.
Grid survivor_grid(const subjects::MutateReport& report);
Grid undecided_grid(const subjects::MutateReport& report);
Grid better_grid(const subjects::MutateReport& report);

}  // namespace sosie::report
