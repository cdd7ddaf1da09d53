// A user's own simulator, which a TOML file describes as a model without behaviour.

#include "subjects/model/subject.hpp"
#include <fmt/core.h>
#include <filesystem>
#include "formats/program/launch.hpp"
#include "subjects/program/origin.hpp"
#include "subjects/program/slice_report.hpp"
#include "support/limits.hpp"

namespace sosie::subjects {
namespace {

class ProgramSubject final : public ModelSubject {
 public:
  [[nodiscard]] Match recognise(const SubjectFile& file, const Call& /*call*/) const override {
    return program::is_program_file(file.path()) ? Match::by_ending : Match::none;
  }

  [[nodiscard]] std::string files_for(Command command) const override {
    const bool is_able = command == Command::check || command == Command::simulate ||
                         command == Command::localize || command == Command::slice;
    return is_able ? "a program's .toml" : "";
  }

  void refuse_command(const Call& call) const override {
    if (call.command == Command::explain) {
      throw InputError::about_file(
          call.file.path(),
          "`explain` reverses single draws, and a program makes its own; `simulate --run` shows "
          "a run of it, and `localize` finds who is to blame");
    }
    throw InputError::about_file(
        call.file.path(), "a program model is for `check`, `simulate`, `localize` and `slice`");
  }

  void declare(Command command, Options& options) override {
    if (command != Command::slice) {
      ModelSubject::declare(command, options);
      return;
    }
    declare_model(command, options);
    // A model takes these three too, and has their help.
    options.list("--variable", "NAME", "", slice_.variables);
    options.whole("--runs", 1, limits::count / 2, "", slice_.runs);
    options.time("--until", "", slice_.until);
    options.refuse_elsewhere({"{0} is for a program model"});
    options.begin_group("Programs");
    options.whole("--fresh-runs", 1, limits::campaign_runs,
                  "Runs that confirm the slice (default 1,000)", slice_.fresh_runs);
    options.whole("--window", 1, 100, "Most statements to delete at once (default 3)",
                  slice_.window);
  }

  void settle(const Call& call) override {
    if (call.command != Command::slice) {
      ModelSubject::settle(call);
      return;
    }
    slice_.output = call.output;
    if (!call.output && !call.has("--report")) {
      throw InputError("`slice` needs -o FOLDER, to write the slice to",
                       "with --report it may be left out");
    }
    if (slice_.runs > limits::campaign_runs) {
      throw InputError(
          fmt::format("a program is sliced with at most --runs {}", limits::campaign_runs));
    }
    if (!call.has("--variable") && !call.has("--property")) {
      throw InputError("`slice` needs a criterion: -p PROPERTY or --variable NAME");
    }
  }

  /// Its slice is a folder, which the slicer checks itself.
  [[nodiscard]] PlannedOutputs outputs(const Call& /*call*/) const override { return {}; }

  [[nodiscard]] std::vector<std::string> referred_inputs(const Call& call) const override {
    Sources sources;
    const Launch launch = program::read_launch(call.file.load(sources));
    std::vector<std::string> inputs;
    for (const std::vector<Name>& names : {launch.sources, launch.files.value_or(launch.sources)}) {
      for (const Name& name : names) {
        inputs.push_back(std::filesystem::path(launch.folder) / name.text);
      }
    }
    return inputs;
  }

  [[nodiscard]] ModelOptions as_model(const Call& call) const override {
    ModelOptions model = ModelSubject::as_model(call);
    model.open = [file = call.file] { return std::make_shared<ProgramOrigin>(file); };
    model.slices = false;  // the model has no behaviour to slice
    return model;
  }

  [[nodiscard]] Report slice(const Call& call) const override {
    const ProgramSliceReport found =
        slice_program(as_model(call), slice_, call.execution, call.on_progress);
    Report report = report_on(found);
    report.failure = found.failure;
    if (found.failure) {
      report.page = nullptr;
    }
    return report;
  }

 private:
  ProgramSliceOptions slice_;
};

}  // namespace

void add_program_subjects(Subjects& subjects) {
  subjects.push_back(std::make_unique<ProgramSubject>());
}

}  // namespace sosie::subjects
