#pragma once

#include <optional>

#include "formats/common/expression_parser.hpp"

namespace sosie::syntax {

/// A property as written: `P>=0.9 [ F done ]`, `R{"cost"}=? [ C<=10 ]`, `E=? [ queue at 10 ]`.
struct Property {
  enum class Form : std::uint8_t {
    probability,        ///< `body` is a path formula or a pattern
    expectation,        ///< `body` is a value, perhaps at `time`
    reward_cumulative,  ///< perhaps up to `time`
    reward_instant,     ///< at `time`
    reward_reaching,    ///< `body` is `F target`
  };

  Form form = Form::probability;
  Span span;
  bool asks_for_optimum = false;  ///< written `Pmax` or `Rmin`
  std::optional<Expr> reward = {};
  std::optional<Expr> threshold = {};  ///< of kind `bound`
  std::optional<Expr> body = {};
  std::optional<Expr> time = {};
};

}  // namespace sosie::syntax

namespace sosie {

/// Reads one property, and refuses by name the operators that runs cannot answer.
syntax::Property parse_property(Cursor& cursor, const Dialect& dialect);

/// The same, for a cursor that holds nothing else.
syntax::Property parse_whole_property(Cursor cursor, const Dialect& dialect);

}  // namespace sosie
