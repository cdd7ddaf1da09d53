#include "subjects/system/transform.hpp"

#include <algorithm>

#include "lts/merge.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

void conclude(SystemReport& report, const SystemReader& reader, const LtsOptions& options,
              const Stopwatch& stopwatch) {
  report.labels = reader.labels();
  std::ranges::move(reader.warnings(), std::back_inserter(report.warnings));
  if (options.output) {
    write_system(*options.output, report.result, *report.labels, options.writes_tau);
  }
  stopwatch.stop(report.timing);
}

lts::Trace trace_from(const std::vector<std::string>& texts, lts::Labels& labels,
                      SystemReport& report) {
  const std::vector<std::string> known = labels.texts_of(labels_in(report.result));
  lts::Trace trace;
  for (const std::string& text : texts) {
    trace.push_back(labels.add(text));
    if (const auto warning = warning_if_unmatched(
            {}, text, known, [&](const std::string& label) { return label == text; })) {
      report.warnings.push_back("--trace: " + warning->cause);
    }
  }
  return trace;
}

}  // namespace

std::string describe(lts::Equivalence equivalence) {
  constexpr std::array names = {"strong bisimulation", "branching bisimulation", "traces",
                                "traces with internal steps"};
  return names.at(static_cast<std::size_t>(equivalence));
}

SystemReport merge_tests(const LtsOptions& options, const std::atomic<bool>& interrupt) {
  const Stopwatch stopwatch;
  SystemReader reader(options, interrupt);
  Suite suite = reader.read_suite(options.paths);
  lts::Merger merger = merge(suite.tests, suite.verdicts, reader.budget());
  SystemReport report{.subject = first_few(options.paths),
                      .output = options.output,
                      .deed = "merged",
                      .result = std::move(merger.merged)};
  SystemReport::Merging merging{suite.names, {merger.shared_states, merger.shared_transitions}, {}};
  for (std::size_t at = 0; at < suite.tests.size(); ++at) {
    report.before.states += suite.tests[at].size();
    report.before.transitions += suite.tests[at].transitions().size();
    if (!merger.adds_a_trace[at]) {
      merging.redundant.push_back(suite.names[at]);
    }
  }
  if (!options.trace.empty()) {
    const lts::Trace trace = trace_from(options.trace, *reader.labels(), report);
    merging.with_trace = reader.tests_with(suite, trace);
    merging.with_steps = reader.tests_with(suite, trace, /*is_anywhere=*/true);
  }
  report.merging = std::move(merging);
  conclude(report, reader, options, stopwatch);
  return report;
}

SystemReport reduce_system(const LtsOptions& options, const std::atomic<bool>& interrupt) {
  const Stopwatch stopwatch;
  SystemReader reader(options, interrupt);
  SystemReport report{.subject = options.paths.front(),
                      .output = options.output,
                      .deed = "converted",
                      .result = reader.read(options.paths.front())};
  report.before = Size::of(report.result);
  if (options.equivalence) {
    report.deed = "reduced by " + describe(*options.equivalence);
    report.result = reduced(std::move(report.result), *options.equivalence, reader.budget());
  }
  conclude(report, reader, options, stopwatch);
  return report;
}

}  // namespace sosie::subjects
