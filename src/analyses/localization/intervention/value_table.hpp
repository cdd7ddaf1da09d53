#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyses/localization/intervention/change.hpp"

namespace sosie::localization {

/// The values that the members of one kind have for one attribute, or links for `delay` or `loss`.
struct ValueColumn {
  std::size_t kind = 0;
  std::string title;      ///< as in `truck.brake`
  std::string attribute;  ///< as in `brake`
  std::size_t slot = 0;   ///< as in `NewValue`
  TypeRef type;
  std::optional<VariableId> variable = {};  ///< empty for links
  bool is_varied = true;

  std::vector<EntityId> members = {};
  std::vector<Word> values = {};
  std::vector<Word> declared = {};  ///< the values without the setup

  [[nodiscard]] double number_of(Word value) const;
  [[nodiscard]] bool has_equal_values() const;
  /// The value that most members have; of several such, the least.
  [[nodiscard]] Word mode() const;
  /// The change that gives the member at this position another value.
  [[nodiscard]] Change change(const Graph& graph, std::size_t position, Word mended) const;
};

std::vector<ValueColumn> value_columns(const EntityTable& entity_table, const Graph& graph,
                                       const Setup& setup);

/// The attributes that the user wants varied or kept, each as `brake` or as `truck.brake`.
struct AttributeChoices {
  std::vector<std::string> varied = {};
  std::vector<std::string> kept = {};
};

/// Throws `InputError` if a name fits no column, or the choices contradict each other.
void apply_choices(const AttributeChoices& choices, const Model& model,
                   std::vector<ValueColumn>& columns);

}  // namespace sosie::localization
