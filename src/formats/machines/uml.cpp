// Reads the vertices and transitions of a UML state machine into the form that it shares with
// SCXML. Each submachine is copied into its state, a state with several regions becomes a parallel
// state, and forks, joins and connection points become junctions. All vertices are created before
// the transitions are linked, since a transition may refer to a vertex anywhere in its machine.

#include <fmt/core.h>

#include <algorithm>

#include "formats/machines/operator_names.hpp"
#include "formats/machines/uml_content.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

using xml::Element;

/// The limit counts every copy of a submachine.
constexpr std::size_t most_vertices = 1'000'000;

/// A vertex of the file, in one copy of its machine.
struct Node {
  const Element* element = nullptr;
  /// `state`, or the kind of a pseudostate.
  std::string kind;
  /// The state or region that holds it or, for a connection point, on whose border it lies.
  VertexId host = no_vertex;
  VertexId vertex = no_vertex;
  std::vector<std::size_t> incoming = {};
  std::vector<std::size_t> outgoing = {};
  /// Whether it is a fork or a join that the file writes as an entry or exit point.
  bool is_on_border = false;

  [[nodiscard]] VertexId place() const { return vertex != no_vertex ? vertex : host; }
};

struct Edge {
  const Element* element = nullptr;
  /// The state whose submachine it belongs to, or the root.
  VertexId copy = root_vertex;
  Node* source = nullptr;
  Node* target = nullptr;
};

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

std::vector<const Element*> filled_regions(const Element& owner) {
  std::vector<const Element*> regions = children_named(owner, "region");
  std::erase_if(regions,
                [](const Element* region) { return children_named(*region, "subvertex").empty(); });
  return regions;
}

class UmlReader {
 public:
  UmlReader(Xmi& xmi, const Reading& reading)
      : xmi_(xmi), machine_(reading.machine), code_(reading.code), content_(xmi, reading) {}

  void run(const Element& top) {
    machine_.add({Vertex::Kind::state, "", top.name.span});
    const std::size_t regions = filled_regions(top).size();
    if (regions == 0) {
      throw InputError(top.name.span, "this machine has no state");
    }
    VertexId host = root_vertex;
    if (regions > 1) {
      host = machine_.add({Vertex::Kind::parallel, "", top.name.span, root_vertex});
      machine_.vertices[root_vertex].initial = {top.name.span, root_vertex, {host}};
    }
    add_machine(top, host);
    link_edges();
    for (Node* node : order_) {
      place_point(*node);
    }
    for (const Node* node : order_) {
      code_.enter(machine_.path_of(node->place()));
      read_behaviours(*node);
    }
    for (const Node* node : order_) {
      code_.enter(machine_.path_of(node->place()));
      read_transitions(*node);
    }
    content_.find_inputs();
    warn_of_idle_completions();
    require_start(host);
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

  void add_machine(const Element& state_machine, VertexId host) {
    if (std::ranges::count(open_machines_, &state_machine) > 0) {
      throw InputError(state_machine.name.span, "this machine is a submachine of itself");
    }
    open_machines_.push_back(&state_machine);
    content_.declare_attributes(state_machine);
    add_inside(state_machine, host, host);
    open_machines_.pop_back();
  }

  Node& add_node(const Element& element, std::string kind, VertexId host, VertexId copy) {
    Node& node = nodes_[{copy, &element}] = {&element, std::move(kind), host};
    order_.push_back(&node);
    return node;
  }

  void add_inside(const Element& owner, VertexId host, VertexId copy) {
    const DepthGuard guard(depth_, limits::nesting, owner.name.span);
    for (const char* feature : {"extendedStateMachine", "redefinedState", "generalization"}) {
      if (owner.attribute(feature) != nullptr || !children_named(owner, feature).empty()) {
        throw InputError(owner.name.span,
                         fmt::format("inheritance, by `{}`, is not supported", feature));
      }
    }
    for (const Element* point : children_named(owner, "connectionPoint")) {
      const std::string kind = value_of(*point, "kind");
      if (kind != "entryPoint" && kind != "exitPoint") {
        throw InputError(point->name.span, "a connection point is an entryPoint or an exitPoint");
      }
      add_node(*point, kind, host, copy);
    }
    for (const Element* region : filled_regions(owner)) {
      const VertexId frame = machine_.vertices[host].kind == Vertex::Kind::parallel
                                 ? machine_.add({Vertex::Kind::state, "", region->name.span, host})
                                 : host;
      for (const Element* vertex : children_named(*region, "subvertex")) {
        add_vertex(*vertex, frame, copy);
      }
    }
    // Any region may own any transition.
    for (const Element* region : children_named(owner, "region")) {
      for (const Element* transition : children_named(*region, "transition")) {
        edges_.push_back({transition, copy});
      }
    }
  }

  void add_vertex(const Element& element, VertexId parent, VertexId copy) {
    if (machine_.vertices.size() > most_vertices) {
      throw InputError(element.name.span,
                       fmt::format("a machine may have {} states", with_commas(most_vertices)));
    }
    const std::string_view type = type_of(element);
    if (type == "State" || type == "FinalState") {
      add_state(element, parent, copy);
      return;
    }
    static const std::map<std::string, Vertex::Kind> kinds = {
        {"choice", Vertex::Kind::choice},
        {"junction", Vertex::Kind::junction},
        {"fork", Vertex::Kind::junction},
        {"join", Vertex::Kind::junction},
        {"terminate", Vertex::Kind::terminate},
        {"shallowHistory", Vertex::Kind::shallow_history},
        {"deepHistory", Vertex::Kind::deep_history}};
    const std::string kind =
        element.attribute("kind") != nullptr ? value_of(element, "kind") : "initial";
    const auto known = kinds.find(kind);
    if (type != "Pseudostate" || (known == kinds.end() && kind != "initial")) {
      throw InputError(element.name.span,
                       fmt::format("a region cannot hold a vertex of the kind `{}`",
                                   type == "Pseudostate" ? kind : std::string(type)));
    }
    Node& node = add_node(element, kind, parent, copy);
    if (known != kinds.end()) {
      node.vertex = machine_.add({known->second, name_of(element).text, element.name.span, parent});
    }
  }

  void add_state(const Element& element, VertexId parent, VertexId copy) {
    const Element* submachine = xmi_.linked(element, "submachine");
    if (submachine != nullptr && !filled_regions(element).empty()) {
      throw InputError(element.name.span,
                       "this state has both a submachine and regions of its own");
    }
    const bool is_parallel =
        filled_regions(submachine != nullptr ? *submachine : element).size() > 1;
    const Vertex::Kind kind = is_parallel ? Vertex::Kind::parallel : Vertex::Kind::state;
    std::string name = name_of(element).text;
    name = name.empty() ? "(unnamed)" : name;
    const VertexId id = machine_.add({type_of(element) == "FinalState" ? Vertex::Kind::final : kind,
                                      name, element.name.span, parent});
    add_node(element, "state", parent, copy).vertex = id;
    machine_.sites.families[machine_.family_of(id)].push_back({name, value_of(element, "xmi:id")});
    if (submachine != nullptr) {
      add_machine(*submachine, id);
    }
    add_inside(element, id, copy);
    for (const Element* reference : children_named(element, "connection")) {
      references_[{copy, reference}] = id;
    }
  }

  Node& end_of(const Edge& edge, std::string_view feature) {
    Key key{edge.copy, &xmi_.required(*edge.element, feature)};
    if (const auto reference = references_.find(key); reference != references_.end()) {
      key = {reference->second,
             &xmi_.required(*key.second, feature == "target" ? "entry" : "exit")};
    }
    const auto found = nodes_.find(key);
    if (found == nodes_.end()) {
      throw InputError(edge.element->name.span,
                       fmt::format("the {} of this transition, `{}`, is no vertex of its machine",
                                   feature, name_of(*key.second).text));
    }
    return found->second;
  }

  void link_edges() {
    for (std::size_t at = 0; at < edges_.size(); ++at) {
      Edge& edge = edges_[at];
      edge.source = &end_of(edge, "source");
      edge.target = &end_of(edge, "target");
      edge.source->outgoing.push_back(at);
      edge.target->incoming.push_back(at);
      if (edge.target->kind == "initial") {
        throw InputError(edge.element->name.span,
                         "no transition can lead to an initial pseudostate");
      }
      if (edge.source->kind != "state" && !xmi_.all_linked(*edge.element, "trigger").empty()) {
        throw InputError(edge.element->name.span, "a transition from a pseudostate has no trigger");
      }
    }
  }

  /// Returns the region of the connection point's state that holds `other`, or `no_vertex`.
  [[nodiscard]] VertexId region_with(const Node& other, const Node& point) const {
    VertexId inner = other.place();
    if (!machine_.is_within(inner, point.host)) {
      return no_vertex;
    }
    while (machine_.vertices[inner].parent != point.host) {
      inner = machine_.vertices[inner].parent;
    }
    return machine_.vertices[point.host].kind == Vertex::Kind::parallel ? inner : point.host;
  }

  /// Returns the regions of the connection point's state in which its transitions have their other
  /// ends.
  [[nodiscard]] std::set<VertexId> regions_of(const Node& point) const {
    const bool is_entry = point.kind == "entryPoint";
    std::set<VertexId> regions;
    for (const std::size_t at : is_entry ? point.outgoing : point.incoming) {
      regions.insert(region_with(*(is_entry ? edges_[at].target : edges_[at].source), point));
    }
    regions.erase(no_vertex);
    return regions;
  }

  /// Makes a connection point a junction within its region, so that the state's own entry and exit
  /// run at the right moment. A point that serves several regions becomes a fork or a join beside
  /// the state.
  void place_point(Node& point) {
    const bool is_entry = point.kind == "entryPoint";
    if (!is_entry && point.kind != "exitPoint") {
      return;
    }
    if (is_entry && point.outgoing.empty()) {
      point.vertex = point.host;
      return;
    }
    const std::set<VertexId> regions = regions_of(point);
    const VertexId outside = machine_.vertices[point.host].parent;
    const bool is_of_top = machine_.path_of(point.host).empty();
    if (regions.size() > 1) {
      point.kind = is_entry ? "fork" : "join";
      point.is_on_border = true;
    }
    const VertexId beside = is_of_top ? root_vertex : outside;
    point.vertex =
        machine_.add({is_of_top && !is_entry ? Vertex::Kind::terminate : Vertex::Kind::junction,
                      name_of(*point.element).text, point.element->name.span,
                      regions.size() == 1 ? *regions.begin() : beside});
  }

  void read_behaviours(const Node& node) {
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
  void refuse_dead_end(const Node& node) const {
    if (!node.incoming.empty() && machine_.vertices[node.place()].kind == Vertex::Kind::junction) {
      throw InputError(node.element->name.span,
                       "a transition leads to this pseudostate, but none leaves it");
    }
  }

  void read_transitions(const Node& node) {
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

  void read_fork(const Node& node) {
    if (!node.is_on_border) {
      machine_.vertices[node.vertex].transitions = {merged(node.outgoing, node.vertex)};
      return;
    }
    // A junction in each region lets the effects come after the entry of the state.
    Transition fork{node.element->name.span, node.vertex};
    for (const std::size_t at : node.outgoing) {
      const Span& span = edges_[at].element->name.span;
      const VertexId region = region_with(*edges_[at].target, node);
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
      if (const Node& target = *edges_[at].target; target.kind != "join") {
        machine_.require_apart(made.targets, target.vertex, element.name.span);
      }
      made.targets.push_back(edges_[at].target->vertex);
      std::ranges::move(content_.behaviour(element, "effect"), std::back_inserter(made.effect));
    }
    return made;
  }

  void read_default(const Node& node) {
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
  void read_join(const Node& node) {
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

  Transition transition(const Edge& edge) {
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

  using Key = std::pair<VertexId, const Element*>;

  Xmi& xmi_;
  Machine& machine_;
  CodeReader& code_;
  UmlContent content_;
  /// Both maps are keyed by the copy of a machine and an element of the file.
  std::map<Key, Node> nodes_;
  std::map<Key, VertexId> references_;
  std::vector<Node*> order_;
  std::vector<Edge> edges_;
  std::vector<const Element*> open_machines_;
  int depth_ = 0;
};

}  // namespace

void read_uml(const Element& root, const std::optional<std::string>& name, const Reading& reading) {
  Xmi xmi(root, reading.machine.imports);
  UmlReader(xmi, reading).run(chosen_machine(xmi, root, name));
}

}  // namespace sosie::machines
