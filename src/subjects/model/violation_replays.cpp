#include "subjects/model/violation_replays.hpp"

#include "runs/run_loop.hpp"
#include "support/interrupted.hpp"

namespace sosie::subjects {
namespace {

/// The scalar at this tick, and 0 at any other, where it might have a fault.
Expr only_at_tick(Expr scalar, double tick) {
  const Span span = scalar.span;
  const TypeRef type = scalar.type;
  Expr is_due = make_expr(expr::Operation{Op::equal}, bool_type(), span,
                          Expr{expr::Query{expr::Fact::tick}, int_type(), span},
                          int_literal(static_cast<Word>(tick), span));
  return make_expr(expr::Conditional{}, type, span, std::move(is_due), std::move(scalar),
                   Expr{expr::Literal{0}, type, span});
}

}  // namespace

std::optional<Outcome> ViolationReplays::replay(engine::Observation observation,
                                                const RowSink& rows) const {
  observation.goals = {failing_.goal};
  observation.reports_rows = !observation.watches.empty();
  observation.reports_times = true;
  observation.program = subject_.states();
  observation.can_replay = !failing_.overrides.empty();
  Request request = failing_.request;
  request.rows = rows;
  engine::Engine engine(replayed_, std::move(observation), engine::Executor::automatic);
  if (const std::unique_ptr<Replayer> replayer = engine.open_replayer(request, interrupt_)) {
    const Replay forced = replayer->replay(failing_.run, failing_.overrides, {});
    if (forced.end == RunEnd::abandoned) {
      throw Interrupted();
    }
    return forced.end == RunEnd::failed ? std::nullopt : std::optional(forced.outcomes.front());
  }
  RunLoop loop(engine, request, interrupt_);
  const JobEnd end = loop.make_one(failing_.run);
  if (end.interrupted) {
    throw Interrupted();
  }
  return end.failure ? std::nullopt : std::optional(loop.outcomes().front());
}

std::optional<std::vector<Word>> ViolationReplays::values_at(std::vector<Expr> scalars,
                                                             double time) const {
  if (scalars.empty()) {
    return std::vector<Word>{};
  }
  const Model& model = subject_.model();
  if (model.scheduling() == Scheduling::ticks) {
    for (Expr& scalar : scalars) {
      scalar = only_at_tick(std::move(scalar), time);
    }
  }
  // A time that was found by bisection, or from clocks, may be early by rounding.
  constexpr double rounding = 1e-12;
  const double latest = model.is_discrete() ? time : time * (1 + rounding);
  std::vector<Word> values;
  const auto keep = [&](double start, std::span<const Word> row) {
    if (start <= latest) {
      values.assign(row.begin(), row.end());
    }
  };
  const bool is_complete = replay({.goals = {}, .watches = std::move(scalars)}, keep).has_value();
  return is_complete && !values.empty() ? std::optional(std::move(values)) : std::nullopt;
}

}  // namespace sosie::subjects
