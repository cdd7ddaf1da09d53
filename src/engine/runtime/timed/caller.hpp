#pragma once

#include <atomic>

#include "engine/interpret/interpreter.hpp"
#include "engine/runtime/timed/slack.hpp"
#include "engine/runtime/timed/tables.hpp"

namespace sosie::engine {

/// It is thrown through a race when a task fails or the run is abandoned.
struct Halt {
  Status status = Status::faulted;
};

/// Does the work of a race, and gives the status with which it has ended.
template <typename Work>
Status until_halted(const Work& work) {
  try {
    work();
    return Status::done;
  } catch (const Halt& halt) {
    return halt.status;
  }
}

/// Calls the tasks of a race, in whichever executor makes the run.
class Caller {
 public:
  Caller(const RaceTables& tables, RegisterMachine& machine, Interpreter& interpreter,
         const std::atomic<bool>& stop)
      : machine_(machine),
        interpreter_(interpreter),
        stop_(stop),
        task_frame_(machine.memory + tables.task_frame) {}

  [[nodiscard]] Word* memory() const { return machine_.memory; }
  [[nodiscard]] Word* task_frame() const { return task_frame_; }

  void set_time(double time) const { set_time_bits(to_word(time)); }

  void set_time_bits(Word time) const {
    task_frame_[TaskFrame::time] = time;
    task_frame_[TaskFrame::slack] = to_word(slack_at(as_real(time)));
  }

  void begin_scan() const {
    task_frame_[TaskFrame::next] = task_frame_[TaskFrame::stable_until] = to_word(infinity);
    task_frame_[TaskFrame::signature] = 0;
  }

  void call(const Task& task, double time) const {
    set_time(time);
    call(task);
  }

  /// Calls the task with the time and the slack that are already in the task frame.
  void call(const Task& task) const { call_routine(task.routine, task.argument); }

  [[gnu::always_inline]] void call_routine(std::size_t routine, Word argument) const {
    const NativeRoutine* const native = machine_.native_routines;
    Status status = Status::done;
    if (native != nullptr) [[likely]] {
      status = static_cast<Status>(native[routine](machine_.memory, &machine_, argument));
    } else {
      status = interpreter_.call(routine, argument, machine_);
    }
    if (status != Status::done) {
      halt(status);
    }
  }

  void halt_if_stopped() const {
    if (stop_.load(std::memory_order_relaxed)) {
      throw Halt{Status::abandoned};
    }
  }

 private:
  [[noreturn, gnu::cold, gnu::noinline]] static void halt(Status status) { throw Halt{status}; }

  RegisterMachine& machine_;
  Interpreter& interpreter_;
  const std::atomic<bool>& stop_;
  Word* task_frame_;
};

}  // namespace sosie::engine
