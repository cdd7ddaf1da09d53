#include "engine/runtime/timed/scanner.hpp"

namespace sosie::engine {

Scanner::Scanner(const RaceTables& tables, const Caller& caller)
    : tables_(tables), caller_(caller), task_frame_(caller.task_frame()) {
  curves_.reserve(tables.rate_groups.size());
  for (const RateGroup& rate_group : tables.rate_groups) {
    curves_.push_back(rate_group.is_flow ? std::make_unique<Curve>(
                                               rate_group, tables.tasks[rate_group.task.id], caller)
                                         : nullptr);
    for (const Cell clock : rate_group.clocks) {
      curves_by_clock_[clock] = curves_.back().get();
    }
  }
}

double Scanner::end_of_flows(const Scan& scan) const {
  double end = infinity;
  for (const std::uint32_t rate_group : scan.flows) {
    end = std::min(end, curves_[rate_group]->known_end());
  }
  return end;
}

double Scanner::sample_after(const Scan& scan, double time) const {
  if (time >= end_of_time) {
    return infinity;
  }
  double moment = scan.is_opaque ? grid_after(time) : infinity;
  for (const std::uint32_t rate_group : scan.flows) {
    moment = std::min(moment, curves_[rate_group]->sample_after(time));
  }
  return moment;
}

}  // namespace sosie::engine
