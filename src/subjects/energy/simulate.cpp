#include "subjects/energy/simulate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/energy/signals/test_file.hpp"
#include "subjects/energy/loading.hpp"

namespace sosie::subjects {
namespace {

/// With a sample at each change too, so that every row has its energy.
void sample_changes(energy::Moments& moments) {
  std::vector<energy::Time> samples;
  std::ranges::set_union(moments.changes, moments.samples, std::back_inserter(samples));
  moments.samples = std::move(samples);
}

}  // namespace

SimulateEnd replay_tests(const SubjectFile& model, const std::vector<std::string>& paths,
                         TraceSink& sink) {
  Sources sources;
  TraceHead head;
  const energy::LoadedArchitecture design = load_design(model, sources, head.warnings);
  std::vector<energy::SignalTest> tests =
      read_tests(paths, &design.architecture, sources, head.warnings);
  const std::optional<energy::SignalThreshold>& threshold = design.architecture.testing.threshold;
  head.columns.push_back({energy::with_unit("time", design.architecture.time_unit)});
  for (const std::string& input : input_headings(design.architecture)) {
    head.columns.push_back({input});
  }
  head.columns.push_back(
      {.name = energy::with_unit("energy", design.architecture.testing.energy_unit),
       .moves = true});
  if (threshold) {
    head.columns.push_back({"threshold"});
  }
  head.model = model.path();
  head.has_many_runs = tests.size() > 1;
  sink.begin(head);

  SimulateEnd end;
  energy::Replayer replayer(design.architecture);
  for (std::size_t at = 0; at < tests.size() && !end.failure; ++at) {
    energy::SignalTest& test = tests[at];
    sample_changes(test.stimulus.moments);
    const energy::Response response = replayer.run(test.stimulus);
    test.expected = response.energy;
    sink.begin_run(static_cast<std::int64_t>(at));
    for (std::vector<std::string>& row : rows_of(test)) {
      if (row.back().empty()) {
        break;  // the run has failed
      }
      if (threshold) {
        row.push_back(fmt::format("{:.12g}", threshold->limit_for(test.expected.back())));
      }
      sink.row(row);
    }
    RunSummary summary{.is_complete = !response.fault};
    if (head.has_many_runs) {
      summary.notes.push_back(fmt::format("run {} has the inputs of {}", at, test.name));
    }
    sink.end_run(summary);
    if (const auto& fault = response.fault) {
      end.failure = {static_cast<std::int64_t>(at), error_at(fault->span, fault->cause), ""};
    }
  }
  sink.end(end);
  return end;
}

}  // namespace sosie::subjects
