#pragma once

#include <set>

#include "formats/machines/code.hpp"

namespace sosie::machines {

/// An expression of ECMAScript, as far as `.sos` has one with the same meaning. Throws
/// `InputError`.
Expr value_in_ecmascript(const Span& text, CodeReader& code);

/// A word of `.sos`, as an SCXML document in ECMAScript has it.
std::string spelt_in_ecmascript(const std::string& word);

/// What an expression that is never evaluated, that of a <log>, might do besides giving a value.
struct SideEffects {
  bool assigns = false;
  /// The first that is neither data nor built in, so that it raises an error; or empty.
  std::string unknown_name = {};
};

SideEffects side_effects_of(std::string_view expression, const std::set<std::string>& data);

}  // namespace sosie::machines
