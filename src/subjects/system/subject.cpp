#include "subjects/system/subject.hpp"

#include <filesystem>
#include "subjects/system/report.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

constexpr const char* only_for_systems =
    "{0} is for a transition system, as .aut or DOT, or for a machine";

}  // namespace

void add_system_subjects(Subjects& subjects) {
  subjects.push_back(std::make_unique<SystemSubject>());
}

Option& declare_max_states(Options& options, std::int64_t& max_states) {
  Option& option =
      options.whole("--max-states", 1, limits::lts_size / 10,
                    "Most states of a machine, a determinisation or a search (default " +
                        with_commas(max_states) + ")",
                    max_states);
  option.refusal = {only_for_systems};
  return option;
}

void declare_labels(Options& options, LtsOptions& lts) {
  options.begin_group("Labels of a transition system");
  options.list("--rename", "'PATTERN -> LABEL'",
               "Rename what matches; \\1 is its first \\(group\\)", lts.rules.renamed);
  options.list("--hide", "PATTERN", "Make what matches internal", lts.rules.hidden);
  options.list("--keep", "PATTERN", "Hide all that does not match", lts.rules.kept);
  options.flag("--whole-labels", "Keep `in / out` of a Mealy machine as one label",
               lts.dot.keeps_labels_whole);
  options.flag("--edges-only", "Ignore the labels and shapes of the states in a DOT file",
               lts.dot.reads_only_edges);
}

void declare_directions(Options& options, LtsOptions& lts) {
  options.list("--inputs", "PATTERN", "The inputs (default: `ctr ...`, `?...` and `...?`)",
               lts.inputs);
  options.list("--outputs", "PATTERN", "The outputs (default: `obs ...`, `!...` and `...!`)",
               lts.outputs);
}

void declare_tau(Options& options, LtsOptions& lts) {
  options.flag("--tau", "Write the internal label as tau, for mCRL2, and not as i", lts.writes_tau);
}

void require_place_for_system(const std::string& path, const std::vector<std::string>& inputs) {
  if (std::filesystem::path(path).has_extension() && !formats::notation_named_by(path)) {
    throw InputError::about_file(path, "a transition system is written as .aut, .dot or .gv");
  }
  std::error_code ignored;
  for (const std::string& input : inputs) {
    if (lower_case(path).ends_with(".aut") &&
        is_same_file(std::filesystem::absolute(path, ignored).parent_path(), input)) {
      throw InputError::about_file(
          path, "each .aut file in this folder counts as a test; choose another place");
    }
  }
}

Match SystemSubject::recognise(const SubjectFile& file, const Call& /*call*/) const {
  return formats::notation_named_by(file.path()) ? Match::by_ending : Match::none;
}

std::string SystemSubject::files_for(Command command) const {
  const bool is_able =
      command == Command::generate || command == Command::convert || command == Command::lts;
  return is_able ? "a transition system as .aut or DOT" : "";
}

void SystemSubject::refuse_command(const Call& call) const {
  throw InputError::about_file(call.file.path(),
                               "a transition system is for `lts`, `generate` and `convert`");
}

void SystemSubject::declare(Command command, Options& options) {
  options.refuse_elsewhere({only_for_systems});
  if (command == Command::generate) {
    options.begin_group("Test purposes");
    Option& purposes = options.list("--purpose", "PATH",
                                    "A test purpose as .aut, or a folder of them", lts_.purposes);
    purposes.names_inputs = true;
    options.flag("--complete", "Write the complete test graph, with every way to a pass",
                 lts_.wants_complete_graph);
    declare_directions(options, lts_);
    declare_max_states(options, lts_.max_states);
    declare_labels(options, lts_);
  } else if (command == Command::convert) {
    options.add_help("--output", "for a system or a machine, .aut or .dot");
    declare_max_states(options, lts_.max_states);
    declare_labels(options, lts_);
    declare_tau(options, lts_);
  }
}

std::string SystemSubject::refusal_of(const Option& /*option*/, const Call& /*call*/) const {
  return not_for_systems;
}

void SystemSubject::settle(const Call& call) {
  // No campaign is run, so none of its options apply.
  Options own;
  declare(call.command, own);
  std::vector<std::string> allowed = own.names();
  allowed.insert(allowed.end(), {"SUBJECT", "MODEL", "-o", "--output", "--json", "-q", "--quiet",
                                 "--report", "-j", "--jobs", "--seed"});
  call.allow_only(allowed, not_for_systems);
  if (call.command == Command::generate && lts_.purposes.empty()) {
    throw InputError("tests of a transition system are made from purposes",
                     "name one with --purpose FILE");
  }
  if (call.command == Command::convert) {
    require_place_for_system(call.output.value_or(""), {call.file.path()});
  }
}

PlannedOutputs SystemSubject::outputs(const Call& call) const {
  if (call.command != Command::convert) {
    return {};
  }
  return {{{call.output, format_of_system(call.output.value_or(""))}}};
}

LtsOptions SystemSubject::options_for(const Call& call) const {
  LtsOptions options = lts_;
  options.paths = {call.file.path()};
  options.output = call.output;
  if (SystemTranslator translator = as_system(call.file)) {
    options.translators[call.file.path()] = std::move(translator);
  }
  return options;
}

std::variant<GenerateReport, Report> SystemSubject::generate(
    const Call& call, const GenerateOptions& /*options*/,
    const CampaignOptions& /*campaign*/) const {
  PurposeReport found = generate_from_purposes(options_for(call), call.interrupt());
  const bool reaches_all = found.tests() == std::ssize(found.results);
  Report report = report_on(std::move(found));
  report.holds = reaches_all;
  return report;
}

Report SystemSubject::convert(const Call& call) const {
  return report_on(reduce_system(options_for(call), call.interrupt()));
}

}  // namespace sosie::subjects
