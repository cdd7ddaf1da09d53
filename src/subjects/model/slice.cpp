#include "subjects/model/slice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "formats/read.hpp"
#include "subjects/model/criteria.hpp"
#include "subjects/model/slice_findings.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

std::string name_in(const std::string& setting) {
  return setting.substr(0, setting.find('='));
}

class SliceCommand {
 public:
  SliceCommand(const ModelOptions& model, const SliceOptions& options, SliceReport& report)
      : model_(model),
        options_(options),
        report_(report),
        inputs_(model),
        settings_(single_settings(model.settings)),
        subject_(model, inputs_, settings_),
        asked_(read_criterion(subject_, options.variables, options.lines)),
        request_(subject_.request(settings_, asked_.criterion.goals)) {
    subject_.require_all_settings_used();
    report.settings = settings_;
    report.criterion = asked_.record.purpose();
  }

  void run(const Execution& execution) {
    require_fitting_output();
    note_settings();
    Outline outline = subject_.reader().outline(texts_of(asked_.criterion, subject_));
    std::set<std::string> given;
    std::ranges::transform(asked_.record.given, std::inserter(given, given.end()), name_in);
    outline.pin_constants(given);
    const std::set<PartId> questioned =
        options_.why ? parts_on(*options_.why, inputs_.model, outline) : std::set<PartId>{};

    slicing::Job job{subject_.model(), outline, asked_.criterion, request_.setup};
    if (options_.is_dynamic) {
      job.sampling = plan_sample(execution);
    }
    try {
      const slicing::Slice made = slicing::slice_model(job);
      require_statements_run(made, outline);
      add_findings(report_, made, inputs_.model);
      if (options_.why) {
        report_.why = why_of(static_cast<int>(*options_.why), questioned, made, inputs_.model);
      }
      write(made, outline, job.sampling ? job.sampling->until : std::nullopt);
    } catch (const slicing::SamplingStopped& stopped) {
      note_stop(stopped.end, job.sampling->until);
    }
  }

 private:
  [[nodiscard]] std::string ending() const { return std::string(subject_.kind().slice_ending); }

  void require_fitting_output() const {
    const std::string path = options_.output.value_or("");
    if (!subject_.kind().fits_name(path)) {
      throw InputError::about_file(
          path, "a slice is in its model's own language; end the name in " + ending());
    }
  }

  void note_settings() {
    std::set<std::string>& given = asked_.record.given;
    if (subject_.slice_record()) {
      given = subject_.slice_record()->given;
    }
    for (const Setting& setting : settings_) {
      if (!setting.is_attribute()) {
        std::erase_if(given, [&](const std::string& old) { return name_in(old) == setting.name; });
        given.insert(setting.name + "=" + setting.value);
      } else if (options_.is_dynamic) {
        throw InputError(
            fmt::format("--set {}: a dynamic slice is made for the attributes as they are written",
                        setting.name),
            "give the attribute its value from a constant, and set that");
      } else {
        report_.warnings.push_back(fmt::format(
            "`{}` is not written into the slice; set it again to run it", setting.name));
      }
    }
  }

  slicing::SamplePlan plan_sample(const Execution& execution) {
    slicing::SamplePlan plan{request_, options_.runs, options_.until, execution};
    const slicing::SlicingCriterion& criterion = asked_.criterion;
    if (!criterion.goals.empty()) {
      if (!asked_.record.variables.empty() || !asked_.record.lines.empty() || options_.until) {
        throw InputError("runs that are traced for a goal end when it is decided",
                         "leave out --until, and any line that is not a goal's");
      }
      return plan;
    }
    plan.until = options_.until ? options_.until : subject_.natural_end();
    if (!plan.until) {
      throw InputError("nothing says where the traced runs end", "add --until T");
    }
    if (!model_.max_steps && subject_.model().is_discrete()) {
      plan.request.max_steps =
          std::max(request_.max_steps, static_cast<std::int64_t>(*plan.until) + 1);
    }
    return plan;
  }

  void require_statements_run(const slicing::Slice& made, const Outline& outline) const {
    const slicing::SlicingCriterion& criterion = asked_.criterion;
    const auto is_kept = [&](PartId part) { return made.kept[part]; };
    const auto is_declared = [&](VariableId local) {
      return is_kept(outline.part_at(subject_.model().variables[local].span));
    };
    const char* const cause =
        made.sample ? "no sampled run reached this" : "nothing ever runs this";
    if (!criterion.statements.empty() && std::ranges::none_of(criterion.statements, is_kept)) {
      throw InputError(outline.parts()[*criterion.statements.begin()].span, cause);
    }
    if (!criterion.locals.empty() && std::ranges::none_of(criterion.locals, is_declared)) {
      throw InputError(subject_.model().variables[*criterion.locals.begin()].span, cause);
    }
  }

  /// The record of a slice of a slice speaks of the first model.
  SliceRecord record_of(const slicing::Slice& made, std::optional<double> until) const {
    SliceRecord record = asked_.record;
    record.original = std::filesystem::path(model_.path).filename().string();
    record.fixed = made.fixed;
    record.lost = made.lost;
    for (const SliceReport::Dropped& thing : report_.dropped) {
      if (thing.kind == Part::Kind::field) {
        record.trimmed.insert(thing.name.substr(0, thing.name.find('.')));
      }
    }
    if (const std::optional<SliceRecord>& old = subject_.slice_record()) {
      record.original = old->original;
      record.fixed.insert(old->fixed.begin(), old->fixed.end());
      record.lost.insert(old->lost.begin(), old->lost.end());
      record.trimmed.insert(old->trimmed.begin(), old->trimmed.end());
      record.sampling = old->sampling;
    }
    if (made.sample && made.sample->is_smaller) {
      if (record.sampling) {
        throw InputError::about_file(
            model_.path,
            "this is a dynamic slice already, and two bounds would not add up to one "
            "of the same confidence; slice " +
                record.original);
      }
      record.sampling = {report_.sample->doubt, until};
    }
    if (record.sampling) {
      // It answers only for its criterion, and only with the values as they are.
      record.lost = record.fixed = record.trimmed = {};
    }
    return record;
  }

  [[nodiscard]] bool is_same_slice(const slicing::Slice& made) const {
    const std::optional<SliceRecord>& old = subject_.slice_record();
    const SliceRecord& asked = asked_.record;
    return old && report_.cuts.empty() && made.idle.empty() && old->goals == asked.goals &&
           old->variables == asked.variables && old->lines.size() == asked.lines.size() &&
           old->given == asked.given;
  }

  void write(const slicing::Slice& made, const Outline& outline, std::optional<double> until) {
    const Source& source = inputs_.model;
    const bool is_same = is_same_slice(made);
    SliceRecord record = is_same ? *subject_.slice_record() : record_of(made, until);
    report_.lost.assign(record.lost.begin(), record.lost.end());
    report_.fixed.assign(record.fixed.begin(), record.fixed.end());
    if (is_same) {
      report_.text = source.text;
      return;
    }
    const std::vector<Span> texts = texts_of(asked_.criterion, subject_);
    auto [edits, definitions, place_record] = subject_.reader().amendments(
        {outline, made.kept, asked_.criterion.goals, texts, made.idle});
    record.definitions = std::move(definitions);
    std::ranges::move(outline.cuts(made.kept), std::back_inserter(edits));
    if (subject_.slice_record()) {
      edits.push_back({subject_.slice_record()->span});
    }
    const std::string_view line_break = line_break_of(source);
    std::string opening = format_slice_record(record, line_break).append(line_break);
    if (place_record) {
      edits.push_back(place_record(std::exchange(opening, "")));
    }
    report_.text = opening + edited_text(source, std::move(edits));
    require_model(report_.text, record);
  }

  /// The slicer's check of its own work: no file is written that does not read back.
  void require_model(const std::string& text, const SliceRecord& record) const {
    const Source written{"slice" + ending(), text};
    const Source definitions{"<definitions>", join(record.definitions, "\n")};
    try {
      const std::unique_ptr<Reader> reader = read_model(
          written,
          {.properties = &definitions, .resolve_uniformly = model_.uniform, .is_slice = true});
      for (const Property& goal : asked_.criterion.goals) {
        reader->property({"<property>", goal.text});
      }
    } catch (const InputError& error) {
      throw std::logic_error(
          fmt::format("the slice does not compile, which is a fault of Sosie:\n{}", error.what()));
    }
  }

  void note_stop(const JobEnd& end, std::optional<double> until) {
    report_.interrupted = end.interrupted;
    if (end.failure) {
      const std::string replay =
          subject_.replay_command(settings_, request_, asked_.criterion.goals, end.failure->run);
      report_.failure = {end.failure->run, end.failure->diagnostic,
                         until ? fmt::format("{} --until {}", replay, *until) : replay};
    }
  }

  const ModelOptions& model_;
  const SliceOptions& options_;
  SliceReport& report_;
  Inputs inputs_;
  Settings settings_;
  LoadedModel subject_;
  AskedCriterion asked_;
  Request request_;
};

}  // namespace

SliceReport run_slice(const ModelOptions& model, const SliceOptions& options, Execution execution,
                      const std::function<void(const Progress&)>& progress) {
  const Stopwatch stopwatch;
  SliceReport report{model.path, options.output, model.seed};
  report.timing.threads = execution.threads;
  if (progress) {
    execution.on_progress = [&](std::int64_t runs) {
      progress({.runs = runs, .total = 2 * options.runs});
    };
  }
  SliceCommand(model, options, report).run(execution);
  stopwatch.stop(report.timing, execution.rank_pool);
  return report;
}

}  // namespace sosie::subjects
