#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/entity_table.hpp"

namespace sosie {

/// The constituents and links that take part in a run, as ascending numbers of the entity table.
/// Both ends of each link are among the constituents.
struct Team {
  std::vector<std::size_t> constituents;
  std::vector<std::size_t> links;
};

struct AttributeValue {
  std::size_t constituent = 0;
  std::size_t attribute = 0;  ///< an index into `System::attributes`
  Word value = 0;
};

struct LinkValue {
  std::size_t link = 0;
  LinkProperty property = LinkProperty::delay;
  Word value = 0;
};

/// What may differ between runs of one compiled model. Later values override earlier ones.
struct Setup {
  std::optional<Team> team;  ///< if empty, the model decides who takes part
  std::vector<AttributeValue> attributes;
  std::vector<LinkValue> link_values;
};

/// Reads entities such as `robot[3]`, `robot[*]` and `drone[1]-robot[3]`.
Team parse_team(const EntityTable& entity_table, const std::vector<std::string>& entities);

/// The names of the team's constituents, followed by those of its links.
std::vector<std::string> names_of(const EntityTable& entity_table, const Team& team);

/// Adds a setting such as `robot[3].rate` = `0.5` to `setup`.
void add_setting(const EntityTable& entity_table, const std::string& name, const std::string& value,
                 Setup& setup);

}  // namespace sosie
