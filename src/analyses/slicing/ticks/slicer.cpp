// Slices a `.sos` model, as the closure of the criterion in the graph that `Walker` builds.
//
// The analysis first relies on the values of constants and attributes, which gives the smaller
// slice, and falls back on one without them if the graph grows too large. The slice records which
// values it relied on and which variables and functions it has lost, so that later questions and
// settings can be checked against it.

#include "analyses/slicing/ticks/slicer.hpp"

#include <algorithm>

#include "analyses/slicing/ticks/dynamic.hpp"
#include "analyses/slicing/ticks/prune.hpp"

namespace sosie::slicing {
namespace {

struct Attempt {
  std::shared_ptr<Analysis> analysis;
  Closure closure;
};

Attempt attempt(const Job& job, bool assumes) {
  AnalysisOptions options{.assumes = assumes, .lists_statements = job.sampling.has_value()};
  std::vector<std::size_t> group_ends;
  group_ends.reserve(job.model.sos().groups.size());
  for (const Group& group : job.model.sos().groups) {
    group_ends.push_back((group_ends.empty() ? 0 : group_ends.back()) + group.size);
  }
  for (const AttributeValue& set : job.setup.attributes) {
    const auto group = std::ranges::upper_bound(group_ends, set.constituent) - group_ends.begin();
    options.open_attributes.emplace(group, set.attribute);
  }
  const auto analysis = std::make_shared<Analysis>(job.model, job.outline, job.criterion, options);
  return {analysis, Closure(analysis->graph)};
}

/// Telling members apart multiplies the work, which may then be too much.
Attempt finest_attempt(const Job& job) {
  try {
    return attempt(job, job.assumes);
  } catch (const TooLarge&) {
    return attempt(job, false);
  }
}

bool keeps_any(const Block& block, const Outline& outline, const Closure& closure) {
  return std::ranges::any_of(block, [&](const Stmt& statement) {
    return closure.has(Dependences::of_part(outline.part_at(statement.span)));
  });
}

/// The constituents that must be made idle. They are not needed, but would run code that is kept
/// for others, on values that the slice does not preserve.
std::vector<std::string> newly_idle(const Job& job, const Attempt& made) {
  const auto& [analysis, closure] = made;
  std::vector<InstanceClassId> idle;
  for (InstanceClassId id = 0; id < analysis->acts.size(); ++id) {
    const InstanceClass& instance_class = analysis->classes.all_classes()[id];
    const Group& group = job.model.sos().groups[instance_class.group];
    const System& system = job.model.sos().systems[group.system];
    bool is_idle_already = !group.idle.empty();
    for (std::size_t member = instance_class.first; member < instance_class.end; ++member) {
      is_idle_already &= group.is_idle(member);
    }
    if (!closure.has(analysis->acts[id]) && closure.has(analysis->graph.of_text(group.span)) &&
        !is_idle_already &&
        (keeps_any(system.init, job.outline, closure) ||
         keeps_any(system.step, job.outline, closure))) {
      idle.push_back(id);
    }
  }
  return analysis->classes.names_of(idle);
}

/// The functions that a goal could call, and that have lost statements.
std::set<std::string> cut_functions(const Job& job, const std::vector<bool>& kept) {
  const auto keeps = [&](const Span& span) { return kept[job.outline.part_at(span)]; };
  std::set<std::string> names;
  for (const Function& function : job.model.functions) {
    const Effects& effects = function.effects;
    const bool changes_state = std::ranges::any_of(effects.writes, [&](VariableId variable) {
      return job.model.variables[variable].storage != Storage::reference;
    });
    if (keeps(function.span) && !effects.draws && !effects.communicates && !changes_state) {
      for_each_statement(function.body, [&](const Stmt& statement) {
        if (!keeps(statement.span)) {
          names.insert(function.name + "()");
        }
      });
    }
  }
  return names;
}

std::set<std::string> find_lost(const Job& job, const Attempt& made) {
  const std::vector<bool> kept = made.closure.kept_parts();
  std::set<std::string> dropped_fields;
  for (PartId part = 0; part < kept.size(); ++part) {
    if (!kept[part] && job.outline.parts()[part].kind == Part::Kind::field) {
      dropped_fields.insert(job.outline.parts()[part].name);
    }
  }
  const std::vector<bool> tainted = find_tainted(made.analysis->graph, made.closure);
  std::set<std::string> lost = made.analysis->memory.names_where(
      {[&](Node hub) { return tainted[hub]; }, true,
       [&](const Span& span) { return kept[job.outline.part_at(span)]; },
       [&](const std::string& field) { return !dropped_fields.contains(field); }});
  lost.merge(cut_functions(job, kept));
  return lost;
}

/// Returns the constants that the slice relies on, and the names that it has lost. If an analysis
/// that assumes nothing finds the same slice, the slice holds for all values of the constants.
std::pair<std::set<std::string>, std::set<std::string>> find_conditions(const Job& job,
                                                                        const Attempt& fine) {
  std::set<std::string> fixed = fine.analysis->assumed_constants.relied_on(job.outline);
  if (!fixed.empty()) {
    const Attempt plain = attempt(job, false);
    if (plain.closure.kept_parts() == fine.closure.kept_parts() &&
        newly_idle(job, plain) == newly_idle(job, fine)) {
      return {job.outline.constants_in(job.outline.assumed), find_lost(job, plain)};
    }
  }
  return {std::move(fixed), find_lost(job, fine)};
}

/// Gives a reason for each statement that the walk never visited.
std::map<PartId, std::string> explain_dead(const Dependences& graph) {
  const std::vector<Part>& parts = graph.outline().parts();
  std::vector<bool> is_met(parts.size());
  for (Node node = 0; node < graph.size(); ++node) {
    if (graph.is_statement(node)) {
      is_met[graph.facts(node).part] = true;
    }
  }
  std::map<PartId, std::string> reasons;
  for (PartId id = 0; id < parts.size(); ++id) {
    if (parts[id].kind == Part::Kind::statement && !is_met[id]) {
      reasons[id] = "with the constants and attributes as they are, it never runs";
    }
  }
  return reasons;
}

}  // namespace

Slice slice_ticks(const Job& job) {
  Attempt made = finest_attempt(job);
  const std::shared_ptr<Analysis> analysis = made.analysis;
  auto [fixed, lost] = find_conditions(job, made);
  std::optional<Sample> sample;
  if (job.sampling) {
    sample = narrow_by_sample(job, *analysis, made.closure);
  }
  const auto name_topic = [analysis, &model = job.model](const Dependences::Edge& edge) {
    if (edge.reason == Reason::value) {
      return edge.topic == 0 ? "" : analysis->memory.name_of(edge.topic);
    }
    const bool is_mail = edge.reason == Reason::message || edge.reason == Reason::mailbox;
    return is_mail ? model.sos().messages[edge.topic].type->name : "";
  };
  std::vector<std::string> idle = newly_idle(job, made);
  Slice slice{{analysis, &analysis->graph}, std::move(made.closure), name_topic};
  slice.idle = std::move(idle);
  slice.lost = std::move(lost);
  slice.fixed = std::move(fixed);
  slice.reasons_to_go = explain_dead(analysis->graph);
  slice.sample = std::move(sample);
  return slice;
}

Model prune_ticks(const Job& job) {
  const Attempt made = finest_attempt(job);
  return pruned(job.model, *made.analysis, made.closure);
}

std::set<std::string> observed_in_ticks(const Model& model, const SlicingCriterion& criterion) {
  const Outline none;
  Analysis analysis(model, none, criterion, {.only_observes = true});
  const Closure closure(analysis.graph);
  std::set<std::string> names =
      analysis.memory.names_where({[&](Node hub) { return closure.has(hub); }});
  for (const std::string& record : analysis.compared_records) {
    names.insert(record + "==");
  }
  for (const std::size_t function : analysis.called_functions) {
    names.insert(model.functions[function].name + "()");
  }
  return names;
}

}  // namespace sosie::slicing
