#include "subjects/model/loaded_model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/read.hpp"
#include "subjects/model/slice_guard.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

std::set<std::string> words_in(const std::string& text) {
  const Source source{"", text};
  std::set<std::string> words;
  for (const Token& token : tokens_in(whole_of(source))) {
    words.emplace(token.text());
  }
  return words;
}

ReadOptions read_options(const ModelOptions& options, const Inputs& inputs,
                         const Settings& settings) {
  // A value that the slice cannot take might fail in a way that does not say so.
  if (inputs.slice_record) {
    require_fit_for(*inputs.slice_record, settings, false);
  }
  std::map<std::string, std::string> constants;
  for (const Setting& setting : settings) {
    if (!setting.is_attribute()) {
      constants[setting.name] = setting.value;
    }
  }
  return {GivenConstants(std::move(constants)), inputs.properties, options.uniform,
          inputs.slice_record.has_value(), inputs.slice_record && !options.properties_file};
}

std::int64_t default_max_steps(const Model& model, const ModelKind& kind,
                               const std::vector<Property>& goals) {
  double steps = limits::default_max_steps;
  for (const Property& goal : goals) {
    steps = std::max(steps, kind.steps_granted(model, goal));
  }
  return static_cast<std::int64_t>(steps);
}

/// A command line for `simulate`, quoted for a shell.
std::string simulate_command(const ModelOptions& options, const std::vector<std::string>& more) {
  std::vector<std::string> words = {"sosie", "simulate", options.path};
  if (options.properties_file) {
    words.insert(words.end(), {"--properties", *options.properties_file});
  }
  words.insert(words.end(), more.begin(), more.end());
  std::ranges::transform(words, words.begin(), shell_word);
  return join(words, " ");
}

std::string command_to_show(const std::string& query, const ModelOptions& options) {
  std::vector<std::string> words = {"-p", query};
  for (const std::string& setting : options.settings) {
    words.insert(words.end(), {"--set", setting});
  }
  return simulate_command(options, words);
}

}  // namespace

std::string hint_at_goals(const ModelKind& kind) {
  return fmt::format("give one with -p, as in -p '{}', or a file of them with --properties",
                     kind.example_query);
}

Inputs::Inputs(const ModelOptions& options)
    : origin(options.open ? options.open()
                          : std::make_shared<ModelOrigin>(SubjectFile(options.path))),
      model(origin->text()),
      slice_record(read_slice_record(model)) {
  if (options.properties_file && slice_record && slice_record->sampling &&
      !slice_record->definitions.empty()) {
    throw slice_refusal(*slice_record, {}, "cannot take --properties",
                        "a dynamic slice holds only for the definitions that it has recorded");
  }
  if (options.properties_file) {
    properties = &sources.load(*options.properties_file);
  } else if (slice_record) {
    properties = &sources.add("<record of the slice>", join(slice_record->definitions, "\n") +
                                                           "\n" + join(slice_record->goals, ";\n"));
  }
}

Inputs::Inputs(const Inputs& others, const Source& version)
    : origin(others.origin),
      model(version),
      slice_record(others.slice_record),
      properties(others.properties) {}

LoadedModel::LoadedModel(const ModelOptions& options, Inputs& inputs, const Settings& settings)
    : options_(options),
      inputs_(inputs),
      reader_(read_model(inputs.model, read_options(options, inputs, settings))),
      stored_names_(reader_->stored_names()),
      entity_table_(reader_->model()),
      own_constants_(reader_->constants().declared()),
      states_(inputs.origin->states_for(*reader_, inputs.sources)) {
  for (std::size_t position = 0; position < stored_names_.size(); ++position) {
    stored_positions_.emplace(stored_names_[position], position);
  }
}

const slicing::Preservation& LoadedModel::preservation() {
  if (!preservation_) {
    const SliceRecord& record = *slice_record();
    std::vector<Expr> traced;
    for (const std::string& name :
         record.sampling ? record.variables : std::vector<std::string>{}) {
      for (const std::string& text : kind().variables_named(model(), name)) {
        try {
          traced.push_back(reader_->expression(inputs_.sources.add("<variable>", text)));
        } catch (const InputError&) {
          continue;  // a variable of a block, which no property can read
        }
      }
    }
    preservation_.emplace(record, model(), std::move(traced));
  }
  return *preservation_;
}

Property LoadedModel::preserved(Property goal) {
  if (const auto objection = slice_record() ? preservation().objection_to(goal) : std::nullopt) {
    throw slice_refusal(*slice_record(), goal.span, "does not preserve this property", *objection);
  }
  return goal;
}

std::optional<std::string> LoadedModel::objection_to(std::span<const Expr> values) {
  return slice_record() && !values.empty() ? preservation().objection_to(values) : std::nullopt;
}

Property LoadedModel::property(const std::string& text) {
  return preserved(with_slice_note(slice_record(), [&] { return find_property(text); }));
}

Property LoadedModel::find_property(const std::string& text) {
  const std::vector<std::string>& names = stored_names_;
  const bool is_quoted = text.size() > 2 && text.starts_with('"') && text.ends_with('"');
  const std::string name = is_quoted ? text.substr(1, text.size() - 2) : text;
  const auto found = stored_positions_.find(name);
  if (!name.empty() && found != stored_positions_.end()) {
    return reader_->stored_property(found->second);
  }
  const std::int64_t position = parse_integer(name).value_or(0);
  if (position >= 1 && position <= std::ssize(names)) {
    return reader_->stored_property(static_cast<std::size_t>(position - 1));
  }
  if (consists_of(name, "_")) {
    origin().refuse_goal_name(name);
  }
  if (const std::optional<InputError> error = kind().error_for_unknown_goal(name, names)) {
    throw InputError(*error);
  }
  return reader_->property(inputs_.sources.add("<property>", text));
}

std::vector<Property> LoadedModel::asked_properties(std::vector<Diagnostic>* refusals) {
  std::vector<Property> properties;
  properties.reserve(options_.properties.size());
  for (const std::string& text : options_.properties) {
    try {
      properties.push_back(property(text));
    } catch (const InputError& refusal) {
      if (refusals == nullptr || !kind().has_separate_queries || options_.properties.size() == 1) {
        throw;
      }
      refusals->push_back(refusal.diagnostic());
    }
  }
  return properties;
}

std::optional<Property> LoadedModel::first_display() {
  for (std::size_t index = 0; index < stored_count() && kind().stores_displays; ++index) {
    try {
      if (Property query = preserved(reader_->stored_property(index)); query.display) {
        return query;
      }
    } catch (const InputError&) {
      continue;  // `check` says what is wrong with it
    }
  }
  return std::nullopt;
}

std::vector<Property> LoadedModel::stored_properties(std::vector<Diagnostic>& refusals,
                                                     std::vector<std::string>* skipped) {
  std::vector<Property> properties;
  const std::size_t count = reader_->stored_names().size();
  std::map<std::string, std::vector<std::string>> skipped_by_cause;
  for (std::size_t index = 0; index < count; ++index) {
    try {
      Property stored = preserved(
          with_slice_note(slice_record(), [&] { return reader_->stored_property(index); }));
      if (!stored.display) {
        properties.push_back(std::move(stored));
      } else if (origin().has_queries_of_user()) {
        const std::string number = std::to_string(index + 1);
        skipped_by_cause["it asks for runs; see them with: " + command_to_show(number, options_)]
            .push_back(number);
      }
    } catch (const Unanswerable& refusal) {
      skipped_by_cause[refusal.cause()].push_back(std::to_string(index + 1));
    } catch (const InputError& refusal) {
      constexpr std::size_t most_refusals = 200;
      if (refusals.size() == most_refusals) {
        throw;
      }
      if (std::ranges::find(refusals, refusal.diagnostic()) == refusals.end()) {
        refusals.push_back(refusal.diagnostic());
      }
    }
  }
  for (const auto& [cause, numbers] : skipped_by_cause) {
    if (skipped != nullptr) {
      skipped->push_back(fmt::format("{} {} skipped: {}", numbers.size() == 1 ? "query" : "queries",
                                     join(numbers, ", "), cause));
    }
  }
  return properties;
}

Expr LoadedModel::expression(const std::string& text) {
  const Source& source = inputs_.sources.add("<expression>", text);
  expression_texts_.push_back(whole_of(source));
  return with_slice_note(slice_record(), [&] { return reader_->expression(source); });
}

std::vector<Expr> LoadedModel::variable(const std::string& name) {
  std::vector<Expr> values;
  for (const std::string& text : kind().variables_named(model(), name)) {
    values.push_back(expression(text));
  }
  return values;
}

std::optional<double> LoadedModel::natural_end() {
  if (const std::optional<std::int64_t> last = model().last_tick()) {
    return static_cast<double>(*last);
  }
  std::vector<Diagnostic> ignored;
  double horizon = 0;
  for (const Property& goal : stored_properties(ignored)) {
    horizon = std::max(horizon, horizon_of(goal) == infinity ? 0 : horizon_of(goal));
  }
  return horizon > 0 ? std::optional(std::min<double>(horizon, limits::count)) : std::nullopt;
}

void LoadedModel::require_all_settings_used() const {
  try {
    with_slice_note(slice_record(), [&] { reader_->constants().require_all_used(); });
  } catch (const InputError& error) {
    if (model().groups().empty()) {
      throw;
    }
    throw error.with_note(
        fmt::format("an attribute is set as in `{}[*].NAME=VALUE`", model().groups().front().name));
  }
}

Request LoadedModel::request(const Settings& settings, const std::vector<Property>& goals) const {
  Request request{options_.seed,
                  options_.max_steps.value_or(default_max_steps(model(), kind(), goals))};
  if (slice_record()) {
    require_fit_for(*slice_record(), settings, !options_.team.empty());
  }
  with_slice_note(slice_record(), [&] {
    for (const Setting& setting : settings) {
      if (setting.is_attribute()) {
        add_setting(entity_table_, setting.name, setting.value, request.setup);
      }
    }
    if (!options_.team.empty()) {
      std::vector<std::string> entities = split(join(options_.team, ","), ',');
      std::erase(entities, "");
      request.setup.team = parse_team(entity_table_, entities);
    }
  });
  return request;
}

std::string LoadedModel::replay_command(const Settings& settings, const Request& request,
                                        const std::vector<Property>& goals, std::int64_t run,
                                        const std::vector<std::string>& watches) const {
  std::vector<std::string> words;
  const auto add = [&](const char* option, const std::string& value) {
    words.emplace_back(option);
    words.push_back(value);
  };
  // A name that only other goals use would be refused as unknown.
  std::set<std::string> needed = own_constants_;
  for (const Property& goal : goals) {
    add("-p", goal.title());
    needed.merge(words_in(goal.text));
  }
  for (const std::string& watch : watches) {
    add("--watch", watch);
    needed.merge(words_in(watch));
  }
  for (const Setting& setting : settings) {
    if (setting.is_attribute() || needed.contains(setting.name)) {
      add("--set", setting.name + "=" + setting.value);
    }
  }
  if (!options_.team.empty()) {
    add("--team", join(options_.team, ","));
  } else if (request.setup.team) {
    add("--team", join(names_of(entity_table_, *request.setup.team), ","));
  }
  if (options_.uniform) {
    words.emplace_back("--uniform");
  }
  if (request.max_steps != (kind().has_separate_queries ? default_max_steps(model(), kind(), goals)
                                                        : limits::default_max_steps)) {
    add("--max-steps", std::to_string(request.max_steps));
  }
  if (request.seed != 0) {
    add("--seed", std::to_string(request.seed));
  }
  add("--run", std::to_string(run));
  return simulate_command(options_, words);
}

}  // namespace sosie::subjects
