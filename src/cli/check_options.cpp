#include "cli/check_options.hpp"

#include "support/limits.hpp"

namespace sosie::cli {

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
                 check.indifference = read_real("--indifference", {1e-12, 0.5}, value);
               });
  options.whole("--max-runs", 1, limits::count,
                "Most runs for a goal (default 10,000,000 for a test or an expectation)",
                check.max_runs);
  options.flag("--approximate", "Use Student's t for every expectation", check.approximate);
}

std::vector<Diagnostic> idle_options(const commands::CheckReport& report,
                                     const Arguments& arguments) {
  using estimation::Method;
  std::set<Method> methods;
  bool is_any_sequential = false;
  for (const commands::CheckedPoint& point : report.points) {
    for (const commands::CheckedGoal& goal : point.goals) {
      methods.insert(goal.result.method);
      is_any_sequential |= goal.result.threshold && !arguments.check.runs &&
                           goal.result.method != Method::clopper_pearson;
    }
  }
  if (methods.empty()) {
    return {};
  }
  std::vector<Diagnostic> warnings;
  for (const std::string option : {"--alpha", "--beta"}) {
    if (arguments.given.contains(option) && !is_any_sequential) {
      warnings.push_back(option + " is not used: no goal was decided by a sequential test");
    }
  }
  if (arguments.check.indifference && !methods.contains(Method::sprt)) {
    warnings.emplace_back(
        "--indifference is not used: it is for a probability with a threshold between 0 and 1, "
        "without a fixed number of runs");
  }
  if (arguments.given.contains("--epsilon") && methods == std::set{Method::sprt}) {
    warnings.emplace_back("--epsilon does not narrow Wald's test; --indifference does");
  }
  return warnings;
}

}  // namespace sosie::cli
