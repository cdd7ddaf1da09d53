// Resolves the names of entities that a user writes on the command line, such as `robot[*]` and
// `drone[1]-robot[3]`, to numbers of the entity table, and checks the values that are set for them.

#include "model/setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

struct Entities {
  std::vector<std::size_t> constituents;
  std::vector<std::size_t> links;
};

std::size_t find_group(const Model& model, const std::string& name) {
  std::vector<std::string> names;
  for (const Group& group : model.groups()) {
    if (group.name == name) {
      return names.size();
    }
    names.push_back(group.name);
  }
  const std::string hint = suggest(name, names);
  throw InputError(fmt::format("the model has no constituent named `{}`", name),
                   hint.empty() && !names.empty() ? "it has " + join(names, ", ") : hint);
}

std::vector<std::size_t> find_constituents(const EntityTable& entity_table, std::string_view text) {
  text = trim(text);
  const std::size_t bracket = text.find('[');
  Selection selection{find_group(entity_table.model(), std::string(trim(text.substr(0, bracket)))),
                      {}};
  if (bracket == text.npos || text.substr(bracket) == "[*]") {
    return entity_table.selected(selection);
  }
  const Group& group = entity_table.model().groups()[selection.group];
  const std::string_view digits = text.substr(bracket + 1, text.size() - bracket - 2);
  const std::int64_t index = text.ends_with(']') ? parse_integer(trim(digits)).value_or(-1) : -1;
  if (index < 0 || index >= static_cast<std::int64_t>(group.size)) {
    throw InputError(fmt::format("there is no `{}`", text),
                     fmt::format("`{}` has {}, counted from 0", group.name,
                                 counted(static_cast<std::int64_t>(group.size), "member")));
  }
  selection.index = static_cast<std::size_t>(index);
  return entity_table.selected(selection);
}

std::vector<std::size_t> links_between(const EntityTable& entity_table,
                                       const std::vector<std::size_t>& from,
                                       const std::vector<std::size_t>& to) {
  std::vector<std::size_t> links;
  for (const std::size_t sender : from) {
    for (const EntityTable::Route& route : entity_table.routes_from(sender)) {
      if (std::ranges::binary_search(to, route.to)) {
        links.push_back(route.link);
      }
    }
  }
  return links;
}

Entities find_entities(const EntityTable& entity_table, std::string_view text) {
  const std::size_t dash = text.find('-');
  if (dash == text.npos || (dash > 0 && text[dash - 1] == '[')) {
    return {find_constituents(entity_table, text), {}};
  }
  std::string_view left = text.substr(0, dash);
  std::string_view right = text.substr(dash + 1);
  const bool has_arrow = right.starts_with('>');
  left.remove_suffix(left.ends_with('<') ? 1 : 0);
  right.remove_prefix(has_arrow ? 1 : 0);
  if (trim(right).empty()) {
    throw InputError(fmt::format("the link `{}` lacks its second end", text),
                     "a shell reads an unquoted > as a redirection; write a-b for a->b");
  }
  const std::vector<std::size_t> first = find_constituents(entity_table, left);
  const std::vector<std::size_t> second = find_constituents(entity_table, right);
  std::vector<std::size_t> links = links_between(entity_table, first, second);
  if (links.empty() && !has_arrow) {
    links = links_between(entity_table, second, first);
  }
  if (links.empty()) {
    throw InputError(fmt::format("the model declares no link `{}`", text));
  }
  return {{}, links};
}

void sort_unique(std::vector<std::size_t>& numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

LinkValue link_value(const std::string& attribute, const std::string& text) {
  if (attribute == "delay") {
    const Word delay = parse_integer(text).value_or(-1);
    if (delay < 0) {
      throw InputError(fmt::format("a delay is a whole number of ticks from 0, not `{}`", text))
          .caused_by({WrongSetting::Part::value});
    }
    return {0, LinkProperty::delay, delay};
  }
  if (attribute == "loss") {
    const double loss = parse_real(text).value_or(-1);
    if (loss < 0 || loss > 1) {
      throw InputError(fmt::format("a loss is a probability from 0 to 1, not `{}`", text))
          .caused_by({WrongSetting::Part::value});
    }
    return {0, LinkProperty::loss, to_word(loss)};
  }
  throw InputError(fmt::format("a link has no attribute `{}`", attribute),
                   "it has `delay` and `loss`");
}

AttributeValue attribute_value(const Model& model, const System& system,
                               const std::string& attribute, const std::string& text) {
  std::vector<std::string> names;
  for (const VariableId id : system.attributes) {
    const Variable& variable = model.variables[id];
    if (variable.name != attribute) {
      names.push_back(variable.name);
      continue;
    }
    if (const std::optional<Word> value = parse_value(*variable.type, text)) {
      return {0, names.size(), *value};
    }
    throw InputError(variable.span, fmt::format("`{}` has type {}, so it cannot be set to `{}`",
                                                attribute, variable.type->name, text))
        .caused_by({WrongSetting::Part::value});
  }
  throw InputError(system.span, fmt::format("`{}` has no attribute `{}`", system.name, attribute),
                   names.empty() ? "" : "it has " + join(names, ", "));
}

}  // namespace

Team parse_team(const EntityTable& entity_table, const std::vector<std::string>& entities) {
  Team team;
  for (const std::string& entity : entities) {
    const auto [constituents, links] = find_entities(entity_table, entity);
    team.constituents.insert(team.constituents.end(), constituents.begin(), constituents.end());
    for (const std::size_t link : links) {
      team.links.push_back(link);
      team.constituents.push_back(entity_table.links()[link].from);
      team.constituents.push_back(entity_table.links()[link].to);
    }
  }
  sort_unique(team.constituents);
  sort_unique(team.links);
  return team;
}

std::vector<std::string> names_of(const EntityTable& entity_table, const Team& team) {
  std::vector<std::string> names;
  names.reserve(team.constituents.size() + team.links.size());
  for (const std::size_t constituent : team.constituents) {
    names.push_back(entity_table.constituent_name(constituent));
  }
  for (const std::size_t link : team.links) {
    names.push_back(entity_table.link_name(link));
  }
  return names;
}

void add_setting(const EntityTable& entity_table, const std::string& name, const std::string& value,
                 Setup& setup) {
  const std::size_t dot = name.rfind('.');
  const std::string attribute = name.substr(dot + 1);
  const auto [constituents, links] = find_entities(entity_table, name.substr(0, dot));
  const Model& model = entity_table.model();
  for (const std::size_t link : links) {
    setup.link_values.push_back(link_value(attribute, value));
    setup.link_values.back().link = link;
  }
  for (const std::size_t constituent : constituents) {
    const Group& group = model.groups()[entity_table.constituents()[constituent].group];
    setup.attributes.push_back(
        attribute_value(model, model.sos().systems[group.system], attribute, value));
    setup.attributes.back().constituent = constituent;
  }
}

}  // namespace sosie
