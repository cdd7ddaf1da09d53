#include <algorithm>
#include "commands/handler.hpp"
#include "formats/table/workbooks.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::commands {
namespace {

localization::Method method_named(const std::string& name) {
  const auto* const found = std::ranges::find(localization::method_names, lower_case(name));
  if (found == localization::method_names.end()) {
    subjects::refuse_value("--method", "`bayes`, `tarantula`, `ochiai`, `dstar` or `op2`", name);
  }
  return static_cast<localization::Method>(found - localization::method_names.begin());
}

/// It works on a model, or on a table of spectra, which is no subject of any other command.
class LocalizeHandler final : public Handler {
 public:
  LocalizeHandler()
      : Handler(Command::localize, "localize",
                "Find the constituent or link that makes a goal fail") {}

  void declare(const Declaration& declaration) override {
    Options& options = declaration.options;
    declaration.file("MODEL").is_required = false;
    declaration.add_subject_options();
    options.begin_group("Model");
    options.flag("--minimize", "Take less to be better in a goal with =?", options_.minimize);
    options.begin_group("Method");
    options
        .file("--baseline", "A good version: find the differences that explain the drop", baseline_)
        .names_inputs = true;
    options.items("--vary-attribute", "NAME", "Let interventions change it, as in truck.place",
                  options_.attributes.varied);
    options.items("--keep-attribute", "NAME", "Leave it as it is: it is no sign of health",
                  options_.attributes.kept);
    Option& table =
        options.file("--spectra", "Rank from a table of teams, without a model", spectra_);
    table.names_inputs = true;
    options.list(
        "--column", "HEADING=ROLE",
        "What a column of that table holds, such as members, probability, entity or ignore",
        options_.columns);
    options.text("--method", "NAME", "bayes (the default), tarantula, ochiai, dstar or op2",
                 [this](const std::string& value) { options_.method = method_named(value); });
    options.whole("--runs", 1, limits::count, "Most runs in all (default: as many as it takes)",
                  options_.runs);
    options.whole("--teams", 1, limits::count,
                  "Teams for a formula (default 100, or more in a large pool)", options_.teams);
    options.real("--confidence", {0.5, 0.99}, "Probability of a credible interval",
                 options_.confidence);
  }

  void settle(const Call& call) override {
    Handler::settle(call);
    const std::string& path = call.file.path();
    if (spectra_) {
      call.refuse_any(
          {"MODEL", "--property", "--properties", "--set", "--minimize", "--runs", "--teams",
           "--max-steps", "--save-spectra", "--baseline", "--vary-attribute", "--keep-attribute"},
          "--spectra runs no model, so it does not go with {}");
    } else if (path.empty()) {
      throw InputError("`localize` needs a model, or --spectra FILE",
                       "see `sosie localize --help`");
    } else {
      call.refuse_any({"--column"}, "{} goes with --spectra");
      table::refuse_workbook(path);
    }
    if (lower_case(path).ends_with(".csv")) {
      throw InputError("a table is not a model", "write --spectra " + shell_word(path));
    }
    if (options_.method != localization::Method::bayes) {
      call.refuse_any({"--baseline", "--vary-attribute", "--keep-attribute"},
                      "a formula only ranks teams, so it does not go with {}");
    }
    if (baseline_) {
      call.refuse_any({"--save-spectra"}, "--baseline tries no teams, so it does not go with {}");
    }
    if (options_.teams && options_.method == localization::Method::bayes) {
      throw InputError("--teams goes with a formula; the default method has a team for each run");
    }
  }

  [[nodiscard]] Result run(const Call& call, subjects::TraceSink& /*sink*/) const override {
    if (spectra_) {
      return subjects::localize_spectra(*spectra_, options_, call.seed, call.execution.threads);
    }
    return localize_model(subject().as_model(call), options_for(call), call.execution,
                          call.on_progress);
  }

  [[nodiscard]] ranks::Service service(const Call& call) const override {
    return service_for_localize(subject().as_model(call), options_for(call));
  }

 private:
  [[nodiscard]] subjects::LocalizeOptions options_for(const Call& call) const {
    subjects::LocalizeOptions options = options_;
    options.saves_spectra = call.has("--save-spectra");
    if (baseline_) {
      Call on_baseline = call;
      // A pipe can be read only once.
      if (*baseline_ != call.file.path()) {
        on_baseline.file = subjects::SubjectFile(*baseline_);
      }
      options.baseline = subject().as_model(on_baseline);
    }
    return options;
  }

  subjects::LocalizeOptions options_;
  std::optional<std::string> baseline_;
  std::optional<std::string> spectra_;
};

}  // namespace

std::unique_ptr<Handler> localize_command() {
  return std::make_unique<LocalizeHandler>();
}

}  // namespace sosie::commands
