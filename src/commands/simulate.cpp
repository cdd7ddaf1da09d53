#include "commands/handler.hpp"

namespace sosie::commands {
namespace {

class SimulateHandler final : public Handler {
 public:
  SimulateHandler()
      : Handler(Command::simulate, "simulate",
                "Show runs of a model, or what traffic policies achieve") {}

  void declare(const Declaration& declaration) override {
    declaration.file("MODEL");
    declaration.add_subject_options();
    declaration.options.begin_group("Trace");
    declaration.options.paths("--tests", "Files or folders of tests", declaration.call.tests);
  }

  [[nodiscard]] Result run(const Call& call, subjects::TraceSink& sink) const override {
    return std::visit([](auto found) { return Result(std::move(found)); },
                      subject().simulate(call, sink));
  }
};

}  // namespace

std::unique_ptr<Handler> simulate_command() {
  return std::make_unique<SimulateHandler>();
}

}  // namespace sosie::commands
