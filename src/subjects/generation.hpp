#pragma once

#include <optional>
#include <string>
#include <vector>

#include "subjects/campaign.hpp"
#include "subjects/grid.hpp"

namespace sosie::subjects {

struct GenerateOptions {
  /// The number of random tests. Where it is empty, the kind of subject decides.
  std::optional<std::int64_t> count = {};
  /// Whether a campaign is to score the new tests, where none has chosen them.
  bool scores = false;
};

struct GenerateReport {
  /// A test that was written, and what its subject has to say about it.
  struct WrittenTest {
    std::string path;
    /// The rest of its row in the table.
    Row cells = {};
    /// The rest of its entry in the JSON.
    JsonFields fields = {};
  };

  std::string subject;
  std::uint64_t seed = 0;
  /// The table of the tests, with its headings only. The first column is for their paths.
  Grid table = {};
  std::vector<WrittenTest> tests = {};
  /// The campaign that has chosen or scored the tests, if there was one.
  std::optional<MutateReport> campaign = {};
  std::vector<Diagnostic> warnings = {};
  SessionCost effort = {};
};

}  // namespace sosie::subjects
