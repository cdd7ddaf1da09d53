#pragma once

#include <functional>
#include <string>
#include <vector>

#include "formats/xml/document.hpp"

namespace sosie::traffic {

/// In the place of an edge: the whole network.
constexpr std::string_view all_edges = "ALL";

struct Term {
  enum class Kind : std::uint8_t {
    number,
    count,
    waiting,
    negate,
    add,
    subtract,
    multiply,
    divide
  };

  Kind kind = Kind::number;
  double number = 0;
  std::string edge = {};
  std::vector<Term> operands = {};
  Span span = {};  ///< with its brackets
  Span mark = {};  ///< the digits, the operator, or the function's name
  Span edge_span = {};

  /// `NV` or `AW`.
  [[nodiscard]] bool is_gauge() const { return kind == Kind::count || kind == Kind::waiting; }
};

/// Throws `InputError`.
Term parse_formula(const xml::Text& text);

/// A text that formulas share only if they always have the same value.
std::string canonical_text(const Term& term);

/// Parents first.
void for_each_term(const Term& root, const std::function<void(const Term&)>& visit);

}  // namespace sosie::traffic
