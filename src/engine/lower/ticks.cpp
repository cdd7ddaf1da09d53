// A system of systems advances in ticks. In each, the events that are due come first, then the
// environment's `step`, then each constituent's `step`, then the environment's `after`; the goals
// look at the state that this leaves. Each system's code is one routine, which all of its
// constituents share. It goes through a whole list of them, unless the turns of several systems are
// interleaved. In a program model, a tick is the next state that the program reports.

#include "engine/lower/ticks.hpp"

#include <algorithm>

#include "engine/lower/pauses.hpp"
#include "engine/runtime/services.hpp"
#include "engine/runtime/state_source.hpp"
#include "engine/runtime/turn_order.hpp"
#include "support/limits.hpp"

namespace sosie::engine {
namespace {

class TickProgram {
 public:
  TickProgram(const EntityTable& entity_table, Lowered& lowered)
      : entity_table_(entity_table),
        model_(entity_table.model()),
        lowered_(lowered),
        layout_(lowered.layout),
        code_(lowered.program),
        frame_{model_, layout_},
        codegen_(frame_, code_) {}

  void write(const Observation& observation) {
    const Cell header = cells::goal_pending(observation.goals.size());
    layout_.add_lasting(code_.allocate(header), header);
    layout_.can_replay = observation.can_replay && observation.program == nullptr;
    lay_out();
    const std::vector<std::size_t> inits = write_systems(&System::init, false);
    const std::vector<std::size_t> steps = write_systems(&System::step, interleaves_systems());
    allocate_streams();

    Observer observer(codegen_, observation);
    write_run(observation, observer, inits, steps);
    code_.complete();
    lowered_.goals = observer.goals();
    if (observation.program != nullptr) {
      place_slots(observation);
    }
  }

 private:
  /// When an event is next due, and its period or 0.
  struct Schedule {
    Address due;
    Address period;
  };

  void write_run(const Observation& observation, Observer& observer,
                 const std::vector<std::size_t>& inits, const std::vector<std::size_t>& steps) {
    const Local counter = code_.local(code_.integer(0));
    PauseWriter pauses(codegen_, observer, observation, layout_);
    // A run pauses after a tick has been played, so it resumes by observing that tick.
    const Local is_played = code_.local(Builder::argument());
    const Label head = code_.label();
    pauses.resume_at(head);
    codegen_.is_initialising = true;
    codegen_.behaviour(model_.sos().environment.init);
    codegen_.is_initialising = false;
    take_turns(inits, false);
    schedule_events();

    code_.place(head);
    // The step limit ends every run within this range.
    const Value tick = code_.get(counter, {0, limits::count});
    code_.store({cells::steps}, tick);
    Value has_ended = code_.truth(false);
    if (observation.program != nullptr) {
      has_ended = take_state();
    } else {
      code_.when(code_.negation(code_.get(is_played, {0, 1})), [&] { play(tick, steps); });
      code_.set(is_played, code_.truth(false));
      pauses.allow_handover();
    }
    pauses.observe({sojourn_at(tick, has_ended), observer.importance()});
    observer.review(tick);
    code_.set(counter, code_.compute(Op::add, tick, code_.integer(1)));
    code_.jump(head);
  }

  Cell allocate(Cell count, const Span& span) {
    code_.note_place(span);
    return code_.allocate(count);
  }

  void lay_out() {
    for (VariableId id = 0; id < model_.variables.size(); ++id) {
      const Variable& variable = model_.variables[id];
      if (variable.storage == Storage::shared || variable.storage == Storage::constant) {
        frame_.cells[id] = allocate(variable.type->cells, variable.span);
        layout_.add_lasting(frame_.cells[id], variable.type->cells);
      }
      if (variable.storage == Storage::shared) {
        layout_.variables.push_back({frame_.cells[id], variable.type.get()});
      }
    }
    std::vector<Cell> block_cells;
    for (const System& system : model_.sos().systems) {
      Cell offset = block::attributes;
      for (const std::vector<VariableId>& variables : {system.attributes, system.variables}) {
        for (const VariableId id : variables) {
          frame_.cells[id] = offset;
          offset += model_.variables[id].type->cells;
        }
      }
      block_cells.push_back(offset);
    }
    for (const Group& group : model_.sos().groups) {
      const auto size = static_cast<Cell>(group.size);
      const Cell each = block_cells[group.system];
      frame_.constituents += size;
      frame_.largest_group = std::max(frame_.largest_group, size);
      // An empty group still gets one block, so that no address points outside the memory.
      layout_.groups.push_back({allocate(std::max<Cell>(size, 1) * each, group.span), each,
                                code_.allocate(1 + size), code_.allocate(1 + size)});
    }
    layout_.turn_list = code_.allocate(turn_lists::end(entity_table_));
    layout_.sent_messages.resize(model_.sos().systems.size());
    layout_.stream_keys.resize(model_.sos().systems.size());
    for (std::size_t constituent = 0; constituent < entity_table_.constituents().size();
         ++constituent) {
      frame_.most_peers =
          std::max(frame_.most_peers, std::ssize(entity_table_.routes_from(constituent)));
    }
  }

  [[nodiscard]] bool interleaves_systems() const {
    const std::vector<Group>& groups = model_.sos().groups;
    return model_.sos().shuffled && std::ranges::any_of(groups, [&](const Group& group) {
             return group.system != groups.front().system;
           });
  }

  /// Gives each constituent of a turn list its turn.
  static void for_each_turn(Builder& code, const Value& list,
                            const std::function<void(const Value&)>& turn) {
    const Range addresses{0, 2 * limits::state_cells};
    const Local next = code.local(list);
    const Label head = code.label();
    const Label end = code.label();
    code.place(head);
    const Value entry = code.get(next, addresses);
    const Value actor = code.load({0, entry}, addresses);
    code.jump_if(code.compute(Op::equal, actor, code.integer(0)), end);
    code.set(next, code.compute(Op::add, entry, code.integer(1)));
    code.store({block::last_turn, actor}, code.load({cells::steps}));
    code.store({cells::actor}, actor);
    turn(actor);
    code.jump(head);
    code.place(end);
  }

  /// The argument of each routine is a turn list, or one constituent.
  std::vector<std::size_t> write_systems(Block System::* behaviour, bool takes_one) {
    std::vector<std::size_t> routines;
    for (std::size_t system = 0; system < model_.sos().systems.size(); ++system) {
      Builder code(lowered_.program);
      const auto turn = [&](const Value& actor) {
        CodeGenerator codegen(frame_, code, system, actor);
        codegen.is_initialising = behaviour == &System::init;
        codegen.behaviour(model_.sos().systems[system].*behaviour);
      };
      if (takes_one) {
        turn(Builder::argument());
      } else {
        for_each_turn(code, Builder::argument(), turn);
      }
      routines.push_back(code.complete());
    }
    return routines;
  }

  /// The number of draw sites is known only once the systems are written.
  void allocate_streams() {
    for (std::size_t at = 0; at < model_.sos().groups.size(); ++at) {
      const Group& group = model_.sos().groups[at];
      layout_.groups[at].first_stream = allocate(
          static_cast<Cell>(group.size * layout_.stream_keys[group.system].size()), group.span);
    }
  }

  void take_turns(const std::vector<std::size_t>& routines, bool is_shuffled) {
    const std::vector<Group>& groups = model_.sos().groups;
    if (groups.empty()) {
      return;
    }
    const Address lists{layout_.turn_list};
    code_.when(code_.load_truth(lists.plus(turn_lists::are_stale)),
               [&] { code_.service(services::list_turns); });
    if (is_shuffled) {
      take_shuffled_turns(routines,
                          code_.number_of(lists.plus(turn_lists::shuffled(entity_table_))));
    } else {
      for (std::size_t group = 0; group < groups.size(); ++group) {
        code_.call(routines[groups[group].system],
                   code_.number_of(lists.plus(turn_lists::of_group(entity_table_, group))));
      }
    }
    code_.store({cells::actor}, code_.integer(0));
  }

  void take_shuffled_turns(const std::vector<std::size_t>& routines, const Value& list) {
    code_.service(services::shuffle_turns);
    if (layout_.can_replay) {
      code_.service(services::settle_order, {list});
    }
    if (!interleaves_systems()) {
      code_.call(routines[model_.sos().groups.front().system], list);
      return;
    }
    for_each_turn(code_, list, [&](const Value& actor) {
      code_.dispatch(code_.load({block::system, actor}), 0, routines.size(),
                     [&](std::size_t system) { code_.call(routines[system], actor); });
    });
  }

  void play(const Value& tick, const std::vector<std::size_t>& steps) {
    fire_events(tick);
    code_.when(code_.compute(Op::greater, tick, code_.integer(0)), [&] {
      codegen_.behaviour(model_.sos().environment.step);
      take_turns(steps, model_.sos().shuffled);
      codegen_.behaviour(model_.sos().environment.after);
    });
  }

  /// Gives whether the program has said that this state is its last.
  Value take_state() {
    using Step = StateStream::Step;
    const Value step = code_.service(services::take_state);
    const auto is = [&](Step which) {
      return code_.compute(Op::equal, step, code_.integer(static_cast<Word>(which)));
    };
    code_.when(is(Step::none), [&] { code_.finish(Status::abandoned); });
    return is(Step::last_state);
  }

  void place_slots(const Observation& observation) {
    lowered_.slots = slots_read_by(entity_table_, observation.goals, observation.watches);
    for (const Slot& slot : lowered_.slots) {
      Cell cell = frame_.cells[slot.variable] + slot.offset;
      if (slot.owner) {
        const auto [group, index] = entity_table_.constituents()[*slot.owner];
        const GroupLayout& place = layout_.groups[group];
        cell += place.first_block + static_cast<Cell>(index) * place.block_cells;
      }
      lowered_.slot_cells.push_back(cell);
    }
  }

  Value at_least(Word least, const Expr& written, const std::string& message) {
    const Value value = codegen_.scalar(written);
    code_.require(code_.compute(Op::greater_equal, value, code_.integer(least)),
                  {written.span, message}, value);
    // No run gets that far, and sums of such values cannot overflow.
    return code_.compute(Op::minimum, value, code_.integer(2 * limits::count));
  }

  Address add_lasting_int() {
    const Cell cell = code_.allocate(1);
    layout_.add_lasting(cell, 1);
    layout_.variables.push_back({cell, int_type().get()});
    return {cell};
  }

  void schedule_events() {
    for (const Event& event : model_.sos().events) {
      const Builder::Attribution attribution(code_, Origin{event.span});
      const Schedule& schedule =
          schedules_.emplace_back(Schedule{add_lasting_int(), add_lasting_int()});
      const Value period = event.period
                               ? at_least(1, *event.period, "a period must be positive, but is {0}")
                               : code_.integer(0);
      code_.store(schedule.period, period);
      code_.store(schedule.due,
                  event.first ? at_least(0, *event.first, "a tick cannot be negative, but is {0}")
                              : period);
    }
  }

  void fire_events(const Value& tick) {
    constexpr Range ticks{0, 4 * limits::count};
    for (std::size_t at = 0; at < schedules_.size(); ++at) {
      const Schedule& schedule = schedules_[at];
      code_.when(code_.compute(Op::equal, tick, code_.load(schedule.due, ticks)), [&] {
        code_.store(schedule.due, code_.compute(Op::add, tick, code_.load(schedule.period, ticks)));
        codegen_.behaviour(model_.sos().events[at].body);
      });
    }
  }

  /// After the model's last tick, its state stays as it is.
  Sojourn sojourn_at(const Value& tick, const Value& has_ended) {
    const Value start = code_.compute(Op::to_real, tick);
    const Value is_last =
        model_.sos().last_tick
            ? code_.either(has_ended, code_.compute(Op::greater_equal, tick,
                                                    code_.integer(*model_.sos().last_tick)))
            : has_ended;
    const Value next = code_.compute(Op::add, start, code_.real(1));
    return {start, code_.select(is_last, code_.real(infinity), next), is_last, {}, tick};
  }

  const EntityTable& entity_table_;
  const Model& model_;
  Lowered& lowered_;
  Layout& layout_;
  Builder code_;
  Frame frame_;
  CodeGenerator codegen_;
  std::vector<Schedule> schedules_;
};

}  // namespace

Lowered lower_ticks(const EntityTable& entity_table, const Observation& observation) {
  Lowered lowered;
  lowered.program.origins.resize(observation.is_traced ? observer_origin + 1 : 0);
  TickProgram(entity_table, lowered).write(observation);
  return lowered;
}

}  // namespace sosie::engine
