#include <algorithm>
#include "commands/handler.hpp"
#include "subjects/system/report.hpp"
#include "subjects/system/subject.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::commands {
namespace {

using subjects::LtsOptions;

constexpr const char* system_help =
    "A system as .aut or DOT, a state machine, an action system, or a folder of tests to merge";

void declare_system(Options& options, LtsOptions& lts, const char* name, const char* help) {
  Option& system = options.text(name, "", help,
                                [&lts](const std::string& value) { lts.paths.push_back(value); });
  system.is_required = true;
  system.names_inputs = true;
}

void declare_relation(Options& options, LtsOptions& lts, bool has_ioco) {
  const std::string choices = has_ioco ? "strong, branching, trace, strong-trace or ioco"
                                       : "strong, branching, trace or strong-trace";
  const auto store = [&lts, choices, has_ioco](const std::string& value) {
    const std::string name = lower_case(value) == "traces" ? "trace" : lower_case(value);
    const auto* const found = std::ranges::find(lts::equivalence_names, name);
    if (found != lts::equivalence_names.end()) {
      lts.equivalence = static_cast<lts::Equivalence>(found - lts::equivalence_names.begin());
    } else if (!has_ioco || name != "ioco") {
      subjects::refuse_value("--by", choices, value);
    }
  };
  options.text("--by", "NAME", choices, store).is_required = true;
}

void declare_result(Options& options, LtsOptions& lts) {
  options.file("-o,--output", "Where to write the result: an .aut or a .dot file", lts.output);
  declare_tau(options, lts);
}

void declare_merge(Options& options, LtsOptions& lts) {
  options.paths("FILE", "Tests as .aut or DOT, or folders of .aut files", lts.paths).is_required =
      true;
  declare_result(options, lts);
  Option& trace =
      options.list("--trace", "LABEL", "Name the tests that have these steps", lts.trace);
  trace.values = Option::Values::many;
}

void declare_reduce(Options& options, LtsOptions& lts) {
  declare_system(options, lts, "FILE", system_help);
  declare_relation(options, lts, /*has_ioco=*/false);
  declare_result(options, lts);
}

void declare_formula(Options& options, LtsOptions& lts) {
  declare_system(options, lts, "FILE", system_help);
  Option& formula = options.text("FORMULA", "", "An .mcl file, or the formula itself",
                                 [&lts](const std::string& value) { lts.formula = value; });
  formula.is_required = true;
  formula.names_inputs = true;
  options.paths("--tests", "Name those of these tests that have the witness", lts.tests);
}

void declare_compare(Options& options, LtsOptions& lts) {
  declare_system(options, lts, "SPEC", system_help);
  declare_system(options, lts, "IMPL", "Another; for ioco, the implementation");
  declare_relation(options, lts, /*has_ioco=*/true);
  declare_directions(options, lts);
}

subjects::Report report_on_result(subjects::SystemReport made) {
  return report_on(std::move(made));
}

subjects::Report report_on_result(const subjects::AnswerReport& answer) {
  subjects::Report report = report_on(answer);
  report.holds = answer.holds;
  return report;
}

/// The four commands differ in their own options, and in the function that does their work.
template <auto DeclareOwn, auto Work>
class LtsHandler final : public Handler {
 public:
  LtsHandler(const char* name, const char* help) : Handler(Command::lts, name, help) {}

  void declare(const Declaration& declaration) override {
    DeclareOwn(declaration.options, lts_);
    subjects::declare_max_states(declaration.options, lts_.max_states);
    declare_labels(declaration.options, lts_);
    declaration.add_subject_options();
  }

  /// A file that no subject translates is read as .aut or DOT.
  void recognise(const subjects::Subjects& all, Call& call) override {
    for (const std::vector<std::string>& paths : {lts_.paths, lts_.tests}) {
      for (const std::string& path : paths) {
        const subjects::SubjectFile file(path);
        if (auto translator = recognise_file(all, file, call).as_system(file)) {
          lts_.translators[path] = std::move(translator);
        }
      }
    }
  }

  void settle(const Call& /*call*/) override {
    if (lts_.equivalence && (!lts_.inputs.empty() || !lts_.outputs.empty())) {
      throw InputError("--inputs and --outputs go with --by ioco");
    }
    if (lts_.output) {
      subjects::require_place_for_system(*lts_.output, lts_.paths);
    }
  }

  [[nodiscard]] subjects::PlannedOutputs outputs(const Call& /*call*/) const override {
    return {{{lts_.output, subjects::format_of_system(lts_.output.value_or(""))}}};
  }

  [[nodiscard]] Result run(const Call& call, subjects::TraceSink& /*sink*/) const override {
    return report_on_result(Work(lts_, call.interrupt()));
  }

 private:
  LtsOptions lts_;
};

}  // namespace

Handlers lts_commands() {
  Handlers handlers;
  handlers.push_back(std::make_unique<LtsHandler<declare_merge, subjects::merge_tests>>(
      "lts merge", "Make one system of the traces of tests"));
  handlers.push_back(std::make_unique<LtsHandler<declare_reduce, subjects::reduce_system>>(
      "lts reduce", "Write the smallest equivalent system"));
  handlers.push_back(std::make_unique<LtsHandler<declare_formula, subjects::check_formula>>(
      "lts check", "Check a formula of the mu-calculus"));
  handlers.push_back(std::make_unique<LtsHandler<declare_compare, subjects::compare_systems>>(
      "lts compare", "Decide an equivalence, or conformance by ioco"));
  return handlers;
}

}  // namespace sosie::commands
