#pragma once

#include "subjects/energy/architecture.hpp"

namespace sosie::energy {

/// Makes the `[[changes]]` of a side file, in their order. Since they can be added to the end of
/// any side file, they are how mutants are written. Throws `InputError`.
void apply_changes(const toml::Node& side, Architecture& architecture);

}  // namespace sosie::energy
