#include "cli/machine_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/machines/read.hpp"
#include "subjects/machine/testing/test_files.hpp"

namespace sosie::cli {
namespace {

using Names = std::set<std::string>;

const Names for_output = {"--json", "--csv", "-q", "--quiet", "--report", "-j", "--jobs", "--seed"};
const Names for_reading = {"--machine", "--set", "--max-states", "--tick", "--partial"};
const Names for_campaigns = {"SUBJECT", "--swallow", "--tests",   "--operators", "--values",
                             "--only",  "--exclude", "--mutants", "--sample",    "--confidence",
                             "--list",  "--show",    "-o",        "--output",    "--min-score",
                             "--top",   "--junit",   "--stryker", "--score",     "--no-reuse",
                             "--shard"};
const Names for_programs = {"--command",   "--map",       "--real-time",
                            "--time-unit", "--tolerance", "--quiescence",
                            "--patience",  "--attempts",  "--timeouts"};

void allow_only(const Call& call, const std::vector<Names>& groups, std::string_view subject) {
  for (const std::string& option : call.given) {
    if (std::ranges::none_of(groups, [&](const Names& names) { return names.contains(option); })) {
      throw InputError(fmt::format("{} does not go with {}", option, subject));
    }
  }
}

void refuse(const Call& call, const Names& names, std::string_view purpose) {
  for (const std::string& option : names) {
    if (call.given.contains(option)) {
      throw InputError(fmt::format("{} {}", option, purpose));
    }
  }
}

constexpr std::string_view only_for_machines = "is for a state machine or an action system";

bool settle_test(const Call& call, const Arguments& arguments) {
  const Names common = {"TESTS", "--junit"};
  if (call.given.contains("--command")) {
    allow_only(call, {common, for_programs, for_output}, "--command");
    if (!arguments.program.program.is_real_time) {
      refuse(call, {"--time-unit"}, "goes with --real-time");
    }
    return true;
  }
  if (!call.given.contains("--against")) {
    throw InputError("`test` needs something to test",
                     "give --command PROGRAM, or --against MODEL");
  }
  refuse(call, for_programs, "goes with --command");
  if (machines::is_machine_file(arguments.test.against)) {
    allow_only(call, {common, {"--against"}, for_reading, for_output}, "tests of a machine");
    return true;
  }
  refuse(call, for_reading, only_for_machines);
  refuse(call, {"--swallow"}, only_for_machines);
  if (std::ranges::all_of(arguments.tests.paths, machines::holds_only_traces)) {
    Sources().load_table(arguments.test.against);  // it may rather be missing
    throw InputError::about_file(arguments.test.against,
                                 "this is no state machine or action system, and the tests are "
                                 "traces; they also run on a program, with --command");
  }
  return false;
}

}  // namespace

void declare_machine(Options& options, Arguments& arguments, bool has_settings) {
  commands::MachineOptions& machine = arguments.lts.machine;
  options.begin_group("State machines and action systems");
  options.text("--machine", "NAME", "Which one, of a UML file with several",
               [&machine](const std::string& value) { machine.name = value; });
  options.flag("--swallow", "Accept every input, and not just those that it reacts to",
               machine.swallows);
  options.flag("--partial",
               "Judge mutants only by the inputs that it reacts to, and by none between deadlines",
               machine.is_partial);
  options.time("--tick", "Let at most so many seconds pass in one step of its transition system",
               machine.tick);
  if (!has_settings) {
    options.list("--set,--const", "NAME=VALUE", "Its constants", arguments.model.settings);
  }
}

void declare_program(Options& options, commands::ProgramTestOptions& test) {
  machines::ProgramOptions& program = test.program;
  options.begin_group("Programs");
  options
      .text("--command", "COMMAND", "A program that speaks the protocol, as a line for the shell",
            [&program](const std::string& value) { program.command = value; })
      .excludes = {"--against"};
  options.file("--map", "A TOML file with the program's words for the labels", test.map_file);
  options.flag("--timeouts", "Expect the line `timeout` whenever a timer of the model fires",
               program.reports_timeouts);
  options.flag("--real-time", "Let the clock run, and do not simulate it", program.is_real_time);
  options.real("--time-unit", {1e-6, 1e6}, "The real seconds that one of the model takes",
               program.time_unit);
  options.time("--tolerance", "How early or late an output may be (default 0; 0.1 real seconds)",
               program.tolerance);
  options.time("--quiescence",
               "How long a silence counts as quiescence (default a day; 1 real second)",
               program.quiescence);
  options.real("--patience", {0.01, 1e6},
               "Real seconds without an answer after which it counts as hung", program.patience);
  options.whole("--attempts", 1, 1'000'000, "Runs of a test while it is inconclusive (default 1)",
                test.attempts);
}

bool settle_machine(const Call& call, Arguments& arguments) {
  commands::MachineOptions& machine = arguments.lts.machine;
  machine.settings = arguments.model.settings;
  machine.max_states = arguments.lts.max_states;
  machine.has_max_states = call.given.contains("--max-states");
  arguments.mutate.machine = machine;
  const Command command = arguments.command;
  if (command == Command::test) {
    return settle_test(call, arguments);
  }
  const std::vector<std::string> paths =
      command >= Command::lts ? arguments.lts.paths : std::vector{arguments.model.path};
  if (std::ranges::none_of(paths, machines::is_machine_file)) {
    refuse(call, {"--machine", "--swallow", "--partial", "--events", "--tick"}, only_for_machines);
    if (command >= Command::generate) {
      refuse(call, {"--set"}, only_for_machines);
    }
    return false;
  }
  constexpr std::string_view subject = "a state machine or an action system";
  if (command == Command::simulate) {
    allow_only(call, {{"MODEL", "--events"}, for_reading, for_output}, subject);
    return true;
  }
  if (command == Command::mutate ||
      (command == Command::generate && arguments.lts.purposes.empty())) {
    refuse(call, {"--complete", "--inputs", "--outputs", "--rename", "--hide", "--keep"},
           "goes with --purpose");
    allow_only(call, {for_campaigns, for_reading, for_output}, subject);
    if (command == Command::mutate && !arguments.mutate.shown) {
      refuse(call, {"--output"}, "writes one mutant, which --show must name");
    }
    return true;
  }
  if (command < Command::generate) {
    throw InputError::about_file(
        arguments.model.path,
        "a machine has no probabilities; it is for `simulate`, `generate`, "
        "`mutate`, `test`, `convert` and `lts`, which has a `check` of its own");
  }
  return false;
}

}  // namespace sosie::cli
