#pragma once

#include "engine/lower/timed/state_map.hpp"

/// What the writers of tasks need to know about the form of an edge or a condition.
namespace sosie::engine {

[[nodiscard]] bool is_binary(const Edge& edge);
[[nodiscard]] bool is_urgent(const Edge& edge);

/// Whether it joins conditions without clocks, and comparisons of values that are built from clocks
/// by arithmetic alone.
[[nodiscard]] bool is_conjunction_of_bounds(const Expr& condition, const StateMap& state);

/// Counts the combinations of values of an edge's `select` variables.
[[nodiscard]] Word selections_of(const Model& model, const Edge& edge);
/// Gives those variables the combination with this number.
void bind_selection(CodeGenerator& codegen, const Edge& edge, const Value& selection);
/// Runs `body(selection)` with each combination bound.
void for_each_selection(CodeGenerator& codegen, const Edge& edge,
                        const std::function<void(const Value&)>& body);

}  // namespace sosie::engine
