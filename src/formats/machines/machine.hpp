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
  /// Both included.
  Word low = 0;
  Word high = 0;
  Word initial = 0;
};

struct Action;
using Actions = std::vector<Action>;

struct Action {
  /// Each comment says which members count.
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
  /// One without an event is tried `always`, as in SCXML, or once on `completion`, as in UML.
  enum class Trigger : std::uint8_t { events, always, completion };

  Span span;
  VertexId source = no_vertex;
  /// Without any, it leaves no state.
  std::vector<VertexId> targets = {};
  Trigger trigger = Trigger::always;
  std::vector<Label> events = {};
  std::optional<Expr> guard = {};
  bool is_else = false;
  /// Whether it stays within the outer of its two ends.
  bool is_local = false;
  /// Of a join: all the states that must be complete.
  std::vector<VertexId> joined = {};
  Actions effect = {};
  /// The innermost state that it neither leaves nor enters. In SCXML, what a history among its
  /// targets remembers may narrow that.
  VertexId domain = no_vertex;
};

/// A state or a pseudostate. A region of a parallel state is a state here.
struct Vertex {
  /// A machine never rests in those from `choice` on. It decides a `junction` before it moves.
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
  /// Empty for what the file has only as a frame.
  std::string name;
  Span span;
  VertexId parent = no_vertex;
  /// Without the histories.
  std::vector<VertexId> children = {};
  std::vector<VertexId> histories = {};
  /// The way in by default; for a history, the way on when it remembers nothing.
  std::optional<Transition> initial = {};
  std::vector<Transition> transitions = {};
  Actions entry = {};
  Actions exit = {};
  std::vector<Label> deferred = {};
  /// Raised when it reaches a final state.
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
  /// Expressions read them after the variables.
  std::vector<Variable> parameters = {};
  /// What its label shows in brackets.
  std::vector<Expr> arguments = {};
  std::optional<Expr> guard = {};
  Actions effect = {};
};

/// Where the text of a machine can take a fault. Only its reader knows how each is written.
struct MachineSites {
  struct TextSite {
    std::string op;
    Span span;
    std::vector<std::string> scopes;
    /// Tells it from like places in its scope.
    std::string context;
    /// In words.
    std::string before;
  };

  struct Rewrite {
    TextSite place;
    std::string after;
    Edit edit;
  };

  /// The span of its place holds one member of a family, and could hold another.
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
  /// For the operators on expressions. It points into `written`.
  MutationSites mutation_sites;
  std::deque<syntax::Expr> written;
  std::vector<Expr> typed;
  /// Those of the expressions and statements in the main file, by where these begin.
  std::map<std::uint32_t, std::vector<std::string>> scopes;
};

/// One form for UML, SCXML and action systems.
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
  /// The states that `In` asks for. Expressions read them after the variables.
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
  /// The files that it refers to.
  Sources imports;

  VertexId add(Vertex vertex);
  /// Strictly.
  [[nodiscard]] bool is_within(VertexId inner, VertexId outer) const;
  /// Throws `InputError` unless `vertex` can be active together with each of `others`.
  void require_apart(const std::vector<VertexId>& others, VertexId vertex, const Span& place) const;
  /// Its name, after those of the states around it.
  [[nodiscard]] std::vector<std::string> path_of(VertexId vertex) const;
  /// The family of weak spots that holds it and its siblings.
  [[nodiscard]] std::string family_of(VertexId vertex) const;
  /// The domain that the transition has with these targets, of which there is at least one.
  [[nodiscard]] VertexId domain_of(const Transition& transition,
                                   const std::vector<VertexId>& targets) const;
  /// Works out what follows from the vertices and transitions, once all are there. Throws
  /// `InputError`.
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

/// The same for those of all states and transitions.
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
