#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "runs/ranks/follower.hpp"
#include "subjects/traffic/protocol.hpp"
#include "support/helper_process.hpp"

namespace sosie::traffic {

/// The workers that run SUMO: one for each job that is under way. Any thread may use it.
class Fleet {
 public:
  /// Hands each reply to `take`, the last being `done` or an incident. It ends early, and with it
  /// the worker, once `is_stopping` says so. Throws `InputError` if there is no worker to start.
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
