// The step loop of a Markov chain, which in continuous time is Gillespie's direct method. A step
// weighs all enabled transitions, draws the sojourn from their total, and takes one in proportion
// to its weight.
//
// The general step serves every state. A tuned program also has a step for each of some regions, in
// which most guards and rates are constants and most range checks are needless. Such a step makes
// the draws that the general one would, and leaves to it deadlocks, self-loops and reviews.
//
// The walker of a state graph is the same loop, in which the graph gives the total and takes the
// transition.

#include "engine/lower/chain/markov.hpp"

#include "engine/graph/graph_services.hpp"
#include "engine/lower/chain/transitions.hpp"
#include "engine/lower/pauses.hpp"
#include "support/limits.hpp"
#include "support/random.hpp"

namespace sosie::engine {
namespace {

/// The end of a transition makes so many tests in a row itself, where they are easier to predict,
/// before it jumps into the tree that all share.
constexpr int most_tests_in_place = 3;

/// One program over a chain's state. All such programs lay the state out alike.
class ChainProgram {
 public:
  ChainProgram(const Model& model, const Observation& observation, Program& program, Layout& layout,
               Observer::Purpose purpose = Observer::Purpose::run)
      : model_(model),
        observation_(observation),
        code_(program),
        frame_{model, layout},
        codegen_(frame_, code_),
        first_variable_(lay_out(observation)),
        observer_(codegen_, observation, purpose),
        transitions_(codegen_, observation.goals, first_variable_, add_stream("choices")),
        delays_(add_stream("delays")) {}

  [[nodiscard]] const Observer& observer() const { return observer_; }

  void write_run() {
    PauseWriter pauses = declare_loop();
    set_initial_state();
    code_.place(head_);
    pauses.allow_handover();
    write_general_step(pauses);
  }

  void write_tuned_run(const std::vector<Region>& regions) {
    PauseWriter pauses = declare_loop();
    set_initial_state();
    general_ = code_.label();
    regions_ = regions;
    for (const Region& region : regions) {
      entries_.push_back(region.is_visited ? code_.label() : general_);
    }
    // From the head a run falls into the root.
    code_.place(head_);
    if (model_.is_discrete()) {
      code_.jump_if(code_.get(looping_, {0, 1}), general_);
    }
    for (std::size_t region = 0; region < regions.size(); ++region) {
      write_region(region, pauses);
    }
    code_.place(general_);
    codegen_.known_ranges = {};
    write_general_step(pauses);
  }

  void write_walk(const Readings& readings) {
    const Local node = code_.local(code_.integer(0));
    const auto move_to = [&](const Value& next) {
      code_.when(code_.compute(Op::equal, next, code_.integer(0)),
                 [&] { code_.finish(Status::abandoned); });
      code_.set(node, next);
    };
    PauseWriter pauses = declare_loop();
    move_to(code_.service(services::enter_graph));
    code_.place(head_);
    const Value steps = begin_step();
    const Value total = code_.load({frame_.cells[readings.total]}, {}, true);
    note_deadlock(total);
    observe_state(steps, total, was_self_loop(), pauses);
    observer_.review(steps, [&] { code_.service(services::show_node, {code_.get(node)}); });
    move_to(code_.service(services::follow_graph, {code_.get(node)}));
    observer_.on_transition("");
    observer_.on_arrival(arrival_of(""));
    end_step(steps, code_.load_truth({frame_.cells[readings.is_self_loop]}));
    code_.jump(head_);
    code_.complete();
  }

  void write_recorder(const Readings& readings, LoweredRecorder& lowered) {
    ReadingWriter writer(codegen_, readings);
    lowered.first_variable = first_variable_;
    lowered.state_values = writer.state_values();
    lowered.transition_values = writer.transition_values();
    lowered.is_read = code_.allocate(1);
    writer.read_state(weigh());
    code_.store({lowered.is_read}, code_.truth(true));
    code_.when(codegen_.deadlock, [&] { code_.finish(Status::abandoned); });
    transitions_.record(writer);
    writer.note_self_loop(transitions_.is_self_loop());
    code_.complete();
  }

  void write_successors() {
    note_deadlock(transitions_.weigh_all());
    observer_.sign_state();
    transitions_.list(observer_);
    code_.complete();
  }

 private:
  Cell lay_out(const Observation& observation) {
    Layout& layout = frame_.layout;
    code_.allocate(cells::goal_pending(observation.goals.size()));
    const Cell first = layout.first_variable = code_.allocate(std::ssize(model_.variables));
    layout.add_lasting(0, first + std::ssize(model_.variables));
    for (VariableId id = 0; id < model_.variables.size(); ++id) {
      frame_.cells[id] = first + static_cast<Cell>(id);
      layout.variables.push_back({frame_.cells[id], model_.variables[id].type.get()});
    }
    return first;
  }

  Address add_stream(std::string_view name) {
    const StreamCell stream{code_.allocate(1), random::key_of(name)};
    return {frame_.layout.streams.emplace_back(stream).cell};
  }

  PauseWriter declare_loop() {
    steps_ = code_.local(code_.integer(0));
    clock_ = code_.local(code_.real(0));
    looping_ = code_.local(code_.truth(false));
    PauseWriter pauses(codegen_, observer_, observation_, frame_.layout);
    head_ = code_.label();
    pauses.resume_at(head_);
    return pauses;
  }

  Value begin_step() {
    const Value steps = code_.get(steps_, {0, limits::count});
    code_.store({cells::steps}, steps);
    return steps;
  }

  /// Draws the length of the current state's sojourn.
  PauseWriter::Entry enter_state(const Value& steps, const Value& total, const Value& is_looping,
                                 PauseWriter& pauses) {
    const Value start =
        model_.is_discrete() ? code_.compute(Op::to_real, steps) : code_.get(clock_);
    const Value forever = code_.either(codegen_.deadlock, is_looping);
    PauseWriter::Entry entry{{start, {}, forever, is_looping, steps}, observer_.importance()};
    if (model_.is_discrete() || !observer_.needs_time()) {
      entry.sojourn.end =
          code_.select(forever, code_.real(infinity), code_.compute(Op::add, start, code_.real(1)));
      return entry;
    }
    if (observation_.can_pause) {
      entry.undo_draw = [this, stream = code_.load(delays_)] { code_.store(delays_, stream); };
    }
    // In a deadlock the rate is 0, which makes the delay infinite.
    const Value delay = code_.compute(Op::divide, code_.draw(Opcode::draw_exponential, delays_),
                                      code_.compute(Op::absolute, total));
    // A sojourn too short for the clock to show must still take time, or a formula would miss it.
    const Value origin = pauses.origin_of_delay(start);
    const Value next_instant = code_.compute(Op::multiply, origin, code_.real(1 + 0x1p-52));
    entry.sojourn.end =
        code_.compute(Op::maximum, code_.compute(Op::add, origin, delay), next_instant);
    return entry;
  }

  Value was_self_loop() {
    return model_.is_discrete() ? code_.get(looping_, {0, 1}) : code_.truth(false);
  }

  void observe_state(const Value& steps, const Value& total, const Value& is_looping,
                     PauseWriter& pauses) {
    const PauseWriter::Entry entry = enter_state(steps, total, is_looping, pauses);
    pauses.observe(entry);
    if (!model_.is_discrete() && observer_.needs_time()) {
      code_.set(clock_, entry.sojourn.end);
    }
  }

  void end_step(const Value& steps, const Value& is_looping) {
    code_.set(steps_, code_.compute(Op::add, steps, code_.integer(1)));
    if (model_.is_discrete()) {
      code_.set(looping_, is_looping);
    }
  }

  void set_initial_state() {
    for (VariableId id = 0; id < model_.variables.size(); ++id) {
      code_.store({frame_.cells[id]}, code_.integer(model_.variables[id].initial));
    }
  }

  void write_general_step(PauseWriter& pauses) {
    const Value steps = begin_step();
    const Value total = weigh();
    observe_state(steps, total, was_self_loop(), pauses);
    observer_.review(steps);
    transitions_.take(observer_);
    end_step(steps, transitions_.is_self_loop());
    code_.jump(head_);
    code_.complete();
  }

  void write_region(std::size_t number, PauseWriter& pauses) {
    const Region& region = regions_[number];
    if (!region.is_visited) {
      return;
    }
    code_.place(entries_[number]);
    if (region.cut) {
      code_.jump_if(is_above(*region.cut), entries_[region.upper]);
      code_.jump(entries_[region.lower]);
      return;
    }
    codegen_.known_ranges = region.box;
    const Value steps = begin_step();
    code_.jump_if(observer_.is_review_due(steps), general_);
    const Value total = transitions_.weigh_all();
    note_deadlock(total);
    code_.jump_if(codegen_.deadlock, general_);
    codegen_.deadlock = code_.truth(false);
    observe_state(steps, total, code_.truth(false), pauses);
    transitions_.take(observer_, [&](const Transitions::SuccessorInfo& successor) {
      const Value is_looping =
          successor.may_stay ? transitions_.is_self_loop() : code_.truth(false);
      end_step(steps, is_looping);
      code_.jump_if(is_looping, general_);
      go_to_leaf(0, successor.ranges, most_tests_in_place);
    });
    code_.jump(general_);  // in a region of deadlocks
  }

  Value is_above(const Cut& cut) {
    return code_.compute(Op::greater, code_.load({frame_.cells[cut.variable]}),
                         code_.integer(cut.most));
  }

  /// Walks down the tree, and tests only what the ranges leave open.
  void go_to_leaf(std::size_t number, const Box& ranges, int tests) {
    const Region& region = regions_[number];
    if (!region.cut) {
      code_.jump(entries_[number]);
      return;
    }
    const Cut cut = *region.cut;
    const auto most = static_cast<double>(cut.most);
    if (ranges[cut.variable].high <= most) {
      go_to_leaf(region.lower, ranges, tests);
    } else if (ranges[cut.variable].low > most) {
      go_to_leaf(region.upper, ranges, tests);
    } else if (tests == 0) {
      code_.jump(entries_[number]);
    } else {
      code_.when(is_above(cut), [&] { go_to_leaf(region.upper, ranges, tests - 1); });
      go_to_leaf(region.lower, ranges, tests - 1);
    }
  }

  void note_deadlock(const Value& total) {
    codegen_.deadlock = code_.compute(Op::equal, total, code_.constant(total.is_real, 0));
  }

  Value weigh() {
    const Value total = transitions_.weigh();
    note_deadlock(total);
    return total;
  }

  const Model& model_;
  const Observation& observation_;
  Builder code_;
  Frame frame_;
  CodeGenerator codegen_;
  Cell first_variable_;
  Observer observer_;

  Transitions transitions_;
  /// Delays have their own stream, so a run is the same whether or not its times are asked for.
  Address delays_;
  Local steps_;
  Local clock_;
  Local looping_;
  Label head_;
  Label general_;
  std::span<const Region> regions_;
  std::vector<Label> entries_;  ///< one for each region
};

/// Lowers a program that makes runs, whose loop `write` writes.
Lowered lower_run_loop(const Model& model, const Observation& observation,
                       const std::function<void(ChainProgram&)>& write) {
  Lowered lowered;
  lowered.program.origins.resize(observation.is_traced ? observer_origin + 1 : 0);
  ChainProgram run(model, observation, lowered.program, lowered.layout);
  write(run);
  lowered.goals = run.observer().goals();
  lowered.searches_traps = run.observer().searches_traps();
  return lowered;
}

}  // namespace

Lowered lower_markov(const Model& model, const Observation& observation) {
  return lower_run_loop(model, observation, &ChainProgram::write_run);
}

LoweredSuccessors lower_successors(const Model& model, const Observation& observation) {
  LoweredSuccessors lowered;
  Layout layout;
  ChainProgram(model, observation, lowered.program, layout, Observer::Purpose::successors)
      .write_successors();
  lowered.first_variable = layout.first_variable;
  for (Alternative& alternative : alternatives_of(model)) {
    lowered.actions.push_back(std::move(alternative.action));
  }
  return lowered;
}

Lowered lower_by_regions(const Model& model, const Observation& observation,
                         const std::vector<Region>& regions) {
  return lower_run_loop(model, observation,
                        [&](ChainProgram& run) { run.write_tuned_run(regions); });
}

LoweredRecorder lower_recorder(const Model& model, const Observation& observation,
                               const Readings& readings) {
  LoweredRecorder lowered;
  Layout layout;
  ChainProgram(model, observation, lowered.program, layout).write_recorder(readings, lowered);
  return lowered;
}

Lowered lower_walker(const Readings& readings) {
  return lower_run_loop(readings.model, readings.observation,
                        [&](ChainProgram& walker) { walker.write_walk(readings); });
}

}  // namespace sosie::engine
