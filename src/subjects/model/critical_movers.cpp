// Who has made a transition, from the states before and after it. A run keeps no record of that, so
// this lists the commands or edges that could have led from one state to the other. It names only
// the movers on which all of them agree, and a line only if they agree on that too.

#include "subjects/model/critical_movers.hpp"

#include <algorithm>
#include <map>

#include "model/effects.hpp"
#include "support/error.hpp"

namespace sosie::subjects {
namespace {

std::optional<int> line_of(const Span& span) {
  return span.source != nullptr ? std::optional(static_cast<int>(position_of(span).line))
                                : std::nullopt;
}

class ChainMovers {
 public:
  ChainMovers(const Model& model, std::span<const Word> before, std::span<const Word> after)
      : model_(model), before_(before), after_(after) {
    for (VariableId id = 0; id < before.size(); ++id) {
      if (before[id] != after[id]) {
        changed_.insert(id);
      }
    }
  }

  Movers find() {
    std::map<std::string, std::vector<Part>> parts_by_action;
    for (const Module& module : model_.chain().modules) {
      for (const sosie::Command& command : module.commands) {
        if (command.action.empty()) {
          Part alone{&module};
          add_if_fitting(command, alone);
          consider({alone});
          continue;
        }
        std::vector<Part>& parts = parts_by_action[command.action];
        if (parts.empty() || parts.back().module != &module) {
          parts.push_back({&module});
        }
        add_if_fitting(command, parts.back());
      }
    }
    for (const auto& [action, parts] : parts_by_action) {
      consider(parts);
    }
    return agreed_.value_or(Movers{});
  }

 private:
  /// The commands with which one module may have taken part, and the changes that they can make.
  struct Part {
    const Module* module = nullptr;
    std::vector<const sosie::Command*> commands = {};
    std::set<VariableId> changes = {};
  };

  [[nodiscard]] Word value_of(const Expr& value) const {
    return evaluate(value, model_.arithmetic, before_);
  }

  [[nodiscard]] bool fits(const Branch& branch, const Module& module) const {
    const auto is_assigned = [&](VariableId id) {
      return !changed_.contains(id) ||
             std::ranges::count(branch.assignments, id, &Assignment::variable) > 0;
    };
    const auto gives_new_value = [&](const Assignment& assignment) {
      return value_of(assignment.value) == after_[assignment.variable];
    };
    try {
      // The word of a zero is 0 for an int and for a real.
      return value_of(branch.weight) != 0 && std::ranges::all_of(module.variables, is_assigned) &&
             std::ranges::all_of(branch.assignments, gives_new_value);
    } catch (const InputError&) {
      return false;  // the run would have had this fault if it had taken the branch
    }
  }

  void add_if_fitting(const sosie::Command& command, Part& part) const {
    if (value_of(command.guard) == 0) {
      return;
    }
    for (const Branch& branch : command.branches) {
      if (!fits(branch, *part.module)) {
        continue;
      }
      if (part.commands.empty() || part.commands.back() != &command) {
        part.commands.push_back(&command);
      }
      for (const Assignment& assignment : branch.assignments) {
        if (changed_.contains(assignment.variable)) {
          part.changes.insert(assignment.variable);
        }
      }
    }
  }

  void consider(const std::vector<Part>& parts) {
    Movers movers;
    std::set<VariableId> explained;
    for (const Part& part : parts) {
      if (part.commands.empty()) {
        return;
      }
      movers.names.push_back(part.module->name);
      if (!movers.line && !part.changes.empty() && part.commands.size() == 1) {
        movers.line = line_of(part.commands.front()->span);
      }
      explained.insert(part.changes.begin(), part.changes.end());
    }
    if (explained != changed_) {
      return;
    }
    if (!agreed_) {
      agreed_ = std::move(movers);
      return;
    }
    std::erase_if(agreed_->names, [&](const std::string& name) {
      return std::ranges::find(movers.names, name) == movers.names.end();
    });
    if (agreed_->line != movers.line) {
      agreed_->line.reset();
    }
  }

  const Model& model_;
  std::span<const Word> before_;
  std::span<const Word> after_;
  std::set<VariableId> changed_;
  std::optional<Movers> agreed_;
};

/// An edge between the two locations of a process, and the changed variables that it may write.
struct FittingEdge {
  const Edge* edge = nullptr;
  std::set<VariableId> changes = {};
};

void add_changes(const Model& model, const Block& update, const std::set<VariableId>& changed,
                 std::set<VariableId>& changes) {
  std::ranges::set_intersection(effects_of(model, update).writes, changed,
                                std::inserter(changes, changes.end()));
}

std::vector<FittingEdge> edges_between(const Model& model, const Automaton& process,
                                       const std::pair<Word, Word>& locations,
                                       const std::set<VariableId>& changed) {
  std::vector<FittingEdge> edges;
  for (const Edge& edge : process.locations[static_cast<std::size_t>(locations.first)].edges) {
    for (const EdgeBranch& ending : edge.endings) {
      if (ending.target != static_cast<std::size_t>(locations.second)) {
        continue;
      }
      if (edges.empty() || edges.back().edge != &edge) {
        edges.push_back({&edge});
      }
      add_changes(model, ending.update, changed, edges.back().changes);
    }
  }
  return edges;
}

}  // namespace

Movers movers_of_chain(const Model& model, std::span<const Word> before,
                       std::span<const Word> after) {
  return ChainMovers(model, before, after).find();
}

Movers movers_of_network(const Model& model, const std::set<VariableId>& changed,
                         std::span<const std::pair<Word, Word>> locations) {
  const Network& network = model.network();
  std::set<VariableId> of_any_transition;
  add_changes(model, network.before_update, changed, of_any_transition);
  add_changes(model, network.after_update, changed, of_any_transition);
  std::vector<std::vector<FittingEdge>> edges;
  std::map<VariableId, std::set<std::size_t>> writers;
  for (std::size_t process = 0; process < locations.size(); ++process) {
    edges.push_back(edges_between(model, network.automata[process], locations[process], changed));
    for (const FittingEdge& edge : edges.back()) {
      for (const VariableId id : edge.changes) {
        writers[id].insert(process);
      }
    }
  }

  Movers movers;
  for (std::size_t process = 0; process < locations.size(); ++process) {
    // What only this process can have written shows that it has moved, and narrows down its edges.
    std::set<VariableId> own;
    for (const auto& [id, processes] : writers) {
      if (processes == std::set{process} && !of_any_transition.contains(id)) {
        own.insert(id);
      }
    }
    if (own.empty() && locations[process].first == locations[process].second) {
      continue;
    }
    movers.names.push_back(network.automata[process].name);
    std::vector<FittingEdge>& fitting = edges[process];
    std::erase_if(fitting, [&](const FittingEdge& edge) {
      return !std::ranges::includes(edge.changes, own);
    });
    if (fitting.size() == 1 && (!movers.line || !fitting.front().edge->receives())) {
      movers.line = line_of(fitting.front().edge->span);
    }
  }
  return movers;
}

}  // namespace sosie::subjects
