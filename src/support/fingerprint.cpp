#include "support/fingerprint.hpp"

#include <fmt/core.h>

// The library is compiled in, so that there is none to load when the program starts.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sosie {

struct Fingerprint::State {
  XXH3_state_t hash;
};

Fingerprint::Fingerprint() : state_(std::make_unique<State>()) {
  XXH3_128bits_reset(&state_->hash);
}

Fingerprint::Fingerprint(Fingerprint&& other) noexcept = default;
Fingerprint& Fingerprint::operator=(Fingerprint&& other) noexcept = default;
Fingerprint::~Fingerprint() = default;

Fingerprint& Fingerprint::add(std::string_view part) {
  XXH64_canonical_t length;
  XXH64_canonicalFromHash(&length, part.size());
  XXH3_128bits_update(&state_->hash, &length, sizeof length);
  XXH3_128bits_update(&state_->hash, part.data(), part.size());
  return *this;
}

Fingerprint& Fingerprint::add(const std::vector<std::string>& parts) {
  for (const std::string& part : parts) {
    add(part);
  }
  return *this;
}

std::string Fingerprint::text() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(&state_->hash);
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace sosie
