// The abstract memory of the analysis, which is field-sensitive, and flow-insensitive between
// behaviours. A behaviour may see any value that any behaviour leaves in a slot, which covers every
// order of turns and every number of ticks. Slots and hubs are made when they are first used.

#include "analyses/slicing/ticks/memory.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sosie::slicing {

Memory::Memory(const Model& model, const InstanceClasses& classes, Dependences& graph)
    : model_(model), classes_(classes), graph_(graph) {}

const Variable& Memory::declaration_of(VariableId variable) const {
  return variable == presence() ? presence_ : model_.variables[variable];
}

const Memory::Home& Memory::home_of(Slot slot) const {
  return *(std::ranges::upper_bound(homes_, slot, {}, &Home::first) - 1);
}

Slot Memory::slot_of(VariableId variable, InstanceClassId instance_class) {
  const Variable& declared = declaration_of(variable);
  const bool is_owned =
      declared.storage == Storage::state || declared.storage == Storage::attribute;
  const auto [entry, is_new] = first_slots_.try_emplace(
      variable << 32 | (is_owned ? instance_class : 0), static_cast<Slot>(hubs_.size()));
  if (is_new) {
    const std::size_t end = hubs_.size() + shapes_.leaves(*declared.type);
    graph_.require_room(end);
    homes_.push_back(
        {entry->second, variable, is_owned ? std::optional(instance_class) : std::nullopt});
    hubs_.resize(end);
    is_local_.resize(end, declared.storage == Storage::local);
  }
  return entry->second;
}

Node Memory::hub(Slot slot, Phase phase) {
  if (hubs_[slot] == Dependences::nothing) {
    hubs_[slot] = graph_.add();
    graph_.need(graph_.add(), hubs_[slot]);
  }
  return hubs_[slot] + (phase == Phase::running ? 1 : 0);
}

Node Memory::hub_of_any(const InstanceRef& instance_ref, VariableId variable, std::size_t leaf,
                        Phase phase) {
  Node& any = wide_hubs_[{instance_ref, variable, leaf, phase}];
  if (any == Dependences::nothing) {
    any = graph_.add();
    for (const InstanceClassId instance_class : classes_.classes_in(instance_ref)) {
      graph_.need(any, hub(slot_of(variable, instance_class) + static_cast<Slot>(leaf), phase));
    }
  }
  return any;
}

std::string Memory::name_of(Slot slot) {
  const Home& home = home_of(slot);
  const Variable& variable = declaration_of(home.variable);
  std::string name = home.instance_class
                         ? classes_.name_of(classes_.all_classes()[*home.instance_class]) + "."
                         : "";
  name += variable.name;
  std::size_t leaf = slot - home.first;
  for (const Type* type = variable.type.get(); !type->is_scalar() && !type->is_collection();) {
    if (type->is(TypeKind::array)) {
      const std::size_t each = shapes_.leaves(*type->element);
      name += shapes_.is_split(*type) ? fmt::format("[{}]", leaf / each) : "[*]";
      leaf %= each;
      type = type->element.get();
      continue;
    }
    std::size_t field = type->fields.size() - 1;
    while (shapes_.first_leaf_of(*type, field) > leaf) {
      --field;
    }
    name += "." + type->fields[field].name;
    leaf -= shapes_.first_leaf_of(*type, field);
    type = type->fields[field].type.get();
  }
  return name;
}

void Memory::collect(const Query& query, const Type& type, Slot first, const std::string& name,
                     std::vector<std::string>& names) {
  const auto hubs = std::span(hubs_).subspan(first, shapes_.leaves(type));
  const auto selected = std::ranges::count_if(hubs, [&](Node start) {
    return start != Dependences::nothing && query.is_selected(start + 1);
  });
  const bool is_leaf = type.is_scalar() || type.is_collection();
  if (selected == std::ssize(hubs) && (is_leaf || query.abridges)) {
    names.push_back(name);
  } else if (selected > 0 && type.is(TypeKind::record)) {
    for (std::size_t at = 0; at < type.fields.size(); ++at) {
      const Field& field = type.fields[at];
      if (query.has_field(type.name + "." + field.name)) {
        const Slot start = first + static_cast<Slot>(shapes_.first_leaf_of(type, at));
        collect(query, *field.type, start, name + "." + field.name, names);
      }
    }
  } else if (selected > 0) {
    const std::size_t each = shapes_.leaves(*type.element);
    for (std::size_t index = 0; index * each < hubs.size(); ++index) {
      collect(query, *type.element, first + static_cast<Slot>(index * each),
              shapes_.is_split(type) ? fmt::format("{}[{}]", name, index) : name + "[*]", names);
    }
  }
}

std::set<std::string> Memory::names_where(const Query& query) {
  std::set<std::string> names;
  std::map<std::string, std::vector<InstanceClassId>> owners;
  for (const auto& [first, id, instance_class] : homes_) {
    const Variable& variable = declaration_of(id);
    const bool has_owner =
        !instance_class ||
        query.exists(model_.sos().groups[classes_.all_classes()[*instance_class].group].span);
    if (is_local(first) || !has_owner || (id != presence() && !query.exists(variable.span))) {
      continue;
    }
    std::vector<std::string> parts;
    collect(query, *variable.type, first, variable.name, parts);
    for (std::string& part : parts) {
      if (instance_class) {
        owners[part].push_back(*instance_class);
      } else {
        names.insert(std::move(part));
      }
    }
  }
  for (auto& [part, instance_classes] : owners) {
    std::ranges::sort(instance_classes);
    for (const std::string& owner : classes_.names_of(instance_classes)) {
      names.insert(fmt::format("{}.{}", owner, part));
    }
  }
  return names;
}

}  // namespace sosie::slicing
