#pragma once

#include "formats/energy/architecture.hpp"

namespace sosie::energy {

/// Reads the table `[tests]` of the side file, which may be null. Throws `InputError`.
Testing read_testing(const toml::Node* table, const Architecture& architecture);

}  // namespace sosie::energy
