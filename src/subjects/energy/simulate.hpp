#pragma once

#include "subjects/call.hpp"
#include "subjects/trace.hpp"

namespace sosie::subjects {

/// Shows the energy of an architecture under the inputs of each test, as one run. Throws
/// `InputError` on wrong input, before anything reaches the sink.
SimulateEnd replay_tests(const SubjectFile& model, const std::vector<std::string>& paths,
                         TraceSink& sink);

}  // namespace sosie::subjects
