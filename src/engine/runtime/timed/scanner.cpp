#include "engine/runtime/timed/scanner.hpp"

#include <cmath>

namespace sosie::engine {
namespace {

/// Every 1/128 up to the time 128, and 8,192 times in each later doubling. The grid is fixed, so
/// that what is found does not depend on where a search has begun.
double grid_after(double time) {
  constexpr int finest = -7;
  constexpr int digits = 13;
  const double step = std::ldexp(1.0, std::max(finest, std::ilogb(std::max(time, 1.0)) - digits));
  return (std::floor(time / step) + 1) * step;
}

}  // namespace

Scanner::Scanner(const RaceTables& tables, const Caller& caller)
    : tables_(tables), caller_(caller), desk_(caller.desk()) {
  curves_.reserve(tables.paces.size());
  for (const Pace& pace : tables.paces) {
    curves_.push_back(pace.is_flow ? std::make_unique<Curve>(pace, tables.tasks[pace.task], caller)
                                   : nullptr);
  }
}

double Scanner::sample_after(const Scan& scan, double time) const {
  if (time >= end_of_time) {
    return infinity;
  }
  double moment = scan.is_opaque ? grid_after(time) : infinity;
  for (const std::uint32_t pace : scan.flows) {
    moment = std::min(moment, curves_[pace]->sample_after(time));
  }
  return moment;
}

}  // namespace sosie::engine
