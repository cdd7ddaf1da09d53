#pragma once

#include "formats/energy/architecture.hpp"
#include "formats/toml/document.hpp"

namespace sosie::energy {

/// Reads the keys `state` and `branches` of the side file, each of which may be null. The component
/// gives the ports that they may name. Throws `InputError`.
Behaviour read_behaviour(const Component& component, const toml::Node* states,
                         const toml::Node* branches);

}  // namespace sosie::energy
