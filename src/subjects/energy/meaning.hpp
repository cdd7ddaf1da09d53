#pragma once

#include <string>

#include "formats/energy/architecture.hpp"

namespace sosie::energy {

/// A fingerprint of everything on which the architecture's energy depends. Two versions with the
/// same one draw the same energy in every test.
std::string meaning_of(const Architecture& architecture);

/// A hash of the same things that never changes, for the keys of stores and of random streams.
std::string store_key_of(const Architecture& architecture);

}  // namespace sosie::energy
