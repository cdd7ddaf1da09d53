// The JSON of `mutate`, `generate`, `test` and `simulate` on policies, and that for the Stryker
// tools.

#include "report/json_values.hpp"
#include "report/mutate_report.hpp"
#include "report/test_report.hpp"
#include "report/traffic_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using commands::MutateReport;
using commands::TrafficReport;
using mutation::Status;
using mutation::Trial;

Json timing_of(const commands::SessionCost& effort) {
  return {{"seconds", effort.timing.seconds},    {"cpu_seconds", effort.timing.cpu_seconds},
          {"ranks", effort.timing.ranks},        {"handed_out", effort.timing.handed_out},
          {"threads", effort.timing.threads},    {"steps", effort.steps},
          {"stored_runs", effort.recalled_runs}, {"incidents", effort.incidents}};
}

Json trials_of(const mutation::MutantVerdict& verdict, const MutateReport& report) {
  constexpr std::array ends = {"not run", "compared", "timed out", "failed", "invalid", "diverged"};
  Json trials = Json::array();
  for (const Trial& trial : verdict.trials) {
    // An exact trial has nothing to add to `killed_by`.
    if (report.criterion.is_exact || (!trial.has_acted && trial.end == Trial::End::compared)) {
      continue;
    }
    Json outcomes = Json::array();
    for (const mutation::Comparison& comparison : trial.comparisons) {
      outcomes.push_back(
          {{"outcome", report.outcomes[outcomes.size()].name},
           {"original", number(comparison.original)},
           {"mutant", number(comparison.mutant)},
           {"original_cut_off", comparison.original_cut_offs},
           {"mutant_cut_off", comparison.mutant_cut_offs},
           {"p_value", report.criterion.threshold ? Json() : Json(comparison.p_value)}});
    }
    trials.push_back(
        {{"test", report.tests[static_cast<std::size_t>(&trial - verdict.trials.data())].name},
         {"end", ends.at(static_cast<std::size_t>(trial.end))},
         {"outcomes", outcomes}});
  }
  return trials;
}

Json mutants_of(const MutateReport& report) {
  Json mutants = Json::array();
  for (const MutateReport::Mutant& mutant : report.mutants) {
    const mutation::MutantVerdict& verdict = mutant.verdict;
    mutants.push_back(
        {{"id", mutant.id},
         {"operator", mutant.op},
         {"line", mutant.begin.line},
         {"column", mutant.begin.column},
         {"scope", mutant.scope},
         {"before", mutant.before},
         {"after", mutant.after},
         {"diff", mutant.diff},
         {"status", name_of(verdict.status)},
         {"killed_by", names_of(verdict.killed_by, report)},
         {"better", verdict.is_better()},
         {"better_in", names_of(verdict.better_in, report)},
         {"survival", verdict.survival ? Json(name_of(*verdict.survival)) : Json()},
         {"duplicate_of", verdict.duplicate_of.empty() ? Json() : Json(verdict.duplicate_of)},
         {"reason", verdict.reason},
         {"trials", trials_of(verdict, report)}});
  }
  return mutants;
}

Json criterion_of(const MutateReport& report) {
  const mutation::KillCriterion& criterion = report.criterion;
  if (criterion.is_exact) {
    return {{"test", "ioco"}};
  }
  if (const auto& threshold = criterion.threshold) {
    return {{"test", "threshold"},
            {"threshold", threshold->amount},
            {"relative", threshold->is_relative}};
  }
  const auto& effect = report.detectable;
  return {{"test", criterion.is_paired ? "paired" : "mann-whitney"},
          {"runs", criterion.runs},
          {"reference_runs", criterion.reference_runs()},
          {"alpha", criterion.alpha},
          {"correction", criterion.is_corrected ? "holm" : "none"},
          {"detectable", effect ? Json{{"runs", effect->runs},
                                       {"one_way", effect->one_way},
                                       {"unrelated", effect->unrelated}}
                                : Json()}};
}

Json counts_of(const MutateReport& report) {
  Json counts = Json::object();
  for (const Status status :
       {Status::killed, Status::survived, Status::equivalent, Status::invalid, Status::unknown}) {
    counts[name_of(status)] = report.count(status);
  }
  return counts;
}

Json candidates_of(const std::optional<commands::GeneratedSuite>& suite) {
  if (!suite) {
    return {};
  }
  if (const auto* searched = std::get_if<machines::Candidates>(&suite->candidates)) {
    return {{"given", searched->given},
            {"search", searched->found},
            {"suite_is_smallest", searched->is_smallest}};
  }
  const auto& [given, random, from_solver, solver_kills, is_smallest] =
      std::get<energy::Candidates>(suite->candidates);
  return {{"given", given},
          {"random", random},
          {"solver", from_solver},
          {"solver_kills", solver_kills},
          {"suite_is_smallest", is_smallest}};
}

const char* stryker_status(const mutation::MutantVerdict& verdict) {
  if (verdict.status == Status::killed) {
    const auto times_out = [&](std::size_t test) {
      return verdict.trials[test].end == Trial::End::timed_out;
    };
    return std::ranges::all_of(verdict.killed_by, times_out) ? "Timeout" : "Killed";
  }
  if (verdict.status == Status::survived) {
    return verdict.survival == mutation::Survival::never_fired ? "NoCoverage" : "Survived";
  }
  if (verdict.status == Status::invalid && verdict.duplicate_of.empty()) {
    return verdict.trials.empty() ? "CompileError" : "RuntimeError";
  }
  return verdict.status == Status::unknown ? "Pending" : "Ignored";
}

template <typename Figure, typename Convert>
Json figures_of(const TrafficReport::Figures<Figure>& figures, const Convert& convert) {
  Json named = Json::object();
  for (std::size_t at = 0; at < figures.size(); ++at) {
    named[replace_all(name_of(traffic::quantities.at(at)), ' ', "_")] =
        figures.at(at) ? convert(*figures.at(at)) : Json();
  }
  return named;
}

/// Those of all vehicles, with those of each type under `types`.
template <typename Figure, typename Convert>
Json by_type(const std::vector<TrafficReport::Figures<Figure>>& figures,
             const TrafficReport::ScenarioResults& test, const Convert& convert) {
  Json all = figures_of(figures[0], convert);
  all["types"] = Json::object();
  for (std::size_t kind = 1; kind < figures.size(); ++kind) {
    all["types"][test.vehicles[kind]] = figures_of(figures[kind], convert);
  }
  return all;
}

Json test_of(const TrafficReport::ScenarioResults& test, const TrafficReport& report) {
  Json versions = Json::array();
  for (const TrafficReport::Version& version : test.versions) {
    Json made = {{"policies", &version == &test.versions.back() ? Json() : Json(version.name)}};
    made.update(by_type(version.figures, test, number));
    made["fired"] = Json::object();
    for (const auto& [id, firings] : version.firings) {
      made["fired"][id] = firings;
    }
    for (const TrafficReport::Figures<double>& run : version.runs) {
      made["runs"].push_back(figures_of(run, number));
    }
    versions.push_back(std::move(made));
  }
  Json differences;
  if (!test.differences.empty()) {
    differences = {{"of", test.versions[report.compared.second].name},
                   {"less", test.versions[report.compared.first].name}};
    differences.update(
        by_type(test.differences, test, [](const TrafficReport::Difference& difference) {
          return Json{{"mean", difference.mean},
                      {"low", difference.interval.low},
                      {"high", difference.interval.high}};
        }));
  }
  return {{"test", test.name},
          {"results", versions},
          {"differences", differences},
          {"notes", test.notes}};
}

}  // namespace

void print_json(std::ostream& out, const MutateReport& report) {
  Json tests = Json::array();
  Json subset = Json::array();
  for (const MutateReport::TestScore& test : report.tests) {
    tests.push_back({{"name", test.name},
                     {"score", or_null(test.score)},
                     {"kills", test.kills},
                     {"sole_kills", test.sole_kills},
                     {"subsumes", names_of(test.subsumes, report)}});
    if (test.is_in_subset) {
      subset.push_back(test.name);
    }
  }

  const std::optional<Range>& interval = report.interval;
  const Json whole = {{"format", format_version},
                      {"subject", report.subject.name},
                      {"seed", report.seed},
                      {"score", or_null(report.score)},
                      {"low", interval ? Json(interval->low) : or_null(report.score)},
                      {"high", interval ? Json(interval->high) : or_null(report.score)},
                      {"confidence", report.confidence},
                      {"population", report.population},
                      {"drawn", report.drawn},
                      {"verdict", report.min_score ? Json(report.min_score_verdict()) : Json()},
                      {"counts", counts_of(report)},
                      {"criterion", criterion_of(report)},
                      {"tests", tests},
                      {"subset", subset},
                      {"subset_is_smallest", report.is_subset_smallest},
                      {"mutants", mutants_of(report)},
                      {"notes", report.notes},
                      {"failure", failure_of(report.failure)},
                      {"interrupted", report.effort.interrupted},
                      {"timing", timing_of(report.effort)}};
  out << dump(whole, 2) << '\n';
}

void print_stryker(std::ostream& out, const MutateReport& report) {
  const auto place = [](const Position& position) {
    return Json{{"line", position.line}, {"column", position.column}};
  };
  Json mutants = Json::array();
  for (const MutateReport::Mutant& mutant : report.mutants) {
    mutants.push_back({{"id", mutant.id},
                       {"mutatorName", mutant.op},
                       {"replacement", mutant.after},
                       {"location", {{"start", place(mutant.begin)}, {"end", place(mutant.end)}}},
                       {"status", stryker_status(mutant.verdict)},
                       {"statusReason", mutant.verdict.reason},
                       {"killedBy", names_of(mutant.verdict.killed_by, report)}});
  }
  Json tests = Json::array();
  for (const MutateReport::TestScore& test : report.tests) {
    tests.push_back({{"id", test.name}, {"name", test.name}});
  }
  Json whole = {{"schemaVersion", "2"},
                {"thresholds", {{"high", 80}, {"low", 60}}},
                {"framework", {{"name", "Sosie"}}}};
  whole["files"][report.subject.name] = {
      {"language", traffic::is_policy_file(report.subject.name) ? "html" : "text"},
      {"source", report.subject.text},
      {"mutants", mutants}};
  whole["testFiles"][""]["tests"] = tests;
  out << dump(whole, 2) << '\n';
}

void print_json(std::ostream& out, const commands::GenerateReport& report) {
  Json files = Json::array();
  for (const auto& [path, vehicles, demand, types, origin, trace] : report.tests) {
    files.push_back(
        origin.empty()
            ? Json{{"path", path}, {"vehicles", vehicles}, {"demand", demand}, {"types", types}}
            : Json{{"path", path}, {"origin", origin}});
    if (!trace.empty()) {
      files.back()["trace"] = trace;
    }
  }
  const std::optional<MutateReport>& campaign = report.campaign;
  const Json whole = {{"format", format_version},
                      {"subject", report.subject},
                      {"seed", report.seed},
                      {"tests", report.tests.size()},
                      {"files", files},
                      {"score", campaign ? or_null(campaign->score) : Json()},
                      {"counts", campaign ? counts_of(*campaign) : Json()},
                      {"criterion", campaign ? criterion_of(*campaign) : Json()},
                      {"candidates", campaign ? candidates_of(campaign->suite) : Json()},
                      {"mutants", campaign ? mutants_of(*campaign) : Json::array()},
                      {"notes", campaign ? Json(campaign->notes) : Json::array()},
                      {"failure", campaign ? failure_of(campaign->failure) : Json()},
                      {"interrupted", report.effort.interrupted},
                      {"timing", timing_of(report.effort)}};
  out << dump(whole, 2) << '\n';
}

void print_json(std::ostream& out, const commands::TestReport& report) {
  Json results = Json::array();
  for (const commands::TestReport::Result& result : report.results) {
    const std::optional<energy::Deviation>& deviation = result.deviation;
    results.push_back({{"test", result.test},
                       {"verdict", result.has_passed ? "pass" : "fail"},
                       {"time", deviation ? Json(result.time) : Json()},
                       {"expected", deviation ? Json(deviation->expected) : Json()},
                       {"found", deviation ? Json(deviation->found) : Json()},
                       {"threshold", deviation ? Json(deviation->limit) : Json()},
                       {"detail", result.detail}});
  }
  const Json whole = {{"format", format_version},
                      {"against", report.against},
                      {"passed", std::ssize(report.results) - report.failures()},
                      {"failed", report.failures()},
                      {"results", results},
                      {"notes", report.notes},
                      {"timing", timing_of(report.timing)}};
  out << dump(whole, 2) << '\n';
}

void print_json(std::ostream& out, const TrafficReport& report) {
  Json tests = Json::array();
  for (const TrafficReport::ScenarioResults& test : report.tests) {
    tests.push_back(test_of(test, report));
  }
  const Json whole = {{"format", format_version},
                      {"seed", report.seed},
                      {"first_run", report.first_run},
                      {"runs", report.runs},
                      {"confidence", report.confidence},
                      {"tests", tests},
                      {"watch", report.signals ? Json(report.watching_command) : Json()},
                      {"interrupted", report.effort.interrupted},
                      {"timing", timing_of(report.effort)}};
  out << dump(whole, 2) << '\n';
}

}  // namespace sosie::report
