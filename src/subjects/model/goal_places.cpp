#include "subjects/model/goal_places.hpp"

#include <fmt/core.h>

#include "support/error.hpp"

namespace sosie::subjects {
namespace {

std::optional<Word> constant_index(const Expr& index, Word first, Word length, const Model& model) {
  if (find_non_constant(index) != nullptr) {
    return std::nullopt;
  }
  try {
    const Word value = evaluate(index, model.arithmetic);
    return value >= first && value < first + length ? std::optional(value) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // a test of some constant may keep the goal from computing it
  }
}

}  // namespace

NamedPart named_part_of(const Expr& place, const Model& model) {
  if (const auto* read = place.as<expr::Read>()) {
    return {&place, model.variables[read->variable].name};
  }
  NamedPart part = named_part_of(place.operands[0], model);
  const Type& whole = *place.operands[0].type;
  if (!part.is_whole_place) {
    return part;
  }
  if (const auto* field = place.as<expr::FieldOf>()) {
    return {&place, part.name + "." + whole.fields[field->field].name};
  }
  const std::optional<Word> index =
      constant_index(place.operands[1], whole.first_index, whole.length, model);
  if (!index || whole.is_collection()) {
    part.is_whole_place = false;
    return part;
  }
  return {&place, fmt::format("{}[{}]", part.name, *index)};
}

std::optional<std::string> owner_name(const Expr& read, const EntityTable& table) {
  if (read.operands.empty()) {
    return "";
  }
  const Expr& owner = read.operands[0];
  const auto* instance = owner.as<expr::Instance>();
  if (instance == nullptr) {
    return std::nullopt;
  }
  const auto size = static_cast<Word>(table.model().groups()[instance->group].size);
  const std::optional<Word> index = constant_index(owner.operands[0], 0, size, table.model());
  if (!index) {
    return std::nullopt;
  }
  return table.constituent_name(table.first_of(instance->group) +
                                static_cast<std::size_t>(*index)) +
         ".";
}

Expr with_owner(Expr place, std::size_t group, std::size_t index) {
  Expr* root = &place;
  while (root->as<expr::Read>() == nullptr) {
    root = root->operands.data();
  }
  Expr& owner = root->operands[0];
  owner = make_expr(expr::Instance{group}, owner.type, owner.span,
                    int_literal(static_cast<Word>(index), owner.span));
  return place;
}

bool is_plain_total(const Expr& value, const Model& model) {
  const auto* total = value.as<expr::Aggregate>();
  if (total == nullptr || (total->fold != expr::Fold::count && total->fold != expr::Fold::sum) ||
      value.operands[0].as<expr::Members>() == nullptr) {
    return false;
  }
  bool is_plain = true;
  const auto check = [&](const Expr& node) {
    if (const auto* read = node.as<expr::Read>()) {
      const Storage storage = model.variables[read->variable].storage;
      const bool is_local = storage == Storage::local || storage == Storage::reference;
      const auto* owner = node.operands.empty() ? read : node.operands[0].as<expr::Read>();
      is_plain &= (!is_local && node.operands.empty()) ||
                  (owner != nullptr && owner->variable == total->variable);
    } else if (const auto* operation = node.as<expr::Operation>()) {
      const Op op = operation->op;
      is_plain &=
          (op >= Op::less && op <= Op::not_equal) || (op >= Op::logical_not && op <= Op::to_real);
    } else {
      is_plain &= node.as<expr::Literal>() != nullptr || node.as<expr::FieldOf>() != nullptr;
    }
  };
  for_each_node(value.operands[1], check);
  for_each_node(value.operands[2], check);
  return is_plain;
}

}  // namespace sosie::subjects
