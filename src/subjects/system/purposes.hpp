#pragma once

#include "subjects/system/transform.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

struct PurposeReport {
  struct Result {
    std::string purpose;
    /// The file of its test. Empty if the purpose cannot be reached.
    std::optional<std::string> path = {};
    lts::Graph test = {};
    /// A shortest trace with which the test passes.
    std::vector<std::string> trace = {};
    std::size_t explored = 0;
  };

  std::string subject;
  std::vector<Result> results = {};
  std::shared_ptr<const lts::Labels> labels = {};
  std::vector<Diagnostic> warnings = {};
  Timing timing = {};

  [[nodiscard]] std::int64_t tests() const;
};

/// Writes a test for each purpose that can be reached. Throws `InputError`, before it writes any.
PurposeReport generate_from_purposes(const LtsOptions& options, const std::atomic<bool>& interrupt);

}  // namespace sosie::subjects
