#pragma once

#include <cstdint>
#include <span>

#include "subjects/model/loaded_model.hpp"

namespace sosie::subjects {

/// A value with more cells is not shown unless it is asked for.
constexpr std::int64_t most_default_cells = 12;

/// Adds the columns of one value. Throws `InputError` if it has none, or if there are too many.
void add_columns(const std::string& name, const Expr& value, std::vector<Watch>& watches);

/// The columns for these expressions: one for each cell of a record or array, and the size of a
/// set or queue. Without any, the `goal_watches` and then the model's small shared variables.
std::vector<Watch> read_watches(LoadedModel& subject, const std::vector<std::string>& texts,
                                std::span<const Property> goals = {},
                                std::span<const std::size_t> constituents = {});

/// Whether a small group is shown whole even if some of its members are given.
enum class SmallGroups : std::uint8_t { like_large, whole };

/// The columns for what these goals read, also through functions, labels and formulas. Of a large
/// group they show the given constituents, usually those of a violation, or without any an
/// aggregate such as the least value. None of them can fault.
///
/// It may add local variables to the model, so call it before the model is copied for a slice.
std::vector<Watch> goal_watches(LoadedModel& subject, std::span<const Property> goals,
                                std::span<const std::size_t> constituents = {},
                                SmallGroups small_groups = SmallGroups::like_large);

/// The columns for the parts of variables that these conditions name with constant indices, such
/// as `load[17]` and `previous(truck[3].gap)`.
std::vector<Watch> named_in(LoadedModel& subject, std::span<const Expr> conditions);

}  // namespace sosie::subjects
