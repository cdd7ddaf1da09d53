#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/runtime/archive.hpp"
#include "model/model.hpp"
#include "model/property.hpp"

namespace sosie::engine {

/// What has decided a nested formula in one run.
struct PathWitness {
  /// An element for the variable of a `for_all`: a number, or the index of a member in its group.
  struct Binding {
    const Binder* binder = nullptr;
    Word element = 0;
  };

  /// A condition whose value at some time is a part of the reason.
  struct Fact {
    const Expr* condition = nullptr;  ///< the variables of the bindings are free in it
    bool holds = false;
    double time = 0;
    std::vector<Binding> bindings = {};
  };

  /// The first state after which every future gives the verdict. It is infinite if the verdict
  /// needs to know that nothing more happens.
  double time = 0;
  bool is_timeout = false;           ///< whether a window closed at that time
  std::optional<double> since = {};  ///< when the until that was decided last began to apply
  /// The elements for which a `for_all` is false by then.
  std::vector<Binding> counterexamples = {};
  std::vector<Fact> facts = {};
};

/// Decides a nested path formula from the moments at which its atoms changed. The atoms outside all
/// binders have history 0, and each element of a `for_all` has a history for the atoms within it.
class PathEvaluator {
 public:
  using Listener = std::function<void(const PathEvaluator&)>;

  /// The listener, which may be empty, is told of each verdict. Both must outlive the evaluator.
  PathEvaluator(const PathFormula& formula, Scheduling scheduling, const Listener& on_verdict);

  void begin();
  /// From `time` on, bit i of `atoms` is the value of atom i. A formula with `X` must be told of
  /// every transition.
  void note(double time, Word atoms, bool is_jump);

  /// Adds an element to the `for_all` whose filter is this atom, within the history `outer`, and
  /// gives the number of the element's history.
  std::size_t add_element(std::size_t outer, unsigned filter, Word element);
  void note_element(std::size_t history, double time, Word atoms) {
    histories_[history].changes.push_back({time, atoms});
  }

  /// `rewind` forgets all that `note` has been told since the last call of `mark`.
  void mark() {
    marked_changes_ = histories_[0].changes.size();
    marked_shift_ = shift_;
  }
  void rewind() {
    histories_[0].changes.resize(marked_changes_);
    shift_ = marked_shift_;
  }
  void transfer(Archive& archive);

  /// Gives the verdict, if every future from `known_until` on leads to the same one.
  std::optional<bool> verdict(double known_until);
  /// The last call of `verdict` must have given one. It is defined in path_witness.cpp.
  [[nodiscard]] PathWitness witness() const;

 private:
  class WitnessFinder;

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

  struct Element {
    unsigned filter = 0;
    Word value = 0;
    std::size_t history = 0;
  };

  struct History {
    std::vector<Change> changes;
    /// The elements of the `for_all`s directly within it.
    std::vector<Element> elements;
  };

  /// A part of the formula, with its atoms numbered from left to right.
  struct Node {
    const PathFormula* formula = nullptr;
    const Expr* condition = nullptr;  ///< the `open_condition` of an atom
    unsigned atom = 0;
    std::vector<Node> operands = {};
  };

  /// How much of a history is taken as known, and whether the rest counts in a formula's favour.
  struct Outlook {
    double known_until = 0;
    bool optimistic = false;

    [[nodiscard]] Outlook opposite() const { return {known_until, !optimistic}; }
  };

  static Node node_of(const PathFormula& formula, std::size_t depth, unsigned& next_atom);
  static void extend(Times& times, double begin, double end);
  static Times complement(const Times& times);
  static Times intersection(const Times& left, const Times& right);
  static Times atom_times(const Node& atom, const History& history, Outlook outlook);
  [[nodiscard]] Times until_times(const Times& holds, const Times& target,
                                  const Range& window) const;
  [[nodiscard]] Times next_times(const Times& after, Outlook outlook) const;
  [[nodiscard]] Times for_all_times(const Node& node, const History& history,
                                    Outlook outlook) const;
  [[nodiscard]] double slack_of(double time) const;
  [[nodiscard]] Times times_of(const Node& node, const History& history, Outlook outlook) const;
  [[nodiscard]] std::optional<bool> verdict_before(double known_until) const;

  Node root_;
  const Listener& on_verdict_;
  double unit_;  ///< the length of one step: 1 in discrete time, and otherwise 0
  /// Whether states may take no time. Each is then given a tiny length, and windows are widened to
  /// make up for that.
  bool has_instants_;
  double shift_ = 0;  ///< the most by which those lengths have delayed a change
  /// Those from `used_histories_` on only keep their storage for later runs.
  std::vector<History> histories_;
  std::size_t used_histories_ = 1;
  double known_until_ = 0;  ///< at the last verdict
  std::size_t marked_changes_ = 0;
  double marked_shift_ = 0;
};

}  // namespace sosie::engine
