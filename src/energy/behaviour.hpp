#pragma once

#include <functional>

#include "energy/architecture.hpp"
#include "formats/toml/document.hpp"

namespace sosie::energy {

/// From the keys `state` and `branches` of the side file, each of which may be null.
Behaviour read_behaviour(const Component& component, const toml::Node* states,
                         const toml::Node* branches);

/// Calls `visit` on each part of its conditions and values.
void for_each_term(const Behaviour& behaviour, const std::function<void(const Term&)>& visit);

/// These throw `InputError`. A whole number has 32 bits, and an amount is not negative.
std::int64_t whole_in(const toml::Node& node);
double amount_in(const toml::Node& node);

}  // namespace sosie::energy
