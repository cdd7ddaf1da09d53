#include "commands/campaign_options.hpp"
#include "commands/handler.hpp"
#include "support/limits.hpp"

namespace sosie::commands {
namespace {

class GenerateHandler final : public Handler {
 public:
  GenerateHandler()
      : Handler(
            Command::generate, "generate",
            "Write tests for a machine, an EAST-ADL model or traffic policies, or from purposes") {}

  void declare(const Declaration& declaration) override {
    Options& options = declaration.options;
    declaration.file("SUBJECT");
    options.begin_group("Tests");
    options.paths("--tests", "Tests to begin with", declaration.call.tests);
    Option& folder = declaration.output("The folder to write the tests to");
    folder.value_name = "DIR";
    folder.is_required = true;
    options.whole("--count", 1, limits::generated_tests,
                  "Random tests (default 10; for an EAXML file, 100 to choose from)",
                  options_.count);
    options.flag("--score", "For policies: also run a campaign, with the options of `mutate` below",
                 options_.scores);
    declare_mutants(options, campaign_);
    declaration.add_subject_options();
    declare_store(options, campaign_);
  }

  void settle(const Call& call) override {
    Handler::settle(call);
    require_place_for_store(campaign_);
  }

  [[nodiscard]] Result run(const Call& call, subjects::TraceSink& /*sink*/) const override {
    require_folder(call.output.value_or("."));
    return std::visit([](auto found) { return Result(std::move(found)); },
                      subject().generate(call, options_, campaign_));
  }

  [[nodiscard]] ranks::Service service(const Call& call) const override {
    return subject().service(call, campaign_);
  }

 private:
  [[nodiscard]] std::string objection_to_subject() const override {
    return "tests are generated for state machines, action systems, traffic policies and EAST-ADL "
           "models, and this is none of them";
  }

  subjects::GenerateOptions options_;
  subjects::CampaignOptions campaign_;
};

}  // namespace

std::unique_ptr<Handler> generate_command() {
  return std::make_unique<GenerateHandler>();
}

}  // namespace sosie::commands
