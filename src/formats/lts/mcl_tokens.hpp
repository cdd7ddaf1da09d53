#pragma once

#include "support/lexer.hpp"

namespace sosie::formats {

/// Returns the tokens of a formula, with its libraries included and its macros expanded, followed
/// by an `end` token. All spans lie in `source`: a token from a macro or a library has the span of
/// the call or of the `library` clause. Their texts may lie in `libraries`. Throws `InputError`.
std::vector<Token> mcl_tokens(const Source& source, Sources& libraries);

}  // namespace sosie::formats
