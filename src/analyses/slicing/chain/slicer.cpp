// Slices a Markov chain, as the closure of the criterion in its `ChainGraph`. It also finds which
// variables may behave differently in the slice, and which constants the neutrality tests relied
// on. A dynamic slice further drops the commands that no sampled run took.

#include "analyses/slicing/chain/slicer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analyses/slicing/chain/chain_graph.hpp"
#include "analyses/slicing/reached.hpp"

namespace sosie::slicing {
namespace {

using Party = ChainGraph::Party;

std::set<std::string> find_lost(const Job& job, const ChainGraph& chain, const Closure& closure) {
  const Dependences& graph = chain.graph;
  const std::vector<bool> tainted = find_tainted(graph, closure);
  std::vector<bool> exists(job.model.variables.size());
  for (VariableId id = 0; id < exists.size(); ++id) {
    exists[id] = closure.has(graph.of_text(job.model.variables[id].span));
  }
  for (const Module& module : job.model.chain().modules) {
    for (const VariableId id : module.variables) {
      exists[id] = exists[id] && closure.has(graph.of_text(module.span));
    }
  }
  std::set<std::string> lost;
  for (VariableId id = 0; id < exists.size(); ++id) {
    if (tainted[chain.values[id]]) {
      lost.emplace(initial_state);
    }
    if (tainted[chain.values[id]] && exists[id]) {
      lost.insert(job.model.variables[id].name);
    }
  }
  const bool lacks_action = std::ranges::any_of(chain.actions, [&](const auto& entry) {
    const std::vector<Party>& parties = entry.second.parties;
    return std::ranges::all_of(
        parties, [&](const Party& party) { return party.is_neutral && !closure.has(party.node); });
  });
  if (tainted[chain.transitions] || lacks_action) {
    lost.emplace(all_transitions);
  }
  return lost;
}

/// The constants that were used to show that a module can leave an action.
std::set<std::string> find_fixed(const Job& job, const ChainGraph& chain, const Closure& closure) {
  const auto text_of = [&](const Span& span) {
    return job.outline.parts()[job.outline.part_at(span)].span;
  };
  std::vector<Span> texts;
  for (const auto& entry : chain.actions) {
    for (const Party& party : entry.second.parties) {
      if (!closure.has(entry.second.node) || closure.has(party.node)) {
        continue;
      }
      const std::vector<const Expr*> leaves = chain.neutrality.leaves_of(party.commands);
      for (const Expr* leaf : leaves) {
        const auto* read = leaf->as<expr::Read>();
        texts.push_back(read != nullptr ? text_of(job.model.variables[read->variable].span)
                                        : leaf->span);
      }
    }
  }
  return job.outline.constants_in(std::move(texts));
}

std::map<PartId, std::string> explain_neutral(const Job& job, const ChainGraph& chain) {
  std::map<PartId, std::string> reasons;
  for (const auto& [name, action] : chain.actions) {
    for (const Party& party : action.parties) {
      for (const Command* command :
           party.is_neutral ? party.commands : std::vector<const Command*>{}) {
        reasons[job.outline.part_at(command->span)] = fmt::format(
            "it changes nothing that the criterion depends on, and its module never holds `{}` "
            "back or makes it more or less likely",
            name);
      }
    }
  }
  return reasons;
}

std::vector<std::string> notes_on(const ChainGraph& chain, const Closure& closure,
                                  bool is_discrete) {
  bool keeps_more = false;
  for (const auto& entry : chain.actions) {
    for (const Party& party : entry.second.parties) {
      keeps_more |=
          closure.has(chain.transitions) && !party.is_neutral &&
          std::ranges::any_of(party.command_nodes, [&](Node command) {
            return closure.step_to(command).order > closure.step_to(chain.transitions).order;
          });
    }
  }
  if (!keeps_more) {
    return {};
  }
  if (chain.demands.sees_deadlocks) {
    return {"the label \"deadlock\" depends on the guard of every command, so all commands stay"};
  }
  if (!is_discrete) {
    return {"`X` counts every transition, so all commands stay"};
  }
  return {
      "in a DTMC every enabled command takes a share of the steps, and the criterion counts steps, "
      "so commands stay that change nothing it reads; a goal without a bound, `X` or state rewards "
      "would not need them"};
}

/// For each node, whether it belongs to a command that no sampled run took.
std::vector<bool> bar_untaken(ChainGraph& chain, const std::set<PartId>& taken) {
  Dependences& graph = chain.graph;
  const std::vector<Part>& parts = graph.outline().parts();
  std::vector<bool> barred(graph.size());
  for (Node node = 0; node < graph.size(); ++node) {
    PartId part = graph.is_statement(node) ? graph.facts(node).part : no_part;
    while (part != no_part && parts[parts[part].parent].kind != Part::Kind::module) {
      part = parts[part].parent;
    }
    barred[node] = part != no_part && !taken.contains(part);
  }
  for (const auto& [name, action] : chain.actions) {
    for (const Party& party : action.parties) {
      if (!name.empty() &&
          std::ranges::all_of(party.command_nodes, [&](Node command) { return barred[command]; })) {
        // A module without any command for the action would not block it, so one command must stay.
        barred[action.node] = true;
        graph.need(party.node, party.command_nodes.front(), Reason::blocks);
      }
    }
  }
  return barred;
}

Sample narrow_by_sample(const Job& job, ChainGraph& chain, Closure& closure) {
  if (chain.demands.sees_deadlocks) {
    // A command that is never taken may still keep a state from being a deadlock, so nothing is
    // dropped.
    return {job.sampling->runs, std::vector<bool>(job.outline.parts().size()),
            closure.kept_parts()};
  }
  const auto bar = [&](const std::set<PartId>& taken) { return bar_untaken(chain, taken); };
  return narrow_to_reached(job, chain.graph, bar, closure);
}

}  // namespace

Slice slice_chain(const Job& job) {
  const auto chain = std::make_shared<ChainGraph>(job.model, job.outline, job.criterion);
  Closure closure(chain->graph);
  std::set<std::string> lost = find_lost(job, *chain, closure);
  std::set<std::string> fixed = find_fixed(job, *chain, closure);
  std::vector<std::string> notes = notes_on(*chain, closure, job.model.is_discrete());
  std::optional<Sample> sample;
  if (job.sampling) {
    sample = narrow_by_sample(job, *chain, closure);
  }
  const auto name_topic = [&model = job.model](const Dependences::Edge& edge) {
    return edge.reason == Reason::assigns ? model.variables[edge.topic].name : "";
  };
  Slice slice{{chain, &chain->graph}, std::move(closure), name_topic};
  slice.lost = std::move(lost);
  slice.fixed = std::move(fixed);
  slice.notes = std::move(notes);
  slice.reasons_to_go = explain_neutral(job, *chain);
  slice.sample = std::move(sample);
  return slice;
}

}  // namespace sosie::slicing
