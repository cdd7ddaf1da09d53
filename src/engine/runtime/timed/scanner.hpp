#pragma once

#include <algorithm>
#include <map>
#include <memory>

#include "engine/runtime/timed/curve.hpp"

namespace sosie::engine {

/// What a scan has said about one moment.
struct Sample {
  double time = 0;
  double next = infinity;
  double stable_until = infinity;
  Word signature = 0;
};

/// A scan's answer stays as it is up to `stable_until`, and may be another at `time`.
struct TurningPoint {
  double time = infinity;
  double stable_until = infinity;
};

/// Runs tasks at any time from now on, and finds when their answers change: exactly for clocks with
/// steady rates, and by sampling and bisection on curves. An `Ask` runs a scan's task at the time
/// that it is given, and returns its answer as a number.
class Scanner {
 public:
  Scanner(const RaceTables& tables, const Caller& caller);

  /// It is null for a rate group without differential equations.
  [[nodiscard]] Curve* curve_of(std::size_t rate_group) const { return curves_[rate_group].get(); }

  /// The curve that the clock with this first cell is on, or null.
  [[nodiscard]] const Curve* curve_of_clock(Cell clock) const {
    const auto found = curves_by_clock_.find(clock);
    return found != curves_by_clock_.end() ? found->second : nullptr;
  }

  void show(const std::vector<std::uint32_t>& flows, double time) const {
    for (const std::uint32_t rate_group : flows) {
      curves_[rate_group]->show(time);
    }
  }

  /// Gives the task's answer.
  Word run(TaskId id, double time) const {
    const Task& task = tables_.tasks[id];
    show(task.flows, time);
    caller_.call(task, time);
    return task_frame_[TaskFrame::answer];
  }

  template <typename Ask>
  Sample look(double time, const Ask& ask) const {
    caller_.begin_scan();
    const Word answer = ask(time);
    return {time, as_real(task_frame_[TaskFrame::next]),
            as_real(task_frame_[TaskFrame::stable_until]),
            task_frame_[TaskFrame::signature] ^ answer};
  }

  /// Gives the next moment to look at. On a curve that may be one where nothing has changed, and
  /// nothing beyond `limit` is sampled.
  template <typename Ask>
  TurningPoint next_turn(const Scan& scan, const Sample& from, double limit, const Ask& ask) const {
    return scan.is_curved ? turn_on_curve(scan, from, limit, ask)
                          : TurningPoint{from.next, from.stable_until};
  }

  /// The earliest time at which one of the scan's curves has been found to break off.
  [[nodiscard]] double end_of_flows(const Scan& scan) const;
  /// The next time at which the scan's curves are sampled.
  [[nodiscard]] double sample_after(const Scan& scan, double time) const;

 private:
  template <typename Ask>
  TurningPoint turn_on_curve(const Scan& scan, const Sample& from, double limit,
                             const Ask& ask) const {
    const double moment = std::min(sample_after(scan, from.time), limit);
    double same = from.time;
    double other = std::min(moment, from.stable_until);
    if (other <= same || other == infinity || look(other, ask).signature == from.signature) {
      return moment > from.time && moment < from.next && moment <= from.stable_until
                 ? TurningPoint{moment, moment}
                 : TurningPoint{from.next, from.stable_until};
    }
    while (other - same > slack_at(same) / 8) {
      const double middle = same + (other - same) / 2;
      (look(middle, ask).signature == from.signature ? same : other) = middle;
    }
    return {other, same};
  }

  const RaceTables& tables_;
  const Caller& caller_;
  Word* task_frame_;
  std::vector<std::unique_ptr<Curve>> curves_;
  std::map<Cell, const Curve*> curves_by_clock_;
};

}  // namespace sosie::engine
