#pragma once

#include <functional>
#include <string>
#include <vector>

#include "formats/xml/document.hpp"

namespace sosie::traffic {

/// The word that stands for the whole network in place of an edge's id.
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

  /// Whether it measures the traffic, as `NV` and `AW` do.
  [[nodiscard]] bool measures_traffic() const {
    return kind == Kind::count || kind == Kind::waiting;
  }
};

/// Throws `InputError`.
Term parse_formula(const xml::Text& text);

/// Returns a normal form. Two formulas have the same one only if they always have the same value.
std::string canonical_text(const Term& term);

/// Visits each term before its operands.
void for_each_term(const Term& root, const std::function<void(const Term&)>& visit);

}  // namespace sosie::traffic
