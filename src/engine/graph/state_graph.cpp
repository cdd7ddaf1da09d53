// Memoisation of a chain's steps. What a step does depends only on the state and on the draws of
// its choices. So each visited state keeps a decision tree of those choices, whose leaves link to
// the next states. A run that follows the links evaluates no expression, and makes the very draws
// that it would without the graph. A tree grows by one way whenever a run takes a way that it
// lacks.

#include "engine/graph/state_graph.hpp"

#include <algorithm>

#include "engine/graph/graph_services.hpp"

namespace sosie::engine {
namespace {

/// What taking an option does is a list of words.
namespace effect_word {

constexpr std::size_t draws = 0;
constexpr std::size_t ends_step = 1;
constexpr std::size_t transition_values = 2;  ///< they follow only if the step ends

}  // namespace effect_word

constexpr std::int64_t misses_between_questions = 64;

std::vector<Cell> walker_cells(const GraphCode& code, const std::vector<VariableId>& variables) {
  std::vector<Cell> cells(variables.size());
  std::ranges::transform(variables, cells.begin(), [&](VariableId variable) {
    return code.walker.layout.first_variable + static_cast<Cell>(variable);
  });
  return cells;
}

}  // namespace

StateGraph::StateGraph(GraphCode& code, std::size_t most_bytes)
    : code_(code),
      state_cells_(walker_cells(code, code.readings.state_variables())),
      transition_cells_(walker_cells(code, code.readings.transition_variables())),
      store_(code.packing.words(), state_cells_.size(), most_bytes),
      recorder_(code) {}

void StateGraph::set_stream(random::Stream stream) {
  stream_ = stream;
  next_draw_ = random::next(stream);
}

// The draw after the next is mixed before the option is known, which takes it off the critical
// path.
inline void StateGraph::use_draws(Word draws) {
  const std::uint64_t following = random::mix(stream_ + 2 * random::increment);
  stream_ += static_cast<std::uint64_t>(draws) * random::increment;
  // As a selection, this would be compiled to a jump that is hard to predict.
  next_draw_ ^= (next_draw_ ^ following) & -static_cast<std::uint64_t>(draws);
  if (draws > 1) {
    set_stream(stream_);
  }
}

inline StateGraph::Node StateGraph::arrive(Node node) {
  const std::uint64_t* value = store_.values_of(node);
  for (const Cell cell : state_cells_) {
    memory_[cell] = static_cast<Word>(*value++);
  }
  return node;
}

inline void StateGraph::set_transition_cells(const Word* values) {
  for (const Cell cell : transition_cells_) {
    memory_[cell] = *values++;
  }
}

StateGraph::Node StateGraph::enter() {
  set_stream(as_stream(memory_[code_.walker.layout.streams.front().cell]));
  if (initial_ == 0) {
    std::vector<Word> variables(code_.chain.variables.size());
    std::ranges::transform(code_.chain.variables, variables.begin(), &Variable::initial);
    code_.packing.pack(variables, packed_);
    initial_ = node_of(packed_);
  }
  return initial_ == 0 ? 0 : arrive(initial_);
}

inline StateGraph::Node StateGraph::follow(Node from) {
  const random::Stream start = stream_;
  for (Node node = from;;) {
    const GraphStore::Link link = store_.link_of(node, store_.option_of(node, next_draw_));
    if (link.target == 0) {
      return extend(from, start);
    }
    node = link.target;
    const Word* const effect = store_.effect(link.effect);
    use_draws(effect[effect_word::draws]);
    if (effect[effect_word::ends_step] != 0) {
      set_transition_cells(effect + effect_word::transition_values);
      return arrive(node);
    }
  }
}

void StateGraph::show(Node node) {
  code_.packing.unpack(store_.state_of(node), {memory_ + code_.walker.layout.first_variable,
                                               code_.chain.variables.size()});
}

// The step that leaves a new state is recorded with it, since the run will take that step next.
StateGraph::Node StateGraph::node_of(PackedState state) {
  if (const Node known = store_.find(state); known != 0) {
    return known;
  }
  recorder_.record(state, stream_);
  const Node node = recorder_.has_state_values()
                        ? store_.add_state(state, recorder_.state_values(),
                                           recorder_.last_draws(recorder_.picks().front()))
                        : 0;
  recorded_ = {node, stream_};
  return node;
}

StateGraph::Node StateGraph::add_choices(Node from) {
  const std::span<const StepRecorder::Pick> picks = recorder_.picks();
  Node node = from;
  for (std::size_t at = 0; at + 1 < picks.size(); ++at) {
    if (store_.link_of(node, picks[at].chosen).target == 0) {
      effect_ = {picks[at].draws, 0};
      const Node next = store_.add_node(recorder_.last_draws(picks[at + 1]));
      store_.set_link(node, picks[at].chosen, {next, store_.add_effect(effect_)});
    }
    node = store_.link_of(node, picks[at].chosen).target;
    use_draws(picks[at].draws);
  }
  return node;
}

StateGraph::Node StateGraph::extend(Node from, random::Stream stream) {
  if (++misses_ % misses_between_questions == 0 && may_go_on && !may_go_on()) {
    return 0;
  }
  set_stream(stream);
  if (recorded_ != std::pair(from, stream)) {
    recorded_ = {from, stream};
    recorder_.record(store_.state_of(from), stream);
  }
  if (!recorder_.has_transition()) {
    return 0;
  }
  const Node last_node = add_choices(from);
  const StepRecorder::Pick last_pick = recorder_.picks().back();
  use_draws(last_pick.draws);
  const std::span<const Word> values = recorder_.transition_values();
  set_transition_cells(values.data());
  effect_ = {last_pick.draws, 1};
  effect_.insert(effect_.end(), values.begin(), values.end());
  packed_.assign(recorder_.successor().begin(), recorder_.successor().end());

  const bool overflows = store_.is_full();
  if (overflows) {
    store_.clear();
    initial_ = 0;
    has_overflowed_ = true;
  }
  const Node target = node_of(packed_);
  if (target == 0) {
    return 0;
  }
  if (!overflows) {
    store_.set_link(last_node, last_pick.chosen, {target, store_.add_effect(effect_)});
  }
  return arrive(target);
}

const Service services::enter_graph = [](RegisterMachine& machine, Word, Word, Word, Word) -> Word {
  return machine.runtime->state_graph->enter();
};

const Service services::follow_graph = [](RegisterMachine& machine, Word node, Word, Word,
                                          Word) -> Word {
  return machine.runtime->state_graph->follow(static_cast<StateGraph::Node>(node));
};

const Service services::show_node = [](RegisterMachine& machine, Word node, Word, Word,
                                       Word) -> Word {
  machine.runtime->state_graph->show(static_cast<StateGraph::Node>(node));
  return 0;
};

}  // namespace sosie::engine
