#pragma once

#include "subjects/program/slicing/listing.hpp"

namespace sosie::slicing {

/// The lines from `first` up to, not including, `end`.
struct Window {
  std::size_t first = 0;
  std::size_t end = 0;

  auto operator<=>(const Window&) const = default;
};

/// A window in one of the listings.
struct Passage {
  std::size_t file = 0;
  Window window;

  auto operator<=>(const Passage&) const = default;
};

/// Each statement that is left, with all that it encloses. Later ones come first, so that a use is
/// deleted before its declaration is tried, and a statement comes before those inside it.
std::vector<Window> single_statements(const Listing& listing);

/// Windows of two to `longest` consecutive statements, which may be deletable only together, and
/// the first line of each statement without its body.
std::vector<Window> rows_of_statements(const Listing& listing, std::size_t longest);

/// For each word that from two to `most` statements have, those statements. They may lie far apart
/// and still be deletable only together, like a `final` field and its assignment.
std::vector<std::vector<Passage>> statements_by_word(const std::vector<Listing>& listings,
                                                     std::size_t most);

}  // namespace sosie::slicing
