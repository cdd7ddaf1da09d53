#pragma once

#include <set>

#include "formats/machines/code.hpp"

namespace sosie::machines {

/// Reads an ECMAScript expression, if `.sos` has one with the same meaning. Throws `InputError`
/// otherwise.
Expr value_in_ecmascript(const Span& text, CodeReader& code);

/// Returns a word or operator of `.sos` as it is written in an SCXML document that uses ECMAScript.
std::string spelt_in_ecmascript(const std::string& word);

/// The possible side effects of the expression in a <log>, which Sosie never evaluates.
struct SideEffects {
  bool assigns = false;
  /// The first name that is neither declared nor built in, and so would raise an error. Empty if
  /// there is none.
  std::string unknown_name = {};
};

SideEffects side_effects_of(std::string_view expression, const std::set<std::string>& data);

}  // namespace sosie::machines
