#pragma once

#include "formats/jani/scope.hpp"

namespace sosie::jani {

/// The rate of each destination of a CTMC's edge, if the file gives the edge the sum of these rates
/// and each destination its share of the sum. Otherwise the list is empty. Throws `InputError`.
std::vector<Expr> destination_rates(const json::Node& edge, Scope& scope, const Context& context);

}  // namespace sosie::jani
