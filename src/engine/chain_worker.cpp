// Times the periods between which `MethodChoice` decides, and hands each run to the method of its
// period. A run that the graph, a lane or tuned code cannot complete is made again alone. That
// gives its fault or its outcome as if no other method existed.

#include "engine/chain_worker.hpp"

#include <algorithm>
#include <ctime>

#include "engine/graph/graph_runs.hpp"
#include "engine/lanes/lane_runs.hpp"

namespace sosie::engine {
namespace {

/// Starting a run and handing in its outcome cost about as much as so many fast steps.
constexpr std::int64_t work_of_start = 6;
constexpr double first_work_between_looks = 64;
/// Below these shares of misses the graph's walker is compiled, and the graph has stopped growing.
constexpr double misses_worth_compiling = 0.1;
constexpr double misses_of_grown_graph = 0.002;

/// The time of this thread alone, which leaves out waiting for others.
double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

class ChainWorker final : public Worker {
 public:
  ChainWorker(ChainMethods& methods, const Request& request, const std::atomic<bool>& stop)
      : methods_(methods),
        request_(request),
        stop_(stop),
        single_(methods.code(), request, stop, nullptr),
        measured_(methods.borrow()),
        choice_(measured_->choice),
        graph_(measured_->graph) {
    choose();
  }

  ~ChainWorker() override {
    end_period();
    methods_.give_back(std::move(measured_));
  }

  RunEnd run(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) override {
    if (!is_in_batch(number)) {
      prepare_for(number, goals);
    }
    const bool is_complete = is_in_batch(number) ? lanes_.value().take(number, outcomes)
                                                 : make_in_other_form(number, goals, outcomes);
    if (is_complete) {
      return RunEnd::complete;
    }
    const Status status = single_.start(number, goals);
    count(1, single_.memory()[cells::steps]);
    return single_.conclude(status, outcomes);
  }

  [[nodiscard]] Diagnostic failure() const override { return single_.failure(); }

  void expect_runs_before(std::int64_t end) override {
    expected_end_ = end;
    if (lanes_) {
      lanes_->forget_batch();
    }
  }

  std::span<const Outcome> made_ahead(std::int64_t first) override {
    return lanes_ ? lanes_->complete_from(first) : std::span<const Outcome>();
  }

  std::int64_t batch_size(std::int64_t proposed) override {
    gets_batches_ = true;
    return chosen_ == Method::lanes ? std::max(proposed, choice_.runs_in_batch()) : proposed;
  }

 private:
  void count(std::int64_t runs, std::int64_t steps) {
    period_.runs += runs;
    period_.work += static_cast<double>(steps + work_of_start * runs);
  }

  [[nodiscard]] bool is_in_batch(std::int64_t number) const {
    return lanes_ && lanes_->is_in_batch(number);
  }

  void prepare_for(std::int64_t number, const GoalSet& goals) {
    const std::int64_t expected = expected_end_ - number;
    gets_batches_ |= expected >= runs_that_fill_lanes_;
    if (period_.work >= next_look_) {
      look_at_clock();
    }
    if (chosen_ != Method::lanes) {
      return;
    }
    const std::int64_t wanted = choice_.runs_in_batch();
    // A few runs would leave most lanes empty, and give a wrong idea of their speed.
    if (wanted == 0 || expected < std::min(wanted, runs_that_fill_lanes_)) {
      change_period(choice_.fastest_alone());
      return;
    }
    change_period(Method::lanes);
    const WorkDone done =
        lanes_.value().make(number, expected < 2 * wanted ? expected : wanted, goals);
    count(done.runs, done.steps);
  }

  /// Tells whether the graph or tuned code has completed the run.
  bool make_in_other_form(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) {
    const auto make_by = [&](EquivalentRuns& runs) {
      const bool is_complete = runs.make(number, goals, outcomes);
      if (is_complete) {
        count(1, runs.steps());
      }
      return is_complete;
    };
    if (period_.method == Method::graph) {
      return make_by(walker_.value());
    }
    return period_.method == Method::tuned && make_by(tuned_.value());
  }

  /// Reading the clock costs as much as many steps, so the looks become rarer within a period.
  void look_at_clock() {
    next_look_ = 1.5 * period_.work;
    if (thread_seconds() - period_start_ >= choice_.period_seconds()) {
      end_period();
      if (period_.method == Method::graph && share_of_misses() < misses_worth_compiling) {
        graph_.value().code().walker_tiering.compile();
      }
      choose();
    }
  }

  /// The share of the period's work for which the graph had to record a step.
  [[nodiscard]] double share_of_misses() const {
    const std::int64_t misses = graph_ ? graph_->misses() - misses_before_ : 0;
    return static_cast<double>(misses) / std::max(period_.work, 1.0);
  }

  void end_period() {
    period_.seconds = std::max(thread_seconds() - period_start_, 0.0);
    if (period_.method == Method::graph) {
      period_.may_speed_up = was_walker_interpreted_ || share_of_misses() > misses_of_grown_graph;
    }
    choice_.note(period_);
  }

  void begin_period(Method method) {
    if (method == Method::interpreter || method == Method::native) {
      method = methods_.code().tiering.compiled() != nullptr ? Method::native : Method::interpreter;
    }
    if (method == Method::graph && !walker_) {
      start_walker();
    }
    if (method == Method::tuned && !tuned_) {
      tuned_.emplace(*methods_.tuned_code(), methods_.code(), request_, stop_);
    }
    period_ = {method};
    next_look_ = first_work_between_looks;
    misses_before_ = graph_ ? graph_->misses() : 0;
    was_walker_interpreted_ = graph_ && graph_->code().walker_tiering.compiled() == nullptr;
    period_start_ = thread_seconds();
  }

  void change_period(Method method) {
    if (method != period_.method) {
      end_period();
      begin_period(method);
    }
  }

  void choose() {
    drop_useless_graph();
    methods_.update(*measured_);
    do {
      for (const Method method : all_methods) {
        choice_.set_setup_seconds(method,
                                  is_out(method) ? infinity : methods_.setup_seconds(method));
      }
      chosen_ = choice_.next();
    } while (!set_up(chosen_));
    begin_period(chosen_);
  }

  [[nodiscard]] bool is_out(Method method) const {
    if (method == Method::lanes) {
      return !gets_batches_;
    }
    return method == Method::graph && measured_->is_graph_dropped;
  }

  /// A graph that is full and still not the fastest will not become so.
  void drop_useless_graph() {
    if (graph_ && graph_->has_overflowed() && choice_.fastest_alone() != Method::graph) {
      walker_.reset();
      graph_.reset();
      measured_->is_graph_dropped = true;
    }
  }

  /// If this fails, the method's setup time has become infinite.
  bool set_up(Method method) {
    if (method == Method::tuned) {
      return methods_.tuned_code() != nullptr;
    }
    if (method == Method::native) {
      methods_.code().tiering.compile();
    } else if (method == Method::graph && !graph_) {
      if (GraphCode* const code = methods_.graph_code()) {
        graph_.emplace(*code, methods_.bytes_of_graph());
      }
    } else if (method == Method::lanes && !lanes_) {
      if (const LaneCode* const code = methods_.lane_code()) {
        lanes_.emplace(*code, methods_.code(), request_, stop_);
      }
    }
    return (method != Method::graph || graph_) && (method != Method::lanes || lanes_);
  }

  void start_walker() {
    walker_.emplace(graph_.value(), methods_.code(), request_, stop_);
    // One run can be long enough to use up many times what the graph was allowed.
    graph_.value().may_go_on = [this] {
      const double allowed =
          std::max(choice_.seconds_left_to_learn(), 2 * choice_.period_seconds());
      return choice_.fastest_alone() == Method::graph || thread_seconds() - period_start_ < allowed;
    };
  }

  ChainMethods& methods_;
  const Request& request_;
  const std::atomic<bool>& stop_;
  TieredRun single_;
  std::unique_ptr<Measurements> measured_;
  MethodChoice& choice_;
  std::optional<StateGraph>& graph_;
  std::optional<GraphRuns> walker_;
  std::optional<LaneRuns> lanes_;
  std::optional<TunedRuns> tuned_;

  /// The current period has another method only while lanes wait for enough runs.
  Method chosen_ = Method::interpreter;
  MethodChoice::Period period_;
  double period_start_ = 0;
  double next_look_ = 0;
  std::int64_t misses_before_ = 0;
  bool was_walker_interpreted_ = false;

  const std::int64_t runs_that_fill_lanes_ = 4 * static_cast<std::int64_t>(LaneCode::host_lanes());
  /// Whether the caller has asked for many runs at a time, or lets the worker choose how many.
  bool gets_batches_ = false;
  std::int64_t expected_end_ = 0;
};

}  // namespace

std::unique_ptr<Worker> start_chain_worker(ChainMethods& methods, const Request& request,
                                           const std::atomic<bool>& stop) {
  return std::make_unique<ChainWorker>(methods, request, stop);
}

}  // namespace sosie::engine
