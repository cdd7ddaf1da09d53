#include "subjects/model/variable_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace sosie::subjects {
namespace {

/// What follows the name of a member of the group, if the text is about its members.
std::optional<std::string> suffix_for(const Model& model, const Group& group,
                                      const std::string& text) {
  const System& system = model.sos().systems[group.system];
  if (text.starts_with(group.name + "[*]")) {
    return text.substr(group.name.size() + 3);
  }
  if (!consists_of(text, "_.[]")) {
    return std::nullopt;
  }
  for (const std::string& owner : {group.name, system.name}) {
    if (text.starts_with(owner + ".")) {
      return text.substr(owner.size());
    }
  }
  const std::string head = text.substr(0, text.find_first_of(".["));
  const auto is_head = [&](VariableId id) { return model.variables[id].name == head; };
  if (std::ranges::any_of(system.variables, is_head) &&
      std::ranges::count(model.groups(), head, &Group::name) == 0) {
    return "." + text;
  }
  return std::nullopt;
}

/// Empty if the text is about no process.
std::vector<std::string> texts_for_processes(const Model& model, const std::string& text) {
  if (std::ranges::count(model.network().automata, text, &Automaton::name) > 0 &&
      text.ends_with(')')) {
    return {text + ".location"};
  }
  std::set<std::string_view> names;
  for (const Variable& variable : model.variables) {
    if (variable.storage == Storage::shared) {
      names.insert(variable.name);
    }
  }
  const std::string head = text.substr(0, text.find_first_of(".["));
  std::vector<std::string> texts;
  if (!consists_of(text, "_.[]") || names.contains(head)) {
    return texts;
  }
  std::vector<std::string> of_bare_name;
  for (const Automaton& automaton : model.network().automata) {
    if (automaton.name == head || std::ranges::count(automaton.families, head) > 0) {
      texts.push_back(automaton.name + (head == text ? ".location" : text.substr(head.size())));
    } else if (names.contains(automaton.name + "." + head)) {
      of_bare_name.push_back(automaton.name + "." + text);
    }
  }
  return texts.empty() ? of_bare_name : texts;
}

}  // namespace

std::vector<std::string> variables_of_processes(const Model& model, const std::string& text) {
  std::vector<std::string> texts = texts_for_processes(model, text);
  return texts.empty() ? std::vector{text} : texts;
}

std::vector<std::string> variables_of_members(const Model& model, const std::string& text) {
  std::vector<std::string> texts;
  bool is_about_members = false;
  for (const Group& group : model.groups()) {
    const std::optional<std::string> suffix = suffix_for(model, group, text);
    is_about_members |= suffix.has_value();
    for (std::size_t index = 0; suffix && index < group.size; ++index) {
      texts.push_back(group.indexed ? fmt::format("{}[{}]{}", group.name, index, *suffix)
                                    : group.name + *suffix);
    }
  }
  return is_about_members ? texts : std::vector{text};
}

}  // namespace sosie::subjects
