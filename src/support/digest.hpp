#pragma once

#include "support/stable_hash.hpp"

namespace sosie {

using Digest = StableHash;

template <typename... Parts>
std::string digest_of(const Parts&... parts) {
  return stable_hash_of(parts...);
}

}  // namespace sosie
