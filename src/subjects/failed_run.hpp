#pragma once

#include <cstdint>
#include <string>

#include "support/diagnostic.hpp"

namespace sosie::subjects {

/// A run that failed, and how to see it again.
struct FailedRun {
  std::int64_t run = 0;
  Diagnostic diagnostic;
  std::string replay;  ///< a command line; empty if the diagnostic tells all
};

}  // namespace sosie::subjects
