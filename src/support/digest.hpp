#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sosie {

/// A fingerprint of 128 bits, the same on every machine. It guards against chance, not malice.
class Digest {
 public:
  /// Where one part ends and the next begins matters.
  Digest& add(std::string_view part);
  /// 32 hexadecimal digits.
  [[nodiscard]] std::string text() const;

 private:
  void absorb(std::uint64_t word);

  std::uint64_t high_ = 0;
  std::uint64_t low_ = 1;
};

template <typename... Parts>
std::string digest_of(const Parts&... parts) {
  Digest digest;
  (digest.add(parts), ...);
  return digest.text();
}

/// A text as its digest was taken when it was written, though version control may since have
/// changed its line breaks.
std::string without_carriage_returns(std::string text);

}  // namespace sosie
