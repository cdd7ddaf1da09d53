#include "commands/loaded_model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/architecture.hpp"
#include "commands/slice_guard.hpp"
#include "commands/variable_names.hpp"
#include "formats/program/launch.hpp"
#include "formats/read.hpp"
#include "subjects/program/protocol/pool.hpp"
#include "support/text.hpp"

namespace sosie::commands {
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

/// A goal that names its own last step is not cut off before it, within reason.
std::int64_t default_max_steps(const Model& model, const std::vector<Property>& goals) {
  constexpr double longest_granted = 1e8;
  double steps = limits::default_max_steps;
  for (const Property& goal : goals) {
    const double horizon = std::min(
        horizon_of(goal), model.last_tick() ? static_cast<double>(*model.last_tick()) : infinity);
    if (model.is_discrete() && horizon <= longest_granted) {
      steps = std::max(steps, horizon);
    }
    if (model.is_timed()) {
      // Zeno behaviour is a fault, so a run gets to any bound in time.
      steps = std::max({steps, horizon < infinity ? longest_granted : 0,
                        2 * static_cast<double>(goal.limit.transitions.value_or(0))});
    }
  }
  return static_cast<std::int64_t>(steps);
}

/// As a shell takes it.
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

std::string hint_at_goals(const Model& model) {
  return fmt::format("give one with -p, as in -p '{}', or a file of them with --properties",
                     model.is_timed() ? "Pr[<=10](<> P.Done)" : "P=? [ F<=10 x>0 ]");
}

std::string time_name(const Model& model) {
  if (model.scheduling() == Scheduling::ticks) {
    return "tick";
  }
  return model.is_discrete() ? "step" : "time";
}

Inputs::Inputs(const ModelOptions& options)
    : model(load_runnable(options.path, sources, warnings)),
      slice_record(read_slice_record(model)) {
  if (program::is_program_file(options.path)) {
    pool = std::make_shared<external::Pool>(program::read_launch(model));
  }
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
    : model(version), slice_record(others.slice_record), properties(others.properties) {}

LoadedModel::LoadedModel(const ModelOptions& options, Inputs& inputs, const Settings& settings)
    : options_(options),
      inputs_(inputs),
      reader_(read_model(inputs.model, read_options(options, inputs, settings))),
      entity_table_(reader_->model()),
      own_constants_(reader_->constants().declared()) {
  if (inputs.pool) {
    program_ = {inputs.pool.get(), parameters_of_program()};
  }
}

external::Parameters LoadedModel::parameters_of_program() {
  external::Parameters parameters;
  for (const Launch::Parameter& parameter : inputs_.pool->launch().parameters) {
    if (parameter.text) {
      const std::string* given = reader_->constants().text_of(parameter.name);
      parameters.emplace_back(parameter.name,
                              external::quoted_text(given != nullptr ? *given : *parameter.text));
    } else {
      const Expr value = reader_->expression(inputs_.sources.add("<parameter>", parameter.name));
      parameters.emplace_back(parameter.name,
                              format_literal(*value.type, evaluate(value, model().arithmetic)));
    }
  }
  return parameters;
}

const slicing::Preservation& LoadedModel::preservation() {
  if (!preservation_) {
    const SliceRecord& record = *slice_record();
    std::vector<Expr> traced;
    for (const std::string& name :
         record.sampling ? record.variables : std::vector<std::string>{}) {
      for (const std::string& text : variables_named(model(), name)) {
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
  std::vector<std::string> names = reader_->stored_names();
  const bool is_quoted = text.size() > 2 && text.starts_with('"') && text.ends_with('"');
  const std::string name = is_quoted ? text.substr(1, text.size() - 2) : text;
  const auto found = std::ranges::find(names, name);
  if (!name.empty() && found != names.end()) {
    return reader_->stored_property(static_cast<std::size_t>(found - names.begin()));
  }
  const std::int64_t position = parse_integer(name).value_or(0);
  if (position >= 1 && position <= std::ssize(names)) {
    return reader_->stored_property(static_cast<std::size_t>(position - 1));
  }
  if (consists_of(name, "_") && is_architecture_file(options_.path)) {
    throw InputError(fmt::format("`{}` is not a query", name),
                     "leave out -p for the expected energy, or write one out, as in -p "
                     "'Pr[<=100](<> energy > 500)'");
  }
  if (consists_of(name, "_") && model().is_timed()) {
    throw InputError(fmt::format("there is no query `{}`: the file has {}", name, names.size()),
                     "give its number, or write one out, as in -p 'Pr[<=10](<> P.Done)'");
  }
  if (parse_integer(name)) {
    throw InputError(fmt::format("there is no goal {}: the model has {}, and they count from 1",
                                 name, names.size()));
  }
  if (consists_of(name, "_")) {
    std::erase(names, "");
    throw InputError(fmt::format("there is no goal named `{}`", name),
                     names.empty() ? "write one out, as in -p 'P=? [ F<=10 x>0 ]'"
                                   : "the names are " + join(names, ", "));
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
      if (refusals == nullptr || !model().is_timed() || options_.properties.size() == 1) {
        throw;
      }
      refusals->push_back(refusal.diagnostic());
    }
  }
  return properties;
}

std::optional<Property> LoadedModel::first_display() {
  for (std::size_t index = 0; index < stored_count() && model().is_timed(); ++index) {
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
      } else if (!is_architecture_file(options_.path)) {  // whose user has written no query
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
  for (const std::string& text : variables_named(model(), name)) {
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
  Request request{options_.seed, options_.max_steps.value_or(default_max_steps(model(), goals))};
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
  if (request.max_steps !=
      (model().is_timed() ? default_max_steps(model(), goals) : limits::default_max_steps)) {
    add("--max-steps", std::to_string(request.max_steps));
  }
  if (request.seed != 0) {
    add("--seed", std::to_string(request.seed));
  }
  add("--run", std::to_string(run));
  return simulate_command(options_, words);
}

}  // namespace sosie::commands
