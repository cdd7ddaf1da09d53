#pragma once

#include "analyses/localization/intervention/baseline.hpp"
#include "subjects/model/localize_versions.hpp"

namespace sosie::subjects {

/// `graph` is that of the model. The links that only the baseline has are added to it.
localization::BaselineDifferences differences_from_baseline(LocalizedVersions& versions,
                                                            Graph& graph);

}  // namespace sosie::subjects
