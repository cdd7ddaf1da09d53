#pragma once

#include <deque>
#include <limits>
#include <map>
#include <set>

#include "formats/common/edits.hpp"
#include "formats/common/mutation_sites.hpp"
#include "formats/machines/alphabet.hpp"
#include "model/expr.hpp"
#include "support/diagnostic.hpp"

namespace sosie::machines {

struct Variable {
  std::string name;
  TypeRef type;
  /// The least and the greatest value that it can hold.
  Word low = 0;
  Word high = 0;
  Word initial = 0;
};

struct Action;
using Actions = std::vector<Action>;

struct Action {
  /// The comment on each kind lists the members that it uses.
  enum class Kind : std::uint8_t {
    assign,        ///< the variable, and one operand
    output,        ///< the label, and the arguments as operands
    raise,         ///< the label of an event
    start_timer,   ///< the label of an event or an output, the delay, and a key to cancel it by
    cancel_timer,  ///< the key
    branch,        ///< the conditions as operands; a block for each, and perhaps one for `else`
  };

  Kind kind = Kind::assign;
  Span span;
  Label label = lts::internal;
  Label key = lts::internal;
  Milliseconds delay = 0;
  std::size_t variable = 0;
  std::vector<Expr> operands = {};
  std::vector<Actions> blocks = {};
};

/// An index into `Machine::vertices`.
using VertexId = std::uint32_t;
constexpr VertexId root_vertex = 0;
constexpr VertexId no_vertex = std::numeric_limits<VertexId>::max();

struct Transition {
  /// A transition without an event is either tried `always`, as in SCXML, or once on the
  /// `completion` of its source, as in UML.
  enum class Trigger : std::uint8_t { events, always, completion };

  Span span;
  VertexId source = no_vertex;
  /// A transition without targets leaves no state.
  std::vector<VertexId> targets = {};
  Trigger trigger = Trigger::always;
  std::vector<Label> events = {};
  std::optional<Expr> guard = {};
  bool is_else = false;
  /// Whether it is a local transition, which does not leave the outer of its two ends.
  bool is_local = false;
  /// For a join, all the states that must be complete before it fires.
  std::vector<VertexId> joined = {};
  Actions effect = {};
  /// The innermost state around it that it neither leaves nor enters. In SCXML, a history among its
  /// targets may narrow that at run time.
  VertexId domain = no_vertex;
};

/// A state or a pseudostate. A region of a parallel state is a state here.
struct Vertex {
  /// The kinds from `choice` on are transient: a machine never rests in them. The branch of a
  /// `junction` is chosen before the transition into it fires.
  enum class Kind : std::uint8_t {
    state,
    parallel,
    final,
    shallow_history,
    deep_history,
    choice,
    junction,
    terminate
  };

  Kind kind = Kind::state;
  /// Empty for a vertex that has no name in the file, such as the root or a UML region.
  std::string name;
  Span span;
  VertexId parent = no_vertex;
  /// The vertices directly within it, except for the histories.
  std::vector<VertexId> children = {};
  std::vector<VertexId> histories = {};
  /// The initial transition of a state, or the default transition of a history that remembers
  /// nothing.
  std::optional<Transition> initial = {};
  std::vector<Transition> transitions = {};
  Actions entry = {};
  Actions exit = {};
  std::vector<Label> deferred = {};
  /// The event that is raised when the state reaches a final substate.
  Label done_event = lts::internal;

  [[nodiscard]] bool is_history() const {
    return kind == Kind::shallow_history || kind == Kind::deep_history;
  }
  [[nodiscard]] bool is_transient() const { return kind >= Kind::choice; }
};

/// A guarded action of an action system.
struct GuardedAction {
  enum class Kind : std::uint8_t { input, output, internal };

  Kind kind = Kind::internal;
  Name name;
  /// In expressions, the parameters are numbered after the machine's variables.
  std::vector<Variable> parameters = {};
  /// The values that its label shows in brackets.
  std::vector<Expr> arguments = {};
  std::optional<Expr> guard = {};
  Actions effect = {};
};

/// The places in a machine's text that mutation operators may change. The reader records them,
/// since only it knows how each is written.
struct MachineSites {
  struct TextSite {
    std::string op;
    Span span;
    std::vector<std::string> scopes;
    /// Text that tells it from similar sites in the same scope.
    std::string context;
    /// A description of what the original has here.
    std::string before;
  };

  struct Rewrite {
    TextSite place;
    std::string after;
    Edit edit;
  };

  /// A site that holds one member of a family, such as a signal or a state, which a mutant replaces
  /// with another.
  struct Slot {
    TextSite place;
    std::string family;
  };

  struct Member {
    std::string name;
    std::string written;
  };

  std::vector<Rewrite> rewrites;
  std::vector<Slot> slots;
  std::map<std::string, std::vector<Member>> families;
  /// The sites for the operators on expressions. They point into `written`.
  MutationSites mutation_sites;
  std::deque<syntax::Expr> written;
  std::vector<Expr> typed;
  /// The scopes of the expressions and statements in the main file, by the offsets at which these
  /// begin.
  std::map<std::uint32_t, std::vector<std::string>> scopes;
};

/// The common form of UML state machines, SCXML documents and action systems.
struct Machine {
  enum class Notation : std::uint8_t { scxml, uml, actions };

  Machine() = default;
  Machine(const Machine&) = delete;
  Machine(Machine&&) = default;
  Machine& operator=(const Machine&) = delete;
  Machine& operator=(Machine&&) = default;
  ~Machine() = default;

  Notation notation = Notation::scxml;
  const Source* source = nullptr;
  std::vector<Variable> variables;
  /// A parent stands before its children, and states in the order in which they are entered.
  std::vector<Vertex> vertices;
  /// The states that calls of `In` test. In expressions, they are numbered after the variables.
  std::vector<VertexId> watched;
  /// The events that come from outside.
  std::vector<Label> inputs;
  /// The names of the events that an SCXML machine sends to itself.
  std::set<std::string> own_events;
  std::vector<GuardedAction> rules;
  /// The most time that passes in one step.
  Milliseconds tick = std::numeric_limits<Milliseconds>::max();

  MachineSites sites;
  std::vector<Diagnostic> warnings;
  /// The other files that the main file refers to.
  Sources imports;

  VertexId add(Vertex vertex);
  /// Whether `inner` is a descendant of `outer`. No vertex is within itself.
  [[nodiscard]] bool is_within(VertexId inner, VertexId outer) const;
  /// Throws `InputError` unless `vertex` can be active together with each of `others`.
  void require_apart(const std::vector<VertexId>& others, VertexId vertex, const Span& place) const;
  /// Returns the names of the states around the vertex, outermost first, and then its own.
  [[nodiscard]] std::vector<std::string> path_of(VertexId vertex) const;
  /// Returns the key in `sites.families` for the vertex and its siblings.
  [[nodiscard]] std::string family_of(VertexId vertex) const;
  /// The domain that the transition has with these targets, of which there is at least one.
  [[nodiscard]] VertexId domain_of(const Transition& transition,
                                   const std::vector<VertexId>& targets) const;
  /// Computes the domains of the transitions and checks the histories. Call it once all vertices
  /// and transitions are added. Throws `InputError`.
  void connect();
};

/// Calls `visit` on each action, and on those within it.
template <typename Visitor>
void for_each_action(const Actions& actions, const Visitor& visit) {
  for (const Action& action : actions) {
    visit(action);
    for (const Actions& block : action.blocks) {
      for_each_action(block, visit);
    }
  }
}

/// Calls `visit` on each action of all states and transitions.
template <typename Visitor>
void for_each_action(const Machine& machine, const Visitor& visit) {
  for (const Vertex& vertex : machine.vertices) {
    for_each_action(vertex.entry, visit);
    for_each_action(vertex.exit, visit);
    if (vertex.initial) {
      for_each_action(vertex.initial->effect, visit);
    }
    for (const Transition& transition : vertex.transitions) {
      for_each_action(transition.effect, visit);
    }
  }
}

}  // namespace sosie::machines
