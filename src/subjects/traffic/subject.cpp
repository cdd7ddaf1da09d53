// Policies for traffic lights, which are run in SUMO scenarios.

#include "subjects/subject.hpp"
#include <fmt/core.h>
#include <algorithm>
#include <iterator>
#include "subjects/output_formats.hpp"
#include "subjects/statistical_options.hpp"
#include "subjects/traffic/generate.hpp"
#include "subjects/traffic/mutable_policies.hpp"
#include "subjects/traffic/report.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"

namespace sosie::subjects {
namespace {

/// A paired test of ten runs gives no p-value below 0.002, too little for more than a few tests.
constexpr mutation::StatisticalCriterion criterion_for_policies{
    .runs = 10, .is_paired = false, .is_corrected = true};
constexpr std::int64_t runs_to_compare = 10;

class TrafficSubject final : public Subject {
 public:
  [[nodiscard]] std::string noun() const override { return "traffic policies"; }

  /// Other commands leave the file to the readers of models, which refuse policies by name, and
  /// tell best what is wrong with any other XML.
  [[nodiscard]] Match recognise(const SubjectFile& file, const Call& call) const override {
    const bool is_own = !files_for(call.command).empty() && traffic::is_policy_file(file.path());
    return is_own ? Match::by_ending : Match::none;
  }

  [[nodiscard]] std::string files_for(Command command) const override {
    const bool is_able =
        command == Command::simulate || command == Command::mutate || command == Command::generate;
    return is_able ? "an .xml file of traffic policies" : "";
  }

  void declare(Command command, Options& options) override {
    if (command == Command::simulate) {
      declare_simulation(options);
      return;
    }
    options.add_help("--tests", command == Command::mutate
                                    ? "SUMO scenarios for policies"
                                    : "for policies, the SUMO scenarios to vary");
    options.add_help("--operators", "the same for policies");
    statistics_.declare(options);
    declare_conditions(options, "the original's mean total time");
  }

  void settle(const Call& call) override {
    if (call.command == Command::generate && !call.has("--score")) {
      call.refuse_any(
          {"--operators", "--values", "--only", "--exclude", "--mutants", "--sample",
           "--confidence", "--runs", "--alpha", "--paired", "--unpaired", "--correction",
           "--metric", "--store", "--no-reuse", "--report", "--junit", "--stryker"},
          "{} is for a campaign, so it needs --score");
    }
    if (other_policies_ && !call.has("--runs") && !call.has("--run")) {
      simulation_.runs = runs_to_compare;
    }
    if (!call.tests.empty() && simulation_.runs > limits::campaign_runs) {
      throw InputError(fmt::format("policies take at most --runs {}", limits::campaign_runs));
    }
  }

  [[nodiscard]] PlannedOutputs outputs(const Call& /*call*/) const override {
    return {{{simulation_.signals_file, output_formats::signals, true}}};
  }

  [[nodiscard]] std::vector<std::string> referred_inputs(const Call& call) const override {
    std::vector<std::string> inputs;
    for (const std::string& test : files_in(call.tests, ".sumocfg")) {
      std::ranges::copy(traffic::read_scenario(test).inputs, std::back_inserter(inputs));
    }
    return inputs;
  }

  [[nodiscard]] std::variant<SimulateEnd, Report> simulate(const Call& call,
                                                           TraceSink& /*sink*/) const override {
    PolicyRunOptions options = simulation_;
    options.paths = {call.file.path()};
    if (other_policies_) {
      options.paths.push_back(*other_policies_);
    }
    const TrafficReport found =
        simulate_policies(options, scenarios_of(call), call.execution, call.on_progress);
    Report report = report_on(found);
    report.incidents = found.effort.incidents;
    report.has_lost_runs = found.effort.has_losses;
    report.interrupted = found.effort.interrupted;
    if (report.interrupted) {
      report.page = nullptr;
    } else if (options.signals_file) {
      report.attachments.push_back(
          {*options.signals_file, output_formats::signals, found.signals.value_or("")});
    }
    return report;
  }

  void mutate(const Call& call, Campaign& campaign) const override {
    const Source& source = call.file.load(campaign.sources());
    traffic::Policies policies = traffic::read_policies(source);
    if (call.tests.empty() && !campaign.only_lists()) {
      throw InputError("policies need tests to run in",
                       "name .sumocfg files, or a folder of them, with --tests");
    }
    const traffic::Metric metric =
        statistics_.metric ? traffic::Metric::named(*statistics_.metric) : traffic::Metric{};
    const mutation::StatisticalCriterion criterion = statistics_.applied_to(criterion_for_policies);
    campaign.report().language = "html";
    traffic::Testbed testbed(call.tests, scenarios_of(call).conditions, campaign.session());
    if (campaign.session().is_stopping()) {
      campaign.report().criterion = criterion.summary("a timeout");
      return;
    }
    traffic::MutablePolicies subject(source, std::move(policies), testbed, criterion, metric);
    campaign.run(subject);
  }

  [[nodiscard]] std::variant<GenerateReport, Report> generate(
      const Call& call, const GenerateOptions& options,
      const CampaignOptions& campaign_options) const override {
    const auto score = [&](const std::vector<std::string>& written) {
      Call scoring = call;
      scoring.tests = written;
      return with_campaign(scoring, campaign_options,
                           [&](Campaign& campaign) { mutate(scoring, campaign); });
    };
    return generate_scenarios(call, scenarios_of(call), options, score);
  }

  [[nodiscard]] std::vector<std::string> inputs_of_ranks(const Call& call) const override {
    return referred_inputs(call);
  }

  [[nodiscard]] ranks::Service service(const Call& /*call*/,
                                       const CampaignOptions& /*campaign*/) const override {
    return traffic::service_for_jobs();
  }

 private:
  [[nodiscard]] ScenarioOptions scenarios_of(const Call& call) const {
    ScenarioOptions scenarios{call.tests, conditions_};
    scenarios.conditions.seed = call.seed;
    return scenarios;
  }

  void declare_simulation(Options& options) {
    Option& other =
        options.file("OTHER", "More policies, to compare with the first", other_policies_);
    other.value_name = "";
    other.names_inputs = true;
    other.refusal = {"`simulate` takes one model; only traffic policies come in twos"};
    options.add_help("--tests", "SUMO scenarios for policies");
    // A model takes these two as well, and has their help.
    options.whole("--runs", 1, limits::count, "", simulation_.runs);
    options.whole("--run", 0, 2 * limits::count, "", simulation_.first_run);
    declare_conditions(options, "the mean total time without policies");
    options.real("--confidence", {0.5, 1 - 1e-12}, "Confidence of the interval of a difference",
                 simulation_.confidence);
    options.file("--signals", "Write the states of the lights, for sumo-gui",
                 simulation_.signals_file);
  }

  /// `reference_time` is the time of which a timeout is a multiple.
  void declare_conditions(Options& options, const std::string& reference_time) {
    options.refuse_elsewhere({"{0} is for traffic policies, and not for {1}"});
    options.begin_group("Policies");
    options.real("--timeout", {1, 1e6}, "End a run after so many times " + reference_time,
                 conditions_.timeout_factor);
    options.real("--amber", {0, 3600},
                 "Seconds of amber when a policy takes a light or hands it back",
                 conditions_.amber_seconds);
    options.real("--patience", {0.1, 1e6},
                 "Real seconds without a tick after which SUMO counts as hung",
                 conditions_.patience);
  }

  traffic::Conditions conditions_;
  PolicyRunOptions simulation_;
  std::optional<std::string> other_policies_;
  StatisticalOptions statistics_;
};

}  // namespace

void add_traffic_subjects(Subjects& subjects) {
  subjects.push_back(std::make_unique<TrafficSubject>());
}

}  // namespace sosie::subjects
