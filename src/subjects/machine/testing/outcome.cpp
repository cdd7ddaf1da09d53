#include "subjects/machine/testing/outcome.hpp"

#include <fmt/core.h>

namespace sosie::machines {

std::string TestOutcome::describe(const Alphabet& alphabet) const {
  if (verdict == TestVerdict::pass) {
    return "";
  }
  const std::string place =
      trace.empty() ? "at the start" : "after " + machines::describe(trace, alphabet);
  return verdict == TestVerdict::fail
             ? fmt::format("{}: expected {}, got {}", place, expected, came)
             : fmt::format("{}: {}", place, came);
}

}  // namespace sosie::machines
