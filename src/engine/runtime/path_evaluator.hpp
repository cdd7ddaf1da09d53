#pragma once

#include <optional>
#include <vector>

#include "engine/runtime/archive.hpp"
#include "model/model.hpp"
#include "model/property.hpp"

namespace sosie::engine {

/// Decides a nested path formula from the moments at which its atoms changed.
class PathEvaluator {
 public:
  PathEvaluator(const PathFormula& formula, Scheduling scheduling)
      : formula_(formula),
        unit_(scheduling < Scheduling::continuous_chain ? 1 : 0),
        has_instants_(scheduling == Scheduling::race) {}

  void begin() {
    changes_.clear();
    shift_ = 0;
  }
  /// From `time` on, bit i of `atoms` is the value of atom i. A formula with `X` must be told of
  /// every transition.
  void note(double time, Word atoms, bool is_jump);

  /// `rewind` forgets all that has been noted since the last call of `mark`.
  void mark() {
    marked_changes_ = changes_.size();
    marked_shift_ = shift_;
  }
  void rewind() {
    changes_.resize(marked_changes_);
    shift_ = marked_shift_;
  }
  void transfer(Archive& archive) {
    archive.values(shift_);
    archive.list(changes_);
  }

  /// Gives the verdict, if every future from `known_until` on leads to the same one.
  [[nodiscard]] std::optional<bool> verdict(double known_until) const;

 private:
  /// The times from `begin` up to, not including, `end`.
  struct Interval {
    double begin = 0;
    double end = 0;
  };
  /// The intervals are ascending, and do not touch each other.
  using Times = std::vector<Interval>;

  struct Change {
    double time = 0;
    Word atoms = 0;
    bool is_jump = false;
  };

  static void extend(Times& times, double begin, double end);
  static Times complement(const Times& times);
  static Times intersection(const Times& left, const Times& right);
  [[nodiscard]] Times atom_times(unsigned atom, double known_until, bool optimistic) const;
  [[nodiscard]] Times until_times(const Times& holds, const Times& target,
                                  const Range& window) const;
  [[nodiscard]] Times next_times(const Times& after, double known_until, bool optimistic) const;
  [[nodiscard]] double slack_of(double time) const;
  Times times_of(const PathFormula& formula, double known_until, bool optimistic,
                 unsigned& next_atom) const;

  const PathFormula& formula_;
  double unit_;  ///< the length of one step: 1 in discrete time, and otherwise 0
  /// Whether states may take no time. Each is then given a tiny length, and windows are widened to
  /// make up for that.
  bool has_instants_;
  double shift_ = 0;  ///< the most by which those lengths have delayed a change
  std::vector<Change> changes_;
  std::size_t marked_changes_ = 0;
  double marked_shift_ = 0;
};

}  // namespace sosie::engine
