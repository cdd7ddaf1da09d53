// Delays in closed form. Most guards and invariants are conjunctions of bounds on clocks with
// steady rates, and of conditions without clocks. Each bound then holds from some moment on, or up
// to one, so an edge is enabled in one interval of time: from its last opening to its first
// closing. One task computes these intervals and the end of the invariant, and draws the delay.
//
// It follows the rules of the `Planner`, which scans all other locations, and makes the same draws.
// Only the last digits of a time may differ.

#include "engine/lower/timed/plan_writer.hpp"

#include <algorithm>

#include "engine/lower/timed/edge_shapes.hpp"
#include "engine/runtime/timed/planned_event.hpp"
#include "engine/runtime/timed/slack.hpp"

namespace sosie::engine {
namespace {

using Crossing = ClockCodeGenerator::Crossing;
using EventKind = PlannedEvent::Kind;

/// The band in which two sides count as equal, as a share of a crossing's margin.
constexpr double band_in_margins = 1 / ClockCodeGenerator::widths_to_clear;

bool is_strict(Op op) {
  return op == Op::less || op == Op::greater;
}

/// Splits a condition at each `and` that joins a bound.
void add_conjuncts(const Expr& condition, const StateMap& state, std::vector<const Expr*>& found) {
  const auto* operation = condition.as<expr::Operation>();
  if (operation != nullptr && operation->op == Op::both && state.reads_clock(condition)) {
    add_conjuncts(condition.operands[0], state, found);
    add_conjuncts(condition.operands[1], state, found);
  } else {
    found.push_back(&condition);
  }
}

std::vector<const Expr*> conjuncts_of(const Expr& condition, const StateMap& state) {
  std::vector<const Expr*> found;
  add_conjuncts(condition, state, found);
  return found;
}

bool holds_in_one_interval(const Expr& condition, const StateMap& state) {
  return is_conjunction_of_bounds(condition, state) &&
         std::ranges::none_of(conjuncts_of(condition, state), [&](const Expr* one) {
           const auto* operation = one->as<expr::Operation>();
           return operation != nullptr && operation->op == Op::not_equal && state.reads_clock(*one);
         });
}

bool may_have_closed_form(const Location& location, const StateMap& state) {
  // Whether a binary channel has a receiver depends on the guards of other processes.
  const auto is_simple = [&](const Edge& edge) {
    return edge.receives() || (!is_binary(edge) && holds_in_one_interval(edge.guard, state));
  };
  return holds_in_one_interval(location.invariant, state) &&
         std::ranges::all_of(location.edges, is_simple) &&
         !(location.exit_rate && state.reads_clock(*location.exit_rate));
}

class PlanWriter {
 public:
  PlanWriter(TaskWriter& tasks, const StateMap& state, CodeGenerator& codegen, Cell stream)
      : tasks_(tasks),
        state_(state),
        codegen_(codegen),
        code_(codegen.code()),
        stream_{stream},
        now_(code_.load(tasks.task_frame(TaskFrame::time), {}, true)),
        never_(code_.real(infinity)) {}

  /// Tells whether the task meets no fault that a scan might not reach.
  bool write(const Location& location, std::size_t first_edge) {
    const Label broken = code_.label();
    const Label locked = code_.label();
    find_end(location.invariant, broken);
    const EnabledTime enabled = enabled_time_of(location, first_edge, locked);
    if (code_.is_traced()) {
      trace_edges(location, enabled.first);
    }
    draw_delay(location, enabled);
    code_.place(locked);
    plan(EventKind::time_lock, end_.value_or(never_));
    code_.place(broken);
    plan(EventKind::broken_invariant, now_);
    return !may_fail_early_;
  }

 private:
  /// The bounds of one guard. Those that are empty do not limit it.
  struct Bounds {
    Value hold_now;
    Value may_hold;  ///< none of them is false for ever
    std::optional<Value> opening = {};
    std::optional<Value> closing = {};
    std::vector<Crossing> crossings = {};
  };

  /// The first and the last moment at which some edges are enabled, before the invariant ends.
  struct EnabledTime {
    Value first;
    Value last;
    Value only_offer = {};
    std::optional<Value> first_urgent = {};
  };

  Value plus(const Value& left, const Value& right) { return code_.compute(Op::add, left, right); }
  Value minus(const Value& left, const Value& right) {
    return code_.compute(Op::subtract, left, right);
  }
  Value at_most(const Value& left, const Value& right) {
    return code_.compute(Op::less_equal, left, right);
  }
  Value joined(Op op, const Value& value, const std::optional<Value>& other) {
    return other ? code_.compute(op, value, *other) : value;
  }
  Value slack_of(const Value& time) {
    return code_.compute(Op::multiply, code_.real(relative_slack),
                         plus(time, code_.real(least_time_scale)));
  }

  void plan(EventKind kind, const Value& time, const std::optional<Value>& only_offer = {}) {
    code_.store(tasks_.task_frame(TaskFrame::answer), code_.integer(static_cast<Word>(kind)));
    code_.store(tasks_.task_frame(TaskFrame::planned_time), time);
    code_.store(tasks_.task_frame(TaskFrame::planned_offer),
                only_offer.value_or(code_.integer(no_offer)));
    code_.finish();
  }

  Crossing crossing_of(const Expr& bound) {
    const Value left = codegen_.scalar(bound.operands[0]);
    const Value right = codegen_.scalar(bound.operands[1]);
    return codegen_.clocks->crossing_of(bound.as<expr::Operation>()->op, left, right);
  }

  void find_end(const Expr& invariant, Label broken) {
    for (const Expr* conjunct : conjuncts_of(invariant, state_)) {
      if (!state_.reads_clock(*conjunct)) {
        code_.jump_unless(codegen_.scalar(*conjunct), broken);
        continue;
      }
      const Crossing crossing = crossing_of(*conjunct);
      code_.jump_unless(crossing.holds, broken);
      close_earlier(end_, crossing, [&] { return last_moment_of(crossing); });
    }
    if (end_) {
      end_ = code_.compute(Op::maximum, *end_, now_);
    }
  }

  /// Moves an opening on to the time at which this crossing opens, if it does and that is later.
  void open_later(std::optional<Value>& opening, const Crossing& crossing, const EmitValue& time) {
    if (!crossing.opens.is(0)) {
      const Value own = code_.select(crossing.opens, time(), code_.real(-infinity));
      opening = joined(Op::maximum, own, opening);
    }
  }

  void close_earlier(std::optional<Value>& closing, const Crossing& crossing,
                     const EmitValue& time) {
    if (!crossing.closes.is(0)) {
      closing = joined(Op::minimum, code_.select(crossing.closes, time(), never_), closing);
    }
  }

  Value last_moment_of(const Crossing& crossing) {
    return is_strict(crossing.op) ? minus(crossing.zero, crossing.margin()) : crossing.zero;
  }

  void add_bound(const Crossing& crossing, Bounds& bounds) {
    bounds.hold_now = code_.both(bounds.hold_now, crossing.holds);
    // A bound that is infinite, or not a number, is never reached.
    const Value turns = code_.both(code_.either(crossing.opens, crossing.closes),
                                   code_.compute(Op::less, crossing.zero, never_));
    bounds.may_hold = code_.both(bounds.may_hold, code_.either(turns, crossing.holds));
    open_later(bounds.opening, crossing, [&] {
      return is_strict(crossing.op) ? plus(crossing.zero, crossing.margin()) : crossing.zero;
    });
    close_earlier(bounds.closing, crossing, [&] { return last_moment_of(crossing); });
    bounds.crossings.push_back(crossing);
  }

  /// Whether the bounds that move hold at this time, if rounding is allowed for.
  Value nearly_hold_at(const Bounds& bounds, const Value& time) {
    std::optional<Value> earliest;
    std::optional<Value> latest;
    for (const Crossing& crossing : bounds.crossings) {
      const double share = is_strict(crossing.op) ? -band_in_margins : band_in_margins;
      const Value outwards = code_.compute(Op::multiply, crossing.margin(), code_.real(share));
      open_later(earliest, crossing, [&] { return minus(crossing.zero, outwards); });
      close_earlier(latest, crossing, [&] { return plus(crossing.zero, outwards); });
    }
    return is_between(earliest, time, latest);
  }

  Value is_between(const std::optional<Value>& low, const Value& time,
                   const std::optional<Value>& high) {
    const Value is_above = low ? at_most(*low, time) : code_.truth(true);
    return high ? code_.both(is_above, at_most(time, *high)) : is_above;
  }

  Bounds bounds_of(const Expr& guard, Label shut) {
    Bounds bounds{code_.truth(true), code_.truth(true)};
    bool follows_bound = false;
    for (const Expr* conjunct : conjuncts_of(guard, state_)) {
      const std::size_t sites = tasks_.fault_sites();
      const bool is_bound = state_.reads_clock(*conjunct);
      if (is_bound) {
        add_bound(crossing_of(*conjunct), bounds);
      } else {
        code_.jump_unless(codegen_.scalar(*conjunct), shut);
      }
      // What follows a bound may be valid only where that holds.
      may_fail_early_ |= follows_bound && tasks_.fault_sites() > sites;
      follows_bound |= is_bound;
    }
    return bounds;
  }

  /// Jumps to `shut` if the edge is never enabled.
  EnabledTime enabled_time_of(const Edge& edge, Label shut) {
    const Bounds bounds = bounds_of(edge.guard, shut);
    Value first = now_;
    if (bounds.opening) {
      // A guard that opens at the end may seem to do so a little later.
      const Value later = joined(Op::minimum, *bounds.opening, end_);
      const Value may_open = code_.both(bounds.may_hold, code_.compute(Op::greater, later, now_));
      const Value opens = code_.both(may_open, is_between(bounds.opening, later, bounds.closing));
      code_.when(code_.negation(code_.either(bounds.hold_now, opens)), [&] {
        code_.jump_unless(may_open, shut);
        code_.jump_unless(nearly_hold_at(bounds, later), shut);
      });
      first = code_.select(bounds.hold_now, now_, later);
    } else {
      code_.jump_unless(bounds.hold_now, shut);
    }
    const Value end = end_.value_or(never_);
    return {first, bounds.closing ? code_.compute(Op::maximum,
                                                  joined(Op::minimum, *bounds.closing, end_), first)
                                  : end};
  }

  /// Jumps to `locked` if no edge is ever enabled.
  EnabledTime enabled_time_of(const Location& location, std::size_t first_edge, Label locked) {
    std::vector<std::size_t> own;
    for (std::size_t at = 0; at < location.edges.size(); ++at) {
      if (!location.edges[at].receives()) {
        own.push_back(at);
      }
    }
    if (own.size() != 1 || !location.edges[own.front()].selected.empty()) {
      return enabled_time_of_any(location, own, first_edge, locked);
    }
    const Edge& edge = location.edges[own.front()];
    EnabledTime enabled = enabled_time_of(edge, locked);
    enabled.only_offer = code_.integer(offer_of(first_edge + own.front()));
    if (is_urgent(edge)) {
      enabled.first_urgent = enabled.first;
    }
    return enabled;
  }

  EnabledTime enabled_time_of_any(const Location& location, const std::vector<std::size_t>& own,
                                  std::size_t first_edge, Label locked) {
    const Local first = code_.local(never_);
    const Local last = code_.local(now_);
    const Local first_urgent = code_.local(never_);
    const Local only_offer = code_.local(code_.integer(no_offer));
    bool has_urgent_edge = false;
    for (const std::size_t at : own) {
      const Edge& edge = location.edges[at];
      has_urgent_edge |= is_urgent(edge);
      for_each_selection(codegen_, edge, [&](const Value& selection) {
        const Label shut = code_.label();
        const EnabledTime enabled = enabled_time_of(edge, shut);
        const Value is_alone = code_.compute(Op::equal, code_.get(first), never_);
        const Value offer = plus(code_.integer(offer_of(first_edge + at)), selection);
        code_.set(only_offer, code_.select(is_alone, offer, code_.integer(no_offer)));
        code_.update(first, Op::minimum, enabled.first);
        code_.update(last, Op::maximum, enabled.last);
        if (is_urgent(edge)) {
          code_.update(first_urgent, Op::minimum, enabled.first);
        }
        code_.place(shut);
      });
    }
    EnabledTime enabled{code_.get(first), code_.get(last), code_.get(only_offer)};
    code_.jump_unless(code_.compute(Op::less, enabled.first, never_), locked);
    if (has_urgent_edge) {
      enabled.first_urgent = code_.get(first_urgent);
    }
    return enabled;
  }

  /// Shows a tracer the edges on which the delay rests: all that are enabled before the invariant
  /// ends, or without an end the first ones. Any other is shown if it is enabled when the delay is
  /// over.
  void trace_edges(const Location& location, const Value& first) {
    const Value has_end = code_.compute(Op::less, end_.value_or(never_), never_);
    for (const Edge& edge : location.edges) {
      if (edge.receives()) {
        continue;
      }
      for_each_selection(codegen_, edge, [&](const Value& /*selection*/) {
        const Label shut = code_.label();
        const Value delay = minus(enabled_time_of(edge, shut).first, first);
        code_.when(code_.either(has_end, at_most(delay, slack_of(first))),
                   [&] { const Builder::Attribution arrival(code_, Origin{edge.span}); });
        code_.place(shut);
      });
    }
  }

  void draw_uniform(const EnabledTime& enabled) {
    const Value length = minus(enabled.last, enabled.first);
    code_.when(at_most(length, slack_of(enabled.first)),
               [&] { plan(EventKind::fire, enabled.first, enabled.only_offer); });
    const Value delay = code_.compute(Op::multiply, length, code_.draw(Opcode::draw_unit, stream_));
    plan(EventKind::fire, joined(Op::minimum, plus(enabled.first, delay), enabled.first_urgent),
         enabled.only_offer);
  }

  void draw_exponential(const Location& location, const EnabledTime& enabled) {
    if (!location.exit_rate) {
      plan(EventKind::no_rate, enabled.first);
      return;
    }
    const Value rate = codegen_.scalar(*location.exit_rate);
    code_.when(code_.negation(at_most(code_.real(0), rate)),
               [&] { plan(EventKind::wrong_rate, enabled.first); });
    const Value delay = code_.compute(Op::divide, code_.draw(Opcode::draw_exponential, stream_),
                                      code_.compute(Op::absolute, rate));
    const Value time = joined(Op::minimum, plus(enabled.first, delay), enabled.first_urgent);
    const Value is_open =
        enabled.last.is(to_word(infinity)) ? code_.truth(true) : at_most(time, enabled.last);
    plan(EventKind::fire, time, code_.select(is_open, enabled.only_offer, code_.integer(no_offer)));
  }

  void draw_delay(const Location& location, const EnabledTime& enabled) {
    if (const std::optional<Value>& urgent = enabled.first_urgent) {
      if (urgent->reg == enabled.first.reg) {
        plan(EventKind::fire, enabled.first, enabled.only_offer);
        return;
      }
      code_.when(at_most(minus(*urgent, enabled.first), slack_of(enabled.first)),
                 [&] { plan(EventKind::fire, enabled.first, enabled.only_offer); });
    }
    if (end_) {
      code_.when(code_.compute(Op::less, *end_, never_), [&] { draw_uniform(enabled); });
    }
    draw_exponential(location, enabled);
  }

  TaskWriter& tasks_;
  const StateMap& state_;
  CodeGenerator& codegen_;
  Builder& code_;
  Address stream_;
  Value now_;
  Value never_;
  /// The last moment at which the invariant holds. It is empty if that has no bound.
  std::optional<Value> end_;
  bool may_fail_early_ = false;
};

}  // namespace

std::optional<WrittenTask> write_closed_form_plan(TaskWriter& tasks, const StateMap& state,
                                                  const Location& location, std::size_t first_edge,
                                                  Cell stream) {
  if (!may_have_closed_form(location, state)) {
    return std::nullopt;
  }
  return tasks.try_shortcut([&](CodeGenerator& codegen) {
    const bool is_safe = PlanWriter(tasks, state, codegen, stream).write(location, first_edge);
    // All but the crossings is taken to be constant, so nothing else may change with time.
    const ClockCodeGenerator& clocks = *codegen.clocks;
    return is_safe && !clocks.has_compared() && !clocks.is_opaque() && clocks.flows().empty();
  });
}

}  // namespace sosie::engine
