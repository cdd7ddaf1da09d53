#include "analyses/slicing/slices.hpp"

#include <algorithm>
#include <iostream>

#include "cli/arguments.hpp"
#include "subjects/model/sliced_model.hpp"
#include "subjects/model/subject.hpp"

namespace sosie::test {
namespace {

subjects::SliceReport slice_file(const std::string& path, const Words& options) {
  const cli::Arguments arguments =
      cli::parse_arguments(Words{"slice", path, "-o", "unwritten"} + options, std::cout).value();
  subjects::SliceReport report =
      dynamic_cast<const subjects::ModelSubject&>(arguments.handler->subject())
          .find_slice(arguments.call);
  if (report.failure) {
    throw std::runtime_error(render(report.failure->diagnostic));
  }
  return report;
}

}  // namespace

Sliced::Sliced(const std::string& model, const Words& options)
    : whole("whole", model),
      report(slice_file(whole.path(), options)),
      slice("slice", report.text) {}

std::string Sliced::code() const {
  const std::string end = "// end of sosie-slice\n\n";
  return report.text.substr(report.text.find(end) + end.size());
}

Reply Sliced::check(const Words& options) const {
  return sosie(Words{"check", slice.path(), "--runs", "10"} + options);
}

std::vector<RunOutcome> outcomes_of(const std::string& path, const std::string& goal, int runs,
                                    const Words& options) {
  const cli::Arguments arguments =
      cli::parse_arguments(Words{"check", path, "-p", goal} + options, std::cout).value();
  const subjects::ModelOptions model = arguments.handler->subject().as_model(arguments.call);
  subjects::Inputs inputs(model);
  const Settings settings = single_settings(model.settings);
  subjects::LoadedModel subject(model, inputs, settings);
  const std::vector<Property> goals = subject.asked_properties();
  subject.require_all_settings_used();
  const Request request = subject.request(settings, goals);
  const subjects::SlicedModel sliced(subject, goals, request.setup);
  engine::Engine engine(sliced.entity_table(), {goals}, model.executor);
  const std::atomic<bool> stop = false;
  const std::unique_ptr<Worker> worker = engine.start(request, stop);
  std::vector<RunOutcome> outcomes(static_cast<std::size_t>(runs));
  for (int run = 0; run < runs; ++run) {
    Outcome outcome;
    if (worker->run(run, {true}, {&outcome, 1}) == RunEnd::complete) {
      outcomes[static_cast<std::size_t>(run)] = {outcome.value, outcome.steps};
    }
  }
  return outcomes;
}

int count_differences(const std::vector<RunOutcome>& whole, const std::vector<RunOutcome>& other) {
  int differences = 0;
  for (std::size_t run = 0; run < whole.size(); ++run) {
    differences += whole[run] && whole[run] != other.at(run) ? 1 : 0;
  }
  return differences;
}

testing::AssertionResult keeps_runs(const Sliced& sliced, const std::string& goal,
                                    const Words& options) {
  constexpr int runs = 200;
  const auto whole = outcomes_of(sliced.whole.path(), goal, runs, options + Words{"--no-slice"});
  if (std::ranges::count(whole, whole.front()) == runs ||
      std::ranges::count(whole, RunOutcome{}) > 0) {
    return testing::AssertionFailure() << "the whole model's runs fail, or are all alike";
  }
  if (whole != outcomes_of(sliced.whole.path(), goal, runs, options)) {
    return testing::AssertionFailure() << "the slice that `check` makes has other runs";
  }
  if (whole != outcomes_of(sliced.slice.path(), goal, runs, options + Words{"--no-slice"})) {
    return testing::AssertionFailure() << "this has other runs:\n" << sliced.report.text;
  }
  return testing::AssertionSuccess();
}

}  // namespace sosie::test
