// Compares a model with its baseline by names. Constants come first, and all else is compared with
// the model that has the baseline's constants. So what only follows from a constant, such as
// another constant, an attribute or a size, is no difference of its own.

#include "subjects/model/localize_differences.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/lexer.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

using localization::Change;
using localization::ValueColumn;
using TextsByName = std::map<std::string, std::string>;

/// One change to all members of a kind is one difference, unless they are fewer than this.
constexpr std::size_t least_members_for_one_difference = 4;

/// Empty if `--set` cannot give it as a scalar.
std::optional<std::string> constant_value(LoadedModel& subject, const std::string& name) {
  try {
    const Expr value = subject.expression(name);
    if (subject.reader().constants().declared().contains(name) && value.type->is_scalar() &&
        find_non_constant(value) == nullptr) {
      return format_value(*value.type, evaluate(value, subject.model().arithmetic));
    }
  } catch (const InputError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

TextsByName values_by_name(const LocalizedModel& version) {
  TextsByName values;
  for (const ValueColumn& column : version.columns) {
    for (std::size_t at = 0; at < column.members.size(); ++at) {
      values[version.graph.entities[column.members[at]].name + "." + column.attribute] =
          format_value(*column.type, column.values[at]);
    }
  }
  return values;
}

std::map<std::string, EntityId> entities_by_name(const Graph& graph) {
  std::map<std::string, EntityId> entities;
  for (EntityId entity = 0; entity < graph.entities.size(); ++entity) {
    entities.emplace(graph.entities[entity].name, entity);
  }
  return entities;
}

std::string with_wildcards(const std::string& name) {
  std::string pattern;
  bool is_in_brackets = false;
  for (const char letter : name) {
    is_in_brackets = is_in_brackets && letter != ']';
    pattern += is_in_brackets ? "" : std::string(1, letter) + (letter == '[' ? "*" : "");
    is_in_brackets = is_in_brackets || letter == '[';
  }
  return pattern;
}

void join_if_alike(std::vector<Change>& changes) {
  Change all = changes.front();
  all.name = with_wildcards(all.name);
  for (const Change& next : std::span(changes).subspan(1)) {
    if (with_wildcards(next.name) != all.name || next.value != all.value) {
      return;
    }
    if (next.mended != all.mended) {
      all.mended = "various";
      all.can_be_set = false;
    }
    all.entities.push_back(next.entities.front());
    all.values.push_back(next.values.front());
  }
  changes = {all};
}

std::string code_of(const Block& block) {
  std::string code;
  for_each_statement(block, [&](const Stmt& statement) {
    code += statement.span.source != nullptr ? on_one_line(statement.span.text()) : "";
    for (const Expr& operand : statement.operands) {
      code += operand.span.source != nullptr ? on_one_line(operand.span.text()) : "";
    }
  });
  return code;
}

std::string behaviour_title(const System& system) {
  return fmt::format("the behaviour of `{}`", system.name);
}

std::string members_title(const Group& group) {
  return fmt::format("the members of `{}`", group.name);
}

/// A text for each part that no intervention can change, under the name of that part.
TextsByName fixed_parts(const Model& model) {
  const SystemOfSystems& sos = model.sos();
  const Environment& shared = sos.environment;
  TextsByName parts = {
      {"the environment or a table of constants",
       code_of(shared.init) + "|" + code_of(shared.step) + "|" + code_of(shared.after)},
      {"the order of turns", sos.shuffled ? "shuffled" : "declared"},
      {"the last tick", std::to_string(sos.last_tick.value_or(-1))},
      {"the team block", sos.one_to_one ? "one to one" : "all"}};
  for (const System& system : sos.systems) {
    parts[behaviour_title(system)] = code_of(system.init) + "|" + code_of(system.step);
  }
  for (const Function& function : model.functions) {
    parts[fmt::format("the function `{}`", function.name)] += code_of(function.body);
  }
  for (const Event& event : sos.events) {
    parts["the events"] += on_one_line(event.span.text()) + code_of(event.body);
  }
  for (const Message& message : sos.messages) {
    parts[fmt::format("the message `{}`", message.type->name)] = message.kept ? "kept" : "";
  }
  for (const Variable& variable : model.variables) {
    if (variable.storage == Storage::shared || variable.storage == Storage::state) {
      parts[fmt::format("the variable `{}`", variable.name)] += variable.type->name;
    }
  }
  for (const Group& group : sos.groups) {
    std::string& members = parts[members_title(group)];
    members = fmt::format("{} {} ", group.size, sos.systems[group.system].name);
    for (std::size_t index = 0; index < group.size; ++index) {
      members += group.is_idle(index) ? '1' : '0';
    }
    parts["the team block"] += group.drawn ? fmt::format("{} {}", group.name, *group.drawn) : "";
  }
  return parts;
}

class BaselineComparison {
 public:
  BaselineComparison(LocalizedVersions& versions, Graph& graph)
      : versions_(versions),
        given_(versions.given()),
        baseline_(versions.named(LocalizedVersions::baseline_name)),
        graph_(graph),
        entities_(entities_by_name(graph)) {}

  localization::BaselineDifferences compare() {
    const LocalizedModel& same_constants = compare_constants();
    compare_values(same_constants);
    compare_links(same_constants);
    compare_fixed_parts(same_constants.subject.model());
    std::ranges::sort(found_.with_fixed);
    found_.with_fixed.erase(std::unique(found_.with_fixed.begin(), found_.with_fixed.end()),
                            found_.with_fixed.end());
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool is_program() const { return given_.subject.states() != nullptr; }

  /// Null if the model cannot be read with these constants.
  LocalizedModel* with_constants(const TextsByName& constants) {
    std::vector<std::string> edits;
    for (const auto& [name, value] : constants) {
      edits.push_back(localization::edit_of_constant(name, value));
    }
    try {
      return &versions_.named(localization::simulator_name_of(edits));
    } catch (const InputError&) {
      return nullptr;
    }
  }

  TextsByName differing_constants() {
    TextsByName differing;
    const GivenConstants& constants = given_.subject.reader().constants();
    for (const std::string& name : std::set(constants.declared())) {
      const std::optional<std::string> value = constant_value(given_.subject, name);
      const std::optional<std::string> good = constant_value(baseline_.subject, name);
      if (value && good && value != good) {
        differing.emplace(name, *good);
      } else if (value != good || (!value && constants.text_of(name) != nullptr)) {
        found_.fixed.push_back(fmt::format("the constant `{}`", name));
      }
    }
    return differing;
  }

  const LocalizedModel& compare_constants() {
    TextsByName roots = differing_constants();
    for (const auto& [name, good] : TextsByName(roots)) {
      roots.erase(name);
      LocalizedModel* const with_others = with_constants(roots);
      if (with_others == nullptr || constant_value(with_others->subject, name) != good) {
        roots.emplace(name, good);
      }
    }
    for (const auto& [name, good] : roots) {
      found_.changes.push_back({.entities = only_entity_changed_by(name, good),
                                .name = name,
                                .value = constant_value(given_.subject, name).value_or(""),
                                .mended = good,
                                .sort = name,
                                .edits = {localization::edit_of_constant(name, good)}});
    }
    const LocalizedModel* const with_all = with_constants(roots);
    return with_all != nullptr ? *with_all : given_;
  }

  /// A constant that sets values of just one entity stands for that entity.
  std::vector<EntityId> only_entity_changed_by(const std::string& name, const std::string& value) {
    const LocalizedModel* const changed = with_constants({{name, value}});
    if (changed == nullptr) {
      return {};
    }
    const TextsByName after = values_by_name(*changed);
    std::set<EntityId> entities;
    for (const auto& [setting, text] : values_by_name(given_)) {
      if (const auto other = after.find(setting); other != after.end() && other->second != text) {
        entities.insert(entities_.at(setting.substr(0, setting.rfind('.'))));
      }
    }
    return entities.size() == 1 ? std::vector{*entities.begin()} : std::vector<EntityId>{};
  }

  void compare_values(const LocalizedModel& same_constants) {
    const TextsByName own = values_by_name(same_constants);
    const TextsByName good = values_by_name(baseline_);
    for (const ValueColumn& column : given_.columns) {
      std::vector<Change> changes;
      std::vector<EntityId> kept;
      for (std::size_t at = 0; at < column.members.size(); ++at) {
        const std::string name = graph_.entities[column.members[at]].name + "." + column.attribute;
        if (!own.contains(name) || !good.contains(name) || own.at(name) == good.at(name)) {
          continue;
        }
        const std::optional<Word> value = parse_value(*column.type, good.at(name));
        if (value && column.is_varied) {
          changes.push_back(column.change(graph_, at, *value));
        } else {
          kept.push_back(column.members[at]);
        }
      }
      add_fixed(fmt::format("`{}`", column.title), kept);
      if (changes.size() == column.members.size() &&
          changes.size() >= least_members_for_one_difference) {
        join_if_alike(changes);
      }
      found_.changes.insert(found_.changes.end(), changes.begin(), changes.end());
    }
  }

  void add_fixed(const std::string& title, const std::vector<EntityId>& entities) {
    if (!entities.empty()) {
      found_.fixed.push_back(title);
      found_.with_fixed.insert(found_.with_fixed.end(), entities.begin(), entities.end());
    }
  }

  /// The ends of a link of `graph` among other entities, if both are there.
  static std::optional<std::array<EntityId, 2>> ends_among(
      const std::map<std::string, EntityId>& entities, const Graph& graph, const Entity& link) {
    const auto from = entities.find(graph.entities[(*link.ends)[0]].name);
    const auto to = entities.find(graph.entities[(*link.ends)[1]].name);
    if (from == entities.end() || to == entities.end()) {
      return std::nullopt;
    }
    return std::array{from->second, to->second};
  }

  static bool overlaps(const LocalizedModel& version, const std::array<EntityId, 2>& ends,
                       bool is_directed) {
    const EntityTable& entity_table = version.subject.entity_table();
    return entity_table.link_between(ends[0], ends[1]).has_value() ||
           (!is_directed && entity_table.link_between(ends[1], ends[0]).has_value());
  }

  void compare_links(const LocalizedModel& same_constants) {
    const std::map<std::string, EntityId> own = entities_by_name(same_constants.graph);
    const std::map<std::string, EntityId> good = entities_by_name(baseline_.graph);
    for (EntityId entity = 0; entity < given_.graph.entities.size(); ++entity) {
      const Entity& link = given_.graph.entities[entity];
      const auto ends = link.ends ? ends_among(good, given_.graph, link) : std::nullopt;
      if (!ends || !own.contains(link.name) || good.contains(link.name)) {
        continue;
      }
      if (is_program() || overlaps(baseline_, *ends, link.is_directed)) {
        add_fixed(fmt::format("the link `{}`", link.name), {entity});
        continue;
      }
      const auto slot = static_cast<std::size_t>(LinkProperty::present);
      found_.changes.push_back({{entity},
                                link.name,
                                "declared",
                                "missing",
                                false,
                                "added " + graph_.kinds[link.kind].name,
                                {{link.name, slot, 0}}});
    }
    for (EntityId entity = 0; entity < baseline_.graph.entities.size(); ++entity) {
      const Entity& link = baseline_.graph.entities[entity];
      if (link.ends && !own.contains(link.name)) {
        add_missing_link(entity);
      }
    }
  }

  void add_missing_link(EntityId in_baseline) {
    const Entity& link = baseline_.graph.entities[in_baseline];
    const auto ends = ends_among(entities_, baseline_.graph, link);
    if (!ends) {
      return;  // the members of its group are named as a difference
    }
    if (is_program() || overlaps(given_, *ends, link.is_directed)) {
      found_.fixed.push_back(fmt::format("the baseline's link `{}`", link.name));
      return;
    }
    const std::string& kind_name = baseline_.graph.kinds[link.kind].name;
    const auto kind = static_cast<std::size_t>(
        std::ranges::find(graph_.kinds, kind_name, &EntityKind::name) - graph_.kinds.begin());
    if (kind == graph_.kinds.size()) {
      graph_.kinds.push_back({kind_name, true});
    }
    ++graph_.kinds[kind].size;
    const auto entity = static_cast<EntityId>(graph_.entities.size());
    graph_.entities.push_back({link.name, kind, ends, link.is_directed});
    const EntityTable& table = baseline_.subject.entity_table();
    const LinkRule& rule =
        table.model().sos().links[table.links()[in_baseline - table.constituents().size()].rule];
    const std::string edit = localization::edit_to_link(graph_.entities[(*ends)[0]].name,
                                                        graph_.entities[(*ends)[1]].name, rule);
    found_.changes.push_back(
        {{entity}, link.name, "missing", "declared", false, "missing " + kind_name, {}, {edit}});
  }

  void compare_fixed_parts(const Model& same_constants) {
    TextsByName own = fixed_parts(same_constants);
    TextsByName good = fixed_parts(baseline_.subject.model());
    std::set<std::string> differing;
    for (const auto& [title, text] : own) {
      if (const auto other = good.find(title); other == good.end() || other->second != text) {
        differing.insert(title);
      }
      good.erase(title);
    }
    for (const auto& [title, text] : good) {
      differing.insert(title);
    }
    found_.fixed.insert(found_.fixed.end(), differing.begin(), differing.end());
    if (is_program() && given_.subject.options().path != baseline_.subject.options().path) {
      found_.fixed.emplace_back("any in the two programs, and in parameters that are text");
    }
    const EntityTable& table = given_.subject.entity_table();
    for (EntityId entity = 0; entity < table.constituents().size(); ++entity) {
      const Group& group = table.model().groups()[table.constituents()[entity].group];
      if (differing.contains(members_title(group)) ||
          differing.contains(behaviour_title(table.model().sos().systems[group.system]))) {
        found_.with_fixed.push_back(entity);
      }
    }
  }

  LocalizedVersions& versions_;
  LocalizedModel& given_;
  LocalizedModel& baseline_;
  Graph& graph_;
  std::map<std::string, EntityId> entities_;
  localization::BaselineDifferences found_;
};

}  // namespace

localization::BaselineDifferences differences_from_baseline(LocalizedVersions& versions,
                                                            Graph& graph) {
  return BaselineComparison(versions, graph).compare();
}

}  // namespace sosie::subjects
