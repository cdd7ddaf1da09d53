// The JSON of `mutate` and `generate`, and that for the Stryker tools.

#include "report/json_values.hpp"
#include "report/mutate_report.hpp"
#include "support/overloaded.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using mutation::Status;
using mutation::Trial;
using subjects::MutateReport;

Json object_of(const JsonFields& fields) {
  Json object = Json::object();
  for (const JsonField& field : fields) {
    object[field.name] =
        std::visit(Overloaded{[](std::monostate /*null*/) { return Json(); },
                              [](const JsonFields& inner) { return object_of(inner); },
                              [](const auto& plain) { return Json(plain); }},
                   field.value);
  }
  return object;
}

void add_sections(const MutateReport& report, Json& whole) {
  for (const subjects::ReportSection& section : report.sections) {
    whole.update(object_of(section.fields));
  }
}

Json trials_of(const mutation::MutantVerdict& verdict, const MutateReport& report) {
  constexpr std::array ends = {"not run", "compared", "timed out", "failed", "invalid", "diverged"};
  Json trials = Json::array();
  for (const Trial& trial : verdict.trials) {
    // A trial without outcomes has nothing to add to `killed_by`.
    if (report.outcomes.empty() || (!trial.has_acted && trial.end == Trial::End::compared)) {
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
           {"first_runs", comparison.first_runs > 0 ? Json(comparison.first_runs) : Json()},
           {"p_value", report.criterion.significance ? Json(comparison.p_value) : Json()}});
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

Json counts_of(const MutateReport& report) {
  Json counts = Json::object();
  for (const Status status :
       {Status::killed, Status::survived, Status::equivalent, Status::invalid, Status::unknown}) {
    counts[name_of(status)] = report.count(status);
  }
  return counts;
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
  Json whole = {{"format", format_version},
                {"subject", report.subject.name},
                {"seed", report.seed},
                {"score", or_null(report.score)},
                {"low", interval ? Json(interval->low) : or_null(report.score)},
                {"high", interval ? Json(interval->high) : or_null(report.score)},
                {"confidence", report.confidence},
                {"population", report.population},
                {"population_is_exact", report.is_population_exact},
                {"drawn", report.drawn},
                {"verdict", report.min_score ? Json(report.min_score_verdict()) : Json()},
                {"counts", counts_of(report)},
                {"criterion", object_of(report.criterion.fields)}};
  add_sections(report, whole);
  whole.update({{"tests", tests},
                {"subset", subset},
                {"subset_is_smallest", report.is_subset_smallest},
                {"mutants", mutants_of(report)},
                {"notes", report.notes},
                {"failure", failure_of(report.failure)},
                {"interrupted", report.effort.interrupted},
                {"timing", timing_of(report.effort)}});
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
      {"language", report.language}, {"source", report.subject.text}, {"mutants", mutants}};
  whole["testFiles"][""]["tests"] = tests;
  out << dump(whole, 2) << '\n';
}

void print_json(std::ostream& out, const subjects::GenerateReport& report) {
  Json files = Json::array();
  for (const subjects::GenerateReport::WrittenTest& test : report.tests) {
    files.push_back({{"path", test.path}});
    files.back().update(object_of(test.fields));
  }
  const std::optional<MutateReport>& campaign = report.campaign;
  Json whole = {{"format", format_version},
                {"subject", report.subject},
                {"seed", report.seed},
                {"tests", report.tests.size()},
                {"files", files},
                {"score", campaign ? or_null(campaign->score) : Json()},
                {"counts", campaign ? counts_of(*campaign) : Json()},
                {"criterion", campaign ? object_of(campaign->criterion.fields) : Json()},
                {"candidates", nullptr}};  // for a section to fill in
  if (campaign) {
    add_sections(*campaign, whole);
  }
  whole.update({{"mutants", campaign ? mutants_of(*campaign) : Json::array()},
                {"notes", campaign ? Json(campaign->notes) : Json::array()},
                {"failure", campaign ? failure_of(campaign->failure) : Json()},
                {"interrupted", report.effort.interrupted},
                {"timing", timing_of(report.effort)}});
  out << dump(whole, 2) << '\n';
}

}  // namespace sosie::report
