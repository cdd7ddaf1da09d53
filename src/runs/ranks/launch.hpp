#pragma once

#include <memory>

#include "runs/ranks/transport.hpp"

namespace sosie::ranks {

/// Null unless `mpirun` has started this process beside others. To be called before any thread is
/// started. Throws `InputError` if this build has no MPI.
std::unique_ptr<Transport> join_launched_job();

}  // namespace sosie::ranks
