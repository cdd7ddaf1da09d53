#include "engine/chain_methods.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "support/error.hpp"
#include "support/interrupted.hpp"

namespace sosie::engine {
namespace {

/// The graph needs no compiling to begin with, only the lowering of its recorder.
constexpr double seconds_to_lower_an_instruction = 0.5e-6;

/// Calls `make` once for all threads, and sets the seconds of a setup by whether it has succeeded.
void set_up_once(std::once_flag& is_done, std::atomic<double>& seconds,
                 const std::function<bool()>& make) {
  std::call_once(is_done, [&] {
    try {
      seconds = make() ? 0 : infinity;
    } catch (const InputError&) {
      seconds = infinity;  // the chain is within its limits, but this form of it is not
    } catch (const Interrupted&) {
      seconds = infinity;  // the job comes to its end with the methods that it has
    }
  });
}

}  // namespace

bool ChainMethods::suit(const Model& model, const Observation& observation) {
  return std::holds_alternative<MarkovChain>(model.dynamics) && !observation.goals.empty() &&
         !observation.reports_rows && !observation.can_pause && !observation.is_traced;
}

ChainMethods::ChainMethods(const SharedCode& code, CodeCache* cache, bool is_rewritten)
    : code_(code),
      cache_(cache),
      graph_seconds_(seconds_to_lower_an_instruction *
                     static_cast<double>(code.lowered.program.instructions)),
      lane_seconds_(is_rewritten ? infinity : LaneCode::expected_seconds(code.lowered.program)),
      tuning_seconds_(expected_seconds_of_tuning(code.lowered.program)) {}

void ChainMethods::anticipate(std::int64_t runs, int threads) {
  sure_runs_of_thread_ = runs / threads;
  threads_ = threads;
  ++series_;
}

std::unique_ptr<Measurements> ChainMethods::borrow() {
  const std::lock_guard lock(mutex_);
  // The threads of another rank anticipate their runs one by one.
  threads_ = std::max(threads_.load(), ++lent_);
  if (spare_.empty()) {
    return std::make_unique<Measurements>();
  }
  std::unique_ptr<Measurements> measurements = std::move(spare_.back());
  spare_.pop_back();
  return measurements;
}

void ChainMethods::give_back(std::unique_ptr<Measurements> measurements) {
  const std::lock_guard lock(mutex_);
  --lent_;
  spare_.push_back(std::move(measurements));
}

void ChainMethods::update(Measurements& measurements) const {
  if (const std::int64_t series = series_; std::exchange(measurements.series, series) != series) {
    measurements.choice.anticipate(sure_runs_of_thread_);
  }
}

std::size_t ChainMethods::bytes_of_graph() const {
  constexpr std::size_t mebibyte = std::size_t{1} << 20;
  constexpr std::size_t of_all_threads = 256 * mebibyte;
  return std::clamp(of_all_threads / static_cast<std::size_t>(threads_), 4 * mebibyte,
                    64 * mebibyte);
}

double ChainMethods::setup_seconds(Method method) const {
  switch (method) {
    case Method::interpreter:
      return code_.tiering.compiled() != nullptr ? infinity : 0;
    case Method::native:
      return code_.tiering.expected_seconds();
    case Method::graph:
      return graph_seconds_;
    case Method::lanes:
      return lane_seconds_;
    default:
      return tuning_seconds_;
  }
}

double ChainMethods::compile_seconds() const {
  double seconds = lane_compile_seconds_;
  if (graph_code_) {
    seconds += graph_code_->recorder_tiering.compile_seconds().value_or(0) +
               graph_code_->walker_tiering.compile_seconds().value_or(0);
  }
  return seconds + (tuned_code_ ? tuned_code_->tiering.compile_seconds().value_or(0) : 0);
}

TunedCode* ChainMethods::tuned_code() {
  set_up_once(has_tuned_code_, tuning_seconds_, [&] {
    if (std::optional<Lowered> tuned = tuned_program(code_)) {
      tuned_code_.emplace(std::move(*tuned));
    }
    return tuned_code_.has_value();
  });
  return tuned_code_ ? &*tuned_code_ : nullptr;
}

GraphCode* ChainMethods::graph_code() {
  set_up_once(has_graph_code_, graph_seconds_, [&] {
    const Model& chain = code_.entity_table.model();
    if (std::optional<Readings> readings = readings_of(chain, code_.observation)) {
      graph_code_.emplace(chain, code_.observation, std::move(*readings), cache_);
      graph_code_->recorder_tiering.anticipate(0, threads_);
      graph_code_->walker_tiering.anticipate(0, threads_);
    }
    return graph_code_.has_value();
  });
  return graph_code_ ? &*graph_code_ : nullptr;
}

const LaneCode* ChainMethods::lane_code() {
  set_up_once(has_lane_code_, lane_seconds_, [&] {
    if (std::optional<LanePlan> plan = lane_plan_of(code_.entity_table.model(), code_.lowered)) {
      const auto start = std::chrono::steady_clock::now();
      lane_code_.emplace(std::move(*plan), LaneCode::host_lanes());
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      lane_compile_seconds_ = taken.count();
    }
    return lane_code_.has_value();
  });
  return lane_code_ ? &*lane_code_ : nullptr;
}

}  // namespace sosie::engine
