// Pausing by spilling. A step loop keeps its clock, step count and monitors in registers. To pause,
// it stores them in cells and returns; to resume, the routine loads them and enters the loop at its
// head, so the loop still has a single entry for the optimiser.
//
// A run pauses on entering a state, before the goals see its sojourn, because they would learn from
// it when the next transition comes. If the pause is at a time inside the sojourn, they are shown
// the part before that time, after their locals have been spilled. What they decide from that part
// they would also decide from the whole. All else is forgotten, so on resuming they see the whole
// sojourn at once, and round their sums as in a run that never paused.

#include "engine/lower/pauses.hpp"

#include "engine/runtime/services.hpp"

namespace sosie::engine {

PauseWriter::PauseWriter(CodeGenerator& codegen, Observer& observer, const Observation& observation,
                         Layout& layout)
    : codegen_(codegen),
      code_(codegen.code()),
      observer_(observer),
      locals_(code_.locals()),
      spilled_{code_.allocate(std::ssize(locals_))} {
  layout.add_lasting(spilled_.offset, std::ssize(locals_));
  if (observation.can_pause) {
    layout.pause_cells = code_.allocate(pause_cell::count);
    layout.add_lasting(layout.pause_cells, pause_cell::count);
    cells_ = Address{layout.pause_cells};
  }
}

void PauseWriter::resume_at(Label head) {
  code_.when(Builder::argument(), [&] {
    Cell offset = 0;
    for (const Local& local : locals_) {
      code_.set(local, code_.load(spilled_.plus(offset++), {}, local.is_real));
    }
    code_.jump(head);
  });
}

void PauseWriter::spill() {
  Cell offset = 0;
  for (const Local& local : locals_) {
    code_.store(spilled_.plus(offset++), code_.get(local));
  }
}

void PauseWriter::allow_handover() {
  const Label go_on = code_.label();
  code_.jump_unless_handing_over(go_on);
  spill();
  code_.finish(Status::handed_over);
  code_.place(go_on);
}

void PauseWriter::pause(const Value& steps) {
  observer_.record_open_goals(steps);
  code_.finish(Status::paused);
}

Value PauseWriter::origin_of_delay(const Value& start) {
  return cells_ ? code_.compute(Op::maximum, start, load_real(pause_cell::redrawn_at)) : start;
}

PauseWriter::Reasons PauseWriter::reasons_to_pause(const Entry& entry) {
  const Sojourn& sojourn = entry.sojourn;
  code_.store(cell(pause_cell::sojourn_start), sojourn.start);
  Value at_entry =
      code_.compute(Op::greater_equal, sojourn.steps, code_.load(cell(pause_cell::until_steps)));
  if (entry.importance) {
    const Value importance = entry.importance();
    code_.store(cell(pause_cell::importance), importance);
    const Value is_above =
        code_.compute(Op::greater_equal, importance, load_real(pause_cell::upper_level));
    const Value is_below = code_.compute(Op::less, importance, load_real(pause_cell::lower_level));
    at_entry = code_.either(at_entry, code_.either(is_above, is_below));
  }
  const Value passes_time =
      code_.compute(Op::greater, sojourn.end, load_real(pause_cell::last_moment));
  return {at_entry,
          code_.either(at_entry, code_.both(passes_time, code_.negation(sojourn.forever)))};
}

void PauseWriter::observe(const Entry& entry) {
  if (!cells_) {
    observer_.observe(entry.sojourn);
    return;
  }
  if (!codegen_.model().is_discrete()) {
    observe_in_continuous_time(entry, reasons_to_pause(entry));
    return;
  }
  observer_.with_previous_of_importance(entry.sojourn.steps, [&] {
    code_.when(reasons_to_pause(entry).any, [&] {
      spill();
      pause(entry.sojourn.steps);
    });
  });
  observer_.observe(entry.sojourn);
}

void PauseWriter::observe_in_continuous_time(const Entry& entry, const Reasons& reasons) {
  const Label pausing = code_.label();
  const Label go_on = code_.label();
  const Value time = load_real(pause_cell::until_time);
  code_.when(reasons.any, [&] {
    entry.undo_draw();
    spill();
    code_.service(services::mark_paths);
    const Value is_empty = code_.compute(Op::less_equal, time, entry.sojourn.start);
    code_.jump_if(code_.either(reasons.at_entry, is_empty), pausing);
  });
  Sojourn shown = entry.sojourn;
  shown.end = code_.select(reasons.any, time, shown.end);
  shown.is_partial = reasons.any;
  observer_.observe(shown, cell(pause_cell::is_reported));
  code_.jump_unless(reasons.any, go_on);
  code_.place(pausing);
  code_.service(services::rewind_paths);
  pause(shown.steps);
  code_.place(go_on);
}

}  // namespace sosie::engine
