#include "commands/handler.hpp"
#include "subjects/output_formats.hpp"
#include "support/limits.hpp"

namespace sosie::commands {
namespace {

class ExplainHandler final : public Handler {
 public:
  ExplainHandler()
      : Handler(Command::explain, "explain", "Find the chance events that made a run fail") {}

  void declare(const Declaration& declaration) override {
    Options& options = declaration.options;
    declaration.file("MODEL");
    declaration.add_subject_options();
    options.begin_group("Model");
    options.flag("--minimize", "In a goal with =?, a run fails if the formula is true",
                 options_.minimize);
    options.begin_group("Method");
    options.whole("--run", 0, 2 * limits::count,
                  "The run to explain; by default, the first that fails", options_.run);
    Option& runs = options.whole("--runs", 1, limits::count,
                                 "Explain all that fail among runs 0 to N-1, and rank their causes",
                                 options_.runs);
    runs.excludes = {"--run"};
    Option& most =
        options.whole("--max-runs", 1, limits::count,
                      "Most runs in which to look for one that fails (default: by their length)",
                      options_.max_runs);
    most.excludes = {"--run", "--runs"};
    options.whole("--replays", 1, limits::campaign_runs,
                  "Replays in a search for causes (default: 400 to 10,000, by the run's size)",
                  options_.replays);
    options.real("--confidence", {0.5, 1 - 1e-12},
                 "Confidence of the risks in a chain or in timed automata", options_.confidence);
    options.begin_group(Options::output);
    declaration.output("Save the causes as overrides, for `simulate --force`");
  }

  void settle(const Call& call) override {
    Handler::settle(call);
    options_.output = call.output;
    options_.has_page = call.has("--report");
  }

  [[nodiscard]] subjects::PlannedOutputs outputs(const Call& call) const override {
    return {{{call.output, output_formats::overrides}}};
  }

  [[nodiscard]] Result run(const Call& call, subjects::TraceSink& /*sink*/) const override {
    return explain_model(subject().as_model(call), options_, call.execution, call.on_progress);
  }

  /// The first rank does all the work.
  [[nodiscard]] ranks::Service service(const Call& /*call*/) const override { return {}; }

 private:
  subjects::ExplainOptions options_;
};

}  // namespace

std::unique_ptr<Handler> explain_command() {
  return std::make_unique<ExplainHandler>();
}

}  // namespace sosie::commands
