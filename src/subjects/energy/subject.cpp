// An EAST-ADL architecture with its side file, and recordings of the energy that a device uses.

#include "subjects/model/subject.hpp"
#include <filesystem>
#include <limits>
#include <set>
#include "formats/energy/side_file.hpp"
#include "subjects/energy/campaign.hpp"
#include "subjects/energy/convert.hpp"
#include "subjects/energy/loading.hpp"
#include "subjects/energy/report.hpp"
#include "subjects/energy/simulate.hpp"
#include "subjects/output_formats.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

constexpr std::int64_t usual_random_tests = 100;
constexpr const char* only_for_architectures = "{0} is for an EAST-ADL model";
constexpr const char* not_with_tests = "{0} does not go with tests of an EAST-ADL model";
constexpr const char* not_for_architectures =
    "{0} is not for an EAST-ADL model; change the value in its side file";

/// `usual` says whose threshold it is by default.
void declare_threshold(Options& options, std::optional<energy::SignalThreshold>& threshold,
                       const std::string& usual) {
  options.text("--threshold", "ENERGY",
               "A greater difference counts, as in 4 or 1% (default: " + usual + ")",
               [&threshold](const std::string& value) {
                 threshold = energy::SignalThreshold::parse(value);
                 if (!threshold) {
                   refuse_value("--threshold", "an energy from 0, or a percentage", value);
                 }
               });
}

void declare_test_run(Options& options, TestRunOptions& test) {
  energy::RecordingOptions& recording = test.recording;
  options.begin_group("Energy");
  declare_threshold(options, test.threshold, "the tests'");
  options.text("--column", "HEADING", "The energy or power to take, where there are several",
               [&recording](const std::string& value) { recording.column = value; });
  options.text("--time-column", "HEADING", "The times to take, where there are several",
               [&recording](const std::string& value) { recording.time_column = value; });
  Option& current =
      options.text("--current", "HEADING", "The current, for a power that is voltage times current",
                   [&recording](const std::string& value) { recording.current = value; });
  current.excludes = {"--column"};
  Option& voltage = options.text(
      "--voltage", "HEADING", "The voltage for that: a column, or a fixed number of volts",
      [&recording](const std::string& value) { recording.voltage = value; });
  voltage.excludes = {"--column"};
  options.flag("--hold-power",
               "Take each power to last until the next row, and not to move steadily",
               recording.holds_power);
  options.text("--start", "T", "The time in the recording at which the test begins (default 0)",
               [&recording](const std::string& value) {
                 recording.start = parse_real(value).value_or(0);
                 recording.start_of_day = energy::TimeOfDay::of(value);
                 if (!parse_real(value) && !recording.start_of_day) {
                   refuse_value("--start", "a number, or a time of day such as 14:03:22.5", value);
                 }
               });
}

Report report_on_tests(const TestReport& found) {
  Report report = report_on(found);
  report.holds = found.failures() == 0;
  return report;
}

/// The names of the options that a model takes in a command.
std::vector<std::string> options_of_model(Command command) {
  ModelSubject model;
  Options options;
  model.declare(command, options);
  return options.names();
}

void refuse_side_file(const std::string& path) {
  const std::filesystem::path model = std::filesystem::path(path).replace_extension(".eaxml");
  std::error_code ignored;
  if (lower_case(path).ends_with(".toml") && std::filesystem::exists(model, ignored)) {
    throw InputError::about_file(path, "this is a side file; name its model, " + model.string());
  }
}

/// `check`, and `simulate` without tests, work on its automata as on any model.
class ArchitectureSubject final : public ModelSubject {
 public:
  [[nodiscard]] Match recognise(const SubjectFile& file, const Call& call) const override {
    if (call.command == Command::lts) {
      return Match::none;
    }
    refuse_side_file(file.path());
    return file.xml_kind() == xml::Kind::eaxml ? Match::by_content : Match::none;
  }

  [[nodiscard]] std::string files_for(Command command) const override {
    const bool is_able = command != Command::localize && command != Command::explain &&
                         command != Command::slice && command != Command::lts;
    return is_able ? "an EAXML file" : "";
  }

  void refuse_command(const Call& call) const override {
    throw InputError::about_file(call.file.path(),
                                 "`localize`, `explain` and `slice` take no EAST-ADL model");
  }

  void declare(Command command, Options& options) override {
    if (command == Command::check || command == Command::simulate) {
      ModelSubject::declare(command, options);
      options.add_help("--tests", "CSV inputs for an EAXML file");
    } else if (command == Command::mutate || command == Command::generate) {
      declare_energy_campaign(options);
    } else if (command == Command::test) {
      declare_test_run(options, test_);
    } else {
      options.add_help("--output", "NAME.toml for a side file to fill in, or .xml for UPPAAL");
    }
  }

  [[nodiscard]] std::string refusal_of(const Option& option, const Call& /*call*/) const override {
    if (option.name() == "--set") {
      return not_for_architectures;
    }
    const bool is_of_model =
        std::ranges::count(options_of_model(Command::mutate), option.name()) > 0;
    return is_of_model ? not_with_tests : option.refusal.wording;
  }

  void settle(const Call& call) override {
    call.refuse_any({"--set"}, not_for_architectures);
    if (call.command == Command::simulate && !call.tests.empty()) {
      std::vector<std::string> refused = options_of_model(Command::simulate);
      std::erase(refused, "-p");  // messages say --property
      call.refuse_any(refused, not_with_tests);
    } else {
      ModelSubject::settle(call);
    }
  }

  [[nodiscard]] PlannedOutputs outputs(const Call& call) const override {
    if (!call.output) {
      return {};
    }
    if (call.command == Command::convert) {
      return {{{call.output,
                names_skeleton(*call.output) ? OutputFormat{} : output_formats::automata}}};
    }
    const std::string side_file = energy::side_file_of(*call.output);
    if (call.command == Command::mutate && side_file != *call.output) {
      return {{{side_file, output_formats::mutant}}};
    }
    return {};
  }

  [[nodiscard]] std::vector<std::string> referred_inputs(const Call& call) const override {
    return {energy::side_file_of(call.file.path())};
  }

  [[nodiscard]] std::vector<std::string> inputs_of_ranks(const Call& call) const override {
    std::vector<std::string> inputs = ModelSubject::inputs_of_ranks(call);
    inputs.push_back(energy::side_file_of(call.file.path()));
    return inputs;
  }

  [[nodiscard]] ModelOptions as_model(const Call& call) const override {
    ModelOptions model = ModelSubject::as_model(call);
    model.open = [file = call.file] { return std::make_shared<ArchitectureOrigin>(file); };
    return model;
  }

  [[nodiscard]] std::variant<SimulateEnd, Report> simulate(const Call& call,
                                                           TraceSink& sink) const override {
    if (call.tests.empty()) {
      return ModelSubject::simulate(call, sink);
    }
    return replay_tests(call.file, call.tests, sink);
  }

  void mutate(const Call& call, Campaign& campaign) const override {
    mutate_architecture(call, campaign_, campaign);
  }

  /// An architecture is two files. The one that the mutant leaves alone is copied.
  [[nodiscard]] std::vector<FileText> files_of_mutant(const Call& call,
                                                      const Source& mutant) const override {
    const auto version_of = [&](const std::string& original) {
      return original == mutant.name ? mutant.text : bytes_of(original);
    };
    const std::string path = call.output.value_or("");
    const std::string side_file = energy::side_file_of(path);
    std::vector<FileText> texts = {{side_file, version_of(energy::side_file_of(call.file.path()))}};
    if (path != side_file) {
      texts.push_back({path, version_of(call.file.path())});
    }
    return texts;
  }

  [[nodiscard]] std::variant<GenerateReport, Report> generate(
      const Call& call, const GenerateOptions& options,
      const CampaignOptions& campaign_options) const override {
    const auto choose = [&](Campaign& campaign, const std::function<std::string()>& next_name) {
      return mutate_architecture(
          call, campaign_, campaign,
          energy::Generation{options.count.value_or(usual_random_tests), next_name});
    };
    return generate_by_campaign(call, campaign_options, {".csv", energy::checksum_in}, choose);
  }

  [[nodiscard]] Report test(const Call& call) const override {
    return report_on_tests(test_architecture(call, test_));
  }

  [[nodiscard]] Report convert(const Call& call) const override {
    return report_on(run_convert(call.file, call.output.value_or("")));
  }

 private:
  void declare_energy_campaign(Options& options) {
    options.add_help("--tests", "CSV inputs for an EAXML file");
    options.add_help("--operators", "ERO,PRO,ETO,CRO,CIO,TRO for an EAXML file");
    options.refuse_elsewhere({only_for_architectures});
    options.begin_group("Architectures");
    declare_threshold(options, campaign_.threshold, "the side file's");
    options.whole(
        "--budget", 1, std::numeric_limits<std::uint32_t>::max(),
        "Z3's units of work for each mutant (default " + with_commas(campaign_.budget) + ")",
        campaign_.budget);
    Option& no_solver =
        options.flag("--no-solver", "Ask Z3 nothing, so that equivalent mutants count as survivors",
                     [this] { campaign_.uses_solver = false; });
    no_solver.excludes = {"--budget"};
  }

  EnergyCampaignOptions campaign_;
  TestRunOptions test_;
};

/// What a test bench has measured, against which the tests of an architecture can be run.
class RecordingSubject final : public Subject {
 public:
  [[nodiscard]] std::string noun() const override { return "a recording"; }

  [[nodiscard]] Match recognise(const SubjectFile& file, const Call& call) const override {
    static const std::set<std::string> endings = {".csv", ".tsv", ".txt", ".dat", ".xls"};
    if (call.command != Command::test) {
      return Match::none;
    }
    const std::filesystem::path path = file.path();
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
      return Match::by_content;
    }
    return endings.contains(lower_case(path.extension().string())) ? Match::by_ending : Match::none;
  }

  [[nodiscard]] std::string files_for(Command command) const override {
    return command == Command::test ? "a recording as CSV, or a folder with one for each test" : "";
  }

  void declare(Command /*command*/, Options& options) override { declare_test_run(options, test_); }

  [[nodiscard]] Report test(const Call& call) const override {
    return report_on_tests(test_recordings(call, test_));
  }

 private:
  TestRunOptions test_;
};

}  // namespace

void add_energy_subjects(Subjects& subjects) {
  subjects.push_back(std::make_unique<ArchitectureSubject>());
  subjects.push_back(std::make_unique<RecordingSubject>());
}

}  // namespace sosie::subjects
