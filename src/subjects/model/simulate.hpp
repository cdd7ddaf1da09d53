#pragma once

#include "subjects/model/loaded_model.hpp"
#include "subjects/trace.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

struct SimulateOptions {
  std::vector<std::string> watches = {};
  std::int64_t first_run = 0;
  std::int64_t runs = 1;
  std::optional<double> until = {};
  bool has_runs = false;  ///< false leaves the number of runs to a `simulate` query
  bool has_seed = false;
  std::optional<std::string> force = {};  ///< the path of a file of overrides
  bool lists_messages = false;
  std::vector<std::string> only = {};  ///< which messages; see `MessageLister`
};

/// Throws `InputError` on wrong input, before anything reaches the sink.
SimulateEnd run_simulate(const ModelOptions& model, const SimulateOptions& options,
                         const std::atomic<bool>& interrupt, TraceSink& sink);

}  // namespace sosie::subjects
