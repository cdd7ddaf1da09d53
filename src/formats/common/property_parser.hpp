#pragma once

#include <optional>

#include "formats/common/expression_parser.hpp"

namespace sosie::syntax {

/// A property as written: `P>=0.9 [ F done ]`, `R{"cost"}=? [ C<=10 ]`, `E=? [ queue at 10 ]`.
struct Property {
  enum class Form : std::uint8_t {
    probability,        ///< `body` is a path formula or a pattern
    expectation,        ///< `body` is a value, perhaps at `time`
    reward_cumulative,  ///< `C`, or `C<=time`
    reward_instant,     ///< `I=time`
    reward_reaching,    ///< `body` is `F target`
  };

  Form form = Form::probability;
  Span span;
  bool asks_for_optimum = false;  ///< written `Pmax` or `Rmin`
  std::optional<Expr> reward = {};
  std::optional<Expr> threshold = {};  ///< a node of `Kind::bound`
  std::optional<Expr> body = {};
  std::optional<Expr> time = {};
};

}  // namespace sosie::syntax

namespace sosie {

/// Parses one property. An operator that simulation cannot answer gets an error that names it.
syntax::Property parse_property(Cursor& cursor, const Dialect& dialect);

/// Like `parse_property`, but nothing may follow the property.
syntax::Property parse_whole_property(Cursor cursor, const Dialect& dialect);

}  // namespace sosie
