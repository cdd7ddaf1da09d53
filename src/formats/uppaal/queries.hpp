#pragma once

#include "formats/uppaal/checker.hpp"

namespace sosie::uppaal {

/// Throws `Unanswerable` for an exhaustive query or one about a strategy, and else `InputError`.
Property read_query(const Span& text, Checker& checker);

/// A value that a query could show.
Expr read_watch(const Span& text, Checker& checker);

}  // namespace sosie::uppaal
