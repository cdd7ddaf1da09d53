#include "cli/options.hpp"

#include <algorithm>
#include <charconv>
#include <random>

#include "cli/campaign_options.hpp"
#include "cli/check_options.hpp"
#include "cli/lts_options.hpp"
#include "cli/machine_options.hpp"
#include "support/text.hpp"

namespace sosie::cli {
namespace {

class Declarer : public Options {
 public:
  explicit Declarer(Arguments& arguments) : arguments_(arguments) {}

  void for_check() {
    for_subject("MODEL", "A .sos, PRISM, JANI, UPPAAL or EAXML file, or a program's .toml");
    for_model("A goal, by name or written out; by default, all that are stored");
    for_team();
    declare_precision(*this, arguments_.check);
    for_running();
    for_slicing();
    for_output();
  }

  void for_simulate() {
    commands::SimulateOptions& simulate = arguments_.simulate;
    for_subject("MODEL",
                "A model as for `check`, a state machine, or an .xml file of traffic policies");
    file("OTHER", "More policies, to compare with the first", arguments_.other_policies)
        .value_name = "";
    for_model("End each run where this goal is decided, and say how");
    for_team();
    begin_group("Trace");
    list("--watch", "EXPR", "An expression to show; by default, the shared variables",
         simulate.watches);
    whole("--runs", 1, limits::count, "Make runs 0 to N-1 (default 1; 10 for two files)",
          simulate.runs);
    whole("--run", 0, 2 * limits::count, "Make the run with this number", simulate.first_run)
        .excludes = {"--runs"};
    time("--until", "Stop at this tick, step or time", simulate.until);
    for_tests("SUMO scenarios for policies, CSV inputs for an EAXML file, or folders of them");
    begin_group("Policies");
    declare_traffic(*this, arguments_, "the mean total time without policies");
    real("--confidence", {0.5, 1 - 1e-12}, "Confidence of the interval of a difference",
         arguments_.tests.confidence);
    file("--signals", "Write the states of the lights, for sumo-gui", arguments_.signals_file);
    declare_machine(*this, arguments_, /*has_settings=*/true);
    items("--events", "LIST", "Its inputs, and the seconds that pass, as in Close,Lock,20",
          arguments_.events);
    begin_group("Running");
    for_running();
    for_output();
  }

  void for_localize() {
    localization::Options& localize = arguments_.localize;
    for_subject("MODEL", "A .sos file, or a program's .toml").is_required = false;
    for_model("The goal, by name or written out; by default, the first");
    flag("--minimize", minimize_help, localize.minimize);
    begin_group("Method");
    file("--spectra", "Rank from a table of teams, without a model", arguments_.spectra_file);
    list("--column", "HEADING=ROLE",
         "What a column of that table holds, such as members, probability, entity or ignore",
         localize.columns);
    text("--method", "NAME", "bayes (the default), tarantula, ochiai, dstar or op2",
         [&localize](const std::string& value) {
           const auto* const found =
               std::ranges::find(localization::method_names, lower_case(value));
           if (found == localization::method_names.end()) {
             refuse_value("--method", "`bayes`, `tarantula`, `ochiai`, `dstar` or `op2`", value);
           }
           localize.method =
               static_cast<localization::Method>(found - localization::method_names.begin());
         });
    whole("--runs", 1, limits::count, "Most runs in all (default: by the model's size)",
          localize.runs);
    whole("--teams", 1, limits::count, "Teams for a formula (default 100, or more in a large pool)",
          localize.teams);
    real("--confidence", {0.5, 0.99}, "Probability of a credible interval", localize.confidence);
    for_running();
    for_slicing();
    for_output();
    whole("--top", 1, limits::count, "Entities to list (default 10)", arguments_.top);
    file("--dot", "Write the coloured graph for Graphviz", arguments_.dot_file);
    file("--save-spectra", "Write the teams that were tried, as CSV",
         arguments_.saved_spectra_file);
  }

  void for_slice() {
    commands::SliceOptions& slice = arguments_.slice;
    for_subject("MODEL", "A .sos, PRISM or UPPAAL file, or a program's .toml");
    for_model("A goal to keep, by name or written out",
              "Constants, whose values are written into the slice");
    list("--variable", "NAME", "A variable to keep, as in rescued or robot[*].at", slice.variables)
        .excludes = {"--property"};
    Option& line =
        text("--line", "N", "The line of a statement to keep", [&slice](const std::string& value) {
          slice.lines.push_back(read_whole("--line", 1, limits::file_bytes, value));
        });
    line.values = Option::Values::one_each_time;
    line.excludes = {"--property", "--variable"};
    begin_group("Method");
    text("--method", "NAME", "static (the default), or dynamic, from sampled runs",
         [&slice](const std::string& value) {
           slice.is_dynamic = is_second("--method", value, "static", "dynamic");
         });
    whole("--runs", 1, limits::count / 2,
          "Runs to trace (default 1,000), or for a program to compare (200)", slice.runs);
    time("--until", "Where they end, if there is no goal", slice.until);
    begin_group("Programs");
    whole("--fresh-runs", 1, limits::campaign_runs, "Runs that confirm the slice (default 1,000)",
          slice.fresh_runs);
    whole("--window", 1, 100, "Most statements to delete at once (default 3)", slice.window);
    for_running();
    for_output(false);
    file("-o,--output", "Where to write the slice; for a program, a folder", slice.output);
    whole("--why", 1, limits::file_bytes, "Show what keeps this line", slice.why).value_name =
        "LINE";
  }

  void for_mutate() {
    commands::MutateOptions& mutate = arguments_.mutate;
    for_subject(
        "SUBJECT",
        "An .xml file of traffic policies, or a .sos, PRISM, UPPAAL, EAXML, UML or SCXML file");
    begin_group("Tests");
    for_tests(
        "SUMO scenarios for policies, CSV files for a model, .aut for a machine, or folders of "
        "them");
    declare_mutants(*this, arguments_);
    flag("--list", "List the mutants, and run none", mutate.only_lists);
    text("--show", "ID", "Show one as a diff", [&mutate](const std::string& value) {
      mutate.shown = value;
    }).excludes = {"--list"};
    file("-o,--output", "With --show: write it as a whole file", arguments_.mutant_file);
    declare_criterion(*this, arguments_);
    declare_min_score(*this, arguments_);
    declare_energy(*this, arguments_);
    declare_machine(*this, arguments_, /*has_settings=*/true);
    declare_limit(*this, arguments_.lts);
    begin_group("Policies");
    declare_traffic(*this, arguments_, "the original's mean total time");
    for_model("A goal to compare, by name or written out; by default, all",
              "Constants and attributes, for all tests");
    for_team();
    flag("--minimize", minimize_help, [&mutate] { mutate.is_more_better = false; });
    flag("--maximize", "Take more to be better in such a goal", [&mutate] {
      mutate.is_more_better = true;
    }).excludes = {"--minimize"};
    for_running();
    for_slicing();
    declare_store(*this, arguments_);
    declare_shards(*this, arguments_);
    for_output();
    declare_campaign_output(*this, arguments_);
  }

  void for_generate() {
    commands::GenerateOptions& generate = arguments_.generate;
    for_subject("SUBJECT",
                "A state machine, an action system, an EAXML file, traffic policies, or a "
                "transition system");
    begin_group("Tests");
    for_tests("Tests to begin with; for policies, the SUMO scenarios to vary");
    Option& folder = file("-o,--output", "The folder to write the tests to", generate.folder);
    folder.value_name = "DIR";
    folder.is_required = true;
    whole("--count", 1, limits::generated_tests,
          "Random tests (default 10; for an EAXML file, 100 to choose from)", generate.count);
    flag("--score", "For policies: also run a campaign, with the options of `mutate` below",
         generate.scores);
    declare_purposes(*this, arguments_.lts);
    declare_machine(*this, arguments_, /*has_settings=*/false);
    declare_mutants(*this, arguments_);
    declare_criterion(*this, arguments_);
    declare_energy(*this, arguments_);
    begin_group("Policies");
    declare_traffic(*this, arguments_, "the original's mean total time");
    for_seed();
    declare_store(*this, arguments_);
    for_output(false);
    declare_campaign_output(*this, arguments_);
  }

  void for_test() {
    commands::TestRunOptions& test = arguments_.test;
    Option& tests =
        list("TESTS", "", "Tests as .aut, JSON or CSV, or folders of them", arguments_.tests.paths);
    tests.values = Option::Values::many;
    tests.is_required = true;
    text("--against", "PATH",
         "A machine, an EAXML file, a recording as CSV, or a folder with one for each test",
         [&test](const std::string& value) { test.against = value; });
    declare_program(*this, arguments_.program);
    declare_machine(*this, arguments_, /*has_settings=*/false);
    declare_limit(*this, arguments_.lts);
    begin_group("Energy");
    declare_threshold(*this, arguments_, "the tests'");
    text("--column", "HEADING", "The energy or power to take, where there are several",
         [&test](const std::string& value) { test.recording.column = value; });
    text("--time-column", "HEADING", "The times to take, where there are several",
         [&test](const std::string& value) { test.recording.time_column = value; });
    text("--current", "HEADING", "The current, for a power that is voltage times current",
         [&test](const std::string& value) { test.recording.current = value; })
        .excludes = {"--column"};
    text("--voltage", "HEADING", "The voltage for that: a column, or a fixed number of volts",
         [&test](const std::string& value) { test.recording.voltage = value; })
        .excludes = {"--column"};
    flag("--hold-power", "Take each power to last until the next row, and not to move steadily",
         test.recording.holds_power);
    text("--start", "T", "The time in the recording at which the test begins (default 0)",
         [&test](const std::string& value) {
           test.recording.start = parse_real(value).value_or(0);
           test.recording.start_of_day = energy::TimeOfDay::of(value);
           if (!parse_real(value) && !test.recording.start_of_day) {
             refuse_value("--start", "a number, or a time of day such as 14:03:22.5", value);
           }
         });
    for_output();
    file("--junit", "Also write JUnit XML", arguments_.junit_file);
  }

  void for_convert() {
    for_subject("MODEL",
                "An EAXML file, a state machine, an action system, or a system as .aut or DOT");
    file("-o,--output",
         "NAME.toml for a side file to fill in, or .xml for UPPAAL; for a system, .aut or .dot",
         arguments_.converted_file)
        .is_required = true;
    for_json();
    flag("-q,--quiet", "Print less", arguments_.quiet);
    declare_labels(*this, arguments_.lts);
    flag("--tau", "Write the internal label as tau, for mCRL2, and not as i",
         arguments_.lts.writes_tau);
    declare_machine(*this, arguments_, /*has_settings=*/false);
    declare_limit(*this, arguments_.lts);
  }

 private:
  static constexpr const char* minimize_help = "Take less to be better in a goal with =?";

  Option& for_subject(const char* name, const char* help) {
    Option& path = text(name, "", help, [&model = arguments_.model](const std::string& value) {
      model.path = value;
    });
    path.is_required = true;
    return path;
  }

  void for_model(
      const char* property_help,
      const char* set_help = "Constants and attributes; `check` sweeps FIRST:STEP:LAST") {
    commands::ModelOptions& model = arguments_.model;
    begin_group("Model");
    list("-p,--property", "PROPERTY", property_help, model.properties);
    file("--properties", "A file with more goals", model.properties_file);
    list("--set,--const", "NAME=VALUE", set_help, model.settings);
    flag("--uniform", "Resolve the choices of an mdp uniformly", model.uniform);
  }

  void for_team() {
    list("--team", "LIST", "Who takes part, as in robot[0],drone[1]-robot[3]",
         arguments_.model.team);
  }

  void for_slicing() {
    flag("--no-slice", "Run all of a .sos model, and find faults that no goal depends on",
         [&model = arguments_.model] { model.slices = false; });
  }

  void for_tests(const char* help) {
    list("--tests", "PATH", help, arguments_.tests.paths).values = Option::Values::many;
  }

  void for_seed() {
    begin_group("Running");
    text("--seed", "S", "A number, or `random` (default 0)",
         [&arguments = arguments_](const std::string& value) {
           std::uint64_t& seed = arguments.model.seed;
           arguments.drew_seed = value == "random";
           const char* const end = value.data() + value.size();
           const std::from_chars_result parsed = std::from_chars(value.data(), end, seed);
           if (arguments.drew_seed) {
             seed = std::random_device{}();
           } else if (parsed.ec != std::errc{} || parsed.ptr != end) {
             refuse_value("--seed", "a whole number from 0, or `random`", value);
           }
         });
    whole("-j,--jobs", 1, limits::threads,
          "Threads (default: all cores; one on each of several ranks)", arguments_.threads);
  }

  void for_running() {
    commands::ModelOptions& model = arguments_.model;
    for_seed();
    whole("--max-steps", 0, limits::count, "Cut a run off after N steps (default 1,000,000)",
          model.max_steps);
    text("--engine", "NAME", "`interpret` or `compile`; by default, compile when it pays",
         [&model](const std::string& value) {
           static const std::map<std::string, engine::Executor> executors = {
               {"auto", engine::Executor::automatic},
               {"interpret", engine::Executor::interpret},
               {"compile", engine::Executor::compile}};
           if (!executors.contains(value)) {
             refuse_value("--engine", "`interpret`, `compile` or `auto`", value);
           }
           model.executor = executors.at(value);
         });
  }

  void for_json() {
    flag("--json", "Print one JSON object",
         [&format = arguments_.format] { format = Format::json; });
  }

  void for_output(bool has_table = true) {
    Format& format = arguments_.format;
    begin_group("Output");
    for_json();
    if (has_table) {
      flag("--csv", "Print comma-separated values", [&format] {
        format = Format::csv;
      }).excludes = {"--json"};
    }
    flag("-q,--quiet", "No progress bar, and only the main findings", arguments_.quiet);
    file("--report", "Also write a page in HTML", arguments_.report_file);
  }

  Arguments& arguments_;
};

}  // namespace

std::vector<Subcommand> declare_commands(Arguments& arguments) {
  const auto options = [&](void (Declarer::*declare)()) {
    Declarer declarer(arguments);
    (declarer.*declare)();
    return static_cast<const Options&>(declarer);
  };
  std::vector<Subcommand> commands = {
      {"check", "Estimate probabilities and expectations", options(&Declarer::for_check)},
      {"simulate", "Show runs of a model, or what traffic policies achieve",
       options(&Declarer::for_simulate)},
      {"localize", "Find the constituent or link that makes a goal fail",
       options(&Declarer::for_localize)},
      {"slice", "Write the part of a model that a goal depends on", options(&Declarer::for_slice)},
      {"mutate", "Judge tests by the faults that they notice", options(&Declarer::for_mutate)},
      {"generate",
       "Write tests for a machine, an EAST-ADL model or traffic policies, or from purposes",
       options(&Declarer::for_generate)},
      {"test", "Run tests against a program, a model, or what a bench has measured",
       options(&Declarer::for_test)},
      {"convert",
       "Write a machine or a system as .aut or DOT, or the side file or automata of an EAST-ADL "
       "model",
       options(&Declarer::for_convert)}};
  std::ranges::move(declare_lts_commands(arguments), std::back_inserter(commands));
  return commands;
}

}  // namespace sosie::cli
