#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "formats/lts/mcl.hpp"
#include "subjects/system/verify.hpp"

#include "lts/mu/check.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

using lts::mu::Evidence;

/// A label that matches nothing is likely misspelt, and the formula may then hold for the wrong
/// reason.
void warn_of_unmatched(const lts::mu::Formula& formula, const std::vector<std::string>& labels,
                       std::vector<Diagnostic>& warnings) {
  std::set<std::pair<lts::mu::Formula::Kind, std::string>> seen;
  for (const lts::mu::Formula* atom : atoms_of(formula)) {
    const auto fits = [&](const std::string& label) { return matches(*atom, label); };
    if (!seen.emplace(atom->kind, atom->text).second) {
      continue;
    }
    if (const auto warning = warning_if_unmatched(atom->span, atom->text, labels, fits)) {
      warnings.push_back(*warning);
    }
  }
}

std::string explanation_of(const lts::mu::FormulaResult& verdict, const lts::mu::Formula& formula) {
  const std::string role = verdict.holds ? "witness" : "counterexample";
  const Evidence& evidence = verdict.evidence;
  switch (evidence.kind) {
    case Evidence::Kind::path:
      return evidence.path.empty() ? "the initial state shows it" : "a shortest " + role;
    case Evidence::Kind::lasso:
      return "an endless " + role;
    case Evidence::Kind::beginning:
      return fmt::format("a shortest way to a state in which the rest of the formula {}",
                         verdict.holds ? "holds" : "fails");
    case Evidence::Kind::none:
      break;
  }
  if (verdict.holds) {
    return "";
  }
  return formula.kind == lts::mu::Formula::Kind::diamond ? "there is no such path"
                                                         : "no single path shows it";
}

}  // namespace

AnswerReport check_formula(const LtsOptions& options, const std::atomic<bool>& interrupt) {
  constexpr std::array kinds = {"none", "path", "lasso", "beginning"};
  const Stopwatch stopwatch;
  Sources sources;
  const Source& text = formats::load_formula(options.formula, sources);
  std::vector<Diagnostic> warnings;
  const lts::mu::Formula formula = formats::read_mcl(text, warnings);
  const lts::mu::Equations equations = equations_of(formula);

  SystemReader reader(options, interrupt);
  const lts::Labels& labels = *reader.labels();
  const std::string& path = options.paths.front();
  std::error_code ignored;
  const bool is_suite = std::filesystem::is_directory(path, ignored);
  Suite suite =
      reader.read_suite(is_suite && options.tests.empty() ? options.paths : options.tests);
  lts::Graph system = reachable_part(reader.read(path));
  const lts::mu::FormulaResult verdict = lts::mu::check(system, labels, equations, reader.budget());

  lts::Trace witness = verdict.evidence.path;
  witness.insert(witness.end(), verdict.evidence.cycle.begin(), verdict.evidence.cycle.end());
  AnswerReport report{.summary = fmt::format(
                          "{} {} in {}", text.name == options.formula ? text.name : "the formula",
                          verdict.holds ? "holds" : "fails", path),
                      .holds = verdict.holds,
                      .evidence = kinds.at(static_cast<std::size_t>(verdict.evidence.kind)),
                      .explanation = explanation_of(verdict, formula),
                      .witness = labels.texts_of(witness),
                      .formula = text.text,
                      .warnings = warnings};
  std::ranges::move(reader.warnings(), std::back_inserter(report.warnings));
  if (verdict.evidence.kind == Evidence::Kind::lasso) {
    report.cycle_start = verdict.evidence.path.size();
  }
  if (!suite.tests.empty() && !witness.empty()) {
    report.tests = reader.tests_with(suite, witness);
  }
  warn_of_unmatched(formula, labels.texts_of(labels_in(system)), report.warnings);
  stopwatch.stop(report.timing);
  return report;
}

}  // namespace sosie::subjects
