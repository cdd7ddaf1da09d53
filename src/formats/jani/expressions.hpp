#pragma once

#include "formats/common/syntax.hpp"
#include "formats/json/document.hpp"

namespace sosie::jani {

/// Translates a JANI expression to the syntax tree that all languages share. A call of one of the
/// model's functions gets a `.` before the name, so that it cannot be taken for a built-in
/// function. Throws `InputError`.
syntax::Expr expression_of(const json::Node& node);

/// Like `expression_of`, for an expression that is wrapped as `{"exp": ...}`.
syntax::Expr wrapped_expression_of(const json::Node& node);

/// The expression as readable text, in a notation like PRISM's.
std::string text_of(const syntax::Expr& written);

}  // namespace sosie::jani
