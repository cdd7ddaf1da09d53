#include "subjects/model/localize_versions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "analyses/localization/intervention/attribute_flow.hpp"
#include "subjects/model/absent_reads.hpp"
#include "subjects/model/slice_guard.hpp"

namespace sosie::subjects {
namespace {

Property choose_goal(LoadedModel& subject, const ModelOptions& model,
                     std::vector<Diagnostic>& warnings) {
  if (model.properties.size() > 1) {
    throw InputError("`localize` takes one goal");
  }
  if (!model.properties.empty()) {
    return std::move(subject.asked_properties().front());
  }
  const std::size_t stored = subject.stored_count();
  if (stored == 0) {
    throw InputError("there is no goal to localize for",
                     "give one with -p, as in -p 'P=? [ F<=10 x>0 ]'");
  }
  Property first = subject.property("1");
  if (stored > 1) {
    warnings.push_back(fmt::format("of {} goals the first, `{}`, is taken; -p names another",
                                   stored, first.title()));
  }
  return first;
}

/// With a baseline, a single constituent can be judged too.
void require_suspects(const LoadedModel& subject, bool has_baseline) {
  const std::size_t count = subject.entity_table().constituents().size();
  if (count < (has_baseline ? 1U : 2U)) {
    throw InputError::about_file(
        subject.options().path,
        fmt::format("`localize` compares constituents, and this model has {}",
                    count == 0 ? "none" : "only one; --baseline compares it with a good version"));
  }
}

Property checked_goal(LoadedModel& subject, const Settings& settings,
                      const LocalizeOptions& options, std::vector<Diagnostic>& warnings) {
  require_suspects(subject, options.baseline.has_value());
  if (subject.slice_record()) {
    require_fit_for(*subject.slice_record(), settings, true);
  }
  warnings = subject.warnings({});
  Property goal = choose_goal(subject, subject.options(), warnings);
  subject.require_all_settings_used();
  require_probabilities(!goal.is_expectation(), options.method);
  if (goal.threshold && goal.threshold->is_lower_bound() && options.minimize) {
    throw InputError(goal.span, "this goal asks for at least so much, and --minimize for less");
  }
  return goal;
}

Settings without_unknown_entities(Settings settings, const LoadedModel& subject) {
  std::erase_if(settings, [&](const Setting& setting) {
    try {
      Setup setup;
      if (setting.is_attribute()) {
        add_setting(subject.entity_table(), setting.name, setting.value, setup);
      }
      return false;
    } catch (const InputError&) {
      return true;
    }
  });
  return settings;
}

Property goal_like(const Property& goal, LoadedModel& subject) {
  if (subject.model().groups().empty()) {
    throw InputError::about_file(subject.options().path, "this model has no constituents");
  }
  return subject.property(goal.text);
}

}  // namespace

void require_probabilities(bool has_them, localization::Method method) {
  if (!has_them && method != localization::Method::bayes) {
    throw InputError(fmt::format("`{}` needs runs that pass or fail, not a measure",
                                 localization::name_of(method)),
                     "use a `P` goal, or the default method");
  }
}

LocalizedModel::LocalizedModel(const ModelOptions& model, Inputs& inputs,
                               const LocalizeOptions& options, std::vector<Diagnostic>& warnings)
    : settings(single_settings(model.settings)),
      subject(model, inputs, settings),
      goal(checked_goal(subject, settings, options, warnings)),
      objective(subject.model(), goal, options.minimize),
      request(subject.request(settings, objective.goals())),
      graph(graph_of(subject.entity_table())),
      columns(localization::value_columns(subject.entity_table(), graph, request.setup)),
      minimizes_(options.minimize),
      opens_all_(options.baseline.has_value()),
      edits_("") {
  require_members_present(subject.entity_table(), request.setup.team, {goal});
  if (!options.baseline) {
    const std::set<VariableId> positional =
        localization::positional_attributes(subject.model(), goal);
    for (localization::ValueColumn& column : columns) {
      column.is_varied = !column.variable || !positional.contains(*column.variable);
    }
  }
  apply_choices(options.attributes, subject.model(), columns);
}

LocalizedModel::LocalizedModel(const ModelOptions& model, Inputs& inputs, Settings values,
                               const LocalizedModel& given, localization::ModelEdits edits)
    : settings(std::move(values)),
      subject(model, inputs, settings),
      goal(goal_like(given.goal, subject)),
      objective(subject.model(), goal, given.minimizes_),
      request(subject.request(without_unknown_entities(settings, subject), objective.goals())),
      graph(graph_of(subject.entity_table())),
      columns(localization::value_columns(subject.entity_table(), graph, request.setup)),
      minimizes_(given.minimizes_),
      opens_all_(given.opens_all_),
      edits_(std::move(edits)) {}

/// A slice relies on the declared value of each attribute that its setup does not set.
Setup LocalizedModel::setup_with_open_attributes() const {
  Setup setup = request.setup;
  for (const localization::ValueColumn& column : columns) {
    if (column.variable && column.is_varied && (opens_all_ || !column.has_equal_values())) {
      for (std::size_t at = 0; at < column.members.size(); ++at) {
        setup.attributes.push_back({column.members[at], column.slot, column.values[at]});
      }
    }
  }
  return setup;
}

engine::Engine& LocalizedModel::simulator(engine::CodeCache* cache) {
  if (engine_) {
    return *engine_;
  }
  const EntityTable* entity_table = &subject.entity_table();
  // A slice may lack what a further link makes matter.
  if (edits_.links.empty()) {
    entity_table =
        &sliced_.emplace(subject, objective.goals(), setup_with_open_attributes()).entity_table();
  }
  if (!edits_.links.empty() || !edits_.dropped.empty()) {
    edits_.apply_to(edited_.emplace(entity_table->model()));
    entity_table = &edited_table_.emplace(*edited_);
  }
  return engine_.emplace(
      *entity_table, engine::Observation{.goals = objective.goals(), .program = subject.states()},
      subject.options().executor, cache);
}

void LocalizedModel::set(const localization::NewValue& value, Setup& setup) {
  for (std::size_t entity = entity_numbers_.size(); entity < graph.entities.size(); ++entity) {
    entity_numbers_.emplace(graph.entities[entity].name, entity);
  }
  const auto found = entity_numbers_.find(value.entity);
  if (found == entity_numbers_.end()) {
    return;
  }
  const std::size_t constituents = subject.entity_table().constituents().size();
  if (found->second < constituents) {
    setup.attributes.push_back({found->second, value.slot, value.value});
  } else {
    setup.link_values.push_back(
        {found->second - constituents, static_cast<LinkProperty>(value.slot), value.value});
  }
}

std::optional<double> LocalizedModel::compile_seconds() const {
  return engine_ ? engine_->compile_seconds() : std::nullopt;
}

LocalizedVersions::LocalizedVersions(ModelOptions model, const LocalizeOptions& options)
    : model_(std::move(model)),
      baseline_(options.baseline),
      inputs_(model_),
      given_(model_, inputs_, options, warnings_) {}

std::unique_ptr<LocalizedModel> LocalizedVersions::read_baseline() {
  // A name that only the goal uses is part of the question, and so has its value in both.
  Settings settings;
  std::ranges::copy_if(given_.settings, std::back_inserter(settings), [&](const Setting& setting) {
    return given_.subject.reader().constants().undeclared_values().contains(setting.name);
  });
  try {
    auto baseline =
        std::make_unique<LocalizedModel>(*baseline_, baseline_inputs_.emplace(*baseline_), settings,
                                         given_, localization::ModelEdits(""));
    require_members_present(baseline->subject.entity_table(), std::nullopt, {baseline->goal});
    return baseline;
  } catch (const InputError& error) {
    throw error.with_note(fmt::format(
        "{} is the baseline: it must be able to run the same goal, and --set does not apply to it",
        baseline_->path));
  }
}

LocalizedModel& LocalizedVersions::named(const std::string& simulator_name) {
  if (simulator_name.empty()) {
    return given_;
  }
  std::unique_ptr<LocalizedModel>& version = others_[simulator_name];
  if (version) {
    return *version;
  }
  if (simulator_name == baseline_name) {
    version = read_baseline();
    return *version;
  }
  localization::ModelEdits edits(simulator_name);
  Settings settings = given_.settings;
  std::erase_if(settings, [&](const Setting& old) { return edits.constants.contains(old.name); });
  for (const auto& [name, value] : edits.constants) {
    settings.push_back({name, value});
  }
  version = std::make_unique<LocalizedModel>(model_, inputs_, settings, given_, std::move(edits));
  return *version;
}

localization::Version LocalizedVersions::version_named(const std::string& simulator_name) {
  LocalizedModel& version = named(simulator_name);
  return {&version.simulator(&cache_), version.request, simulator_name};
}

localization::Version LocalizedVersions::version_with(const localization::ChangeSet& mended) {
  std::vector<std::string> edits;
  for (const localization::Change* change : mended) {
    edits.insert(edits.end(), change->edits.begin(), change->edits.end());
  }
  localization::Version version = version_named(localization::simulator_name_of(std::move(edits)));
  LocalizedModel& model = named(version.simulator_name);
  for (const localization::Change* change : mended) {
    for (const localization::NewValue& value : change->values) {
      model.set(value, version.request.setup);
    }
  }
  return version;
}

std::optional<double> LocalizedVersions::compile_seconds() const {
  std::optional<double> sum = given_.compile_seconds();
  for (const auto& [name, version] : others_) {
    if (const std::optional<double> seconds = version ? version->compile_seconds() : std::nullopt) {
      sum = sum.value_or(0) + *seconds;
    }
  }
  return sum;
}

}  // namespace sosie::subjects
