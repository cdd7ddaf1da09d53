#pragma once

#include "formats/energy/architecture.hpp"

namespace sosie::energy {

/// Applies the `[[changes]]` of a side file, in their order. Mutants are written in this form,
/// since it can be appended to any side file. Throws `InputError`.
void apply_changes(const toml::Node& side, Architecture& architecture);

}  // namespace sosie::energy
