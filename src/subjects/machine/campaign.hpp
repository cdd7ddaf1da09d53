#pragma once

#include "subjects/machine/machine_options.hpp"
#include "subjects/suite_folder.hpp"

namespace sosie::subjects {

/// Runs the campaign. With `next_name` it makes its own tests, and gives those that it keeps,
/// unless it was interrupted. Throws `InputError`.
std::optional<ChosenSuite> mutate_machine(const Call& call, const MachineOptions& options,
                                          Campaign& campaign,
                                          const std::function<std::string()>& next_name = {});

/// How the tests in the folder of `-o` are stored. Throws `InputError` if its index is the user's.
SuiteFormat format_of_machine_suite(const Call& call);

}  // namespace sosie::subjects
