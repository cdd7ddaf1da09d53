#pragma once

#include <functional>

#include "formats/common/property_parser.hpp"
#include "model/model.hpp"

namespace sosie {

/// The language-specific functions that `check_property` needs.
struct PropertyScope {
  const Model& model;
  /// Types an expression over the model's state.
  std::function<Expr(const syntax::Expr&)> check;
  /// The reward structure that the property selects.
  std::function<std::vector<RewardItem>(const syntax::Property&)> rewards;
  /// Checks the domain of a binder such as `t in truck`, and calls `inside` while `check` knows its
  /// variable. Only a language with binders needs it.
  std::function<Binder(const syntax::Expr& binder, const std::function<void()>& inside)> bind = {};
};

/// Whether this is the name of a measure such as `total`.
bool is_measure(const std::string& name);

/// Type-checks a property, and leaves its name empty. Throws `InputError` if it is wrong or not
/// supported.
Property check_property(const syntax::Property& written, const PropertyScope& scope);

}  // namespace sosie
