#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sosie {

/// A 128-bit xxHash (XXH3), to decide whether two things are the same without keeping both. It is
/// never stored: what goes into a file uses `StableHash`.
class Fingerprint {
 public:
  Fingerprint();
  Fingerprint(Fingerprint&& other) noexcept;
  Fingerprint& operator=(Fingerprint&& other) noexcept;
  ~Fingerprint();

  /// The boundaries between parts count: "ab", "c" differs from "a", "bc".
  Fingerprint& add(std::string_view part);
  Fingerprint& add(const std::vector<std::string>& parts);
  /// Returns the hash as 32 hexadecimal digits.
  [[nodiscard]] std::string text() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

template <typename... Parts>
std::string fingerprint_of(const Parts&... parts) {
  Fingerprint fingerprint;
  (fingerprint.add(parts), ...);
  return fingerprint.text();
}

}  // namespace sosie
