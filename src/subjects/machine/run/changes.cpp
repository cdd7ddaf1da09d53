// A structural comparison of a mutant with its original. Each difference is summarised as a
// footprint: the states and events for which it can matter. A footprint may be too large but never
// too small, so a step of the original that meets none of them is also a step of the mutant, and
// need not be computed again.

#include "subjects/machine/run/changes.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace sosie::machines {
namespace {

// These compare what things mean, and not where they are written.
bool alike(const Expr& one, const Expr& other);
bool alike(const Variable& one, const Variable& other);
bool alike(const Action& one, const Action& other);
bool alike(const Transition& one, const Transition& other);

template <typename Item>
bool alike(const std::vector<Item>& some, const std::vector<Item>& others) {
  return std::ranges::equal(some, others,
                            [](const Item& one, const Item& other) { return alike(one, other); });
}

template <typename Item>
bool alike(const std::optional<Item>& one, const std::optional<Item>& other) {
  return one && other ? alike(*one, *other) : !one && !other;
}

Word content_of(const Expr& value) {
  if (const auto* literal = value.as<expr::Literal>()) {
    return literal->value;
  }
  if (const auto* read = value.as<expr::Read>()) {
    return static_cast<Word>(read->variable);
  }
  const auto* operation = value.as<expr::Operation>();
  return operation != nullptr ? static_cast<Word>(operation->op) : 0;
}

bool alike(const Expr& one, const Expr& other) {
  return one.node.index() == other.node.index() && content_of(one) == content_of(other) &&
         one.type->kind == other.type->kind && one.type->values == other.type->values &&
         alike(one.operands, other.operands);
}

/// Initial values are not compared, since a mutant always computes its own initial state.
bool alike(const Variable& one, const Variable& other) {
  return one.low == other.low && one.high == other.high;
}

bool alike(const Action& one, const Action& other) {
  const auto key = [](const Action& action) {
    return std::tie(action.kind, action.label, action.key, action.delay, action.variable);
  };
  return key(one) == key(other) && alike(one.operands, other.operands) &&
         alike(one.blocks, other.blocks);
}

bool alike(const Transition& one, const Transition& other) {
  const auto key = [](const Transition& transition) {
    return std::tie(transition.targets, transition.trigger, transition.events, transition.is_else,
                    transition.is_local, transition.joined, transition.domain);
  };
  return key(one) == key(other) && alike(one.guard, other.guard) && alike(one.effect, other.effect);
}

bool has_same_structure(const Machine& original, const Machine& mutant) {
  const auto frame = [](const Vertex& vertex) {
    return std::tie(vertex.kind, vertex.parent, vertex.done_event);
  };
  return original.notation == mutant.notation && alike(original.variables, mutant.variables) &&
         original.rules.size() == mutant.rules.size() &&
         std::ranges::equal(original.vertices, mutant.vertices, {}, frame, frame);
}

class Comparison {
 public:
  Comparison(const Machine& original, const Machine& mutant, Alphabet& alphabet)
      : original_(original),
        mutant_(mutant),
        alphabet_(alphabet),
        any_event_(alphabet.event("*")) {}

  std::vector<Footprint> run() {
    if (original_.watched != mutant_.watched) {
      return {{Footprint::all, Footprint::all}};
    }
    for (VertexId id = 0; id < original_.vertices.size(); ++id) {
      compare_vertices(id);
    }
    for (std::size_t at = 0; at < original_.rules.size(); ++at) {
      const GuardedAction& one = original_.rules[at];
      const GuardedAction& other = mutant_.rules[at];
      if (one.kind != other.kind || one.name.text != other.name.text ||
          !alike(one.guard, other.guard) || !alike(one.parameters, other.parameters) ||
          !alike(one.arguments, other.arguments) || !alike(one.effect, other.effect)) {
        changes_.push_back({Footprint::all, events_of(one) | events_of(other)});
      }
    }
    return std::move(changes_);
  }

 private:
  std::uint64_t events_of(const GuardedAction& rule) {
    return rule.kind == GuardedAction::Kind::input
               ? Footprint::bit_of_event(alphabet_.event(rule.name.text))
               : Footprint::no_event;
  }

  [[nodiscard]] std::uint64_t events_of(const Transition& transition) const {
    std::uint64_t bits = transition.events.empty() ? Footprint::all : 0;
    for (const Label event : transition.events) {
      bits |= event == any_event_ ? Footprint::all : Footprint::bit_of_event(event);
    }
    return bits;
  }

  void compare_vertices(VertexId id) {
    const Vertex& one = original_.vertices[id];
    const Vertex& other = mutant_.vertices[id];
    // A step may look at a junction without entering it, and a history is never active.
    std::uint64_t states = Footprint::bit_of_state(one.is_history() ? one.parent : id);
    states = one.kind == Vertex::Kind::junction ? Footprint::all : states;
    if (!alike(one.entry, other.entry) || !alike(one.exit, other.exit) ||
        !alike(one.initial, other.initial) || one.deferred != other.deferred ||
        one.transitions.size() != other.transitions.size()) {
      changes_.push_back({states, Footprint::all});
      return;
    }
    for (std::size_t at = 0; at < one.transitions.size(); ++at) {
      if (!alike(one.transitions[at], other.transitions[at])) {
        changes_.push_back(
            {states, events_of(one.transitions[at]) | events_of(other.transitions[at])});
      }
    }
  }

  const Machine& original_;
  const Machine& mutant_;
  Alphabet& alphabet_;
  Label any_event_;
  std::vector<Footprint> changes_;
};

}  // namespace

std::optional<std::vector<Footprint>> changes_between(const Machine& original,
                                                      const Machine& mutant, Alphabet& alphabet) {
  if (!has_same_structure(original, mutant)) {
    return std::nullopt;
  }
  return Comparison(original, mutant, alphabet).run();
}

bool mean_the_same(const Machine& original, const Machine& mutant, Alphabet& alphabet) {
  const std::optional<std::vector<Footprint>> changes = changes_between(original, mutant, alphabet);
  return changes && changes->empty() && original.inputs == mutant.inputs &&
         std::ranges::equal(original.variables, mutant.variables, {}, &Variable::initial,
                            &Variable::initial);
}

}  // namespace sosie::machines
