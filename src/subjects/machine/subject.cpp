// A state machine or an action system, and a program that is to pass the tests of one.

#include "subjects/system/subject.hpp"
#include <algorithm>
#include <filesystem>
#include <functional>
#include "formats/machines/read.hpp"
#include "subjects/machine/campaign.hpp"
#include "subjects/machine/report.hpp"
#include "subjects/machine/testing/test_files.hpp"
#include "subjects/machine/transition_system.hpp"

namespace sosie::subjects {
namespace {

constexpr const char* only_for_machines = "{0} is for a state machine or an action system";
constexpr const char* not_for_machines = "{0} does not go with a state machine or an action system";
constexpr const char* only_for_programs = "{0} goes with --command";
constexpr const char* not_for_programs = "{0} does not go with --command";
constexpr const char* not_for_machine_tests = "{0} does not go with tests of a machine";

/// `convert`, `lts` and `generate` with purposes work on its transition system as on any other.
class MachineSubject final : public SystemSubject {
 public:
  [[nodiscard]] std::string noun() const override { return "a state machine or an action system"; }

  [[nodiscard]] Match recognise(const SubjectFile& file, const Call& call) const override {
    const bool is_own = call.has("--command") || machines::is_machine_file(file.path());
    return is_own ? Match::by_content : Match::none;
  }

  void refuse_own_tests(const Call& call) const override {
    if (std::ranges::all_of(call.tests, machines::holds_only_traces)) {
      // It may rather be missing. A pipe has been read already, and a second opening would block.
      std::error_code ignored;
      if (!std::filesystem::is_other(call.file.path(), ignored)) {
        Sources().load_table(call.file.path());
      }
      throw InputError::about_file(call.file.path(),
                                   "this is no state machine or action system, and the tests are "
                                   "traces; they also run on a program, with --command");
    }
  }

  [[nodiscard]] std::string files_for(Command command) const override {
    if (command == Command::check || command == Command::localize || command == Command::explain ||
        command == Command::slice) {
      return "";
    }
    return command == Command::simulate ? "a state machine in UML or SCXML"
                                        : "a state machine in UML or SCXML, or an action system";
  }

  void refuse_command(const Call& call) const override {
    throw InputError::about_file(
        call.file.path(),
        "a machine has no probabilities; it is for `simulate`, `generate`, "
        "`mutate`, `test`, `convert` and `lts`, which has a `check` of its own");
  }

  void declare(Command command, Options& options) override {
    SystemSubject::declare(command, options);
    if (command == Command::test) {
      declare_program(options);
    }
    declare_reading(command, options);
    if (command == Command::simulate) {
      options.items("--events", "LIST",
                    "Its inputs, and the seconds that pass, as in Close,Lock,20", events_);
    } else if (command == Command::mutate || command == Command::generate) {
      options.add_help("--tests", ".aut files for a machine");
      options.add_help("--operators", "for a machine, those of a model and FG,MC,MS,MT,CS,CT");
    }
  }

  [[nodiscard]] std::string refusal_of(const Option& /*option*/, const Call& call) const override {
    if (call.command == Command::test) {
      return call.has("--command") ? not_for_programs : not_for_machine_tests;
    }
    return is_taken_as_system(call) ? not_for_systems : not_for_machines;
  }

  void settle(const Call& call) override {
    if (call.command == Command::test) {
      settle_test(call);
    } else if (is_taken_as_system(call)) {
      call.refuse_any({"--partial", "--tick"}, not_for_systems);
      SystemSubject::settle(call);
    } else if (call.command == Command::simulate) {
      call.refuse_any({"--swallow", "--tests"}, not_for_machines);
    } else {
      call.refuse_any({"--complete", "--hide", "--inputs", "--keep", "--outputs", "--rename"},
                      "{} goes with --purpose");
      call.refuse_any({"--count", "--edges-only", "--merge", "--store", "--whole-labels"},
                      not_for_machines);
    }
  }

  [[nodiscard]] PlannedOutputs outputs(const Call& call) const override {
    if (call.command == Command::generate && !is_taken_as_system(call)) {
      return {
          .reserved = {std::filesystem::path(call.output.value_or(".")) / machines::suite_file}};
    }
    return SystemSubject::outputs(call);
  }

  [[nodiscard]] SystemTranslator as_system(const SubjectFile& file) const override {
    return std::bind_front(system_of_machine, file.path(), machine_);
  }

  [[nodiscard]] std::variant<SimulateEnd, Report> simulate(const Call& call,
                                                           TraceSink& /*sink*/) const override {
    return report_on(walk_machine(call.file.path(), events_, machine_, call.interrupt()));
  }

  void mutate(const Call& call, Campaign& campaign) const override {
    mutate_machine(call, machine_, campaign);
  }

  [[nodiscard]] std::variant<GenerateReport, Report> generate(
      const Call& call, const GenerateOptions& options,
      const CampaignOptions& campaign_options) const override {
    if (is_taken_as_system(call)) {
      return SystemSubject::generate(call, options, campaign_options);
    }
    const auto choose = [&](Campaign& campaign, const std::function<std::string()>& next_name) {
      return mutate_machine(call, machine_, campaign, next_name);
    };
    return generate_by_campaign(call, campaign_options, format_of_machine_suite(call), choose);
  }

  [[nodiscard]] Report test(const Call& call) const override {
    const VerdictReport found =
        call.has("--command")
            ? test_program(call.tests, program_, call.interrupt())
            : test_machine(call.tests, call.file.path(), machine_, call.interrupt());
    Report report = report_on(found);
    report.holds = found.count(machines::TestVerdict::pass) == std::ssize(found.results);
    return report;
  }

 private:
  static bool is_taken_as_system(const Call& call) {
    return call.command == Command::convert || call.has("--purpose");
  }

  void declare_reading(Command command, Options& options) {
    options.refuse_elsewhere({only_for_machines, true});
    options.begin_group("State machines and action systems");
    options.text("--machine", "NAME", "Which one, of a UML file with several",
                 [this](const std::string& value) { machine_.name = value; });
    options.flag("--swallow", "Accept every input, and not just those that it reacts to",
                 machine_.swallows);
    options.flag(
        "--partial",
        "Judge mutants only by the inputs that it reacts to, and by none between deadlines",
        machine_.is_partial);
    options.time("--tick", "Let at most so many seconds pass in one step of its transition system",
                 machine_.tick);
    options.list("--set,--const", "NAME=VALUE", "Its constants", machine_.settings);
    if (command == Command::simulate) {
      return;
    }
    Option& limit = declare_max_states(options, machine_.max_states);
    limit.store = [this, store = std::move(limit.store)](const std::string& value) {
      store(value);
      machine_.has_max_states = true;
    };
    if (command == Command::test) {
      limit.refusal = {only_for_machines, true};
    }
  }

  void declare_program(Options& options) {
    machines::ProgramOptions& program = program_.program;
    options.refuse_elsewhere({only_for_programs, true});
    options.begin_group("Programs");
    Option& command = options.text(
        "--command", "COMMAND", "A program that speaks the protocol, as a line for the shell",
        [&program](const std::string& value) { program.command = value; });
    command.excludes = {"--against"};
    Option& map = options.file("--map", "A TOML file with the program's words for the labels",
                               program_.map_file);
    map.names_inputs = true;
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
                  program_.attempts);
  }

  void settle_test(const Call& call) {
    Options others;
    if (!call.has("--command")) {
      declare_program(others);
      call.refuse_any(others.names(), only_for_programs);
      call.refuse_any({"--swallow"}, not_for_machine_tests);
      return;
    }
    declare_reading(Command::test, others);
    call.refuse_any(others.names(), not_for_programs);
    if (!program_.program.is_real_time) {
      call.refuse_any({"--time-unit"}, "{} goes with --real-time");
    }
  }

  MachineOptions machine_;
  ProgramTestOptions program_;
  /// The inputs and delays of a walk.
  std::vector<std::string> events_;
};

}  // namespace

void add_machine_subjects(Subjects& subjects) {
  subjects.push_back(std::make_unique<MachineSubject>());
}

}  // namespace sosie::subjects
