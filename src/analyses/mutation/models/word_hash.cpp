// A polynomial hash, as in the string search of Karp and Rabin, over the characters of a text's
// words. The hash of any stretch follows from those of two prefixes, and that of an edited text
// from those of its pieces. The borders between words are not hashed, since an edit may move them.

#include "analyses/mutation/models/word_hash.hpp"

#include <algorithm>
#include <limits>

#include "support/lexer.hpp"

namespace sosie::mutation {
namespace {

constexpr std::uint64_t hash_base = 0x9E3779B97F4A7C15;

std::string without_references(std::string text) {
  for (const auto& [reference, plain] : {std::pair{"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}}) {
    for (std::size_t at = text.find(reference); at != std::string::npos;
         at = text.find(reference, at + 1)) {
      text.replace(at, std::string_view(reference).size(), plain);
    }
  }
  return text;
}

}  // namespace

void WordHash::Piece::append(std::string_view characters) {
  for (const char character : characters) {
    append(Piece{static_cast<unsigned char>(character), hash_base});
  }
}

void WordHash::Piece::append(const Piece& next) {
  hash = hash * next.scale + next.hash;
  scale *= next.scale;
}

WordHash::WordHash(const Source& original) : is_markup_(is_markup(original)) {
  Piece prefix;
  for (const Token& token : tokens_in(whole_of(original))) {
    prefix.append(token.text());
    begins_.push_back(token.span.begin);
    lengths_.push_back(lengths_.back() + token.text().size());
    hashes_.push_back(prefix.hash);
  }
  while (powers_.size() <= lengths_.back()) {
    powers_.push_back(powers_.back() * hash_base);
  }
}

WordHash::Piece WordHash::between(std::uint32_t begin, std::uint32_t end) const {
  const auto word_at = [&](std::uint32_t offset) {
    return static_cast<std::size_t>(std::ranges::lower_bound(begins_, offset) - begins_.begin());
  };
  const std::size_t first = word_at(begin);
  const std::size_t last = std::max(first, word_at(end));
  const std::uint64_t scale = powers_[lengths_[last] - lengths_[first]];
  return {hashes_[last] - hashes_[first] * scale, scale};
}

WordHash::Piece WordHash::words_in(const std::string& replacement) const {
  // A comment comes first, so that a text that begins with `<` is not taken for XML.
  const Source text{"", "//\n" + (is_markup_ ? without_references(replacement) : replacement)};
  Piece piece;
  for (const Token& token : tokens_in(whole_of(text))) {
    piece.append(token.text());
  }
  return piece;
}

std::uint64_t WordHash::of(const Mutant& mutant) const {
  std::vector<Edit> edits = mutant.repairs;
  edits.push_back({mutant.span, mutant.replacement});
  std::ranges::sort(edits, {}, [](const Edit& edit) { return edit.span.begin; });
  Piece whole;
  std::uint32_t done = 0;
  for (const auto& [span, replacement] : edits) {
    whole.append(between(done, span.begin));
    whole.append(words_in(replacement));
    done = span.end;
  }
  whole.append(between(done, std::numeric_limits<std::uint32_t>::max()));
  return whole.hash;
}

}  // namespace sosie::mutation
