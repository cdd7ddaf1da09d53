// Reads a UML state machine into the form that it shares with SCXML. `UmlGraph` makes the vertices,
// and this file gives them their behaviours and transitions.

#include <fmt/core.h>

#include <algorithm>

#include "formats/machines/operator_names.hpp"
#include "formats/machines/uml_graph.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

using xml::Element;

const Element& chosen_machine(Xmi& xmi, const Element& root,
                              const std::optional<std::string>& wanted) {
  std::vector<const Element*> machines = xmi.all_of_type("StateMachine");
  if (machines.empty()) {
    throw InputError(root.name.span, "this file holds no UML state machine");
  }
  std::vector<const Element*> outermost = machines;
  for (const Element* state : xmi.all_of_type("State")) {
    std::erase_if(outermost, [&](const Element* machine) {
      return state->attribute("submachine") != nullptr &&
             value_of(*state, "submachine") == value_of(*machine, "xmi:id");
    });
  }
  std::vector<std::string> names(machines.size());
  std::ranges::transform(machines, names.begin(),
                         [](const Element* one) { return name_of(*one).text; });
  if (wanted) {
    const auto found = std::ranges::find(names, *wanted);
    if (found == names.end()) {
      throw InputError(root.name.span, fmt::format("no state machine is named `{}`", *wanted),
                       "there are " + first_few(names));
    }
    return *machines[static_cast<std::size_t>(found - names.begin())];
  }
  if (outermost.size() > 1) {
    throw InputError(outermost[1]->name.span, "this file holds several state machines",
                     "choose one with --machine: " + first_few(names));
  }
  return *(outermost.empty() ? machines : outermost)[0];
}

class UmlReader {
 public:
  UmlReader(const Element& top, Xmi& xmi, const Reading& reading)
      : xmi_(xmi),
        machine_(reading.machine),
        code_(reading.code),
        content_(xmi, reading),
        graph_(top, xmi, content_, machine_),
        edges_(graph_.edges()) {}

  void run() {
    for (const UmlNode* node : graph_.nodes()) {
      code_.enter(machine_.path_of(node->place()));
      read_behaviours(*node);
    }
    for (const UmlNode* node : graph_.nodes()) {
      code_.enter(machine_.path_of(node->place()));
      read_transitions(*node);
    }
    content_.find_inputs();
    warn_of_idle_completions();
    require_start(graph_.top_state());
  }

 private:
  void require_start(VertexId host) const {
    const Vertex& top = machine_.vertices[host];
    for (const VertexId region :
         top.kind == Vertex::Kind::parallel ? top.children : std::vector{host}) {
      if (!machine_.vertices[region].initial) {
        throw InputError(machine_.vertices[region].span,
                         "this has no initial pseudostate with a transition, so it cannot start");
      }
    }
  }

  [[nodiscard]] bool can_finish(VertexId state) const {
    const Vertex& vertex = machine_.vertices[state];
    if (vertex.kind == Vertex::Kind::parallel) {
      return std::ranges::all_of(vertex.children,
                                 [&](VertexId region) { return can_finish(region); });
    }
    return std::ranges::any_of(vertex.children, [&](VertexId child) {
      return machine_.vertices[child].kind == Vertex::Kind::final;
    });
  }

  void warn_of_idle_completions() {
    for (VertexId id = 0; id < machine_.vertices.size(); ++id) {
      const Vertex& state = machine_.vertices[id];
      const auto idle = std::ranges::find(state.transitions, Transition::Trigger::completion,
                                          &Transition::trigger);
      if (idle != state.transitions.end() && !state.children.empty() && !can_finish(id)) {
        machine_.warnings.push_back(located(
            idle->span, fmt::format("this transition has no trigger, so it waits until `{}` "
                                    "completes, but a region of that has no final state",
                                    state.name)));
      }
    }
  }

  void read_behaviours(const UmlNode& node) {
    if (node.kind != "state") {
      return;
    }
    Vertex& vertex = machine_.vertices[node.vertex];
    vertex.entry = content_.behaviour(*node.element, "entry");
    std::ranges::move(content_.behaviour(*node.element, "doActivity"),
                      std::back_inserter(vertex.entry));
    vertex.exit = content_.behaviour(*node.element, "exit");
    for (const Element* trigger : xmi_.all_linked(*node.element, "deferrableTrigger")) {
      vertex.deferred.push_back(content_.deferred_event(*trigger));
    }
  }

  /// Refuses a junction that transitions enter but none leaves, which is ill-formed in UML.
  void refuse_dead_end(const UmlNode& node) const {
    if (!node.incoming.empty() && machine_.vertices[node.place()].kind == Vertex::Kind::junction) {
      throw InputError(node.element->name.span,
                       "a transition leads to this pseudostate, but none leaves it");
    }
  }

  void read_transitions(const UmlNode& node) {
    if (node.outgoing.empty()) {
      refuse_dead_end(node);
    }
    if (node.outgoing.empty() && node.kind != "join") {
      return;
    }
    if (node.kind == "initial" || node.kind.ends_with("History")) {
      read_default(node);
      return;
    }
    const Vertex& source = machine_.vertices[node.vertex];
    if (source.kind == Vertex::Kind::final || (node.kind == "terminate")) {
      throw InputError(source.span, "a transition leaves this vertex, which is an end");
    }
    if (node.kind == "join") {
      read_join(node);
    }
    if (node.kind == "fork") {
      read_fork(node);
      return;
    }
    std::vector<Transition> made;
    for (const std::size_t at : node.outgoing) {
      if (edges_[at].target->kind != "join") {
        made.push_back(transition(edges_[at]));
      }
    }
    if (source.is_transient()) {
      put_unguarded_last(made);
    }
    std::ranges::move(made, std::back_inserter(machine_.vertices[node.vertex].transitions));
  }

  /// A branch without a guard is always enabled, though its author may have meant `else`. It goes
  /// last, since `simulate` takes the first enabled branch.
  void put_unguarded_last(std::vector<Transition>& branches) {
    const auto is_unguarded = [](const Transition& one) { return !one.guard && !one.is_else; };
    std::vector<Transition> unguarded;
    std::ranges::copy_if(branches, std::back_inserter(unguarded), is_unguarded);
    std::erase_if(branches, is_unguarded);
    if (!unguarded.empty() && !branches.empty()) {
      machine_.warnings.push_back(
          located(unguarded.front().span,
                  "this branch has no guard, so it may be taken even when another's guard holds; "
                  "for a last resort, give it the guard `else`"));
    }
    std::ranges::move(unguarded, std::back_inserter(branches));
  }

  void read_fork(const UmlNode& node) {
    if (!node.is_on_border) {
      machine_.vertices[node.vertex].transitions = {merged(node.outgoing, node.vertex)};
      return;
    }
    // A junction in each region lets the effects come after the entry of the state.
    Transition fork{node.element->name.span, node.vertex};
    for (const std::size_t at : node.outgoing) {
      const Span& span = edges_[at].element->name.span;
      const VertexId region = graph_.region_with(*edges_[at].target, node);
      if (region == no_vertex) {
        throw InputError(span, "a transition from an entry point leads into its state");
      }
      const VertexId junction = machine_.add({Vertex::Kind::junction, "", span, region});
      machine_.require_apart(fork.targets, junction, span);
      fork.targets.push_back(junction);
      machine_.vertices[junction].transitions = {merged({at}, junction)};
    }
    machine_.vertices[node.vertex].transitions = {std::move(fork)};
  }

  /// Combines transitions that are taken together into one. They must have no triggers or guards of
  /// their own.
  Transition merged(const std::vector<std::size_t>& edges, VertexId source) {
    Transition made{edges_[edges.front()].element->name.span, source};
    for (const std::size_t at : edges) {
      const Element& element = *edges_[at].element;
      content_.read_guard(element, made);
      const bool is_true = made.guard && made.guard->span.text() == "true";
      if ((made.guard && !is_true) || made.is_else ||
          !xmi_.all_linked(element, "trigger").empty()) {
        throw InputError(element.name.span,
                         "a transition into a join, or from a fork, a history or an initial "
                         "pseudostate, has no trigger or guard");
      }
      made.guard.reset();
      if (const UmlNode& target = *edges_[at].target; target.kind != "join") {
        machine_.require_apart(made.targets, target.vertex, element.name.span);
      }
      made.targets.push_back(edges_[at].target->vertex);
      std::ranges::move(content_.behaviour(element, "effect"), std::back_inserter(made.effect));
    }
    return made;
  }

  void read_default(const UmlNode& node) {
    const VertexId owner = node.kind == "initial" ? node.host : node.vertex;
    const Span& span = node.element->name.span;
    if (node.outgoing.size() > 1 || machine_.vertices[owner].initial) {
      throw InputError(span, node.outgoing.size() > 1
                                 ? "more than one transition leaves this pseudostate"
                                 : "this region already has an initial pseudostate");
    }
    Transition made = merged(node.outgoing, node.host);
    const Vertex& target = machine_.vertices[made.targets[0]];
    if (!machine_.is_within(made.targets[0], node.host) ||
        (node.kind != "initial" && target.is_history() && target.parent == node.host)) {
      throw InputError(made.span, "this transition must lead to a state within its region");
    }
    machine_.vertices[owner].initial = std::move(made);
  }

  /// Gives each source a copy of the join's transition, since any of them may be the last to
  /// complete.
  void read_join(const UmlNode& node) {
    if (node.incoming.empty()) {
      return;
    }
    Transition made = merged(node.incoming, no_vertex);
    const bool has_exit = std::ranges::any_of(
        machine_.vertices[node.host].exit,
        [](const Action& one) { return one.kind != Action::Kind::cancel_timer; });
    if (node.is_on_border && has_exit && !made.effect.empty()) {
      throw InputError(node.element->name.span,
                       "effects on the way from several regions into an exit point are not "
                       "supported where the state has an exit behaviour",
                       "move them to the exit behaviours of their sources");
    }
    made.trigger = Transition::Trigger::completion;
    made.targets = {node.vertex};
    for (const std::size_t at : node.incoming) {
      if (edges_[at].source->kind != "state") {
        throw InputError(edges_[at].element->name.span, "a transition into a join leaves a state");
      }
      machine_.require_apart(made.joined, edges_[at].source->vertex, edges_[at].element->name.span);
      made.joined.push_back(edges_[at].source->vertex);
    }
    for (const VertexId source : made.joined) {
      made.source = source;
      machine_.vertices[source].transitions.push_back(made);
    }
  }

  Transition transition(const UmlEdge& edge) {
    const Element& element = *edge.element;
    const std::string kind = value_of(element, "kind");
    if (!kind.empty() && kind != "external" && kind != "local" && kind != "internal") {
      throw InputError(element.name.span, "a transition is external, local or internal");
    }
    if (kind == "internal" && edge.source != edge.target) {
      throw InputError(element.name.span, "an internal transition has its source as its target");
    }
    const std::string target = machine_.vertices[edge.target->vertex].name;
    const std::string context = "-> " + target;
    Transition made{element.name.span, edge.source->vertex};
    made.is_local = kind == "local";
    content_.read_triggers(element, made, context);
    content_.read_guard(element, made);
    made.effect = content_.behaviour(element, "effect");
    MachineSites& sites = machine_.sites;
    sites.rewrites.push_back(content_.false_guard_of(element, context));
    if (kind != "internal") {
      made.targets = {edge.target->vertex};
      if (const xml::Text* id = element.attribute("target");
          id != nullptr && edge.target->kind != "entryPoint" && edge.target->kind != "exitPoint") {
        sites.slots.push_back({code_.place(changed_target, id->span, target, context),
                               machine_.family_of(edge.target->vertex)});
      }
    }
    return made;
  }

  Xmi& xmi_;
  Machine& machine_;
  CodeReader& code_;
  UmlContent content_;
  UmlGraph graph_;
  const std::vector<UmlEdge>& edges_;
};

}  // namespace

void read_uml(const Element& root, const std::optional<std::string>& name, const Reading& reading) {
  Xmi xmi(root, reading.machine.imports);
  UmlReader(chosen_machine(xmi, root, name), xmi, reading).run();
}

}  // namespace sosie::machines
