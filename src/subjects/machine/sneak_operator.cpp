// The mutation operator SP. A sneak path is a reaction to an input in a state that should ignore
// it. For each such pair of a state and an input, mutants give an output, restart a timer or take a
// transition. There are too many possible targets and conditions, so it prefers those that the
// machine uses for the same input elsewhere, and then the nearest states in document order.

#include "subjects/machine/sneak_operator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "subjects/machine/operators.hpp"
#include "subjects/machine/sneak_writer.hpp"

namespace sosie::machines {
namespace {

/// The limits for one ignored input. Without them, the number of mutants would be quadratic in the
/// size of the machine.
constexpr std::size_t most_sneak_targets = 8;
constexpr std::size_t most_sneak_conditions = 4;
/// If the targets of all ignored inputs together would exceed this number, each input gets fewer.
constexpr std::size_t sneak_target_budget = 2'000;

/// What the machine does with an input in the states that take it. A faulty program is most likely
/// to do the same in the wrong state.
struct UsualReaction {
  std::vector<VertexId> targets;
  /// The conjuncts of the guards of those transitions.
  std::vector<std::string> conditions;
};

void add_conjuncts(const Expr& guard, std::vector<std::string>& conditions) {
  const auto* operation = guard.as<expr::Operation>();
  if (operation != nullptr && operation->op == Op::both) {
    for (const Expr& operand : guard.operands) {
      add_conjuncts(operand, conditions);
    }
  } else if (guard.as<expr::Literal>() == nullptr && conditions.size() < most_sneak_conditions &&
             std::ranges::count(conditions, code_of(guard)) == 0) {
    conditions.push_back(code_of(guard));
  }
}

bool is_of_timer(const Action& action) {
  return action.kind == Action::Kind::start_timer || action.kind == Action::Kind::cancel_timer;
}

class SneakPaths {
 public:
  SneakPaths(const Machine& machine, const Alphabet& alphabet)
      : machine_(machine),
        alphabet_(alphabet),
        writer_(SneakWriter::of(machine, alphabet)),
        timers_(machine.vertices.size()) {
    for (VertexId id = 0; id < machine.vertices.size(); ++id) {
      note_timers(machine.vertices[id].entry, id);
      for (const Transition& transition : machine.vertices[id].transitions) {
        note(transition);
      }
    }
  }

  std::vector<mutation::Mutant> of(const std::vector<IgnoredInput>& all) {
    const std::size_t count = std::min(all.size(), most_ignored_inputs);
    const std::size_t targets =
        std::clamp<std::size_t>(sneak_target_budget / count, 1, most_sneak_targets);
    for (std::size_t at = 0; at < count; ++at) {
      const IgnoredInput& ignored = all[at * all.size() / count];
      add_outputs(ignored);
      add_restarts(ignored);
      add_moves(ignored, targets);
    }
    return std::move(mutants_);
  }

 private:
  void note_timers(const Actions& actions, VertexId state) {
    for_each_action(actions, [&](const Action& action) {
      if (action.delay > 0) {
        timers_[state].push_back(&action);
      }
    });
  }

  void note(const Transition& transition) {
    for (const VertexId target : transition.targets) {
      note_timers(transition.effect, target);
    }
    if (transition.targets.empty()) {
      note_timers(transition.effect, transition.source);
    }
    for (const Label input : machine_.inputs) {
      if (waits_for(transition, input, machine_, alphabet_)) {
        UsualReaction& usual = usual_[input];
        usual.targets.insert(usual.targets.end(), transition.targets.begin(),
                             transition.targets.end());
        if (transition.guard) {
          add_conjuncts(*transition.guard, usual.conditions);
        }
      }
    }
  }

  /// Adds a mutant, unless `edits` is empty, and returns whether it did.
  bool add(const IgnoredInput& ignored, const std::string& reaction, SneakWriter::Edits edits) {
    if (edits.empty()) {
      return false;
    }
    const std::string input = alphabet_.name(ignored.input);
    mutants_.push_back(
        {.op = sneak_path,
         .scopes = machine_.path_of(ignored.state),
         .span = machine_.vertices[ignored.state].span,
         .replacement = input + " " + reaction,
         .repairs = std::move(edits),
         .elsewhere = mutation::SideFileEdit{machine_.source, input + " is ignored"}});
    return true;
  }

  void add_outputs(const IgnoredInput& ignored) {
    add(ignored, "gives an output", writer_->output(ignored, ""));
    for (const std::string& condition : usual_[ignored.input].conditions) {
      const bool is_excluded = std::ranges::any_of(
          ignored.guards, [&](const Expr* guard) { return code_of(*guard) == condition; });
      if (!is_excluded) {
        add(ignored, "gives an output if " + condition, writer_->output(ignored, condition));
      }
    }
  }

  void add_restarts(const IgnoredInput& ignored) {
    for (VertexId owner = ignored.state; owner != no_vertex;
         owner = machine_.vertices[owner].parent) {
      for (const Action* timer : timers_[owner]) {
        const std::string& name = machine_.vertices[owner].name;
        add(ignored,
            fmt::format("restarts after({}){}", seconds_text(timer->delay),
                        name.empty() ? "" : " of " + name),
            writer_->restart(ignored, owner, *timer));
      }
    }
  }

  /// Whether the target is a named state that a sneak path can lead to. A transition into another
  /// region of a parallel state would only enter that state again.
  [[nodiscard]] bool can_lead(VertexId state, VertexId target) const {
    const Vertex& vertex = machine_.vertices[target];
    if (vertex.name.empty() || vertex.is_transient() || vertex.is_history()) {
      return false;
    }
    VertexId common = vertex.parent;
    while (!machine_.is_within(state, common)) {
      common = machine_.vertices[common].parent;
    }
    return machine_.vertices[common].kind != Vertex::Kind::parallel;
  }

  void add_moves(const IgnoredInput& ignored, std::size_t most) {
    const VertexId state = ignored.state;
    std::vector<VertexId> chosen;
    const auto choose = [&](VertexId target) {
      if (chosen.size() < most && std::ranges::count(chosen, target) == 0 &&
          can_lead(state, target) &&
          add(ignored, "leads to " + machine_.vertices[target].name,
              writer_->move(ignored, target))) {
        chosen.push_back(target);
      }
    };
    const auto choose_other = [&](VertexId target) {
      if (target != state) {
        choose(target);
      }
    };
    std::ranges::for_each(usual_[ignored.input].targets, choose_other);
    const Vertex& own = machine_.vertices[state];
    if (!std::ranges::all_of(own.entry, is_of_timer) ||
        !std::ranges::all_of(own.exit, is_of_timer)) {
      choose(state);
    }
    const std::size_t size = machine_.vertices.size();
    for (std::size_t distance = 1; distance <= size / 2 && chosen.size() < most; ++distance) {
      for (const std::size_t at : {(state + distance) % size, (state + size - distance) % size}) {
        if (machine_.vertices[at].children.empty()) {
          choose_other(static_cast<VertexId>(at));
        }
      }
    }
  }

  const Machine& machine_;
  const Alphabet& alphabet_;
  std::unique_ptr<SneakWriter> writer_;
  /// For each state, the timers that its entry or a transition to it starts.
  std::vector<std::vector<const Action*>> timers_;
  std::map<Label, UsualReaction> usual_;
  std::vector<mutation::Mutant> mutants_;
};

}  // namespace

std::vector<mutation::Mutant> sneak_paths(const Machine& machine, const Alphabet& alphabet) {
  const std::vector<IgnoredInput> ignored = ignored_inputs(machine, alphabet);
  return ignored.empty() ? std::vector<mutation::Mutant>{}
                         : SneakPaths(machine, alphabet).of(ignored);
}

}  // namespace sosie::machines
