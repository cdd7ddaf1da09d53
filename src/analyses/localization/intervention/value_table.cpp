#include "analyses/localization/intervention/value_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::localization {
namespace {

class ColumnBuilder {
 public:
  ColumnBuilder(const EntityTable& entity_table, const Graph& graph)
      : entity_table_(entity_table), graph_(graph), positions_(graph.entities.size()) {
    const std::size_t constituents = entity_table.constituents().size();
    for (std::size_t entity = 0; entity < graph.entities.size(); ++entity) {
      if (entity < constituents) {
        add_constituent(entity);
      } else {
        const LinkRule& rule =
            entity_table.model().sos().links[entity_table.links()[entity - constituents].rule];
        add(entity, slot_of(LinkProperty::delay), "delay", int_type(), rule.delay);
        add(entity, slot_of(LinkProperty::loss), "loss", real_type(), to_word(rule.loss));
      }
    }
  }

  std::vector<ValueColumn> with(const Setup& setup) {
    for (const auto& [constituent, attribute, value] : setup.attributes) {
      set(constituent, attribute, value);
    }
    for (const auto& [link, property, value] : setup.link_values) {
      set(entity_table_.constituents().size() + link, slot_of(property), value);
    }
    return std::move(columns_);
  }

 private:
  static std::size_t slot_of(LinkProperty property) { return static_cast<std::size_t>(property); }

  void add_constituent(std::size_t entity) {
    const Model& model = entity_table_.model();
    const auto [number, index] = entity_table_.constituents()[entity];
    const Group& group = model.groups()[number];
    const std::vector<VariableId>& attributes = model.sos().systems[group.system].attributes;
    for (std::size_t slot = 0; slot < attributes.size(); ++slot) {
      const Variable& variable = model.variables[attributes[slot]];
      const Word value = group.attributes[index * attributes.size() + slot];
      add(entity, slot, variable.name, variable.type, value).variable = attributes[slot];
    }
  }

  ValueColumn& add(std::size_t entity, std::size_t slot, const std::string& attribute,
                   const TypeRef& type, Word value) {
    const std::size_t kind = graph_.entities[entity].kind;
    const auto [entry, is_new] = numbers_.try_emplace({kind, slot}, columns_.size());
    if (is_new) {
      columns_.push_back({kind, graph_.kinds[kind].name + "." + attribute, attribute, slot, type});
    }
    ValueColumn& column = columns_[entry->second];
    positions_[entity] = column.members.size();
    column.members.push_back(static_cast<EntityId>(entity));
    column.values.push_back(value);
    column.declared.push_back(value);
    return column;
  }

  void set(std::size_t entity, std::size_t slot, Word value) {
    columns_[numbers_.at({graph_.entities[entity].kind, slot})].values[positions_[entity]] = value;
  }

  const EntityTable& entity_table_;
  const Graph& graph_;
  std::vector<ValueColumn> columns_;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> numbers_;  ///< by kind and slot
  std::vector<std::size_t> positions_;  ///< of each entity among its kind
};

bool has_title(const ValueColumn& column, const Model& model, const std::string& name) {
  return name == column.title ||
         std::ranges::any_of(model.sos().systems, [&](const System& system) {
           return column.variable && std::ranges::count(system.attributes, *column.variable) > 0 &&
                  name == system.name + "." + column.attribute;
         });
}

/// For each column, how closely one of the names fits: 2 with its kind, 1 without, or 0.
std::vector<int> fits_of(const std::vector<std::string>& names, const Model& model,
                         const std::vector<ValueColumn>& columns) {
  std::vector<int> fits(columns.size());
  for (const std::string& given : names) {
    const std::string name = replace_all(given, "[*]", "");
    std::vector<std::string> titles;
    bool is_known = false;
    for (std::size_t at = 0; at < columns.size(); ++at) {
      const int without_kind = name == columns[at].attribute ? 1 : 0;
      const int fit = has_title(columns[at], model, name) ? 2 : without_kind;
      fits[at] = std::max(fits[at], fit);
      is_known = is_known || fit > 0;
      titles.push_back(columns[at].title);
    }
    if (!is_known) {
      throw InputError(fmt::format("the model has no attribute `{}` to vary or keep", given),
                       titles.empty() ? "" : fmt::format("it has {:.300}", join(titles, ", ")));
    }
  }
  return fits;
}

}  // namespace

double ValueColumn::number_of(Word value) const {
  return type->is(TypeKind::real) ? as_real(value) : static_cast<double>(value);
}

bool ValueColumn::has_equal_values() const {
  return std::ranges::count(values, values.front()) == std::ssize(values);
}

Word ValueColumn::mode() const {
  std::map<Word, std::size_t> counts;
  for (const Word value : values) {
    ++counts[value];
  }
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

Change ValueColumn::change(const Graph& graph, std::size_t position, Word mended) const {
  const std::string& entity = graph.entities[members[position]].name;
  const std::string value = format_value(*type, values[position]);
  const std::string side = number_of(values[position]) < number_of(mended) ? "low" : "high";
  return {.entities = {members[position]},
          .name = entity + "." + attribute,
          .value = value,
          .mended = format_value(*type, mended),
          .sort = title + " " + (type->is_number() ? side : value),
          .values = {{entity, slot, mended}}};
}

std::vector<ValueColumn> value_columns(const EntityTable& entity_table, const Graph& graph,
                                       const Setup& setup) {
  return ColumnBuilder(entity_table, graph).with(setup);
}

void apply_choices(const AttributeChoices& choices, const Model& model,
                   std::vector<ValueColumn>& columns) {
  const std::vector<int> varied = fits_of(choices.varied, model, columns);
  const std::vector<int> kept = fits_of(choices.kept, model, columns);
  for (std::size_t at = 0; at < columns.size(); ++at) {
    if (varied[at] != kept[at]) {
      columns[at].is_varied = varied[at] > kept[at];
    } else if (varied[at] > 0) {
      throw InputError(fmt::format("`{}` cannot be both varied and kept", columns[at].title));
    }
  }
}

}  // namespace sosie::localization
