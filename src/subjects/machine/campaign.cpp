#include "subjects/machine/campaign.hpp"

#include <fmt/core.h>
#include "subjects/machine/mutable_machine.hpp"
#include "subjects/machine/testing/test_files.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

ReportSection section_on(const machines::Candidates& candidates) {
  const auto& [given, found, is_smallest] = candidates;
  return {
      {fmt::format("{} with the kills of all {} that were tried: {}{} from shortest differences",
                   is_smallest ? "the fewest tests" : "few tests", with_commas(given + found),
                   given > 0 ? with_commas(given) + " given, " : "", with_commas(found))},
      {{"candidates",
        JsonFields{{"given", given}, {"search", found}, {"suite_is_smallest", is_smallest}}}}};
}

/// The first inputs and delays of a trace, on one line.
std::string stimuli_in(const std::vector<std::string>& trace) {
  constexpr std::size_t longest = 60;
  std::string text;
  for (const std::string& label : trace) {
    if (label.starts_with("ctr ") || label.starts_with("obs after(")) {
      if (text.size() > longest) {
        return text + " ...";
      }
      text += (text.empty() ? "" : " ") + label.substr(label.find(' ') + 1);
    }
  }
  return text;
}

ChosenSuite chosen_suite(const machines::MutableMachine& machine, const MutateReport& report) {
  const std::vector<machines::TestGraph>& tests = machine.suite();
  std::vector<std::vector<std::string>> kills(tests.size());
  for (const MutateReport::Mutant& mutant : report.mutants) {
    for (const std::size_t test : mutant.verdict.killed_by) {
      kills[test].push_back(mutant.id);
    }
  }
  ChosenSuite suite{
      .table = {"", {true, true, false, true}, {{"test", "origin", "steps", "inputs and delays"}}},
      .index = json_of(tests, kills, report.subject.name, machine.alphabet())};
  for (std::size_t at = 0; at < tests.size(); ++at) {
    const std::string origin = machine.given()[at] ? "given" : "search";
    const std::vector<std::string> trace = machine.alphabet().texts(tests[at].main_trace());
    suite.tests.push_back({tests[at].name,
                           aut_of(tests[at], machine.alphabet()),
                           {origin, with_commas(std::ssize(trace)), stimuli_in(trace)},
                           {{"origin", origin}}});
    if (!trace.empty()) {
      suite.tests.back().fields.push_back({"trace", trace});
    }
  }
  return suite;
}

machines::EarlierSuite suite_in(const std::filesystem::path& folder) {
  const std::filesystem::path index = folder / machines::suite_file;
  std::error_code ignored;
  try {
    return std::filesystem::exists(index, ignored) ? machines::earlier_suite(index)
                                                   : machines::EarlierSuite{};
  } catch (const InputError& error) {
    throw error.with_note("so this file is not replaced; choose another folder");
  }
}

}  // namespace

std::optional<ChosenSuite> mutate_machine(const Call& call, const MachineOptions& options,
                                          Campaign& campaign,
                                          const std::function<std::string()>& next_name) {
  machines::MutableMachine machine(
      call.file.load(campaign.sources()),
      {options.for_reading(), options.for_exploring(&campaign.session().interrupt()), call.tests,
       next_name});
  if (call.tests.empty() && !campaign.only_lists() && !next_name) {
    throw InputError("a machine needs tests to be judged by",
                     "name .aut files, or a folder of them, with --tests; `generate` makes some");
  }
  campaign.run(machine);
  if (!next_name || campaign.session().is_stopping()) {
    return std::nullopt;
  }
  campaign.report().sections.push_back(section_on(machine.candidates()));
  return chosen_suite(machine, campaign.report());
}

SuiteFormat format_of_machine_suite(const Call& call) {
  namespace files = std::filesystem;
  const machines::EarlierSuite earlier = suite_in(call.output.value_or("."));
  // An .aut file has no room for a checksum, so the index keeps one under the test's name.
  const auto read_checksum =
      [digests = earlier.digests](const std::string& path) -> std::optional<StoredChecksum> {
    const auto stored = digests.find(files::path(path).stem().string());
    if (stored == digests.end()) {
      return std::nullopt;
    }
    return StoredChecksum{stored->second, {without_carriage_returns(bytes_of(path))}};
  };
  const bool is_of_other =
      files::path(earlier.subject).filename() != files::path(call.file.path()).filename();
  return {".aut", read_checksum, std::string(machines::suite_file),
          is_of_other ? earlier.subject : ""};
}

}  // namespace sosie::subjects
