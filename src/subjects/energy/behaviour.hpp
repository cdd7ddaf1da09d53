#pragma once

#include "formats/toml/document.hpp"
#include "subjects/energy/architecture.hpp"

namespace sosie::energy {

/// From the keys `state` and `branches` of the side file, each of which may be null.
Behaviour read_behaviour(const Component& component, const toml::Node* states,
                         const toml::Node* branches);

/// Where a condition or a value first reads this input port, if any does.
std::optional<Span> first_read(const Behaviour& behaviour, std::size_t port);

/// These throw `InputError`. A whole number has 32 bits, and an amount is not negative.
std::int64_t whole_in(const toml::Node& node);
double amount_in(const toml::Node& node);

}  // namespace sosie::energy
