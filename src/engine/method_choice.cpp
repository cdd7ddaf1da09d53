// Which method is fastest depends on the chain and on the machine, so it is measured. A job is cut
// into short periods, and each uses the method that has been fastest, with three exceptions.
//
// - The graph is slow until it holds the states that runs visit. While it grows, it may take a
//   share of the time that the job would need without it.
// - A method that has not been tried is set up once a guess at its speed says that this pays, or
//   once that costs little beside the job.
// - A close second is measured again at growing intervals, since one period can mislead.
//
// The work ahead is that of the runs that are sure to follow, and at least as much as has been
// done. As in the ski rental problem, a job of unknown length then loses at most a constant factor.

#include "engine/method_choice.hpp"

#include <algorithm>
#include <cmath>

namespace sosie::engine {
namespace {

// These guesses only decide what is tried.
constexpr double native_speedup = 16;
constexpr double lanes_for_each_speedup = 3;
constexpr double tuned_speedup = 2;
constexpr double graph_seconds_per_step = 8e-9;

constexpr double share_for_learning = 0.15;
constexpr double long_compilation = 0.1;
/// A guess must promise to be this many times as fast.
constexpr double guess_margin = 1.25;
/// Otherwise a method is tried only if its setup takes less than this share of the time ahead.
constexpr double share_for_trial = 0.1;
/// A method that seems slower by more than these factors is not looked at again.
constexpr double error_of_guess = 5;
constexpr double error_of_period = 3;

constexpr double shortest_period = 1e-3;
constexpr double longest_period = 20e-3;

}  // namespace

void MethodChoice::note(const Period& period) {
  seconds_ += period.seconds;
  work_ += period.work;
  runs_ += period.runs;
  Record& record = of(period.method);
  record.seconds += period.seconds;
  if (period.work == 0 || (period.seconds < shortest_period / 2 && record.seconds_per_work)) {
    return;
  }
  record.seconds_at_last_use = seconds_;
  const double measured = period.seconds / period.work;
  const bool is_graph = period.method == Method::graph;
  // Earlier periods tell nothing about a graph that has grown since.
  const bool is_steady = record.seconds_per_work && !(is_graph && is_graph_growing_);
  record.seconds_per_work = is_steady ? std::sqrt(*record.seconds_per_work * measured) : measured;
  if (is_graph) {
    is_graph_growing_ = period.may_speed_up;
  }
}

double MethodChoice::seconds_per_work(Method method) const {
  if (const std::optional<double> measured = of(method).seconds_per_work) {
    return *measured;
  }
  switch (method) {
    case Method::native:
      return seconds_per_work(Method::interpreter) / native_speedup;
    case Method::graph:
      return graph_seconds_per_step;
    case Method::lanes:
      return seconds_per_work(Method::native) * lanes_for_each_speedup /
             static_cast<double>(lanes_);
    case Method::tuned:
      return seconds_per_work(Method::native) / tuned_speedup;
    default:
      return infinity;
  }
}

double MethodChoice::work_ahead() const {
  const auto runs_ahead = static_cast<double>(std::max(sure_runs_ - runs_, runs_));
  return runs_ == 0 ? 0 : runs_ahead * work_ / static_cast<double>(runs_);
}

double MethodChoice::seconds_ahead(Method method) const {
  return of(method).setup_seconds + seconds_per_work(method) * work_ahead();
}

std::int64_t MethodChoice::runs_in_batch() const {
  // The lanes empty one by one at the end of a batch, so it should have many runs for each. But
  // outcomes are known only then, and the threads should finish together.
  constexpr double runs_in_each_lane = 64;
  constexpr double share_of_job = 1.0 / 8;
  constexpr double longest_batch = 1;
  if (runs_ == 0) {
    return 0;
  }
  const double work_of_run = work_ / static_cast<double>(runs_);
  const auto lanes = static_cast<double>(lanes_);
  const double runs =
      std::min({runs_in_each_lane * lanes, share_of_job * (work_ + work_ahead()) / work_of_run,
                longest_batch / (work_of_run * seconds_per_work(Method::lanes))});
  return runs < lanes ? 0 : static_cast<std::int64_t>(runs);
}

bool MethodChoice::is_usable(Method method) const {
  return of(method).setup_seconds < infinity && (method != Method::lanes || runs_in_batch() > 0);
}

Method MethodChoice::fastest(bool with_lanes) const {
  Method best = is_usable(Method::interpreter) ? Method::interpreter : Method::native;
  for (const Method method : all_methods) {
    if (of(method).seconds_per_work && is_usable(method) &&
        (with_lanes || method != Method::lanes) &&
        seconds_per_work(method) < seconds_per_work(best)) {
      best = method;
    }
  }
  return best;
}

double MethodChoice::seconds_ahead_without_graph() const {
  double least = infinity;
  for (const Method method : all_methods) {
    if (method != Method::graph && is_usable(method)) {
      least = std::min(least, seconds_ahead(method));
    }
  }
  return least;
}

double MethodChoice::seconds_left_to_learn() const {
  double allowed = share_for_learning * seconds_ahead_without_graph();
  // A graph that already finds most steps may spare a large model its compilation.
  const bool finds_most_steps =
      of(Method::graph).seconds_per_work && of(Method::interpreter).seconds_per_work &&
      2 * seconds_per_work(Method::graph) < seconds_per_work(Method::interpreter);
  if (finds_most_steps && of(Method::native).setup_seconds > long_compilation) {
    allowed += of(Method::native).setup_seconds;
  }
  return allowed - of(Method::graph).seconds;
}

bool MethodChoice::graph_may_learn() const {
  const double setup = of(Method::graph).setup_seconds;
  const double otherwise = seconds_ahead_without_graph();
  return is_graph_growing_ && seconds_left_to_learn() > setup &&
         guess_margin * (setup + graph_seconds_per_step * work_ahead()) < otherwise;
}

std::optional<Method> MethodChoice::untried_method(Method best) const {
  std::optional<Method> chosen;
  for (const Method method : {Method::native, Method::lanes, Method::tuned}) {
    const bool is_promising = guess_margin * seconds_ahead(method) < seconds_ahead(best);
    const bool is_cheap = of(method).setup_seconds < share_for_trial * seconds_ahead(best) &&
                          is_close_to(method, best);
    if (!of(method).seconds_per_work && is_usable(method) && (is_promising || is_cheap) &&
        (!chosen || seconds_ahead(method) < seconds_ahead(*chosen))) {
      chosen = method;
    }
  }
  return chosen;
}

bool MethodChoice::is_close_to(Method method, Method best) const {
  const double factor = of(method).seconds_per_work ? error_of_period : error_of_guess;
  return seconds_per_work(method) < factor * seconds_per_work(best);
}

Method MethodChoice::next() const {
  const Method best = fastest(true);
  if (runs_ == 0 || seconds_per_work(best) == infinity) {
    return best;
  }
  if (graph_may_learn()) {
    return Method::graph;
  }
  const auto is_due_again = [&](Method method) {
    return method != best && of(method).seconds_per_work && is_usable(method) &&
           is_close_to(method, best) && 2 * of(method).seconds_at_last_use < seconds_;
  };
  const auto* const again = std::ranges::find_if(all_methods, is_due_again);
  return untried_method(best).value_or(again != all_methods.end() ? *again : best);
}

double MethodChoice::period_seconds() const {
  constexpr double share_of_job = 0.02;
  return std::clamp(share_of_job * seconds_, shortest_period, longest_period);
}

}  // namespace sosie::engine
