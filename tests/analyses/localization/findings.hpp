#pragma once

#include "commands/localize.hpp"
#include "harness.hpp"

namespace sosie::test {

/// The result of `sosie localize WORDS...`.
commands::LocalizeReport localized(const Words& words);
commands::LocalizeReport localized_model(const std::string& model, const Words& options = {});
commands::LocalizeReport localized_table(const std::string& table, const Words& options = {});

/// Those that stand out, in the order of their names.
Words accused(const commands::LocalizeReport& report);
const localization::Ranked& entry_of(const commands::LocalizeReport& report,
                                     const std::string& name);

}  // namespace sosie::test
