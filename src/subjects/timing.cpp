#include "subjects/timing.hpp"

#include <sys/resource.h>
#include "runs/ranks/rank_pool.hpp"

namespace sosie::subjects {

void Stopwatch::stop(Timing& timing, const ranks::RankPool* rank_pool) const {
  timing.seconds = std::chrono::duration<double>(Clock::now() - start_).count();
  timing.cpu_seconds = cpu_seconds() - cpu_start_;
  if (rank_pool != nullptr) {
    timing.ranks = rank_pool->ranks();
    timing.handed_out = rank_pool->calls_made();
  }
}

double Stopwatch::cpu_seconds() {
  double seconds = 0;
  for (const auto whose : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(whose, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
      seconds += static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
    }
  }
  return seconds;
}

}  // namespace sosie::subjects
