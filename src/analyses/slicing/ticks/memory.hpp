#pragma once

#include <functional>
#include <map>

#include "analyses/slicing/dependences.hpp"
#include "analyses/slicing/ticks/instance_classes.hpp"
#include "analyses/slicing/ticks/shapes.hpp"

namespace sosie::slicing {

/// An abstract location: one leaf (see `Shapes`) of a variable, and of one instance class if each
/// constituent has its own copy. Slots are numbered from 1.
using Slot = std::uint32_t;

/// Code that runs before the first event cannot see what later code writes.
enum class Phase : std::uint8_t { start, running };

/// The slots of a model. Values pass between behaviours through a slot's hub, a node that needs
/// every value that a behaviour may leave in the slot.
class Memory {
 public:
  Memory(const Model& model, const InstanceClasses& classes, Dependences& graph);

  Shapes& shapes() { return shapes_; }
  /// A pseudo-variable of each constituent, which says whether it is present.
  [[nodiscard]] VariableId presence() const { return model_.variables.size(); }

  /// The first of a variable's slots. `instance_class` matters only for a variable of a
  /// constituent.
  Slot slot_of(VariableId variable, InstanceClassId instance_class);
  [[nodiscard]] VariableId variable_at(Slot slot) const { return home_of(slot).variable; }
  [[nodiscard]] bool is_local(Slot slot) const { return is_local_[slot]; }
  Node hub(Slot slot, Phase phase);
  /// A node that needs the hub of this leaf in every instance class that `instance_ref` may name.
  Node hub_of_any(const InstanceRef& instance_ref, VariableId variable, std::size_t leaf,
                  Phase phase);

  /// The slot's name, as a goal would write it.
  std::string name_of(Slot slot);
  /// Asks for the names of the leaves whose hubs are selected. `exists` is asked about the
  /// declaration of each variable and group, and `has_field` about each `Record.field`.
  struct Query {
    std::function<bool(Node hub)> is_selected;
    /// Whether a record or an array stands for its leaves, if all of them are selected.
    bool abridges = false;
    std::function<bool(const Span&)> exists = [](const Span&) { return true; };
    std::function<bool(const std::string&)> has_field = [](const std::string&) { return true; };
  };
  std::set<std::string> names_where(const Query& query);

 private:
  struct Home {
    Slot first = 0;
    VariableId variable = 0;
    std::optional<InstanceClassId> instance_class;
  };

  [[nodiscard]] const Variable& declaration_of(VariableId variable) const;
  [[nodiscard]] const Home& home_of(Slot slot) const;
  void collect(const Query& query, const Type& type, Slot first, const std::string& name,
               std::vector<std::string>& names);

  const Model& model_;
  const InstanceClasses& classes_;
  Dependences& graph_;
  Shapes shapes_;
  Variable presence_{"presence", {}, bool_type(), Storage::attribute};
  std::vector<Home> homes_;
  std::unordered_map<std::uint64_t, Slot> first_slots_;
  std::vector<bool> is_local_ = {true};
  /// For each slot, its hub in `Phase::start`. Its hub in `Phase::running` is the next node.
  std::vector<Node> hubs_ = {Dependences::nothing};
  std::map<std::tuple<InstanceRef, VariableId, std::size_t, Phase>, Node> wide_hubs_;
};

}  // namespace sosie::slicing
