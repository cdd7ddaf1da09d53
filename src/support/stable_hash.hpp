#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sosie {

/// The 128-bit hash that stored formats are defined by: mutant ids, the keys of stores, and the
/// checksums in written files. Its values must never change. To compare two things within one call
/// of the program, use `Fingerprint`.
class StableHash {
 public:
  /// The boundaries between parts count: "ab", "c" differs from "a", "bc".
  StableHash& add(std::string_view part);
  StableHash& add(const std::vector<std::string>& parts);
  /// Returns the hash as 32 hexadecimal digits.
  [[nodiscard]] std::string text() const;

 private:
  void absorb(std::uint64_t word);

  std::uint64_t high_ = 0;
  std::uint64_t low_ = 1;
};

template <typename... Parts>
std::string stable_hash_of(const Parts&... parts) {
  StableHash hash;
  (hash.add(parts), ...);
  return hash.text();
}

/// Restores a text to the form in which its checksum was taken, if version control has since
/// changed its line breaks.
std::string without_carriage_returns(std::string text);

}  // namespace sosie
