#pragma once

#include "subjects/model/explain_causes.hpp"

namespace sosie::subjects {

/// Replays the whole model without and with the best explanation, for what its page draws. The run
/// must have a violation. Without an explanation, the curves have only the failing run.
RunComparison compare_runs(ExplainSetup& setup, const SearchedRun& run,
                           const std::atomic<bool>& stop);

/// Whether the receiver has any code that reads this type of message.
bool is_readable(const EntityTable& entity_table, const MessageEvent& message);

}  // namespace sosie::subjects
