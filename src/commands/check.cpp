#include <algorithm>
#include <iterator>
#include <set>
#include "commands/handler.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"

namespace sosie::commands {
namespace {

void declare_precision(Options& options, estimation::Options& check) {
  options.begin_group("Precision");
  options.whole("--runs", 1, limits::count, "Make exactly N runs", check.runs);
  options
      .real("--epsilon", {1e-6, 0.5}, "Half-width of an interval; relative for an expectation",
            check.epsilon)
      .excludes = {"--runs"};
  options.real("--confidence", {0.5, 1 - 1e-12}, "Confidence of an interval", check.confidence);
  options.real("--alpha", {1e-300, 0.5}, "Most chance of a wrong `fails`", check.alpha);
  options.real("--beta", {1e-300, 0.5}, "Most chance of a wrong `holds`", check.beta);
  options.text("--indifference", "X",
               "Use Wald's test, where either verdict may come within X of the threshold",
               [&check](const std::string& value) {
                 check.indifference = subjects::read_real("--indifference", {1e-12, 0.5}, value);
               });
  options.whole("--max-runs", 1, limits::count,
                "Most runs for a goal (default 10,000,000 for a test or an expectation)",
                check.max_runs);
  options.flag("--approximate", "Use Student's t for every expectation", check.approximate);
}

/// Warnings about the options that none of these answers has had a use for.
std::vector<Diagnostic> idle_options(const subjects::CheckReport& report,
                                     const estimation::Options& check, const Call& call) {
  using estimation::Method;
  std::set<Method> methods;
  bool is_any_sequential = false;
  for (const subjects::CheckedPoint& point : report.points) {
    for (const subjects::CheckedGoal& goal : point.goals) {
      methods.insert(goal.result.method);
      is_any_sequential |=
          goal.result.threshold && !check.runs && goal.result.method != Method::clopper_pearson;
    }
  }
  if (methods.empty()) {
    return {};
  }
  std::vector<Diagnostic> warnings;
  for (const std::string option : {"--alpha", "--beta"}) {
    if (call.has(option) && !is_any_sequential) {
      warnings.push_back(option + " is not used: no goal was decided by a sequential test");
    }
  }
  if (check.indifference && !methods.contains(Method::sprt)) {
    warnings.emplace_back(
        "--indifference is not used: it is for a probability with a threshold between 0 and 1, "
        "without a fixed number of runs");
  }
  if (call.has("--epsilon") && methods == std::set{Method::sprt}) {
    warnings.emplace_back("--epsilon does not narrow Wald's test; --indifference does");
  }
  return warnings;
}

class CheckHandler final : public Handler {
 public:
  CheckHandler() : Handler(Command::check, "check", "Estimate probabilities and expectations") {}

  void declare(const Declaration& declaration) override {
    declaration.file("MODEL");
    declaration.add_subject_options();
    declare_precision(declaration.options, options_);
  }

  void settle(const Call& call) override {
    Handler::settle(call);
    if (options_.runs > options_.max_runs.value_or(limits::count)) {
      throw InputError("--runs asks for more runs than --max-runs allows");
    }
    options_.keeps_distributions = call.has("--report");
  }

  [[nodiscard]] Result run(const Call& call, subjects::TraceSink& /*sink*/) const override {
    subjects::CheckReport report =
        run_check(subject().as_model(call), options_, call.execution, call.on_progress);
    report.idle_options = idle_options(report, options_, call);
    return report;
  }

  [[nodiscard]] ranks::Service service(const Call& call) const override {
    return service_for_check(subject().as_model(call), options_);
  }

 private:
  estimation::Options options_;
};

}  // namespace

std::unique_ptr<Handler> check_command() {
  return std::make_unique<CheckHandler>();
}

}  // namespace sosie::commands
