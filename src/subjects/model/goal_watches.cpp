// The columns for what a goal reads. A walk through its conditions, and through the functions that
// they call, finds each part of a variable that is named with constant indices. So no column can
// fault, even in states where the goal would not have read it.
//
// Where the goal reads any member of a large group, one aggregate stands for all. It is the one
// that decides the condition: the least value for `all(t in g: t.x > 4)`, and the greatest for
// `any`. To know which, the walk counts the negations since the last quantifier.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/effects.hpp"
#include "subjects/model/watches.hpp"
#include "support/lexer.hpp"

namespace sosie::subjects {
namespace {

constexpr std::size_t most_goal_columns = 100;
/// A group with more members is shown by an aggregate, and so many of a violation are shown.
constexpr std::size_t most_shown_members = 4;

/// Which extreme of a number, over the members of a group, decides a condition.
enum class Extreme : std::uint8_t { least, greatest, either };

struct ReadingContext {
  /// Whether the nearest quantifier needs this condition to hold for all, and not for some.
  bool is_for_all = true;
  Extreme extreme = Extreme::either;
};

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

/// A variable with the fields and constant indices that follow it.
struct NamedPart {
  const Expr* place = nullptr;
  std::string name;
  bool is_whole_place = true;  ///< false if an index that may vary follows
};

/// Whether the value is a count or a sum that can be computed in any state.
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

class GoalColumns {
 public:
  /// With `only_named`, nothing stands in for a member or an element that is not named.
  GoalColumns(LoadedModel& subject, std::span<const std::size_t> constituents, bool only_named)
      : subject_(subject),
        model_(subject.model()),
        constituents_(constituents),
        only_named_(only_named) {}

  void add(const PathFormula& formula, std::size_t depth, bool is_for_all) {
    if (formula.condition) {
      add(open_condition(formula, depth), {is_for_all});
    } else if (formula.binder) {
      add(formula.operands[1], depth + 1, true);
      add(formula.operands[0], depth + 1, false);
    }
    for (std::size_t at = 0; at < formula.operands.size() && !formula.binder; ++at) {
      add(formula.operands[at], depth, is_for_all != (formula.kind == PathFormula::Kind::negation));
    }
  }

  void add(const Expr& value, const ReadingContext& context) {
    if (root_of(value) != nullptr) {
      add_place(value, context.extreme);
    } else if (const auto* operation = value.as<expr::Operation>()) {
      add_operation(value, operation->op, context);
    } else if (const auto* aggregate = value.as<expr::Aggregate>()) {
      add_aggregate(value, aggregate->fold);
    } else {
      add_operands(value);
      if (const auto* call = value.as<expr::Call>()) {
        add_function(call->function, context);
      } else if (only_named_ && value.as<expr::Previous>() != nullptr) {
        add_previous(value);
      }
    }
  }

  std::vector<Watch> take() { return std::move(columns_); }

 private:
  void add_operands(const Expr& value) {
    for (const Expr& operand : value.operands) {
      add(operand, {});
    }
  }

  void add_operation(const Expr& value, Op op, ReadingContext context) {
    if (op >= Op::less && op <= Op::greater_equal) {
      const bool is_left_least = (op >= Op::greater) == context.is_for_all;
      add(value.operands[0], {true, is_left_least ? Extreme::least : Extreme::greatest});
      add(value.operands[1], {true, is_left_least ? Extreme::greatest : Extreme::least});
    } else if (op >= Op::logical_not && op <= Op::to_real) {
      context.is_for_all = context.is_for_all != (op == Op::logical_not);
      std::ranges::for_each(value.operands, [&](const Expr& operand) { add(operand, context); });
    } else {
      add_operands(value);
    }
  }

  void add_aggregate(const Expr& value, expr::Fold fold) {
    using expr::Fold;
    if (!only_named_ && is_plain_total(value, model_)) {
      add_column({on_one_line(value.span.text()), value});
      if (constituents_.empty()) {
        return;
      }
    }
    ReadingContext context{fold != Fold::any};
    if (fold >= Fold::min && fold <= Fold::argmax) {
      context.extreme =
          fold == Fold::min || fold == Fold::argmin ? Extreme::least : Extreme::greatest;
    }
    add(value.operands[2], context);
    add(value.operands[1], {});
    add(value.operands[0], {});
  }

  void add_function(std::size_t function, const ReadingContext& context) {
    if (!seen_functions_.insert(function).second) {
      return;
    }
    // Reading an aggregate's text may add to the model's variables, but not to its functions.
    for_each_statement(model_.functions[function].body, [&](const Stmt& statement) {
      const bool is_result = statement.as<stmt::Return>() != nullptr;
      for (const Expr& operand : statement.operands) {
        add(operand, is_result ? context : ReadingContext{});
      }
    });
  }

  void add_previous(const Expr& previous) {
    const Expr& place = previous.operands[0];
    const Expr* root = root_of(place);
    if (root == nullptr || !is_shown(*root)) {
      return;
    }
    const NamedPart part = part_of(place);
    const std::optional<std::string> owner = owner_name(*root);
    if (part.is_whole_place && owner) {
      add_column({fmt::format("previous({}{})", *owner, part.name), previous});
    }
  }

  [[nodiscard]] NamedPart part_of(const Expr& place) const {
    if (const auto* read = place.as<expr::Read>()) {
      return {&place, model_.variables[read->variable].name};
    }
    NamedPart part = part_of(place.operands[0]);
    const Type& whole = *place.operands[0].type;
    if (!part.is_whole_place) {
      return part;
    }
    if (const auto* field = place.as<expr::FieldOf>()) {
      return {&place, part.name + "." + whole.fields[field->field].name};
    }
    const std::optional<Word> index =
        constant_index(place.operands[1], whole.first_index, whole.length, model_);
    if (!index || whole.is_collection()) {
      part.is_whole_place = false;
      return part;
    }
    return {&place, fmt::format("{}[{}]", part.name, *index)};
  }

  /// What precedes the name of the variable, unless its owner may vary.
  [[nodiscard]] std::optional<std::string> owner_name(const Expr& read) const {
    if (read.operands.empty()) {
      return "";
    }
    const Expr& owner = read.operands[0];
    const auto* instance = owner.as<expr::Instance>();
    if (instance == nullptr) {
      return std::nullopt;
    }
    const auto size = static_cast<Word>(model_.groups()[instance->group].size);
    const std::optional<Word> index = constant_index(owner.operands[0], 0, size, model_);
    const EntityTable& table = subject_.entity_table();
    if (!index) {
      return std::nullopt;
    }
    return table.constituent_name(table.first_of(instance->group) +
                                  static_cast<std::size_t>(*index)) +
           ".";
  }

  /// An attribute that no event changes is of interest only beside a violation.
  [[nodiscard]] bool is_shown(const Expr& read) const {
    const VariableId id = read.as<expr::Read>()->variable;
    const Storage storage = model_.variables[id].storage;
    if (storage == Storage::attribute) {
      return only_named_ || std::ranges::any_of(model_.events(), [&](const Event& event) {
               return effects_of(model_, event.body).writes.contains(id);
             });
    }
    return (storage == Storage::shared || storage == Storage::state) && !holds_channel(*read.type);
  }

  void add_place(const Expr& place, Extreme extreme) {
    const Expr& root = *root_of(place);
    if (is_shown(root)) {
      const NamedPart part = part_of(place);
      if (const std::optional<std::string> owner = owner_name(root)) {
        if (part.is_whole_place || !only_named_) {
          add_value(*owner + part.name, *part.place, extreme);
        }
      } else if (!only_named_) {
        add_of_any_member(part, root, extreme);
      }
    }
    // The indices and the owner may read variables too.
    for (const Expr* step = &place; step != &root; step = step->operands.data()) {
      if (step->operands.size() > 1) {
        add(step->operands[1], {});
      }
    }
    add_operands(root);
  }

  static bool is_small(const Type& type) {
    return type.is_collection() || type.device == Device::clock || type.cells <= most_default_cells;
  }

  void add_value(const std::string& name, const Expr& place, Extreme extreme) {
    const Type& type = *place.type;
    const bool has_small_clocks =
        type.element && type.element->device == Device::clock && type.length <= most_default_cells;
    if (is_small(type) || has_small_clocks) {
      std::vector<Watch> cells;
      add_columns(name, place, cells);
      std::ranges::for_each(cells, [&](Watch& cell) { add_column(std::move(cell)); });
    } else if (type.is(TypeKind::array) && !only_named_ &&
               model_.scheduling() == Scheduling::ticks) {
      add_summary("x in " + name, "x", *type.element, extreme);
    }
  }

  void add_of_any_member(const NamedPart& part, const Expr& root, Extreme extreme) {
    const Expr& owner = root.operands[0];
    const EntityTable& table = subject_.entity_table();
    for (std::size_t number = 0; number < model_.groups().size(); ++number) {
      const Group& group = model_.groups()[number];
      const auto* instance = owner.as<expr::Instance>();
      if (instance != nullptr ? instance->group != number : group.system != owner.type->system) {
        continue;
      }
      const std::vector<std::size_t> members = shown_members(number);
      for (const std::size_t member : members) {
        add_value(table.constituent_name(member) + "." + part.name,
                  with_owner(*part.place, number, table.constituents()[member].index), extreme);
      }
      if (members.empty() && group.size > 0 && is_small(*part.place->type)) {
        const auto* local = owner.as<expr::Read>();
        const bool has_name = local != nullptr && owner.operands.empty();
        const std::string name = has_name ? model_.variables[local->variable].name : "x";
        std::vector<Watch> cells;
        add_columns(name + "." + part.name, *part.place, cells);
        for (const Watch& cell : cells) {
          add_summary(fmt::format("{} in {}", name, group.name), cell.name, *cell.value.type,
                      extreme);
        }
      }
    }
  }

  /// Empty if an aggregate must stand for the group.
  [[nodiscard]] std::vector<std::size_t> shown_members(std::size_t group) const {
    const EntityTable& table = subject_.entity_table();
    std::vector<std::size_t> members;
    for (const std::size_t constituent : constituents_) {
      if (table.constituents()[constituent].group == group && members.size() < most_shown_members) {
        members.push_back(constituent);
      }
    }
    const Group& declared = model_.groups()[group];
    const bool is_shown_whole = declared.size <= most_shown_members && !declared.drawn;
    return members.empty() && is_shown_whole ? table.selected({group, std::nullopt}) : members;
  }

  static Expr with_owner(Expr place, std::size_t group, std::size_t index) {
    Expr* root = &place;
    while (root->as<expr::Read>() == nullptr) {
      root = root->operands.data();
    }
    Expr& owner = root->operands[0];
    owner = make_expr(expr::Instance{group}, owner.type, owner.span,
                      int_literal(static_cast<Word>(index), owner.span));
    return place;
  }

  /// `binder` is a text such as `t in truck`, and `value` one such as `t.gap`.
  void add_summary(const std::string& binder, const std::string& value, const Type& type,
                   Extreme extreme) {
    const auto add_count = [&](const std::string& condition, const std::string& in_full) {
      add_text(fmt::format("count({}: {})", binder, condition),
               fmt::format("count({}: {})", binder, in_full));
    };
    const auto add_extreme = [&](std::string_view fold) {
      const std::string name = fmt::format("{}({}: {})", fold, binder, value);
      // Nobody may be present, and the least of nothing is a fault.
      add_text(name, fmt::format("any({}: true) ? {} : 0", binder, name));
    };
    if (type.is(TypeKind::boolean)) {
      add_count(value, value);
    } else if (type.is(TypeKind::enumeration) && std::ssize(type.values) <= most_default_cells) {
      for (const std::string& each : type.values) {
        add_count(fmt::format("{} == {}", value, each),
                  fmt::format("{} == {}.{}", value, type.name, each));
      }
    } else if (type.is_number()) {
      if (extreme != Extreme::greatest) {
        add_extreme("min");
      }
      if (extreme != Extreme::least) {
        add_extreme("max");
      }
    }
  }

  void add_text(const std::string& name, const std::string& text) {
    if (has_room_for(name)) {
      add_column({name, subject_.expression(text)});
    }
  }

  [[nodiscard]] bool has_room_for(const std::string& name) const {
    return columns_.size() < most_goal_columns &&
           std::ranges::find(columns_, name, &Watch::name) == columns_.end();
  }

  void add_column(Watch column) {
    if (has_room_for(column.name)) {
      columns_.push_back(std::move(column));
    }
  }

  LoadedModel& subject_;
  const Model& model_;
  std::span<const std::size_t> constituents_;
  bool only_named_;
  std::set<std::size_t> seen_functions_;
  std::vector<Watch> columns_;
};

}  // namespace

std::vector<Watch> goal_watches(LoadedModel& subject, std::span<const Property> goals,
                                std::span<const std::size_t> constituents) {
  GoalColumns columns(subject, constituents, false);
  for (const Property& goal : goals) {
    const auto* formula = std::get_if<PathFormula>(&goal.subject);
    if (formula != nullptr && has_for_all(*formula)) {
      columns.add(*formula, 0, true);
      continue;
    }
    for (const Expr* expression : expressions_of(goal)) {
      columns.add(*expression, {});
    }
  }
  return columns.take();
}

std::vector<Watch> named_in(LoadedModel& subject, std::span<const Expr> conditions) {
  GoalColumns columns(subject, {}, true);
  for (const Expr& condition : conditions) {
    columns.add(condition, {});
  }
  return columns.take();
}

}  // namespace sosie::subjects
