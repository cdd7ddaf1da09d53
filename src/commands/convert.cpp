#include "commands/handler.hpp"

namespace sosie::commands {
namespace {

class ConvertHandler final : public Handler {
 public:
  ConvertHandler()
      : Handler(Command::convert, "convert",
                "Write a machine or a system as .aut or DOT, or the side file or automata of an "
                "EAST-ADL model") {}

  void declare(const Declaration& declaration) override {
    declaration.file("MODEL");
    declaration.output("The file to write").is_required = true;
    declaration.add_subject_options();
  }

  [[nodiscard]] Result run(const Call& call, subjects::TraceSink& /*sink*/) const override {
    return subject().convert(call);
  }

 private:
  [[nodiscard]] std::string objection_to_subject() const override {
    return "`convert` takes an EAST-ADL model in EAXML, a machine or a transition system";
  }
};

}  // namespace

std::unique_ptr<Handler> convert_command() {
  return std::make_unique<ConvertHandler>();
}

}  // namespace sosie::commands
