#include "engine/runtime/timed/scanner.hpp"

namespace sosie::engine {

Scanner::Scanner(const RaceTables& tables, const Caller& caller)
    : tables_(tables), caller_(caller), task_frame_(caller.task_frame()) {
  curves_.reserve(tables.paces.size());
  for (const Pace& pace : tables.paces) {
    curves_.push_back(pace.is_flow ? std::make_unique<Curve>(pace, tables.tasks[pace.task], caller)
                                   : nullptr);
    for (const Cell clock : pace.clocks) {
      curves_by_clock_[clock] = curves_.back().get();
    }
  }
}

double Scanner::end_of_flows(const Scan& scan) const {
  double end = infinity;
  for (const std::uint32_t pace : scan.flows) {
    end = std::min(end, curves_[pace]->known_end());
  }
  return end;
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
