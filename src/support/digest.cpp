#include "support/digest.hpp"

#include <fmt/core.h>

#include "support/random.hpp"

namespace sosie {

void Digest::absorb(std::uint64_t word) {
  high_ = random::derive(high_, word);
  low_ = random::derive(low_ ^ word, high_);
}

Digest& Digest::add(std::string_view part) {
  constexpr std::size_t word_bytes = 8;
  absorb(part.size());
  for (std::size_t at = 0; at < part.size(); at += word_bytes) {
    std::uint64_t word = 0;
    for (const char byte : part.substr(at, word_bytes)) {
      word = word << 8U | static_cast<unsigned char>(byte);
    }
    absorb(word);
  }
  return *this;
}

std::string Digest::text() const {
  return fmt::format("{:016x}{:016x}", low_, high_);
}

std::string without_carriage_returns(std::string text) {
  std::erase(text, '\r');
  return text;
}

}  // namespace sosie
