#pragma once

#include "formats/common/syntax.hpp"
#include "formats/json/document.hpp"

namespace sosie::jani {

/// In the syntax that all languages share. A function of the model is called with `.` before its
/// name, so that it cannot be taken for a built-in one. Throws `InputError`.
syntax::Expr expression_of(const json::Node& node);

/// The same for one that is wrapped as `{"exp": ...}`.
syntax::Expr wrapped_expression_of(const json::Node& node);

/// For people to read, in the manner of PRISM.
std::string text_of(const syntax::Expr& written);

}  // namespace sosie::jani
