// The general step of a chain serves every state. A program may also have a step for each of some
// regions, in which most guards and rates are constants and most range checks are needless. Such a
// step makes the draws that the general one would, and leaves to it all that is rare: deadlocks,
// self-loops and reviews.

#include "engine/lower/chain/markov.hpp"

#include "engine/lower/chain/transitions.hpp"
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
  ChainProgram(const Model& model, const Observation& observation, Program& program, Layout& layout)
      : model_(model),
        code_(program),
        frame_{model, layout},
        codegen_(frame_, code_),
        first_variable_(lay_out(observation)),
        observer_(codegen_, observation),
        transitions_(codegen_, observation.goals, first_variable_, add_stream("choices")),
        delays_(add_stream("delays")) {}

  [[nodiscard]] const Observer& observer() const { return observer_; }

  void write_run(const std::vector<Region>& regions) {
    for (VariableId id = 0; id < model_.variables.size(); ++id) {
      code_.store({frame_.cells[id]}, code_.integer(model_.variables[id].initial));
    }
    steps_ = code_.local(code_.integer(0));
    clock_ = code_.local(code_.real(0));
    looping_ = code_.local(code_.truth(false));
    general_ = code_.label();
    regions_ = regions;
    for (const Region& region : regions) {
      entries_.push_back(region.is_visited ? code_.label() : general_);
    }
    // A run falls into the root, or without one into the general step.
    for (std::size_t region = 0; region < regions.size(); ++region) {
      write_region(region);
    }

    write_general_step();
    code_.complete();
  }

  void write_successor() {
    weigh();
    observer_.sign_state();
    code_.when(code_.negation(codegen_.deadlock), [&] {
      transitions_.take(observer_, [](const Transitions::SuccessorInfo&) {});
      observer_.sign_transition();
    });
    code_.complete();
  }

 private:
  Cell lay_out(const Observation& observation) {
    code_.allocate(cells::goal_pending(observation.goals.size()));
    const Cell first = frame_.layout.first_variable = code_.allocate(std::ssize(model_.variables));
    for (VariableId id = 0; id < model_.variables.size(); ++id) {
      frame_.cells[id] = first + static_cast<Cell>(id);
    }
    return first;
  }

  Address add_stream(std::string_view name) {
    const StreamCell stream{code_.allocate(1), random::key_of(name)};
    return {frame_.layout.streams.emplace_back(stream).cell};
  }

  Value begin_step() {
    const Value steps = code_.get(steps_, {0, limits::count});
    code_.store({cells::steps}, steps);
    return steps;
  }

  void sojourn(const Value& steps, const Value& total, const Value& is_looping) {
    const Value start =
        model_.is_discrete() ? code_.compute(Op::to_real, steps) : code_.get(clock_);
    const Value forever = code_.either(codegen_.deadlock, is_looping);
    const Value end = end_of_sojourn(start, total, forever);
    observer_.observe({start, end, forever, is_looping, steps});
    code_.set(clock_, end);
  }

  void end_step(const Value& steps, const Value& is_looping) {
    code_.set(steps_, code_.compute(Op::add, steps, code_.integer(1)));
    code_.set(looping_, is_looping);
  }

  void write_general_step() {
    code_.place(general_);
    codegen_.known_ranges = {};
    const Value steps = begin_step();
    const Value total = weigh();
    sojourn(steps, total, model_.is_discrete() ? code_.get(looping_, {0, 1}) : code_.truth(false));
    observer_.review(steps);
    transitions_.take(observer_, [](const Transitions::SuccessorInfo&) {});
    const Value is_looping = transitions_.is_self_loop();
    end_step(steps, is_looping);
    if (!entries_.empty()) {
      code_.jump_unless(is_looping, entries_[0]);
    }
    code_.jump(general_);
  }

  void write_region(std::size_t number) {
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
    const Value total = weigh();
    code_.jump_if(codegen_.deadlock, general_);
    codegen_.deadlock = code_.truth(false);
    sojourn(steps, total, code_.truth(false));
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

  Value weigh() {
    const Value total = transitions_.weigh();
    codegen_.deadlock = code_.compute(Op::equal, total, code_.constant(total.is_real, 0));
    return total;
  }

  Value end_of_sojourn(const Value& start, const Value& total, const Value& forever) {
    if (model_.is_discrete() || !observer_.needs_time()) {
      return code_.select(forever, code_.real(infinity),
                          code_.compute(Op::add, start, code_.real(1)));
    }
    // In a deadlock the rate is 0, which makes the delay infinite.
    const Value delay = code_.compute(Op::divide, code_.draw(Opcode::draw_exponential, delays_),
                                      code_.compute(Op::absolute, total));
    // A sojourn too short for the clock to show must still take time, or a formula would miss it.
    const Value next_instant = code_.compute(Op::multiply, start, code_.real(1 + 0x1p-52));
    return code_.compute(Op::maximum, code_.compute(Op::add, start, delay), next_instant);
  }

  const Model& model_;
  Builder code_;
  Frame frame_;
  CodeGenerator codegen_;
  Cell first_variable_;
  Observer observer_;

  Transitions transitions_;
  /// A stream of their own keeps a run the same whether or not its times are asked for.
  Address delays_;
  Local steps_;
  Local clock_;
  Local looping_;
  Label general_;
  std::span<const Region> regions_;
  std::vector<Label> entries_;  ///< of the regions
};

}  // namespace

Lowered lower_markov(const Model& model, const Observation& observation) {
  Lowered lowered;
  lowered.program.origins.resize(observation.is_traced ? observer_origin + 1 : 0);
  ChainProgram run(model, observation, lowered.program, lowered.layout);
  run.write_run({});
  lowered.goals = run.observer().goals();
  if (run.observer().explores()) {
    Layout same;
    ChainProgram(model, observation, lowered.successor.emplace(), same).write_successor();
  }
  return lowered;
}

Program lower_by_regions(const Model& model, const Observation& observation,
                         const std::vector<Region>& regions) {
  Program program;
  Layout same;
  ChainProgram(model, observation, program, same).write_run(regions);
  return program;
}

}  // namespace sosie::engine
