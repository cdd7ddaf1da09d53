#include "commands/handler.hpp"

namespace sosie::commands {
namespace {

class SliceHandler final : public Handler {
 public:
  SliceHandler()
      : Handler(Command::slice, "slice", "Write the part of a model that a goal depends on") {}

  void declare(const Declaration& declaration) override {
    declaration.file("MODEL");
    declaration.add_subject_options();
    declaration.options.begin_group(Options::output);
    declaration.output("Where to write the slice; for a program, a folder");
  }

  [[nodiscard]] Result run(const Call& call, subjects::TraceSink& /*sink*/) const override {
    return subject().slice(call);
  }
};

}  // namespace

std::unique_ptr<Handler> slice_command() {
  return std::make_unique<SliceHandler>();
}

}  // namespace sosie::commands
