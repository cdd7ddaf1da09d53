#include "subjects/model/watches.hpp"

#include <fmt/core.h>

#include <set>

#include "support/text.hpp"

namespace sosie::subjects {
namespace {

std::vector<std::string> default_watches(LoadedModel& subject) {
  if (std::optional<std::vector<std::string>> own = subject.origin().default_watches(subject)) {
    return std::move(*own);
  }
  const EntityTable& entity_table = subject.entity_table();
  const Model& model = entity_table.model();
  std::vector<std::string> texts;
  std::size_t columns = 0;
  const auto add = [&](const std::string& owner, const Variable& variable) {
    const std::int64_t cells = variable.type->is_collection() ? 1 : variable.type->cells;
    if (cells <= most_default_cells) {
      columns += static_cast<std::size_t>(cells);
      if (columns <= limits::watched_columns) {
        texts.push_back(owner + variable.name);
      }
    }
  };
  for (const Variable& variable : model.variables) {
    if (variable.storage == Storage::shared && !holds_channel(*variable.type)) {
      add("", variable);
    }
  }
  // With nothing shared to show, the first constituent of each group stands in.
  const bool has_shared = !texts.empty();
  for (std::size_t group = 0; group < model.groups().size() && !has_shared; ++group) {
    for (const VariableId id : model.sos().systems[model.groups()[group].system].variables) {
      if (model.groups()[group].size > 0) {
        add(entity_table.constituent_name(entity_table.first_of(group)) + ".", model.variables[id]);
      }
    }
  }
  return texts;
}

}  // namespace

void add_columns(const std::string& name, const Expr& value, std::vector<Watch>& watches) {
  const Type& type = *value.type;
  const Span& span = value.span;
  if (type.device == Device::clock) {
    add_columns(name, make_expr(expr::ClockValue{}, real_type(), span, value), watches);
  } else if (type.device != Device::none || type.is(TypeKind::nothing)) {
    throw InputError(span, "this has no value to show");
  } else if (type.is(TypeKind::record)) {
    for (std::size_t field = 0; field < type.fields.size(); ++field) {
      add_columns(name + "." + type.fields[field].name,
                  make_expr(expr::FieldOf{field}, type.fields[field].type, span, value), watches);
    }
  } else if (type.is(TypeKind::array)) {
    for (Word index = type.first_index; index < type.first_index + type.length; ++index) {
      add_columns(fmt::format("{}[{}]", name, index),
                  make_expr(expr::ElementOf{}, type.element, span, value, int_literal(index, span)),
                  watches);
    }
  } else if (type.is_collection()) {
    add_columns(name + ".size",
                make_expr(expr::Collection{expr::Access::size}, int_type(), span, value), watches);
  } else if (watches.size() < limits::watched_columns) {
    watches.push_back({name, value});
  } else {
    throw InputError(span,
                     fmt::format("this makes more columns than the limit of {}",
                                 with_commas(limits::watched_columns)),
                     "watch single elements, or a sum");
  }
}

std::vector<Watch> read_watches(LoadedModel& subject, const std::vector<std::string>& texts,
                                std::span<const Property> goals,
                                std::span<const std::size_t> constituents) {
  std::vector<Watch> watches;
  for (const std::string& text : texts.empty() ? default_watches(subject) : texts) {
    for (const std::string& each :
         subject.kind().variables_named(subject.model(), std::string(trim(text)))) {
      add_columns(each, subject.expression(each), watches);
    }
  }
  if (!texts.empty()) {
    return watches;
  }
  std::vector<Watch> of_goals = goal_watches(subject, goals, constituents, SmallGroups::whole);
  std::set<std::string> shown;
  for (const Watch& watch : of_goals) {
    shown.insert(watch.name);
  }
  for (Watch& watch : watches) {
    if (!shown.contains(watch.name)) {
      of_goals.push_back(std::move(watch));
    }
  }
  return of_goals;
}

}  // namespace sosie::subjects
