#include "subjects/program/slice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/common/edits.hpp"
#include "subjects/model/criteria.hpp"
#include "subjects/model/slice_findings.hpp"
#include "subjects/program/origin.hpp"
#include "subjects/program/protocol/pool.hpp"
#include "subjects/program/slicing/output.hpp"
#include "subjects/program/slicing/slicer.hpp"
#include "support/files.hpp"
#include "support/interrupted.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

namespace files = std::filesystem;

std::int64_t lines_of_code_in(const std::vector<slicing::Listing>& listings) {
  std::int64_t count = 0;
  for (const slicing::Listing& listing : listings) {
    count += std::ssize(listing.remaining());
  }
  return count;
}

bool names_folder(const std::string& word, const std::string& folder) {
  const std::size_t at = (word + "/").find(folder + "/");
  // As in `--out=/folder`, `a.jar:/folder` or `-I/folder`, but not in `bin/folder`.
  return at != std::string::npos &&
         (at == 0 || word.starts_with('-') ||
          std::string_view("=:,; \"'").find(word[at - 1]) != std::string_view::npos);
}

/// An argument could make it read or overwrite the user's files, and not those of the copy. The
/// first word may well be an interpreter that is installed there.
void require_relative(const Launch::Command& command, const std::string& folder) {
  if (std::any_of(command.words.begin() + 1, command.words.end(),
                  [&](const std::string& word) { return names_folder(word, folder); })) {
    throw InputError(
        command.span,
        "slicing works in a copy of this folder, but this command names the folder itself",
        "write its paths from there; commands run in it");
  }
}

slicing::Listing read_listing(const Name& source, const files::path& folder) {
  const files::path path = folder / source.text;
  std::error_code ignored;
  if (!files::is_regular_file(path, ignored)) {
    throw InputError(source.span, fmt::format("`{}` is no file", source.text),
                     "name the files of a folder as in \"src/*.java\"");
  }
  const bool is_small = files::file_size(path) <= limits::file_bytes;
  const std::string bytes = is_small ? bytes_of(path) : "";
  if (!is_small || bytes.find('\0') != std::string::npos) {
    throw InputError(source.span, fmt::format("`{}` is binary, UTF-16, or larger than {} MiB",
                                              source.text, limits::file_bytes >> 20));
  }
  return {source.text, bytes};
}

class ProgramSliceCommand {
 public:
  ProgramSliceCommand(const ModelOptions& model, const ProgramSliceOptions& options,
                      ProgramSliceReport& report)
      : options_(options),
        report_(report),
        model_file_(files::path(model.path).filename()),
        inputs_(model),

        settings_(single_settings(model.settings)),
        subject_(model, inputs_, settings_),
        launch_(binding_of(subject_).pool->launch()),
        asked_(read_criterion(subject_, options.variables, {})) {
    subject_.require_all_settings_used();
    report.settings = settings_;
    report.criterion = asked_.record.purpose();
    require_sliceable();
    if (options.output && lower_case(*options.output).ends_with(".toml")) {
      throw InputError::about_file(*options.output,
                                   "the slice of a program is a folder; give -o its name");
    }
    if (options.output) {
      slicing::require_place_for_slice(*options.output);
    }
  }

  void run(const Execution& execution, std::function<void(std::int64_t)> on_progress) {
    slicing::SourceJob job{subject_.entity_table(),
                           observation(),
                           binding_of(subject_),
                           subject_.request(settings_, asked_.criterion.goals),
                           options_.runs,
                           options_.fresh_runs,
                           static_cast<std::size_t>(options_.window),
                           execution.threads,
                           or_never(execution.interrupt),
                           std::move(on_progress)};
    if (job.observation.until && !subject_.options().max_steps) {
      job.request.max_steps =
          std::max(job.request.max_steps, static_cast<std::int64_t>(*job.observation.until) + 1);
    }
    try {
      make_slice(job);
    } catch (const slicing::OriginalFailed& failed) {
      const std::optional<double>& until = job.observation.until;
      const std::string replay = subject_.replay_command(
          settings_, job.request, asked_.criterion.goals, failed.failure.run, options_.variables);
      report_.failure = {failed.failure.run,
                         failed.failure.diagnostic.with_note(slicing::note_on_copy),
                         until ? fmt::format("{} --until {}", replay, *until) : replay};
    }
  }

 private:
  void require_sliceable() const {
    const std::string& path = inputs_.model.name;
    if (inputs_.slice_record) {
      throw InputError::about_file(
          path,
          "this is a slice already, and two bounds would not add up to one of the same "
          "confidence; slice " +
              inputs_.slice_record->original);
    }
    if (launch_.sources.empty()) {
      throw InputError::about_file(path, "it lists no `sources` to slice")
          .with_note(R"(write them above the first [table], as in sources = ["model.py"])");
    }
    require_relative(launch_.command, launch_.folder);
    for (const Launch::Command& command : launch_.build) {
      require_relative(command, launch_.folder);
    }
    if (const auto setting = std::ranges::find_if(settings_, &Setting::is_attribute);
        setting != settings_.end()) {
      throw InputError(
          fmt::format("--set {}: a program is sliced for the attributes as they are written",
                      setting->name),
          "give the attribute its value from a parameter, and set that");
    }
  }

  engine::Observation observation() {
    const slicing::SlicingCriterion& criterion = asked_.criterion;
    engine::Observation observation{
        .goals = criterion.goals, .watches = criterion.values, .program = subject_.states()};
    if (criterion.goals.empty()) {
      observation.until = options_.until ? options_.until : subject_.natural_end();
      if (!observation.until) {
        throw InputError("nothing says where the compared runs end", "add --until T");
      }
    } else if (options_.until) {
      throw InputError("runs that are compared for a goal end when it is decided",
                       "leave out --until");
    }
    observation = with_all_slots_watched(subject_, std::move(observation));
    if (observation.watches.empty()) {
      throw InputError(fmt::format("{} reads no variable of the program", report_.criterion));
    }
    return observation;
  }

  void make_slice(const slicing::SourceJob& job) {
    slicing::Inventory inventory = slicing::inventory_of(launch_, model_file_);
    std::vector<slicing::Listing> listings;
    listings.reserve(launch_.sources.size());
    for (const Name& source : launch_.sources) {
      if (source.text == model_file_) {
        throw InputError(source.span, "this file is the model, and none of its sources");
      }
      listings.push_back(read_listing(source, launch_.folder));
    }
    slicing::VersionChecker checker(job, std::move(inventory), slicing::texts_of(listings));
    report_.lines_before = lines_of_code_in(listings);
    report_.trials = slicing::drop_needless_lines(listings, checker, job);
    report_.lines_after = lines_of_code_in(listings);

    slicing::Texts texts = slicing::texts_of(listings);
    report_.sources = std::move(listings);
    report_.escapes = checker.count_escapes(texts);
    report_.doubt = doubt_after(report_.escapes, job.fresh_runs);
    add_remarks(checker);
    if (options_.output) {
      texts[model_file_] = text_of_model(job.observation.until);
      slicing::write_slice(checker.inventory(), texts, *options_.output);
      report_.sliced_model = files::path(*options_.output) / model_file_;
    }
  }

  void add_remarks(const slicing::VersionChecker& checker) {
    for (const std::string& source : checker.unread_sources()) {
      report_.warnings.push_back(
          fmt::format("{} stays whole, since the runs are the same with nonsense in its copy: it "
                      "is not used, or is loaded from elsewhere",
                      source));
    }
    if (checker.is_monotonous()) {
      report_.warnings.emplace_back(
          "all fixed runs are alike, so the slice lacks whatever happens only seldom; more --runs "
          "keep more");
    }
    if (report_.escapes > 0) {
      report_.warnings.push_back(
          fmt::format("the slice differs from the program in {}; more --runs keep what those need",
                      counted(report_.escapes, "fresh run")));
    }
    report_.notes.emplace_back(
        "code that draws from the same random stream as code that matters always stays; give each "
        "constituent a stream of its own");
  }

  /// The TOML file of the slice: that of the model, with a record and the parameters that were
  /// given.
  [[nodiscard]] std::string text_of_model(std::optional<double> until) const {
    SliceRecord record = asked_.record;
    record.original = model_file_;
    record.sampling = {report_.doubt, until};
    std::vector<Edit> edits;
    for (const Setting& setting : settings_) {
      record.given.insert(setting.name + "=" + setting.value);
      for (std::size_t at = 0; at < launch_.parameters.size(); ++at) {
        if (launch_.parameters[at].name == setting.name) {
          edits.push_back(
              {launch_.parameters[at].value, binding_of(subject_).parameters[at].second});
        }
      }
    }
    const std::string_view line_break = line_break_of(inputs_.model);
    return format_slice_record(record, line_break, "#").append(line_break) +
           edited_text(inputs_.model, std::move(edits));
  }

  const ProgramSliceOptions& options_;
  ProgramSliceReport& report_;
  std::string model_file_;
  Inputs inputs_;

  Settings settings_;
  LoadedModel subject_;
  const Launch& launch_;
  AskedCriterion asked_;
};

}  // namespace

ProgramSliceReport slice_program(const ModelOptions& model, const ProgramSliceOptions& options,
                                 const Execution& execution,
                                 const std::function<void(const Progress&)>& progress) {
  const Stopwatch stopwatch;
  ProgramSliceReport report{.model = model.path,
                            .output = options.output,
                            .seed = model.seed,
                            .fixed_runs = options.runs,
                            .fresh_runs = options.fresh_runs,
                            .timing = {execution.threads}};
  ProgramSliceCommand(model, options, report).run(execution, [&](std::int64_t trials) {
    if (progress) {
      progress({.runs = trials, .noun = "version"});
    }
  });
  stopwatch.stop(report.timing, execution.rank_pool);
  return report;
}

}  // namespace sosie::subjects
