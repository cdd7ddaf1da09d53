#include "commands/handler.hpp"
#include "formats/table/workbooks.hpp"
#include "support/error.hpp"

namespace sosie::commands {
namespace {

class TestHandler final : public Handler {
 public:
  TestHandler()
      : Handler(Command::test, "test",
                "Run tests against a program, a model, or what a bench has measured") {}

  void declare(const Declaration& declaration) override {
    Option& tests = declaration.options.paths(
        "TESTS", "Tests as .aut, JSON or CSV, or folders of them", declaration.call.tests);
    tests.is_required = true;
    Option& against = declaration.file("--against");
    against.value_name = "PATH";
    against.is_required = false;
    declaration.add_subject_options();
  }

  void recognise(const subjects::Subjects& all, Call& call) override {
    if (!call.has("--against") && !call.has("--command")) {
      throw InputError("`test` needs something to test",
                       "give --command PROGRAM, or --against MODEL");
    }
    for (const std::unique_ptr<Subject>& kind : all) {
      kinds_.push_back(kind.get());
    }
    Handler::recognise(all, call);
  }

  void settle(const Call& call) override {
    refuse_tests_of_others(call);
    Handler::settle(call);
  }

  [[nodiscard]] Result run(const Call& call, subjects::TraceSink& /*sink*/) const override {
    return subject().test(call);
  }

 private:
  void refuse_tests_of_others(const Call& call) const {
    for (const Subject* kind : kinds_) {
      if (kind != &subject()) {
        kind->refuse_own_tests(call);
      }
    }
  }

  void refuse_subject(const Call& call) const override {
    refuse_tests_of_others(call);
    table::refuse_workbook(call.file.path());
    throw InputError::about_file(
        call.file.path(),
        "--against takes an EAXML file, a recording as CSV, or a folder of those");
  }

  std::vector<const Subject*> kinds_;
};

}  // namespace

std::unique_ptr<Handler> test_command() {
  return std::make_unique<TestHandler>();
}

}  // namespace sosie::commands
