// The violation of a goal in one run. A first replay finds the moment, and the conditions whose
// values then decided the goal: from the outcome of a plain until, from the witness of a nested
// formula, and from the course of its condition for a share, a duration or an extreme.
// `ViolationMembers` finds the members in those conditions, and a last replay reads the values.

#include "subjects/model/violation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/runtime/path_evaluator.hpp"
#include "model/value_text.hpp"
#include "subjects/model/violation_members.hpp"
#include "subjects/model/watches.hpp"

namespace sosie::subjects {
namespace {

/// A stretch of a run in which a scalar keeps its value.
struct Stretch {
  double start = 0;
  double end = infinity;
  Word value = 0;
};

class ViolationFinder {
 public:
  ViolationFinder(LoadedModel& subject, const EntityTable& replayed, const FailingRun& failing,
                  const std::atomic<bool>& interrupt)
      : subject_(subject),
        model_(subject.model()),
        failing_(failing),
        goal_(failing.goal),
        replays_(subject, replayed, failing, interrupt),
        members_(subject.entity_table(), replays_) {}

  std::optional<explanation::Violation> run(bool with_values) {
    engine::Observation observation;
    observation.on_path_verdict = [&](const engine::PathEvaluator& evaluator) {
      keep(evaluator.witness());
    };
    const std::optional<Outcome> outcome = replays_.replay(std::move(observation));
    const bool is_truth = !goal_.is_expectation() && !goal_.is_comparison();
    if (!outcome || outcome->cut_off ||
        (is_truth && (outcome->value != 0) != failing_.failing_outcome)) {
      return std::nullopt;
    }
    violation_.time = last_time_ = outcome->time;
    if (!goal_.is_comparison()) {
      std::visit([&](const auto& asked) { find_moment(asked); }, goal_.subject);
    }
    violation_.constituents = members_.constituents();
    violation_.elements = members_.elements();
    if (with_values) {
      read_values();
    }
    return std::move(violation_);
  }

 private:
  /// A fact of a witness, with elements in the place of its variables.
  struct Fact {
    Expr condition;
    bool holds = false;
    double time = 0;
    bool has_member = false;
  };

  /// A witness points into its engine, which does not outlast the replay.
  void keep(engine::PathWitness witness) {
    constexpr std::size_t most_facts = 32;
    facts_.clear();
    counterexamples_.clear();
    for (const auto& [binder, element] : witness.counterexamples) {
      counterexamples_.emplace_back(*binder, element);
    }
    witness.facts.resize(std::min(witness.facts.size(), most_facts));
    for (const engine::PathWitness::Fact& found : witness.facts) {
      Fact& fact = facts_.emplace_back(Fact{*found.condition, found.holds, found.time});
      for (const auto& [binder, element] : found.bindings) {
        fact.condition = substituted(std::move(fact.condition), binder->variable,
                                     element_of(binder->domain, element));
        fact.has_member = fact.has_member || binder->domain.as<expr::Members>() != nullptr;
      }
    }
    witness_ = {witness.time, witness.is_timeout, witness.since};
  }

  /// The state of a run that has ended lasts for ever, but no tick follows the last.
  [[nodiscard]] double within_run(double time) const {
    const bool is_beyond =
        model_.scheduling() == Scheduling::ticks || time >= std::numeric_limits<double>::max();
    return is_beyond ? std::min(time, last_time_) : time;
  }

  void time_out_at(double bound) {
    violation_.is_timeout = true;
    violation_.is_unbounded =
        model_.scheduling() != Scheduling::ticks && bound >= std::numeric_limits<double>::max();
    violation_.time = within_run(bound);
  }

  void blame(const Expr& condition, bool holds) {
    members_.add_condition(condition, holds, violation_.time, false);
  }

  void find_moment(const PathFormula& formula) {
    const bool is_negated = formula.kind == PathFormula::Kind::negation;
    const PathFormula& top = is_negated ? formula.operands[0] : formula;
    const bool holds = failing_.failing_outcome != is_negated;
    if (witness_) {
      follow(*witness_);
    } else if (const PathFormula* until = plain_until(goal_)) {
      find_end_of(*until, holds);
    } else {
      blame(*atoms_of(top).front(), holds);
    }
  }

  void follow(const engine::PathWitness& witness) {
    violation_.time = within_run(witness.time);
    if (witness.is_timeout) {
      time_out_at(witness.time);
    }
    if (witness.since && *witness.since < violation_.time) {
      violation_.since = witness.since;
    }
    for (const auto& [binder, element] : counterexamples_) {
      members_.add_element(binder, element);
    }
    for (const Fact& fact : facts_) {
      members_.add_condition(fact.condition, fact.holds, within_run(fact.time), fact.has_member);
    }
  }

  void find_end_of(const PathFormula& until, bool is_reached) {
    const Expr& holds = until.operands[0].condition.value();
    const Expr& target = until.operands[1].condition.value();
    if (is_reached) {
      violation_.time = within_run(std::max(last_time_, until.window.low));
      blame(target, true);
      return;
    }
    const bool is_broken = holds.as<expr::Literal>() == nullptr &&
                           replays_.values_at({holds}, last_time_) == std::vector<Word>{0};
    if (is_broken) {
      blame(holds, false);
      return;
    }
    violation_.is_timeout = true;
    // A limit on costs or transitions ends the run before its window does.
    if (until.costs.empty() && !goal_.limit.within && !goal_.limit.transitions) {
      time_out_at(until.window.high);
    }
    blame(target, false);
  }

  [[nodiscard]] std::vector<Stretch> course_of(const Expr& scalar) const {
    std::vector<Stretch> course;
    const auto note = [&](double time, std::span<const Word> row) {
      if (course.empty() || course.back().value != row[0]) {
        if (!course.empty()) {
          course.back().end = time;
        }
        course.push_back({time, infinity, row[0]});
      }
    };
    static_cast<void>(replays_.replay({.goals = {}, .watches = {scalar}}, note));
    return course;
  }

  /// A share is decided when its condition has held for long enough, or has failed for too long.
  void find_moment(const Share& share) {
    const bool holds = failing_.failing_outcome;
    if (!model_.is_discrete()) {
      const Range& window = share.window;
      double left = (window.high - window.low) * (holds ? share.share : 1 - share.share);
      for (const Stretch& stretch : course_of(share.condition)) {
        const double start = std::max(stretch.start, window.low);
        if ((stretch.value != 0) == holds && left >= 0 && start < stretch.end) {
          violation_.time = std::min(start + left, window.high);
          left -= stretch.end - start;
        }
      }
    }
    blame(share.condition, holds);
  }

  void find_moment(const Duration& duration) {
    if (!failing_.failing_outcome) {
      time_out_at(duration.until);
    }
    const std::vector<Stretch> course = course_of(duration.condition);
    if (course.empty()) {
      return;
    }
    if (!violation_.is_timeout) {
      const double start = course.back().start;
      const double length = model_.is_discrete() ? std::ceil(duration.length) - 1 : duration.length;
      violation_.time = within_run(start + length);
      violation_.since = start > 0 && start < violation_.time ? std::optional(start) : std::nullopt;
    }
    if ((course.back().value != 0) == failing_.failing_outcome) {
      blame(duration.condition, failing_.failing_outcome);
    }
  }

  void find_moment(const Measure& measure) {
    using Kind = Measure::Kind;
    if (measure.kind == Kind::until_target) {
      return;
    }
    const bool is_sum = measure.kind == Kind::cumulative;
    const double last = measure.window.high - (is_sum && model_.is_discrete() ? 1 : 0);
    violation_.time = within_run(std::max(last, 0.0));
    if (is_sum || measure.rewards.size() != 1) {
      return;
    }
    const RewardItem& item = measure.rewards.front();
    const Expr value = make_expr(expr::Conditional{}, real_type(), item.value.span, item.guard,
                                 item.value, real_literal(0, item.value.span));
    if (measure.kind != Kind::instant) {
      const double sign = measure.kind == Kind::highest ? 1 : -1;
      const std::vector<Stretch> course = course_of(value);
      const auto extreme = std::ranges::max_element(
          course, {}, [&](const Stretch& stretch) { return sign * as_real(stretch.value); });
      violation_.time = extreme != course.end() ? extreme->start : violation_.time;
    }
    const bool is_too_high =
        goal_.threshold ? !goal_.threshold->is_lower_bound() : measure.kind != Kind::lowest;
    if (item.guard.as<expr::Literal>() != nullptr) {
      members_.add_number(item.value, is_too_high, violation_.time);
    }
  }

  void read_values() {
    std::vector<Watch> columns = goal_watches(subject_, {&goal_, 1}, violation_.constituents);
    // These are what a large array or group has contributed, and the neighbours of a member.
    constexpr std::size_t most_columns = 24;
    for (Watch& column : named_in(subject_, members_.reasons())) {
      if (columns.size() < most_columns &&
          std::ranges::find(columns, column.name, &Watch::name) == columns.end()) {
        columns.push_back(std::move(column));
      }
    }
    std::vector<Expr> scalars(columns.size());
    std::ranges::transform(columns, scalars.begin(), &Watch::value);
    const std::optional<std::vector<Word>> values =
        replays_.values_at(std::move(scalars), violation_.time);
    constexpr int digits = 6;
    for (std::size_t at = 0; values && at < columns.size(); ++at) {
      violation_.values.push_back(
          {columns[at].name, format_cells(subject_.entity_table(), *columns[at].value.type,
                                          {&(*values)[at], 1}, digits)});
    }
  }

  LoadedModel& subject_;
  const Model& model_;
  const FailingRun& failing_;
  const Property& goal_;
  ViolationReplays replays_;
  ViolationMembers members_;
  /// When the state began in which the monitor came to its verdict.
  double last_time_ = 0;
  /// Given for a nested formula. Its facts and counterexamples are kept beside it.
  std::optional<engine::PathWitness> witness_;
  std::vector<Fact> facts_;
  std::vector<std::pair<Binder, Word>> counterexamples_;
  explanation::Violation violation_;
};

}  // namespace

std::optional<explanation::Violation> violation_in(LoadedModel& subject, const FailingRun& failing,
                                                   const std::atomic<bool>& interrupt) {
  return ViolationFinder(subject, subject.entity_table(), failing, interrupt).run(true);
}

std::optional<explanation::Violation> violation_in_slice(LoadedModel& subject,
                                                         const EntityTable& sliced,
                                                         const FailingRun& failing,
                                                         const std::atomic<bool>& interrupt) {
  return ViolationFinder(subject, sliced, failing, interrupt).run(false);
}

}  // namespace sosie::subjects
