#pragma once

#include "subjects/traffic/worker/reporter.hpp"

namespace sosie::sumo {

/// Loads the job's scenario and answers the job. It leaves the process unfit for another.
void carry_out(const traffic::Job& job, Reporter& reporter);

}  // namespace sosie::sumo
