#include "engine/lower/markov.hpp"

#include "engine/lower/transitions.hpp"
#include "support/limits.hpp"
#include "support/random.hpp"

namespace sosie::engine {
namespace {

/// One program over a chain's state. All such programs lay the state out alike.
class ChainProgram {
 public:
  ChainProgram(const Model& model, const Observation& observation, Program& program, Layout& layout)
      : model_(model),
        code_(program),
        frame_{model, layout},
        coder_(frame_, code_),
        first_variable_(lay_out(observation)),
        observer_(coder_, observation),
        transitions_(coder_, first_variable_, add_stream("choices")),
        delays_(add_stream("delays")) {}

  [[nodiscard]] const Observer& observer() const { return observer_; }

  void write_run() {
    for (VariableId id = 0; id < model_.variables.size(); ++id) {
      code_.store({frame_.cells[id]}, code_.integer(model_.variables[id].initial));
    }
    const Local clock = code_.local(code_.real(0));
    const Local looping = code_.local(code_.truth(false));
    code_.for_each_below(
        code_.integer(limits::count + 1), [&](const Value& steps, const LoopLabels&) {
          code_.store({cells::steps}, steps);
          const Value total = weigh();
          const Value is_looping =
              model_.is_discrete() ? code_.get(looping, {0, 1}) : code_.truth(false);
          const Value start =
              model_.is_discrete() ? code_.compute(Op::to_real, steps) : code_.get(clock);
          const Value forever = code_.either(coder_.deadlock, is_looping);
          const Value end = end_of_stay(start, total, forever);
          observer_.observe({start, end, forever, is_looping, steps});
          observer_.review(steps);
          code_.set(clock, end);
          code_.set(looping, transitions_.take(observer_));
        });
    code_.complete();
  }

  void write_successor() {
    weigh();
    observer_.sign_state();
    code_.when(code_.negation(coder_.deadlock), [&] {
      transitions_.take(observer_);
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

  Value weigh() {
    const Value total = transitions_.weigh();
    coder_.deadlock = code_.compute(Op::equal, total, code_.constant(total.is_real, 0));
    return total;
  }

  Value end_of_stay(const Value& start, const Value& total, const Value& forever) {
    if (model_.is_discrete() || !observer_.needs_time()) {
      return code_.select(forever, code_.real(infinity),
                          code_.compute(Op::add, start, code_.real(1)));
    }
    // In a deadlock the rate is 0, which makes the delay infinite.
    const Value delay = code_.compute(Op::divide, code_.draw(Opcode::draw_exponential, delays_),
                                      code_.compute(Op::absolute, total));
    // A stay too short for the clock to show must still take time, or a formula would miss it.
    const Value next_instant = code_.compute(Op::multiply, start, code_.real(1 + 0x1p-52));
    return code_.compute(Op::maximum, code_.compute(Op::add, start, delay), next_instant);
  }

  const Model& model_;
  Builder code_;
  Frame frame_;
  Coder coder_;
  Cell first_variable_;
  Observer observer_;
  Transitions transitions_;
  /// A stream of their own keeps a run the same whether or not its times are asked for.
  Address delays_;
};

}  // namespace

Lowered lower_markov(const Model& model, const Observation& observation) {
  Lowered lowered;
  lowered.program.origins.resize(observation.is_traced ? observer_origin + 1 : 0);
  ChainProgram run(model, observation, lowered.program, lowered.layout);
  run.write_run();
  lowered.goals = run.observer().goals();
  if (run.observer().explores()) {
    Layout same;
    ChainProgram(model, observation, lowered.successor.emplace(), same).write_successor();
  }
  return lowered;
}

}  // namespace sosie::engine
