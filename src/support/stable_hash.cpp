// Each part goes in as its length and then its bytes, eight to a word, so different lists of parts
// give different words. Each word is mixed into both halves of the state by `random::derive`. This
// guards against chance, not against malice.

#include "support/stable_hash.hpp"

#include "support/random.hpp"

namespace sosie {

void StableHash::absorb(std::uint64_t word) {
  high_ = random::derive(high_, word);
  low_ = random::derive(low_ ^ word, high_);
}

StableHash& StableHash::add(std::string_view part) {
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

StableHash& StableHash::add(const std::vector<std::string>& parts) {
  for (const std::string& part : parts) {
    add(part);
  }
  return *this;
}

std::string StableHash::text() const {
  // Each mutant's id takes two of these, and a formatting call would be most of its cost.
  constexpr std::string_view hexadecimal = "0123456789abcdef";
  constexpr std::size_t word_digits = 16;
  std::string digits(2 * word_digits, '0');
  char* const first = digits.data();
  for (std::size_t at = 0; at < word_digits; ++at) {
    const std::size_t shift = 4 * (word_digits - 1 - at);
    first[at] = hexadecimal[(low_ >> shift) % 16];
    first[word_digits + at] = hexadecimal[(high_ >> shift) % 16];
  }
  return digits;
}

std::string without_carriage_returns(std::string text) {
  std::erase(text, '\r');
  return text;
}

}  // namespace sosie
