// The embedded Runge-Kutta method of Dormand and Prince, with adaptive steps and dense output.
// Seven slopes give a step of order 5, an estimate of its error that sets the next step's length,
// and a polynomial of order 4 for the times in between, on which events are located.

#include "engine/runtime/timed/curve.hpp"

#include <algorithm>
#include <cmath>

namespace sosie::engine {
namespace {

using StageWeights = std::array<double, 7>;

constexpr StageWeights stage_times = {0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1};
constexpr std::array<StageWeights, 7> stage_weights = {{
    {},
    {1.0 / 5},
    {3.0 / 40, 9.0 / 40},
    {44.0 / 45, -56.0 / 15, 32.0 / 9},
    {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
    {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
    {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
}};
constexpr StageWeights error_weights = {71.0 / 57600,      0,          -71.0 / 16695, 71.0 / 1920,
                                        -17253.0 / 339200, 22.0 / 525, -1.0 / 40};
constexpr StageWeights bulge_weights = {-12715105075.0 / 11282082432,  0,
                                        87487479700.0 / 32700410799,   -10690763975.0 / 1880347072,
                                        701980252875.0 / 199316789632, -1453857185.0 / 822651844,
                                        69997945.0 / 29380423};

constexpr double relative_error = 1e-9;
constexpr double absolute_error = 1e-12;
constexpr double tiny_share_of_time = 1e-9;
constexpr int samples_in_a_step = 4;

/// The first step is short, because a polynomial solution shows no error and could hide many
/// changes of a comparison in one long step.
double longest_first_step(double now) {
  return 0.01 * std::max(1.0, now / 100);
}

double weighted(const StageWeights& weights, const std::array<std::vector<double>, 7>& slopes,
                std::size_t count, std::size_t clock) {
  double sum = 0;
  for (std::size_t stage = 0; stage < count; ++stage) {
    sum += weights[stage] * slopes[stage][clock];
  }
  return sum;
}

}  // namespace

double grid_after(double time) {
  constexpr int finest = -7;
  constexpr int digits = 13;
  const double step = std::ldexp(1.0, std::max(finest, std::ilogb(std::max(time, 1.0)) - digits));
  return (std::floor(time / step) + 1) * step;
}

Curve::Curve(const RateGroup& rate_group, const Task& rates, const Caller& caller)
    : rate_group_(rate_group),
      task_(rates),
      caller_(caller),
      last_(rate_group.clocks.size()),
      trial_(last_) {
  slopes_.fill(last_);
}

void Curve::reset() {
  ends_.clear();
  length_ = infinity;
}

Curve::Regime Curve::evaluate(double time, const std::vector<double>& values,
                              std::vector<double>& rates) {
  Word* const memory = caller_.memory();
  for (std::size_t at = 0; at < values.size(); ++at) {
    Word* const clock = memory + rate_group_.clocks[at];
    clock[clock_cell::value] = to_word(values[at]);
    clock[clock_cell::since] = to_word(time);
    clock[clock_cell::rate] =
        to_word(clock[clock_cell::is_nonlinear] != 0 ? 0 : slopes_.front()[at]);
    clock[clock_cell::wanted_rate] = to_word(1);
  }
  shown_ = -1;
  caller_.begin_scan();
  caller_.call(task_, time);
  for (std::size_t at = 0; at < values.size(); ++at) {
    rates[at] = as_real(memory[rate_group_.clocks[at] + clock_cell::wanted_rate]);
  }
  const Word* const task_frame = caller_.task_frame();
  return {as_real(task_frame[TaskFrame::next]), as_real(task_frame[TaskFrame::stable_until]),
          task_frame[TaskFrame::signature]};
}

void Curve::restart(double now) {
  show(now);
  for (std::size_t at = 0; at < last_.size(); ++at) {
    Word* const clock = caller_.memory() + rate_group_.clocks[at];
    last_[at] = as_real(clock[clock_cell::value]);
    clock[clock_cell::is_nonlinear] = 0;
    clock[clock_cell::error] = to_word(
        error_after(as_real(clock[clock_cell::error]), as_real(clock[clock_cell::rate]), now));
  }
  ends_.assign(1, now);
  polynomials_.clear();
  is_broken_ = false;
  tiny_steps_ = 0;
  length_ = std::min(length_, longest_first_step(now));
  // The first call finds the steady rates, which the comparisons of the second need.
  evaluate(now, last_, slopes_.front());
  regime_ = evaluate(now, last_, slopes_.front());
}

double Curve::longest_step() const {
  const double start = ends_.back();
  const double turn =
      regime_.stable_until - start > shortest_step() ? regime_.stable_until : regime_.next;
  // The stages of a step are at most half of it apart.
  return std::min(turn, rate_group_.is_sudden ? grid_after(grid_after(start)) : infinity) - start;
}

double Curve::try_step(double length) {
  trial_has_turned_ = false;
  for (std::size_t stage = 1; stage < stages; ++stage) {
    for (std::size_t at = 0; at < last_.size(); ++at) {
      trial_[at] = last_[at] + length * weighted(stage_weights[stage], slopes_, stage, at);
    }
    trial_regime_ = evaluate(ends_.back() + stage_times[stage] * length, trial_, slopes_[stage]);
    trial_has_turned_ |= trial_regime_.signature != regime_.signature;
  }
  double worst = 0;
  for (std::size_t at = 0; at < last_.size(); ++at) {
    const double size = std::max(std::fabs(last_[at]), std::fabs(trial_[at]));
    const double error = std::fabs(length * weighted(error_weights, slopes_, stages, at));
    if (!std::isfinite(error + trial_[at])) {
      return infinity;
    }
    worst = std::max(worst, error / (absolute_error + relative_error * size));
  }
  return worst;
}

double Curve::try_step_ahead(double length) {
  try {
    return try_step(length);
  } catch (const Halt& halt) {
    if (halt.status != Status::faulted) {
      throw;
    }
    return infinity;
  }
}

void Curve::repeat_fault() {
  try_step(shortest_step());
}

void Curve::keep_step(double length) {
  regime_ = trial_regime_;
  for (std::size_t at = 0; at < last_.size(); ++at) {
    const double rise = trial_[at] - last_[at];
    const double first_bend = length * slopes_.front()[at] - rise;
    polynomials_.insert(
        polynomials_.end(),
        {last_[at], rise, first_bend, rise - length * slopes_.back()[at] - first_bend,
         length * weighted(bulge_weights, slopes_, stages, at)});
  }
  ends_.push_back(ends_.back() + length);
  std::swap(last_, trial_);
  std::swap(slopes_.front(), slopes_.back());
}

void Curve::extend() {
  constexpr double most_change = 4;
  constexpr double caution = 0.9;
  const double shortest = shortest_step();
  caller_.halt_if_stopped();
  // A scan that has asked for a later value of a clock may be under way, so its cells are put back
  // afterwards.
  Word* const scan = caller_.task_frame() + TaskFrame::next;
  std::array<Word, TaskFrame::answer - TaskFrame::next> interrupted{};
  std::copy_n(scan, interrupted.size(), interrupted.begin());
  for (bool is_kept = false; !is_kept && !is_broken_;) {
    const double wanted = std::min(length_, longest_step());
    const double length = (ends_.back() + std::max(wanted, shortest)) - ends_.back();
    const bool is_shortest = wanted <= shortest;
    double error = try_step_ahead(length);
    if (trial_has_turned_ && !is_shortest) {
      error = infinity;
    }
    is_kept = error <= 1 || (is_shortest && error < infinity);
    is_broken_ = is_shortest && !is_kept;
    if (!is_kept || wanted == length_) {
      length_ = length * std::clamp(caution * std::pow(error, -0.2), 1 / most_change, most_change);
    }
    if (is_kept) {
      keep_step(length);
      tiny_steps_ = length < tiny_share_of_time * ends_.back() ? tiny_steps_ + 1 : 0;
      is_broken_ = is_stuck();
    }
  }
  std::ranges::copy(interrupted, scan);
}

std::size_t Curve::step_at(double time) {
  while (ends_.back() <= time && !is_broken_ && ends_.back() < end_of_time) {
    extend();
  }
  return known_step_at(time);
}

std::size_t Curve::known_step_at(double time) const {
  const auto after = std::ranges::upper_bound(ends_, time) - ends_.begin();
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(after, 1) - 1);
}

double Curve::cover(double now) {
  const auto past = static_cast<std::ptrdiff_t>(step_at(now));
  if (2 * past > std::ssize(ends_)) {
    ends_.erase(ends_.begin(), ends_.begin() + past);
    polynomials_.erase(polynomials_.begin(),
                       polynomials_.begin() + past * std::ssize(last_) * std::ptrdiff_t{terms});
  }
  const std::size_t step = step_at(now);
  if (step + 1 < ends_.size()) {
    return ends_[step + 1];
  }
  return known_end();
}

double Curve::sample_after(double time) {
  const std::size_t step = step_at(time);
  if (step + 1 == ends_.size()) {
    return infinity;
  }
  for (int sample = 1; sample < samples_in_a_step; ++sample) {
    const double moment =
        ends_[step] + (ends_[step + 1] - ends_[step]) * sample / samples_in_a_step;
    if (moment > time) {
      return moment;
    }
  }
  return ends_[step + 1];
}

inline std::pair<double, double> Curve::point_at(std::size_t step, std::size_t clock,
                                                 double time) const {
  if (step + 1 == ends_.size()) {
    return {last_[clock], 0};
  }
  const double length = ends_[step + 1] - ends_[step];
  const double done = (time - ends_[step]) / length;
  const double left = 1 - done;
  const double* const term = &polynomials_[(step * last_.size() + clock) * terms];
  const double inner = term[3] + left * term[4];
  const double middle = term[2] + done * inner;
  const double outer = term[1] + left * middle;
  return {term[0] + done * outer,
          (outer + done * (left * (inner - done * term[4]) - middle)) / length};
}

std::optional<double> Curve::value_at(Cell clock, double time) const {
  if (time == shown_ || ends_.empty()) {
    return std::nullopt;
  }
  const auto found = std::ranges::lower_bound(rate_group_.clocks, clock);
  const auto position = static_cast<std::size_t>(found - rate_group_.clocks.begin());
  return point_at(known_step_at(time), position, time).first;
}

void Curve::transfer(Archive& archive) {
  for (std::vector<double>* numbers : {&ends_, &polynomials_, &last_, &slopes_.front()}) {
    archive.list(*numbers);
  }
  archive.values(regime_, length_, shown_, tiny_steps_, is_broken_);
}

void Curve::interpolate(double time) {
  const std::size_t step = step_at(time);
  for (std::size_t at = 0; at < last_.size(); ++at) {
    const auto [value, rate] = point_at(step, at, time);
    Word* const clock = caller_.memory() + rate_group_.clocks[at];
    clock[clock_cell::value] = to_word(value);
    clock[clock_cell::since] = to_word(time);
    clock[clock_cell::rate] = to_word(rate);
  }
  shown_ = time;
}

}  // namespace sosie::engine
