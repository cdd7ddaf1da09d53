#include "cli/lts_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cli/machine_options.hpp"
#include "formats/machines/read.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::cli {
namespace {

using commands::LtsOptions;

constexpr const char* system_help =
    "A system as .aut or DOT, a state machine, an action system, or a folder of tests to merge";

void declare_directions(Options& options, LtsOptions& lts) {
  options.list("--inputs", "PATTERN", "The inputs (default: `ctr ...`, `?...` and `...?`)",
               lts.inputs);
  options.list("--outputs", "PATTERN", "The outputs (default: `obs ...`, `!...` and `...!`)",
               lts.outputs);
}

class LtsDeclarer : public Options {
 public:
  explicit LtsDeclarer(Arguments& arguments) : arguments_(arguments), lts_(arguments.lts) {}

  void for_merge() {
    Option& tests = list("FILE", "", "Tests as .aut or DOT, or folders of .aut files", lts_.paths);
    tests.values = Option::Values::many;
    tests.is_required = true;
    for_result();
    list("--trace", "LABEL", "Name the tests that have these steps", lts_.trace).values =
        Option::Values::many;
    for_rest();
  }

  void for_reduce() {
    for_system("FILE", system_help);
    for_relation(/*has_ioco=*/false);
    for_result();
    for_rest();
  }

  void for_check() {
    for_system("FILE", system_help);
    text("FORMULA", "", "An .mcl file, or the formula itself",
         [&lts = lts_](const std::string& value) { lts.formula = value; })
        .is_required = true;
    list("--tests", "PATH", "Name those of these tests that have the witness", lts_.tests).values =
        Option::Values::many;
    for_rest();
  }

  void for_compare() {
    for_system("SPEC", system_help);
    for_system("IMPL", "Another; for ioco, the implementation");
    for_relation(/*has_ioco=*/true);
    declare_directions(*this, lts_);
    for_rest();
  }

 private:
  void for_system(const char* name, const char* help) {
    text(name, "", help, [&lts = lts_](const std::string& value) {
      lts.paths.push_back(value);
    }).is_required = true;
  }

  void for_relation(bool has_ioco) {
    const std::string choices = has_ioco ? "strong, branching, trace, strong-trace or ioco"
                                         : "strong, branching, trace or strong-trace";
    text("--by", "NAME", choices, [&lts = lts_, choices, has_ioco](const std::string& value) {
      const std::string name = lower_case(value) == "traces" ? "trace" : lower_case(value);
      const auto* const found = std::ranges::find(lts::equivalence_names, name);
      if (found != lts::equivalence_names.end()) {
        lts.equivalence = static_cast<lts::Equivalence>(found - lts::equivalence_names.begin());
      } else if (!has_ioco || name != "ioco") {
        refuse_value("--by", choices, value);
      }
    }).is_required = true;
  }

  void for_result() {
    file("-o,--output", "Where to write the result: an .aut or a .dot file", lts_.output);
    flag("--tau", "Write the internal label as tau, for mCRL2, and not as i", lts_.writes_tau);
  }

  void for_rest() {
    declare_limit(*this, lts_);
    declare_labels(*this, lts_);
    declare_machine(*this, arguments_, /*has_settings=*/false);
    begin_group("Output");
    flag("--json", "Print one JSON object",
         [&format = arguments_.format] { format = Format::json; });
    flag("-q,--quiet", "Print only the main finding", arguments_.quiet);
    file("--report", "Also write a page in HTML", arguments_.report_file);
  }

  Arguments& arguments_;
  LtsOptions& lts_;
};

}  // namespace

void declare_limit(Options& options, LtsOptions& lts) {
  options.whole("--max-states", 1, limits::lts_size / 10,
                "Most states of a machine, a determinisation or a search (default " +
                    with_commas(lts.max_states) + ")",
                lts.max_states);
}

void declare_labels(Options& options, LtsOptions& lts) {
  options.begin_group("Labels of a transition system");
  options.list("--rename", "'PATTERN -> LABEL'",
               "Rename what matches; \\1 is its first \\(group\\)", lts.rules.renamed);
  options.list("--hide", "PATTERN", "Make what matches internal", lts.rules.hidden);
  options.list("--keep", "PATTERN", "Hide all that does not match", lts.rules.kept);
  options.flag("--whole-labels", "Keep `in / out` of a Mealy machine as one label",
               lts.keeps_labels_whole);
  options.flag("--edges-only", "Ignore the labels and shapes of the states in a DOT file",
               lts.reads_only_edges);
}

void declare_purposes(Options& options, LtsOptions& lts) {
  options.begin_group("Test purposes");
  options.list("--purpose", "PATH", "A test purpose as .aut, or a folder of them", lts.purposes);
  options.flag("--complete", "Write the complete test graph, with every way to a pass",
               lts.wants_complete_graph);
  declare_directions(options, lts);
  declare_limit(options, lts);
  declare_labels(options, lts);
}

std::vector<Subcommand> declare_lts_commands(Arguments& arguments) {
  const auto options = [&](void (LtsDeclarer::*declare)()) {
    LtsDeclarer declarer(arguments);
    (declarer.*declare)();
    return static_cast<const Options&>(declarer);
  };
  return {{"lts", "Merge, reduce, check and compare labelled transition systems"},
          {"lts merge", "Make one system of the traces of tests", options(&LtsDeclarer::for_merge)},
          {"lts reduce", "Write the smallest equivalent system", options(&LtsDeclarer::for_reduce)},
          {"lts check", "Check a formula of the mu-calculus", options(&LtsDeclarer::for_check)},
          {"lts compare", "Decide an equivalence, or conformance by ioco",
           options(&LtsDeclarer::for_compare)}};
}

void settle_lts(const Call& call, Arguments& arguments) {
  static const std::set<std::string> own = {
      "--purpose", "--complete", "--inputs",       "--outputs",    "--max-states", "--rename",
      "--hide",    "--keep",     "--whole-labels", "--edges-only", "--tau"};
  static const std::set<std::string> common = {
      "SUBJECT",  "MODEL", "-o",     "--output", "--json",    "-q",        "--quiet",
      "--report", "-j",    "--jobs", "--seed",   "--machine", "--swallow", "--set"};
  LtsOptions& lts = arguments.lts;
  if (arguments.command == Command::lts_compare && lts.equivalence &&
      (!lts.inputs.empty() || !lts.outputs.empty())) {
    throw InputError("--inputs and --outputs go with --by ioco");
  }
  if (arguments.command >= Command::lts) {
    return;
  }
  const bool is_system = commands::is_system_file(arguments.model.path) ||
                         machines::is_machine_file(arguments.model.path);
  if (is_system && arguments.command != Command::generate &&
      arguments.command != Command::convert) {
    throw InputError::about_file(arguments.model.path,
                                 "a transition system is for `lts`, `generate` and `convert`");
  }
  for (const std::string& option : call.given) {
    if (own.contains(option) != is_system && !common.contains(option)) {
      throw InputError(fmt::format(
          fmt::runtime(is_system
                           ? "{} is not for a transition system and its purposes"
                           : "{} is for a transition system, as .aut or DOT, or for a machine"),
          option));
    }
  }
  if (!is_system) {
    return;
  }
  if (arguments.command == Command::generate && lts.purposes.empty()) {
    throw InputError("tests of a transition system are made from purposes",
                     "name one with --purpose FILE");
  }
  lts.paths = {arguments.model.path};
  const bool generates = arguments.command == Command::generate;
  lts.output = generates ? arguments.generate.folder : std::exchange(arguments.converted_file, {});
  arguments.command = generates ? Command::lts_purposes : Command::lts_reduce;
}

}  // namespace sosie::cli
