#include "subjects/model/subject.hpp"

#include <fmt/core.h>
#include <future>
#include "subjects/model/mutable_model.hpp"
#include "subjects/model/slice_report.hpp"
#include "subjects/output_formats.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

constexpr mutation::StatisticalCriterion usual_criterion{
    .runs = 1000, .is_paired = true, .is_corrected = true};

std::unique_ptr<MutableModel> mutable_model(ModelOptions model,
                                            const std::vector<std::string>& tests,
                                            const StatisticalOptions& statistics,
                                            std::optional<bool> is_more_better, bool reuses) {
  if (const std::optional<std::string>& metric = statistics.metric) {
    if (!consists_of(*metric, "_")) {
      throw InputError(
          fmt::format("for a model, --metric names a goal, and `{}` is no name", *metric),
          "-p also takes one that is written out");
    }
    model.properties.push_back(*metric);
  }
  return std::make_unique<MutableModel>(
      std::move(model), tests, statistics.applied_to(usual_criterion), is_more_better, reuses);
}

ReportSection section_on(const mutation::DetectableEffect& effect) {
  return {
      {fmt::format("detects a change in probability of {:.2g} with 80% power ({:.2g} if the "
                   "mutant's runs are unrelated to the original's)",
                   effect.one_way, effect.unrelated)}};
}

}  // namespace

void add_model_subjects(Subjects& subjects) {
  subjects.push_back(std::make_unique<ModelSubject>());
}

Match ModelSubject::recognise(const SubjectFile& /*file*/, const Call& /*call*/) const {
  return Match::by_default;
}

std::string ModelSubject::files_for(Command command) const {
  switch (command) {
    case Command::check:
    case Command::simulate:
    case Command::explain:
      return "a .sos, PRISM, JANI or UPPAAL file";
    case Command::localize:
      return "a .sos file";
    case Command::slice:
    case Command::mutate:
      return "a .sos, PRISM or UPPAAL file";
    default:
      return "";
  }
}

PlannedOutputs ModelSubject::outputs(const Call& /*call*/) const {
  return {{{slice_.output, output_formats::slice}}};
}

ModelOptions ModelSubject::as_model(const Call& call) const {
  ModelOptions model = model_;
  model.path = call.file.path();
  model.open = [file = call.file] { return std::make_shared<ModelOrigin>(file); };
  model.seed = call.seed;
  return model;
}

std::variant<SimulateEnd, Report> ModelSubject::simulate(const Call& call, TraceSink& sink) const {
  return run_simulate(as_model(call), simulate_, call.interrupt(), sink);
}

SliceReport ModelSubject::find_slice(const Call& call) const {
  return run_slice(as_model(call), slice_, call.execution, call.on_progress);
}

Report ModelSubject::slice(const Call& call) const {
  const SliceReport found = find_slice(call);
  Report report = report_on(found);
  report.failure = found.failure;
  report.interrupted = found.interrupted;
  if (found.failure || found.interrupted) {
    report.text = nullptr;
    report.page = nullptr;
  } else {
    write_output(found.output, output_formats::slice,
                 [&](std::ostream& file) { file << found.text; });
  }
  return report;
}

void ModelSubject::mutate(const Call& call, Campaign& campaign) const {
  const std::unique_ptr<MutableModel> model = mutable_model(
      as_model(call), call.tests, statistics_, is_more_better_, campaign.options().reuses);
  for (std::string& name : campaign.options().selection.only) {
    name = model->system_named(name);
  }
  MutateReport& report = campaign.report();
  try {
    campaign.run(*model);
  } catch (const OriginalFailed& failed) {
    report.failure = failed.failure;
  }
  if (const auto effect = campaign.only_lists() ? std::nullopt : model->detectable_effect()) {
    report.criterion = model->criterion_with(effect);
    report.sections.push_back(section_on(*effect));
  }
}

std::vector<std::string> ModelSubject::inputs_of_ranks(const Call& call) const {
  std::vector<std::string> inputs = files_in(call.tests, ".csv");
  inputs.push_back(model_.properties_file.value_or(""));
  return inputs;
}

ranks::Service ModelSubject::service(const Call& call, const CampaignOptions& campaign) const {
  // No file is read before the first request.
  const std::shared_future model =
      std::async(std::launch::deferred, mutable_model, as_model(call), call.tests, statistics_,
                 is_more_better_, campaign.reuses)
          .share();
  return [model](const std::string& request, const ranks::Say& say, const std::atomic<bool>& stop) {
    model.get()->serve(request, say, stop);
  };
}

}  // namespace sosie::subjects
