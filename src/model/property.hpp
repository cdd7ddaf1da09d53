#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/expr.hpp"
#include "support/range.hpp"

namespace sosie {

/// A scalar of a JANI transient variable. It has its initial value unless the current transition
/// sets it.
struct Transient {
  struct Setting {
    Word index = 0;  ///< the JANI assignment index; the highest in a transition takes effect
    Expr value;      ///< evaluated in the state that the transition leaves
  };

  /// The number by which `Fact::transient` reads it. No two rewards of a model share a number.
  Word number = 0;
  Expr initial;
  /// How each branch sets it, by `Branch::mark`.
  std::map<std::string, Setting> settings = {};
  /// Whether several modules can set it in one transition, so that their indices must be compared.
  bool has_several_setters = false;
};

/// One item of a reward structure. A state earns its value per unit of time, and a transition earns
/// it once.
struct RewardItem {
  bool on_transition = false;
  std::string action;
  Expr guard;
  Expr value;
  Span span = {};  ///< empty unless the item is written in the model
  /// The transient variables that `value` reads, if `action` comes from `arrival_of`.
  std::vector<Transient> transients = {};
};

/// The `RewardItem::action` of an item that is evaluated after a transition with this action, and
/// not before it.
inline std::string arrival_of(const std::string& action) {
  return "after " + action;
}

/// A range in which the accumulated reward must lie when a run reaches its target. The rewards must
/// not be negative.
struct CostBound {
  std::vector<RewardItem> rewards;
  Range range;
};

/// The variable of a goal for each member, and what it runs over. The domain is the same throughout
/// a run: the members of a group that are in the team, or an interval with literal ends.
struct Binder {
  VariableId variable = 0;
  Expr domain;
  std::int64_t size = 0;  ///< the domain has at most this many elements
};

/// A statement about one run. `F`, `G`, `W` and `R` are written with `until` and `negation`, and
/// `any` with `for_all`.
///
/// The operands of a `for_all` are a filter, which is an atom, and the formula that must hold for
/// each element that passes it. The condition of an atom within them stands inside one `all`
/// aggregate for each enclosing `for_all`. So it has no free variable, and an analysis of what a
/// goal reads needs to know nothing of binders.
struct PathFormula {
  enum class Kind : std::uint8_t {
    atom,
    negation,
    conjunction,
    disjunction,
    next_jump,
    until,
    for_all
  };

  Kind kind = Kind::atom;
  std::optional<Expr> condition = {};  ///< only for an atom
  Range window = {0, infinity};        ///< the time window of an `until`
  std::vector<PathFormula> operands = {};
  /// Reward bounds. Only an `until` over two conditions can have them, and only if it or its
  /// negation is the whole formula.
  std::vector<CostBound> costs = {};
  std::optional<Binder> binder = {};  ///< only for a `for_all`
};

/// The statement that a condition holds for at least `share` of the time in a window.
struct Share {
  Expr condition;
  Range window;
  double share = 1;
};

/// The statement that a condition holds for `length` without a break, ending no later than `until`.
struct Duration {
  Expr condition;
  double length = 1;
  double until = infinity;
};

/// A number that each run yields.
struct Measure {
  enum class Kind : std::uint8_t {
    instant,       ///< the state reward at `window.high`
    cumulative,    ///< all rewards from `window.low` up to, not including, `window.high`
    until_target,  ///< all rewards before `target` holds
    highest,       ///< the maximum of the state reward within the window
    lowest,
  };

  Kind kind = Kind::instant;
  std::vector<RewardItem> rewards = {};
  Range window = {0, infinity};
  std::optional<Expr> target = {};
};

struct Threshold {
  Op relation = Op::greater_equal;
  double bound = 0;

  [[nodiscard]] bool is_lower_bound() const {
    return relation == Op::greater || relation == Op::greater_equal;
  }
};

/// Bounds other than time on the part of a run that a goal looks at.
struct Limit {
  /// The goal looks only at the states before the first in which this condition is false.
  std::optional<Expr> within = {};
  /// The goal looks no further than the state after this many transitions.
  std::optional<std::int64_t> transitions = {};
};

/// One scalar column of a trace.
struct Watch {
  std::string name;
  Expr value;
};

/// A request to see runs, each up to where its goal is decided.
struct Display {
  std::vector<Watch> watches;
  /// If given, only runs that satisfy the goal are shown, and at most this many.
  std::optional<std::int64_t> kept = {};
};

/// A goal: the probability of something, or the expectation of a measure.
struct Property {
  using Subject = std::variant<PathFormula, Share, Duration, Measure>;

  std::string name;  ///< empty if it has none
  std::string text;
  Span span;
  Subject subject;
  std::optional<Threshold> threshold = {};
  Limit limit = {};
  std::optional<std::int64_t> runs = {};  ///< the number of runs, unless the command line gives one
  /// For a comparison of two probabilities, the one on the right-hand side. It is empty for any
  /// other goal.
  std::vector<Property> compared_with = {};
  std::optional<Display> display = {};

  /// A comparison yields 1, 0 or -1 for each run: its own outcome minus that of the other side.
  [[nodiscard]] bool is_comparison() const { return !compared_with.empty(); }
  [[nodiscard]] bool is_expectation() const { return std::holds_alternative<Measure>(subject); }
  [[nodiscard]] const std::string& title() const { return name.empty() ? text : name; }
};

/// The time by which every run has decided the formula or property; infinite if there is none.
double horizon_of(const PathFormula& formula);
double horizon_of(const Property& property);

/// Returns `a U b` if the goal is that formula or its negation, and `a` and `b` are conditions on a
/// single state. Otherwise it returns null.
const PathFormula* plain_until(const Property& property);

/// For a goal that is decided by some event, the outcome of a run in which the event happens. That
/// is true for `F a`, and false for `G a`, whose event is `not a`. It is empty for other goals.
std::optional<bool> outcome_of_event(const Property& property);

/// The expressions over states that the property reads.
std::vector<const Expr*> expressions_of(const Property& property);

/// Whether its outcome depends on how many transitions are taken, and not just on what they do.
bool counts_transitions(const Property& property);

bool has_next_jump(const PathFormula& formula);
bool has_for_all(const PathFormula& formula);

/// The condition of an atom within `depth` binders, in which their variables are free.
const Expr& open_condition(const PathFormula& atom, std::size_t depth);

/// How many elements the `for_all`s of the formula have at most, all together. A nested one counts
/// once for each element of those around it.
double instances_of(const PathFormula& formula);

/// The conditions of the formula's atoms, from left to right.
std::vector<const Expr*> atoms_of(const PathFormula& formula);

}  // namespace sosie
