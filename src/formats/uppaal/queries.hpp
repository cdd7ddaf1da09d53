#pragma once

#include "formats/uppaal/checker.hpp"

namespace sosie::uppaal {

/// Reads a statistical query. Throws `Unanswerable` for an exhaustive query or one about a
/// strategy, and `InputError` for any other problem.
Property read_query(const Span& text, Checker& checker);

/// Reads an expression to be shown in a trace. It may use the same names as a query.
Expr read_watch(const Span& text, Checker& checker);

}  // namespace sosie::uppaal
