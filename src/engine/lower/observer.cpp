// Monitors fused into the step loop. Each goal has cells for its outcome and for whether it is
// still open, and the run ends when the last one is settled. All that is rare, such as the step
// limit, a request to stop and the search for traps, hides behind one comparison with the step of
// the next review.

#include "engine/lower/observer.hpp"

#include <algorithm>

#include "engine/runtime/services.hpp"
#include "engine/successors/trap_search.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"

namespace sosie::engine {

Value importance_of(CodeGenerator& codegen, const Expr& expression) {
  if (!expression.type->is_number() && !expression.type->is(TypeKind::boolean)) {
    throw InputError(expression.span, "an importance must be a number or a truth value");
  }
  codegen.refuel();
  const Value value = codegen.scalar(expression);
  return value.is_real ? value : codegen.code().compute(Op::to_real, value);
}

Observer::Observer(CodeGenerator& codegen, const Observation& observation, Purpose purpose)
    : codegen_(codegen),
      code_(codegen.code()),
      observation_(observation),
      purpose_(purpose),
      next_review_(code_.unset_local(false)),
      row_{code_.allocate(std::ssize(observation.watches))} {
  for (const Expr& watch : observation.watches) {
    find_previous(watch, previous_of_watches_);
  }
  if (observation.importance) {
    find_previous(*observation.importance, previous_of_importance_);
  }
  for (const Property& goal : observation.goals) {
    monitors_.push_back(monitor_of(codegen, goal, monitors_.size()));
    PreviousNodes& nodes = previous_of_goals_.emplace_back();
    for (const Expr* expression : monitors_.back()->needing_previous(goal)) {
      find_previous(*expression, nodes);
    }
  }
  schedule_review(code_.integer(0), usual_interval());
}

void Observer::find_previous(const Expr& root, PreviousNodes& nodes) {
  for_each_node(root, [&](const Expr& node) {
    if (node.as<expr::Previous>() != nullptr) {
      nodes.push_back(&node);
      codegen_.previous_values.emplace(&node, Place::fresh(code_, *node.type));
    }
  });
}

void Observer::with_previous_values(const PreviousNodes& nodes, const Value& steps,
                                    const Emit& body) {
  const Value is_first =
      nodes.empty() ? Value{} : code_.compute(Op::equal, steps, code_.integer(0));
  engine::with_previous_values(codegen_, nodes, is_first, body);
}

bool Observer::needs_time() const {
  return observation_.reports_rows || observation_.reports_times || observation_.until ||
         observation_.can_pause || std::ranges::any_of(monitors_, &Monitor::needs_time);
}

EmitValue Observer::importance() {
  if (!observation_.importance) {
    return {};
  }
  return [this, &expression = *observation_.importance] {
    return importance_of(codegen_, expression);
  };
}

bool Observer::searches_traps() const {
  return codegen_.model().scheduling() != Scheduling::ticks && !codegen_.model().is_timed() &&
         std::ranges::any_of(monitors_, &Monitor::is_unbounded);
}

std::vector<GoalInfo> Observer::goals() const {
  std::vector<GoalInfo> infos(monitors_.size());
  std::ranges::transform(monitors_, infos.begin(), &Monitor::info);
  return infos;
}

Value Observer::is_open(std::size_t goal) {
  // A run whose only goal is settled has ended.
  const bool is_alone = monitors_.size() == 1 && !observation_.until && purpose_ == Purpose::run;
  return is_alone ? code_.truth(true) : code_.load_truth({cells::goal_pending(goal)});
}

void Observer::for_each_open(const Value& steps,
                             const std::function<void(std::size_t, const Settle&)>& body) {
  for (std::size_t goal = 0; goal < monitors_.size(); ++goal) {
    const Label done = code_.label();
    const Value open = is_open(goal);
    code_.jump_unless(open, done);
    body(goal, [&](const Value& outcome) {
      code_.store({cells::goal_value(goal)}, outcome);
      code_.store({cells::goal_steps(goal)}, steps);
      code_.store({cells::goal_pending(goal)}, code_.truth(false));
      if (open.known) {
        code_.finish();
        return;
      }
      if (!observation_.until) {
        const Value left = code_.compute(
            Op::subtract, code_.load({cells::open_goals}, {1, limits::count}), code_.integer(1));
        code_.store({cells::open_goals}, left);
        code_.when(code_.compute(Op::equal, left, code_.integer(0)), [&] { code_.finish(); });
      }
      code_.jump(done);
    });
    code_.place(done);
  }
}

void Observer::report_row(const Sojourn& sojourn) {
  const auto count = std::ssize(observation_.watches);

  Cell column = 0;
  for (const Expr& watch : observation_.watches) {
    Value value = codegen_.scalar(watch);
    if (watch.type->is(TypeKind::constituent)) {
      value = code_.select(code_.compute(Op::equal, value, code_.integer(0)), code_.integer(-1),
                           code_.load({block::number, value}));
    }
    code_.store(row_.plus(column++), value);
  }
  code_.service(services::emit_row, {sojourn.start, code_.number_of(row_), code_.integer(count)});
}

void Observer::observe(const Sojourn& sojourn, const std::optional<Address>& is_reported) {
  const Builder::Attribution attribution(code_, observer_origin);
  for (const Expr& value : observation_.inspected) {
    codegen_.refuel();
    codegen_.inspect(value);
  }
  if (observation_.reports_rows) {
    codegen_.refuel();
    const Value is_new =
        is_reported ? code_.negation(code_.load_truth(*is_reported)) : code_.truth(true);
    with_previous_values(previous_of_watches_, sojourn.steps,
                         [&] { code_.when(is_new, [&] { report_row(sojourn); }); });
    if (is_reported) {
      code_.store(*is_reported, sojourn.is_partial);
    }
  }
  for_each_open(sojourn.steps, [&](std::size_t goal, const Settle& settle) {
    if (observation_.reports_times) {
      code_.store({cells::goal_time(goal)}, sojourn.start);
    }
    codegen_.refuel();
    with_previous_values(previous_of_goals_[goal], sojourn.steps,
                         [&] { monitors_[goal]->observe(sojourn, settle); });
  });
  if (std::ranges::any_of(monitors_, &Monitor::is_censored_by_end)) {
    code_.when(sojourn.forever, [&] { cut_off(sojourn.steps); });
  }
  // A state that lasts for ever settles every other goal, so this concerns runs that report rows.
  if (observation_.until || monitors_.empty()) {
    const double last = last_moment_of(observation_.until.value_or(infinity), codegen_.model());
    const Value is_late = code_.compute(Op::greater, sojourn.end, code_.real(last));
    const Value is_last = code_.both(is_late, code_.negation(sojourn.is_partial));
    code_.when(code_.either(is_last, sojourn.forever), [&] { cut_off(sojourn.steps); });
  }
}

Value Observer::usual_interval() {
  // A tick may take any time, while a step of a chain takes nanoseconds.
  constexpr Word chain_interval = 1024;
  if (searches_traps()) {
    return code_.integer(TrapSearch::shortest_interval);
  }
  return code_.integer(codegen_.model().scheduling() == Scheduling::ticks ? 1 : chain_interval);
}

void Observer::schedule_review(const Value& steps, const Value& interval) {
  code_.set(next_review_, code_.compute(Op::minimum, code_.compute(Op::add, steps, interval),
                                        code_.load({cells::max_steps})));
}

// These reviews are frequent, so one call answers all their questions.
Value Observer::search_for_trap(const Value& steps) {
  constexpr double longest = 2 * TrapSearch::shortest_interval;
  Value answer = code_.service(services::review_chain);
  answer.range = {-longest, longest};
  code_.when(code_.compute(Op::less_equal, answer, code_.integer(0)), [&] {
    code_.when(code_.compute(Op::equal, answer, code_.integer(0)),
               [&] { code_.finish(Status::abandoned); });
    settle_trapped(steps);
  });
  return code_.compute(Op::absolute, answer);
}

Value Observer::is_review_due(const Value& steps) {
  return code_.compute(Op::greater_equal, steps, code_.get(next_review_));
}

void Observer::review(const Value& steps, const Emit& show_state) {
  code_.when(is_review_due(steps), [&] {
    Value interval = usual_interval();
    if (searches_traps()) {
      show_state();
      interval = search_for_trap(steps);
    }
    const Value limit = code_.load({cells::max_steps});
    code_.when(code_.compute(Op::greater_equal, steps, limit), [&] { cut_off(steps); });
    if (!searches_traps()) {
      codegen_.abandon_if_stopped();
    }
    schedule_review(steps, interval);
  });
}

void Observer::record_open_goals(const Value& steps) {
  for_each_open(steps, [&](std::size_t goal, const Settle&) {
    code_.store({cells::goal_value(goal)}, monitors_[goal]->so_far());
    code_.store({cells::goal_steps(goal)}, steps);
  });
}

void Observer::cut_off(const Value& steps) {
  record_open_goals(steps);
  code_.finish();
}

void Observer::settle_trapped(const Value& steps) {
  for_each_open(steps, [&](std::size_t goal, const Settle& settle) {
    if (monitors_[goal]->is_unbounded()) {
      code_.when(code_.ask(services::is_trapped, {code_.integer(static_cast<Word>(goal))}),
                 [&] { settle(monitors_[goal]->when_trapped()); });
    }
  });
}

void Observer::notify_monitors(void (Monitor::*notify)(const std::string&),
                               const std::string& name) {
  for (std::size_t goal = 0; goal < monitors_.size(); ++goal) {
    if (monitors_[goal]->watches_transitions()) {
      code_.when(is_open(goal), [&] { (*monitors_[goal].*notify)(name); });
    }
  }
}

void Observer::sign_state() {
  for (std::size_t goal = 0; goal < monitors_.size(); ++goal) {
    code_.when(is_open(goal),
               [&] { code_.store({cells::goal_value(goal)}, monitors_[goal]->signature()); });
  }
}

void Observer::sign_transition() {
  for (std::size_t goal = 0; goal < monitors_.size(); ++goal) {
    code_.when(monitors_[goal]->transition_matters(),
               [&] { code_.store({cells::goal_value(goal)}, code_.integer(signature::matters)); });
  }
}

}  // namespace sosie::engine
