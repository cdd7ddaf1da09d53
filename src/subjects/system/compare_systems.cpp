#include <fmt/core.h>

#include <algorithm>

#include "lts/compare.hpp"
#include "lts/ioco.hpp"
#include "subjects/system/transform.hpp"
#include "subjects/system/verify.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

AnswerReport by_equivalence(lts::Equivalence equivalence, const LtsOptions& options,
                            SystemReader& reader) {
  const std::vector<std::string>& names = options.paths;
  lts::Graph first = reader.read(names[0]);
  const std::optional<lts::Difference> difference =
      compare(std::move(first), reader.read(names[1]), equivalence, reader.budget());
  AnswerReport report{fmt::format("{} and {} {} by {}", names[0], names[1],
                                  difference ? "differ" : "are equivalent", describe(equivalence)),
                      !difference};
  if (!difference) {
    return report;
  }
  report.witness = reader.labels()->texts_of(difference->labels);
  const std::string& able = names[difference->is_of_first ? 0 : 1];
  const std::string& unable = names[difference->is_of_first ? 1 : 0];
  if (difference->kind == lts::Difference::Kind::trace) {
    report.evidence = "trace";
    report.explanation = "a shortest trace that is only in " + able;
  } else if (difference->kind == lts::Difference::Kind::choice) {
    report.evidence = "choice";
    report.explanation = fmt::format(
        "they differ in their choices: before the last of these steps, {} may be in a state that "
        "offers it, and {} in one that does not",
        able, unable);
    if (equivalence == lts::Equivalence::branching) {
      report.notes.emplace_back("internal steps that change no choice are left out");
    }
  } else {
    report.explanation = "the search for a trace that shows it has reached --max-states";
  }
  return report;
}

AnswerReport by_ioco(const LtsOptions& options, SystemReader& reader) {
  const std::vector<std::string>& names = options.paths;
  lts::Labels& labels = *reader.labels();
  // That changes nothing that a tester can see, and spares the search most internal steps.
  lts::Graph specification =
      reduced(reader.read(names[0]), lts::Equivalence::branching, reader.budget());
  lts::Graph implementation =
      reduced(reader.read(names[1]), lts::Equivalence::branching, reader.budget());
  lts::Directions directions(options.inputs, options.outputs, labels);
  const auto [violation, allowed, swallowed] =
      check_ioco(specification, implementation, directions, reader.budget());
  AnswerReport report{fmt::format("{} {} to {} by ioco", names[1],
                                  violation.empty() ? "conforms" : "does not conform", names[0]),
                      violation.empty()};
  if (!violation.empty()) {
    report.evidence = "trace";
    report.witness = labels.texts_of(violation);
    report.explanation =
        "a shortest trace; in the place of its last step, the specification allows only " +
        first_few(labels.texts_of(allowed));
  }
  if (std::ranges::count(violation, directions.quiescence()) +
              std::ranges::count(allowed, directions.quiescence()) >
          0 &&
      !violation.empty()) {
    report.notes.push_back(
        fmt::format("`{}` is quiescence: no output comes", lts::quiescence_text));
  }
  if (swallowed) {
    report.notes.push_back(
        fmt::format("where {} cannot take an input, such as `{}`, it is taken to ignore it",
                    names[1], labels[*swallowed]));
  }
  lts::Trace used = labels_in(specification);
  std::ranges::copy(labels_in(implementation), std::back_inserter(used));
  report.warnings = directions.warnings(used);
  return report;
}

}  // namespace

AnswerReport compare_systems(const LtsOptions& options, const std::atomic<bool>& interrupt) {
  const Stopwatch stopwatch;
  SystemReader reader(options, interrupt);
  AnswerReport report = options.equivalence ? by_equivalence(*options.equivalence, options, reader)
                                            : by_ioco(options, reader);
  std::ranges::move(reader.warnings(), std::back_inserter(report.warnings));
  stopwatch.stop(report.timing);
  return report;
}

}  // namespace sosie::subjects
