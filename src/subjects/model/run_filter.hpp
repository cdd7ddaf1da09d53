#pragma once

#include "runs/run_loop.hpp"
#include "subjects/model/loaded_model.hpp"

namespace sosie::subjects {

/// Picks the runs that a `simulate` query with a condition wants to see, by making each once
/// without showing it.
class RunFilter {
 public:
  /// The arguments must outlive it.
  RunFilter(const LoadedModel& subject, const Property& query, const Request& request,
            const std::atomic<bool>& stop);

  /// A run that fails is admitted too, so that its fault is seen.
  bool admits(std::int64_t run);
  [[nodiscard]] bool has_enough() const { return admitted_ >= wanted_; }
  [[nodiscard]] std::string summary() const;

 private:
  engine::Engine engine_;
  RunLoop loop_;
  std::int64_t wanted_;
  std::int64_t tried_ = 0;
  std::int64_t admitted_ = 0;
};

}  // namespace sosie::subjects
