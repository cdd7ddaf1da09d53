#pragma once

#include "harness.hpp"
#include "subjects/model/localize.hpp"

namespace sosie::test {

/// The result of `sosie localize WORDS...`.
subjects::LocalizeReport localized(const Words& words);
subjects::LocalizeReport localized_model(const std::string& model, const Words& options = {});
subjects::LocalizeReport localized_table(const std::string& table, const Words& options = {});

/// Those that stand out, in the order of their names.
Words accused(const subjects::LocalizeReport& report);
const localization::Ranked& entry_of(const subjects::LocalizeReport& report,
                                     const std::string& name);

}  // namespace sosie::test
