#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "runs/ranks/follower.hpp"
#include "subjects/traffic/protocol.hpp"
#include "support/helper_process.hpp"

namespace sosie::traffic {

/// A pool of the worker processes that run SUMO, one for each job under way. Any thread may use it.
class Fleet {
 public:
  /// Passes each reply to `take`. The last is `done` or an incident. Once `is_stopping` returns
  /// true, the job ends early and its worker is stopped. Throws `InputError` if the worker program
  /// is missing.
  void carry_out(const Job& job, const std::function<void(const Reply&)>& take,
                 const std::function<bool()>& is_stopping);

 private:
  std::unique_ptr<HelperProcess> hire();

  std::mutex mutex_;
  std::vector<std::unique_ptr<HelperProcess>> idle_;
};

/// Carries out the leader's jobs on another rank.
ranks::Service service_for_jobs();

}  // namespace sosie::traffic
