#include "subjects/model/simulate_forcing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

std::set<std::string> entities_in(const std::vector<std::string>& lists) {
  const std::vector<std::string> entities = split(join(lists, ","), ',');
  std::set<std::string> distinct(entities.begin(), entities.end());
  distinct.erase("");
  return distinct;
}

bool is_same_setting(const Setting& one, const Setting& other) {
  const std::optional<double> number = parse_real(one.value);
  return one.name == other.name &&
         (one.value == other.value || (number && number == parse_real(other.value)));
}

std::string forced_event_name(ChanceKind kind, const ForcedCause& cause) {
  switch (kind) {
    case ChanceKind::team:
      return "draw of the team";
    case ChanceKind::order:
      return "order of turns";
    default:
      return cause.kind + " of " + cause.entity;
  }
}

}  // namespace

bool is_replayable(const LoadedModel& model) {
  return model.model().scheduling() == Scheduling::ticks && model.states() == nullptr;
}

void require_replayable(const LoadedModel& model, std::string_view option) {
  if (!is_replayable(model)) {
    throw InputError::about_file(
        model.options().path,
        fmt::format("{} is for a system of systems in a .sos file, and this model is {}", option,
                    model.states() != nullptr  ? "a program, which makes its own draws and messages"
                    : model.model().is_timed() ? "a network of timed automata"
                                               : "a Markov chain"));
  }
}

Forcing::Forcing(const std::string& path)
    : source_(sources_.load(path)), file_(overrides::read(source_)) {
  for (const overrides::Entry& cause : file_.causes) {
    overrides_.push_back(cause.change);
  }
}

void Forcing::refuse_option(const std::string& given, const std::string& stored) const {
  throw InputError(
      printable(fmt::format("{} contradicts {}, whose overrides belong to {}", given, source_.name,
                            stored)),
      "leave it out: --force takes the run, the seed, the settings and the team from the file");
}

void Forcing::require_same_settings(const Settings& given) const {
  for (const Setting& setting : given) {
    const auto stored = std::ranges::find(file_.settings, setting.name, &Setting::name);
    if (stored == file_.settings.end() || !is_same_setting(*stored, setting)) {
      refuse_option(fmt::format("--set {}={}", setting.name, setting.value),
                    stored == file_.settings.end()
                        ? fmt::format("a run that does not set `{}`", setting.name)
                        : fmt::format("a run with {}={}", stored->name, stored->value));
    }
  }
}

void Forcing::complete(ModelOptions& model, SimulateOptions& options) const {
  if (options.has_seed && model.seed != file_.seed) {
    refuse_option(fmt::format("--seed {}", model.seed), fmt::format("seed {}", file_.seed));
  }
  if (options.has_runs && (options.runs != 1 || options.first_run != file_.run)) {
    refuse_option(options.runs != 1 ? fmt::format("--runs {}", options.runs)
                                    : fmt::format("--run {}", options.first_run),
                  fmt::format("run {} alone", file_.run));
  }
  require_same_settings(single_settings(model.settings));
  if (!model.team.empty() && entities_in(model.team) != entities_in(file_.team)) {
    refuse_option("--team", file_.team.empty() ? "a run without --team"
                                               : "the team " + join(file_.team, ","));
  }

  options.first_run = file_.run;
  model.seed = file_.seed;
  model.team = file_.team;
  model.settings.clear();
  for (const Setting& setting : file_.settings) {
    model.settings.push_back(setting.name + "=" + setting.value);
  }
  if (model.properties.empty()) {
    model.properties = {file_.goal};
  }
  model.properties_file = model.properties_file ? model.properties_file : file_.properties;
  model.max_steps = model.max_steps ? model.max_steps : file_.max_steps;
}

void Forcing::require_same_model(const ModelOptions& options, Inputs& inputs) const {
  if (overrides::identity_of(inputs.model) == file_.identity) {
    return;
  }
  std::optional<LoadedModel> model;
  try {
    model.emplace(options, inputs, Settings{});
  } catch (const InputError&) {
    model.reset();  // whatever else is wrong with it, it is not the file's model
  }
  if (model) {
    require_replayable(*model, "--force");
  }
  const std::string cause =
      file_.model == options.path
          ? fmt::format(
                "these overrides are for another model: {} has changed since they were "
                "found, in more than comments and layout",
                options.path)
          : fmt::format(
                "these overrides are for another model: they were found in {}, and {} "
                "differs from that in more than comments and layout",
                printable(file_.model), options.path);
  throw InputError::about_file(
      source_.name, fmt::format("{}; `sosie explain {} -o FILE` finds overrides for this one",
                                cause, shell_word(options.path)));
}

void Forcing::check_goals(const std::vector<Property>& goals,
                          std::vector<Diagnostic>& warnings) const {
  if (std::ranges::find(goals, file_.goal, &Property::title) == goals.end()) {
    warnings.push_back(
        warning_in({source_.name},
                   fmt::format("these overrides were found for the goal `{}`, which -p replaces",
                               printable(file_.goal))));
  }
}

void Forcing::summarise(const Replay& replay, std::int64_t last_tick, RunSummary& summary) const {
  const LineIndex lines(source_);
  for (std::size_t at = 0; at < file_.causes.size(); ++at) {
    const overrides::Entry& cause = file_.causes[at];
    const ChanceSite& site = cause.change.site;
    const ForcedCause& shown = summary.forced.emplace_back(ForcedCause{
        site.tick, printable(cause.entity),
        std::string(overrides::kind_names.at(static_cast<std::size_t>(site.kind))), cause.line,
        printable(cause.was), printable(cause.instead), replay.is_used[at]});
    if (shown.is_used || replay.end == RunEnd::abandoned) {
      continue;
    }
    summary.notes.push_back(fmt::format(
        "{}:{}: the run never reaches this override, of the {} at tick {}: {}", source_.name,
        lines.line_at(cause.span.begin), forced_event_name(site.kind, shown), site.tick,
        site.tick > last_tick ? fmt::format("it ends at tick {}", last_tick)
                              : fmt::format("there is no such {} then that could give `{}`",
                                            shown.kind, shown.instead)));
  }
}

}  // namespace sosie::subjects
