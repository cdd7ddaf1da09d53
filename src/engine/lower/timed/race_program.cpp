// The program of a network of timed automata: many small tasks, which a `Race` calls back, and one
// loop that shows its sojourns to the monitors.

#include "engine/lower/timed/race_program.hpp"

#include <algorithm>

#include "engine/lower/pauses.hpp"
#include "engine/lower/timed/edge_shapes.hpp"
#include "engine/lower/timed/network_writer.hpp"
#include "engine/runtime/services.hpp"
#include "support/limits.hpp"

namespace sosie::engine {
namespace {

std::size_t longest_list_of(const Model& model) {
  std::size_t longest = 1;
  for (const Automaton& automaton : model.network().automata) {
    for (const Location& location : automaton.locations) {
      // A list is written one entry beyond its end.
      std::size_t offers = 1;
      for (const Edge& edge : location.edges) {
        offers += static_cast<std::size_t>(selections_of(model, edge));
        longest = std::max({longest, offers, edge.endings.size()});
      }
    }
  }
  return longest;
}

/// A state that ends at the moment when a window opens must be shown at that moment.
void add_opening(const PathFormula& formula, std::vector<double>& times) {
  if (formula.kind == PathFormula::Kind::negation) {
    add_opening(formula.operands[0], times);
  } else if (formula.kind == PathFormula::Kind::until && formula.window.low > 0) {
    times.push_back(formula.window.low);
  }
}

class RaceProgram {
 public:
  RaceProgram(const Model& model, const Observation& observation, Lowered& lowered)
      : model_(model),
        observation_(observation),
        lowered_(lowered),
        tables_(lowered.race.emplace()),
        code_(lowered.program),
        frame_{model, lowered.layout},
        state_(frame_, with_task_frame(), tables_),
        tasks_(frame_, state_, lowered.program, tables_) {}

  void write() {
    tables_.tie_stream = add_stream("ties");
    for (const Automaton& automaton : model_.network().automata) {
      tables_.processes.push_back({&automaton, frame_.cells.at(automaton.location), 0,
                                   add_stream(automaton.name + " draws")});
    }
    NetworkWriter(model_, state_, tasks_, tables_, observation_.is_traced).write();
    write_cuts();
    write_importance();
    tasks_.finish();
    write_run();
  }

 private:
  Builder& with_task_frame() {
    code_.allocate(cells::goal_pending(observation_.goals.size()));
    tables_.longest_list = longest_list_of(model_);
    tables_.task_frame = code_.allocate(tables_.offset_of(TaskFrameList::weights) +
                                        static_cast<Cell>(tables_.longest_list));
    frame_.layout.add_lasting(0, tables_.task_frame + TaskFrame::lists);
    return code_;
  }

  Cell add_stream(const std::string& name) {
    const StreamCell stream{code_.allocate(1), random::key_of(name)};
    return frame_.layout.streams.emplace_back(stream).cell;
  }

  [[nodiscard]] std::vector<const Expr*> moving(std::vector<const Expr*> expressions) const {
    std::erase_if(expressions, [&](const Expr* one) { return !state_.reads_clock(*one); });
    return expressions;
  }

  void write_cuts() {
    // A plot with this many points looks smooth.
    constexpr double points_in_a_plot = 500;
    Cuts& cuts = tables_.cuts;
    std::vector<const Expr*> watched(observation_.watches.size());
    std::ranges::transform(observation_.watches, watched.begin(),
                           [](const Expr& watch) { return &watch; });
    watched = moving(std::move(watched));
    std::vector<std::vector<const Expr*>> by_goal;
    bool has_any = cuts.at_ends = !watched.empty();
    for (const Property& goal : observation_.goals) {
      const bool moves = !by_goal.emplace_back(moving(expressions_of(goal))).empty();
      has_any |= moves;
      if (const auto* formula = std::get_if<PathFormula>(&goal.subject)) {
        add_opening(*formula, cuts.times);
      }
      cuts.before_turns |= moves && goal.is_expectation();
      if (observation_.reports_rows || (moves && goal.is_expectation())) {
        cuts.times.push_back(horizon_of(goal));
      }
    }
    cuts.at_ends |= cuts.before_turns;
    cuts.times.push_back(observation_.until.value_or(infinity));
    std::erase(cuts.times, infinity);
    std::ranges::sort(cuts.times);
    if (!watched.empty() && !cuts.times.empty() && cuts.times.back() > 0) {
      cuts.longest_curve = cuts.times.back() / points_in_a_plot;
    }
    const auto body = [&](CodeGenerator& codegen) {
      const auto watch = [&](const Expr* one) { codegen.clocks->watch(codegen.scalar(*one)); };
      std::ranges::for_each(watched, watch);
      for (std::size_t goal = 0; goal < by_goal.size(); ++goal) {
        codegen.code().when(codegen.code().load_truth({cells::goal_pending(goal)}),
                            [&] { std::ranges::for_each(by_goal[goal], watch); });
      }
      codegen.code().store(tasks_.task_frame(TaskFrame::answer), codegen.code().integer(0));
    };
    if (has_any) {
      cuts.scan = tasks_.write(ClockCodeGenerator::Purpose::scans, body).scan;
    }
  }

  /// It is a task, because only a task is given the clocks that follow differential equations.
  void write_importance() {
    if (const std::optional<Expr>& importance = observation_.importance) {
      const auto body = [&](CodeGenerator& codegen) {
        codegen.code().store(tasks_.task_frame(TaskFrame::answer),
                             importance_of(codegen, *importance));
      };
      importance_task_ = tasks_.write(ClockCodeGenerator::Purpose::evaluates, body).scan.task;
    }
  }

  /// The importance is computed only after a transition. A later piece of the same delay may begin
  /// just because the delay ends there, and a pause at it would give that away.
  Value importance(const Value& steps, const Local& measured_at, const Local& value) {
    code_.when(code_.compute(Op::not_equal, steps, code_.get(measured_at)), [&] {
      call(services::run_task, code_.integer(importance_task_));
      code_.set(value, code_.load(tasks_.task_frame(TaskFrame::answer), {}, true));
      code_.set(measured_at, steps);
    });
    return code_.get(value);
  }

  /// Calls a service that gives a `Status`, and ends the run unless that is `done`.
  void call(Service service, const Value& argument = {}) {
    const Value status = code_.service(service, {argument});
    code_.when(code_.compute(Op::not_equal, status, code_.integer(0)), [&] {
      const Value abandoned = code_.integer(static_cast<Word>(Status::abandoned));
      code_.when(code_.compute(Op::equal, status, abandoned),
                 [&] { code_.finish(Status::abandoned); });
      code_.finish(Status::faulted);
    });
  }

  void write_run() {
    CodeGenerator codegen(frame_, code_);
    // NOLINTNEXTLINE(misc-const-correctness): the code generator changes it.
    ClockCodeGenerator clocks(codegen, state_, tables_.task_frame,
                              ClockCodeGenerator::Purpose::evaluates);
    Observer observer(codegen, observation_);
    const Local measured_at = code_.local(code_.integer(-1));
    const Local last_importance = code_.local(code_.real(0));
    PauseWriter pauses(codegen, observer, observation_, frame_.layout);
    const Label again = code_.label();
    pauses.resume_at(again);
    call(services::start_race);
    code_.place(again);
    pauses.allow_handover();
    const Value end = code_.load(tasks_.task_frame(TaskFrame::sojourn_end), {}, true);
    const Value steps = code_.load({cells::steps}, {0, limits::count});
    PauseWriter::Entry entry{{code_.load(tasks_.task_frame(TaskFrame::time), {}, true), end,
                              code_.compute(Op::equal, end, code_.real(infinity)),
                              code_.truth(false), steps}};
    if (importance_task_ != no_task) {
      entry.importance = [&] { return importance(steps, measured_at, last_importance); };
    }
    pauses.observe(entry);
    observer.review(code_.load(tasks_.task_frame(TaskFrame::work), {0, limits::count}));
    call(services::next_sojourn);
    code_.jump(again);
    code_.complete();
    lowered_.goals = observer.goals();
  }

  const Model& model_;
  const Observation& observation_;
  Lowered& lowered_;
  RaceTables& tables_;
  Builder code_;
  Frame frame_;
  StateMap state_;
  TaskWriter tasks_;
  TaskId importance_task_ = no_task;
};

}  // namespace

Lowered lower_race(const Model& model, const Observation& observation) {
  Lowered lowered;
  lowered.program.origins.resize(observation.is_traced ? observer_origin + 1 : 0);
  RaceProgram(model, observation, lowered).write();
  return lowered;
}

}  // namespace sosie::engine
