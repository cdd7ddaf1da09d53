#pragma once

#include "commands/lts/transform.hpp"
#include "support/diagnostic.hpp"

namespace sosie::commands {

struct PurposeReport {
  struct Result {
    std::string purpose;
    /// Of its test. Empty if it cannot be reached.
    std::optional<std::string> path = {};
    lts::Graph test = {};
    /// A shortest one that passes.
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

}  // namespace sosie::commands
