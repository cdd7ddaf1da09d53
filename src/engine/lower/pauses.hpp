#pragma once

#include "engine/lower/observer.hpp"

namespace sosie::engine {

/// Writes the code with which a step loop leaves its routine and later goes on. It saves all locals
/// that exist when it is constructed, so those that outlive a step must have been declared by then.
class PauseWriter {
 public:
  /// A state as it is entered, before the goals have seen it.
  struct Entry {
    Sojourn sojourn;
    /// Gives the importance as a real, if the observation has one.
    EmitValue importance = {};
    /// Takes back the draw of the sojourn's length, so that it is drawn again on resuming.
    Emit undo_draw = [] {};
  };

  PauseWriter(CodeGenerator& codegen, Observer& observer, const Observation& observation,
              Layout& layout);

  /// If the routine is called to resume a run, loads the locals and jumps to the loop's head.
  void resume_at(Label head);
  /// Marks the place at which the interpreter may hand the run over to native code.
  void allow_handover();
  /// Shows the sojourn to the observer, unless the run pauses first.
  void observe(const Entry& entry);

  /// The time from which the rest of a sojourn is drawn: its start, or a later pause at which the
  /// run was given another key.
  Value origin_of_delay(const Value& start);

 private:
  struct Reasons {
    Value at_entry;  ///< the steps or a level are reached
    Value any;       ///< that, or the time lies in this sojourn
  };

  [[nodiscard]] Address cell(Cell offset) const { return cells_.value().plus(offset); }
  Value load_real(Cell offset) { return code_.load(cell(offset), {}, true); }
  Reasons reasons_to_pause(const Entry& entry);
  void spill();
  void pause(const Value& steps);
  void observe_in_continuous_time(const Entry& entry, const Reasons& reasons);

  CodeGenerator& codegen_;
  Builder& code_;
  Observer& observer_;
  std::vector<Local> locals_;
  Address spilled_;
  std::optional<Address> cells_;
};

}  // namespace sosie::engine
