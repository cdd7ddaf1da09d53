#pragma once

#include "analyses/explanation/search.hpp"
#include "subjects/model/explain_setup.hpp"

namespace sosie::subjects {

/// What has been found out about one failing run of a system of systems.
struct SearchedRun {
  std::int64_t run = 0;
  std::optional<explanation::Violation> violation = {};
  explanation::SearchResult search = {};
  /// The explanations of the search, in the model's terms.
  std::vector<NamedCauses> named = {};
  /// A fault of the whole model, in a part that the slice lacks.
  std::optional<Diagnostic> fault = {};
};

/// Searches the causes of these failing runs, and fills in the report on the run with the shortest
/// story.
void explain_by_causes(ExplainSetup& setup, const std::vector<std::int64_t>& failing,
                       const Execution& execution, const OnProgress& progress,
                       ExplainReport& report);

}  // namespace sosie::subjects
