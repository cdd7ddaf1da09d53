#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <deque>
#include <random>

#include "support/text.hpp"

namespace sosie::cli {
namespace {

using Store = std::function<void(const std::string&)>;

[[noreturn]] void refuse_value(std::string_view option, std::string_view wanted,
                               const std::string& text) {
  throw InputError(fmt::format("{} takes {}, not `{}`", option, wanted, text));
}

std::int64_t read_whole(std::string_view option, std::int64_t least, std::int64_t most,
                        const std::string& text) {
  // Read as a real, so that 1e6 will do.
  const double number = parse_real(text).value_or(-1);
  if (number != std::floor(number) ||
      !Range{static_cast<double>(least), static_cast<double>(most)}.contains(number)) {
    refuse_value(option, fmt::format("a whole number from {} to {}", least, with_commas(most)),
                 text);
  }
  return static_cast<std::int64_t>(number);
}

/// Declares the options of one command, each with its range and help, bound to `Arguments`.
class Options {
 public:
  Options(CLI::App& command, Arguments& arguments) : command_(command), arguments_(arguments) {}

  void for_check() {
    check::Options& check = arguments_.check;
    for_model("A stored property's name, or a property; by default, all that are stored")
        ->required();
    for_team();
    group_ = "Precision";
    CLI::Option* runs = whole("--runs", 1, limits::count, "Make exactly N runs", check.runs);
    real("--epsilon", {1e-6, 0.5}, "Half-width of an interval; relative for an expectation",
         check.epsilon)
        ->excludes(runs);
    real("--confidence", {0.5, 1 - 1e-12}, "Confidence of an interval", check.confidence);
    real("--alpha", {1e-300, 0.5}, "Most chance of a wrong `fails` in a sequential test",
         check.alpha);
    real("--beta", {1e-300, 0.5}, "Most chance of a wrong `holds` in a sequential test",
         check.beta);
    real("--indifference", {1e-12, 0.5},
         "Distance from a threshold within which either verdict may come", check.indifference);
    whole("--max-runs", 1, limits::count,
          "Most runs for a goal (default 10,000,000 for a test or an expectation)", check.max_runs);
    command_.add_flag("--approximate", check.approximate, "Use Student's t for every expectation")
        ->group(group_);
    for_running();
    for_slicing();
    for_output();
  }

  void for_simulate() {
    commands::SimulateOptions& simulate = arguments_.simulate;
    for_model("End each run where this property is decided, and say how")->required();
    for_team();
    group_ = "Trace";
    list("--watch", "EXPR", "An expression to show; by default, the shared variables",
         simulate.watches);
    CLI::Option* runs = whole("--runs", 1, limits::count, "Show runs 0 to N-1", simulate.runs);
    whole("--run", 0, 2 * limits::count, "Show the run with this number", simulate.first_run)
        ->excludes(runs);
    time("--until", "Stop at this tick, step or time", simulate.until);
    for_running();
    for_output();
  }

  void for_localize() {
    localize::Options& localize = arguments_.localize;
    for_model("The goal, by name or written out; by default, the first");

    command_.add_flag("--minimize", localize.minimize, "Take less to be better in a goal with =?")
        ->group(group_);
    group_ = "Method";

    file("--spectra", "Rank from a table of teams, without a model", arguments_.spectra_file);
    text("--method", "NAME", "bayes (the default), tarantula, ochiai, dstar or op2",
         [&](const std::string& value) { read_method(value); });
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
    for_model("A goal to keep, by name or written out")->required();
    command_.get_option("--set")->description("Constants, whose values are written into the slice");
    CLI::Option* property = command_.get_option("--property");
    CLI::Option* variable =
        list("--variable", "NAME", "A variable to keep, as in rescued or robot[*].at",
             slice.variables)
            ->excludes(property);
    text("--line", "N", "The line of a statement to keep",
         [&](const std::string& value) {
           slice.lines.push_back(read_whole("--line", 1, limits::file_bytes, value));
         })
        ->trigger_on_parse()
        ->excludes(property)
        ->excludes(variable);
    group_ = "Method";
    text("--method", "NAME", "static (the default), or dynamic, from sampled runs",
         [&](const std::string& value) {
           slice.is_dynamic = lower_case(value) == "dynamic";
           if (!slice.is_dynamic && lower_case(value) != "static") {
             refuse_value("--method", "`static` or `dynamic`", value);
           }
         });
    whole("--runs", 1, limits::count / 2, "Runs to trace (default 1,000)", slice.runs);
    time("--until", "Where they end, if there is no goal", slice.until);
    for_running();
    for_output(false);
    file("-o,--output", "Where to write the slice", slice.output);
    whole("--why", 1, limits::file_bytes, "Show what keeps this line", slice.why)
        ->type_name("LINE");
  }

 private:
  /// Returns the option that names the model.
  CLI::Option* for_model(const std::string& property_help) {
    commands::ModelOptions& model = arguments_.model;
    CLI::Option* path = command_.add_option("MODEL", model.path, "A .sos or PRISM file");
    group_ = "Model";
    list("-p,--property", "PROPERTY", property_help, model.properties);
    file("--properties", "A file of properties", model.properties_file);
    list("--set,--const", "NAME=VALUE", "Constants and attributes; `check` sweeps FIRST:STEP:LAST",
         model.settings);
    command_.add_flag("--uniform", model.uniform, "Resolve the choices of an mdp uniformly")
        ->group(group_);
    return path->type_name("");
  }

  void for_team() {
    list("--team", "LIST", "Who takes part, as in robot[0],drone[1]-robot[3]",
         arguments_.model.team);
  }

  void for_slicing() {
    command_
        .add_flag_callback(
            "--no-slice", [this] { arguments_.model.slices = false; },
            "Run all of a .sos model, and find faults that no goal depends on")
        ->group(group_);
  }

  void for_running() {
    group_ = "Running";
    text("--seed", "S", "A number, or `random` (default 0)",
         [&](const std::string& value) { read_seed(value); });
    whole("--max-steps", 0, limits::count, "Cut a run off after N steps (default 1,000,000)",
          arguments_.model.max_steps);
    whole("-j,--jobs", 1, limits::threads, "Threads (default: all cores)", arguments_.threads);
    text("--engine", "NAME", "`interpret` or `compile`; by default, compile when it pays",
         [&](const std::string& value) { read_engine(value); });
  }

  void for_output(bool has_table = true) {
    group_ = "Output";
    const auto format_flag = [&](const char* name, Format format, const char* help) {
      return command_.add_flag_callback(
                         name, [this, format] { arguments_.format = format; }, help)
          ->group(group_);
    };
    CLI::Option* json = format_flag("--json", Format::json, "Print one JSON object");
    if (has_table) {
      format_flag("--csv", Format::csv, "Print comma-separated values")->excludes(json);
    }
    command_
        .add_flag("-q,--quiet", arguments_.quiet, "No progress bar, and only the main findings")
        ->group(group_);
    file("--report", "Also write a page in HTML", arguments_.report_file);
  }

  void read_method(const std::string& value) {
    const auto* const found = std::ranges::find(localize::method_names, lower_case(value));
    if (found == localize::method_names.end()) {
      refuse_value("--method", "`bayes`, `tarantula`, `ochiai`, `dstar` or `op2`", value);
    }
    arguments_.localize.method =
        static_cast<localize::Method>(found - localize::method_names.begin());
  }

  void read_seed(const std::string& value) {
    std::uint64_t& seed = arguments_.model.seed;
    arguments_.drew_seed = value == "random";
    if (arguments_.drew_seed) {
      seed = std::random_device{}();
      return;
    }
    const char* const end = value.data() + value.size();
    const std::from_chars_result parsed = std::from_chars(value.data(), end, seed);
    if (parsed.ec != std::errc{} || parsed.ptr != end) {
      refuse_value("--seed", "a whole number from 0, or `random`", value);
    }
  }

  void read_engine(const std::string& value) {
    static const std::map<std::string, engine::Executor> executors = {
        {"auto", engine::Executor::automatic},
        {"interpret", engine::Executor::interpret},
        {"compile", engine::Executor::compile}};
    if (!executors.contains(value)) {
      refuse_value("--engine", "`interpret`, `compile` or `auto`", value);
    }
    arguments_.model.executor = executors.at(value);
  }

  CLI::Option* text(const std::string& name, const char* kind, const std::string& help,
                    const Store& store) {
    return command_.add_option_function<std::string>(name, store, help)
        ->type_name(kind)
        ->group(group_);
  }

  CLI::Option* file(const std::string& name, const std::string& help,
                    std::optional<std::string>& path) {
    return text(name, "FILE", help, [&path](const std::string& value) { path = value; });
  }

  void time(const std::string& name, const std::string& help, std::optional<double>& target) {
    text(name, "T", help, [=, &target](const std::string& value) {
      target = parse_real(value).value_or(-1);
      if (!Range{0, limits::count}.contains(*target)) {
        refuse_value(name, "a time from 0", value);
      }
    });
  }

  /// An option that may be repeated. CLI11's own lists would take brackets and commas apart.
  CLI::Option* list(const std::string& name, const char* kind, const std::string& help,
                    std::vector<std::string>& values) {
    const auto store = [&values](const CLI::results_t& given) {
      values = given;
      return true;
    };
    return command_.add_option(name, store, help)->take_all()->type_name(kind)->group(group_);
  }

  template <typename Target>
  CLI::Option* whole(const std::string& name, std::int64_t least, std::int64_t most,
                     const std::string& help, Target& target) {
    return text(name, "N", help, [=, &target](const std::string& value) {
      target = static_cast<std::conditional_t<std::is_same_v<Target, int>, int, std::int64_t>>(
          read_whole(split(name, ',').front(), least, most, value));
    });
  }

  CLI::Option* real(const std::string& name, const Range& range, const std::string& help,
                    double& target) {
    const std::string full_help = fmt::format("{} (default {})", help, target);
    return text(name, "X", full_help, [=, &target](const std::string& value) {
      target = parse_real(value).value_or(-1);
      if (!range.contains(target)) {
        refuse_value(name, fmt::format("a number from {} to {}", range.low, range.high), value);
      }
    });
  }

  CLI::App& command_;
  Arguments& arguments_;
  std::string group_;
};

struct CommandEntry {
  Command command;
  const char* name;
  const char* help;
  void (Options::*declare)();
};

constexpr std::array<CommandEntry, 4> commands = {
    {{Command::check, "check", "Estimate probabilities and expectations", &Options::for_check},
     {Command::simulate, "simulate", "Show runs, state by state", &Options::for_simulate},
     {Command::localize, "localize", "Find the constituent or link that makes a goal fail",
      &Options::for_localize},
     {Command::slice, "slice", "Write the part of a model that a goal depends on",
      &Options::for_slice}}};

void require_known_command(const std::vector<std::string>& words) {
  std::vector<std::string> names(commands.size());
  std::ranges::transform(commands, names.begin(), &CommandEntry::name);
  if (words.empty() ||
      (!words[0].starts_with('-') && std::ranges::find(names, words[0]) == names.end())) {
    throw InputError(
        words.empty() ? "a command is needed" : fmt::format("unknown command `{}`", words[0]),
        fmt::format("the commands are {}; see `sosie --help`", join(names, ", ")));
  }
}

void require_no_model_options(const CLI::App& command) {
  for (const char* name : {"MODEL", "--property", "--properties", "--set", "--minimize", "--runs",
                           "--teams", "--max-steps", "--save-spectra"}) {
    if (command.count(name) > 0) {
      throw InputError(fmt::format("--spectra runs no model, so it does not go with {}", name));
    }
  }
}

void require_fit_for_slice(const CLI::App& command, const Arguments& arguments) {
  if (!arguments.slice.output && !arguments.slice.why && !arguments.report_file) {
    throw InputError("`slice` needs -o FILE, to write the slice to",
                     "with --why or --report it may be left out");
  }
  for (const char* name : {"--runs", "--until"}) {
    if (command.count(name) > 0 && !arguments.slice.is_dynamic) {
      throw InputError(
          fmt::format("{} goes with --method dynamic; a static slice makes no run", name));
    }
  }
}

void require_consistent(const Arguments& arguments) {
  if (arguments.check.runs > arguments.check.max_runs.value_or(limits::count)) {
    throw InputError("--runs asks for more runs than --max-runs allows");
  }
  if (arguments.command == Command::localize && arguments.model.path.empty() &&
      !arguments.spectra_file) {
    throw InputError("`localize` needs a model, or --spectra FILE", "see `sosie localize --help`");
  }
  if (arguments.command == Command::localize &&
      lower_case(arguments.model.path).ends_with(".csv")) {
    throw InputError("a table is not a model",
                     "write --spectra " + shell_word(arguments.model.path));
  }
  if (arguments.localize.teams && arguments.localize.method == localize::Method::bayes) {
    throw InputError("--teams goes with a formula; the default method has a team for each run");
  }
}

}  // namespace

std::optional<Arguments> parse_arguments(std::vector<std::string> words, std::ostream& out) {
  require_known_command(words);
  Arguments arguments;
  arguments.threads = std::min(available_threads(), limits::threads);
  CLI::App app("Sosie estimates how likely a system of systems is to reach its goal.", "sosie");
  app.set_version_flag("--version", "sosie " SOSIE_VERSION);
  app.require_subcommand(1);
  // The options call back into these while the words are parsed.
  std::deque<Options> options;
  for (const CommandEntry& entry : commands) {
    CLI::App& command = *app.add_subcommand(entry.name, entry.help);
    command.callback([&] {
      arguments.command = entry.command;
      if (arguments.spectra_file) {
        require_no_model_options(command);
      }
      if (entry.command == Command::slice) {
        require_fit_for_slice(command, arguments);
      }
    });
    (options.emplace_back(command, arguments).*entry.declare)();
  }

  const std::string help_hint =
      fmt::format("see `sosie {}--help`", words[0].starts_with('-') ? "" : words[0] + " ");
  try {
    std::ranges::reverse(words);  // CLI11 takes them from the back
    app.parse(words);
  } catch (const CLI::Success& request) {
    app.exit(request, out, out);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what(), help_hint);
  }
  require_consistent(arguments);
  arguments.check.keeps_distributions = arguments.report_file.has_value();
  return arguments;
}

}  // namespace sosie::cli
