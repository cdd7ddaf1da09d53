// The options that a model takes in each command.

#include <map>
#include "subjects/model/subject.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"

namespace sosie::subjects {
namespace {

const char* help_on_property(Command command) {
  switch (command) {
    case Command::simulate:
      return "End each run where this goal is decided, and say how";
    case Command::localize:
    case Command::explain:
      return "The goal, by name or written out; by default, the first";
    case Command::slice:
      return "A goal to keep, by name or written out";
    case Command::mutate:
      return "A goal to compare, by name or written out; by default, all";
    default:
      return "A goal, by name or written out; by default, all that are stored";
  }
}

const char* help_on_settings(Command command) {
  if (command == Command::slice) {
    return "Constants, whose values are written into the slice";
  }
  return command == Command::mutate ? "Constants and attributes, for all tests"
                                    : "Constants and attributes; `check` sweeps FIRST:STEP:LAST";
}

engine::Executor executor_named(const std::string& name) {
  static const std::map<std::string, engine::Executor> executors = {
      {"auto", engine::Executor::automatic},
      {"interpret", engine::Executor::interpret},
      {"compile", engine::Executor::compile}};
  if (!executors.contains(name)) {
    refuse_value("--engine", "`interpret`, `compile` or `auto`", name);
  }
  return executors.at(name);
}

}  // namespace

void ModelSubject::declare(Command command, Options& options) {
  declare_model(command, options);
  if (command == Command::simulate) {
    declare_trace(options);
  } else if (command == Command::slice) {
    declare_slice(options);
  } else if (command == Command::mutate) {
    declare_campaign(options);
  }
}

void ModelSubject::declare_model(Command command, Options& options) {
  options.refuse_elsewhere({"{0} is for a model, and not for {1}"});
  options.begin_group("Model");
  options.list("-p,--property", "PROPERTY", help_on_property(command), model_.properties);
  options.file("--properties", "A file with more goals", model_.properties_file).names_inputs =
      true;
  options.list("--set,--const", "NAME=VALUE", help_on_settings(command), model_.settings);
  options.flag("--uniform", "Resolve the choices of an mdp uniformly", model_.uniform);
  if (command != Command::localize && command != Command::slice) {
    options.list("--team", "LIST", "Who takes part, as in robot[0],drone[1]-robot[3]", model_.team);
  }
  options.begin_group(Options::running);
  options.whole("--max-steps", 0, limits::count, "Cut a run off after N steps (default 1,000,000)",
                model_.max_steps);
  options.text("--engine", "NAME", "`interpret` or `compile`; by default, compile when it pays",
               [this](const std::string& value) { model_.executor = executor_named(value); });
  if (command != Command::simulate && command != Command::slice) {
    options.flag("--no-slice", "Run all of a .sos model, and find faults that no goal depends on",
                 [this] { model_.slices = false; });
  }
}

void ModelSubject::declare_trace(Options& options) {
  options.begin_group("Trace");
  options.list("--watch", "EXPR",
               "An expression to show; by default, what the goal reads, and shared variables",
               simulate_.watches);
  options.whole("--runs", 1, limits::count, "Make runs 0 to N-1 (default 1; 10 for two files)",
                simulate_.runs);
  Option& run = options.whole("--run", 0, 2 * limits::count, "Make the run with this number",
                              simulate_.first_run);
  run.excludes = {"--runs"};
  options.time("--until", "Stop at this tick, step or time", simulate_.until);
  options.flag("--messages", "List what was sent, lost, delivered and left unread",
               simulate_.lists_messages);
  options.items("--only", "LIST", "Only such messages, as in Beacon,lost,truck[3],40..60",
                simulate_.only);
  options
      .file("--force", "Replay a run with the overrides that `explain -o` has saved",
            simulate_.force)
      .names_inputs = true;
}

void ModelSubject::declare_slice(Options& options) {
  options.refuse_elsewhere(
      {"{0} is for a model; a program is sliced by observing it, for -p or --variable"});
  options.begin_group("Model");
  Option& variable = options.list(
      "--variable", "NAME", "A variable to keep, as in rescued or robot[*].at", slice_.variables);
  variable.excludes = {"--property"};
  Option& line = options.text(
      "--line", "N", "The line of a statement to keep", [this](const std::string& value) {
        slice_.lines.push_back(read_whole("--line", 1, limits::file_bytes, value));
      });
  line.values = Option::Values::one_each_time;
  line.excludes = {"--property", "--variable"};
  options.begin_group("Method");
  options.text("--method", "NAME", "static (the default), or dynamic, from sampled runs",
               [this](const std::string& value) {
                 slice_.is_dynamic = is_second("--method", value, "static", "dynamic");
               });
  options.whole("--runs", 1, limits::count / 2,
                "Runs to trace (default 1,000), or for a program to compare (200)", slice_.runs);
  options.time("--until", "Where they end, if there is no goal", slice_.until);
  options.begin_group(Options::output);
  Option& why =
      options.whole("--why", 1, limits::file_bytes, "Show what keeps this line", slice_.why);
  why.value_name = "LINE";
}

void ModelSubject::declare_campaign(Options& options) {
  options.add_help("--tests", "CSV files for a model");
  options.add_help("--operators", "AR,VR,VD,NCR,ROR,AOR,FR,NVE for a model");
  options.begin_group("Model");
  options.flag("--minimize", "Take less to be better in a goal with =?",
               [this] { is_more_better_ = false; });
  Option& maximize = options.flag("--maximize", "Take more to be better in such a goal",
                                  [this] { is_more_better_ = true; });
  maximize.excludes = {"--minimize"};
  statistics_.declare(options);
}

void ModelSubject::settle(const Call& call) {
  if (call.command == Command::simulate) {
    call.refuse_any({"--tests"}, "{} is for traffic policies and EAST-ADL models");
  }
  simulate_.has_runs = call.has("--runs") || call.has("--run");
  simulate_.has_seed = call.has("--seed");
  if (call.command == Command::simulate && !simulate_.lists_messages) {
    call.refuse_any({"--only"}, "{} narrows the list of --messages, and goes with that");
  }
  if (call.command != Command::slice) {
    return;
  }
  slice_.output = call.output;
  if (!call.output && !slice_.why && !call.has("--report")) {
    throw InputError("`slice` needs -o FILE, to write the slice to",
                     "with --why or --report it may be left out");
  }
  if (!slice_.is_dynamic) {
    call.refuse_any({"--runs", "--until"},
                    "{} goes with --method dynamic; a static slice makes no run");
  }
}

}  // namespace sosie::subjects
