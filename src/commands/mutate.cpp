#include "commands/campaign_options.hpp"
#include "commands/handler.hpp"
#include "subjects/output_formats.hpp"

namespace sosie::commands {
namespace {

class MutateHandler final : public Handler {
 public:
  MutateHandler()
      : Handler(Command::mutate, "mutate", "Judge tests by the faults that they notice") {}

  void declare(const Declaration& declaration) override {
    Options& options = declaration.options;
    declaration.file("SUBJECT");
    options.begin_group("Tests");
    options.paths("--tests", "Files or folders of tests", declaration.call.tests);
    declare_mutants(options, campaign_);
    options.flag("--list", "List the mutants, and run none", campaign_.only_lists);
    Option& show = options.text("--show", "ID", "Show one as a diff",
                                [this](const std::string& value) { campaign_.shown = value; });
    show.excludes = {"--list"};
    declaration.output("With --show: write it as a whole file");
    declare_min_score(options, campaign_);
    declaration.add_subject_options();
    declare_store(options, campaign_);
    declare_shards(options, campaign_);
  }

  void settle(const Call& call) override {
    Handler::settle(call);
    if (!campaign_.store) {
      call.refuse_any({"--merge"}, "{} needs --store, to merge them into");
    }
    if (!campaign_.shown) {
      call.refuse_any({"--output"}, "-o writes one mutant, which --show must name");
    }
    require_place_for_store(campaign_);
  }

  [[nodiscard]] subjects::PlannedOutputs outputs(const Call& call) const override {
    subjects::PlannedOutputs planned = subject().outputs(call);
    planned.files.insert(planned.files.begin(), {call.output, output_formats::mutant});
    return planned;
  }

  [[nodiscard]] Result run(const Call& call, subjects::TraceSink& /*sink*/) const override {
    return with_campaign(call, campaign_,
                         [&](subjects::Campaign& campaign) { subject().mutate(call, campaign); });
  }

  [[nodiscard]] ranks::Service service(const Call& call) const override {
    return subject().service(call, campaign_);
  }

 private:
  subjects::CampaignOptions campaign_;
};

}  // namespace

std::unique_ptr<Handler> mutate_command() {
  return std::make_unique<MutateHandler>();
}

}  // namespace sosie::commands
