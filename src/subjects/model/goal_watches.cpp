// The columns for what a goal reads. A walk through its conditions, and through the functions that
// they call, finds each part of a variable that is named with constant indices. So no column can
// fault, even in states where the goal would not have read it.
//
// Where the goal reads any member of a large group, one aggregate stands for all. It is the one
// that decides the condition: the least value for `all(t in g: t.x > 4)`, and the greatest for
// `any`. To know which, the walk counts the negations since the last quantifier.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "model/effects.hpp"
#include "subjects/model/goal_places.hpp"
#include "subjects/model/watches.hpp"
#include "support/lexer.hpp"

namespace sosie::subjects {
namespace {

constexpr std::size_t most_goal_columns = 100;
/// A group with more members is shown by an aggregate, and so many of a violation are shown.
constexpr std::size_t most_shown_members = 4;

/// Which extreme of a number, over the members of a group, decides a condition.
enum class Extreme : std::uint8_t { least, greatest, either };

using KnownGroup = std::optional<std::size_t>;

struct ReadingContext {
  /// Whether the nearest quantifier needs this condition to hold for all, and not for some.
  bool is_for_all = true;
  Extreme extreme = Extreme::either;
};

class GoalColumns {
 public:
  /// With `only_named`, nothing stands in for a member or an element that is not named.
  GoalColumns(LoadedModel& subject, std::span<const std::size_t> constituents, bool only_named,
              SmallGroups small_groups = SmallGroups::like_large)
      : subject_(subject),
        model_(subject.model()),
        constituents_(constituents),
        only_named_(only_named),
        small_groups_(small_groups) {}

  void add(const PathFormula& formula, std::size_t depth, bool is_for_all) {
    if (formula.condition) {
      add(open_condition(formula, depth), {is_for_all});
    } else if (formula.binder) {
      groups_[formula.binder->variable] = group_of(formula.binder->domain);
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
      groups_[aggregate->variable] = group_of(value.operands[0]);
      add_aggregate(value, aggregate->fold);
    } else {
      add_operands(value);
      if (const auto* call = value.as<expr::Call>()) {
        add_function(call->function, value.operands, context);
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

  /// The group that a constituent, or each element of a domain, is known to be in.
  [[nodiscard]] KnownGroup group_of(const Expr& value) const {
    if (const auto* instance = value.as<expr::Instance>()) {
      return instance->group;
    }
    if (const auto* members = value.as<expr::Members>()) {
      return members->group;
    }
    const auto* read = value.as<expr::Read>();
    const auto found = read != nullptr ? groups_.find(read->variable) : groups_.end();
    return found != groups_.end() ? found->second : std::nullopt;
  }

  void add_function(std::size_t function, const std::vector<Expr>& arguments,
                    const ReadingContext& context) {
    std::vector<KnownGroup> groups;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
      groups.push_back(group_of(arguments[at]));
      groups_[model_.functions[function].parameters[at]] = groups.back();
    }
    if (!seen_calls_.emplace(function, std::move(groups)).second) {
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
    const NamedPart part = named_part_of(place, model_);
    const std::optional<std::string> owner = owner_name(*root, subject_.entity_table());
    if (part.is_whole_place && owner) {
      add_column({fmt::format("previous({}{})", *owner, part.name), previous});
    }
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
      const NamedPart part = named_part_of(place, model_);
      if (const std::optional<std::string> owner = owner_name(root, subject_.entity_table())) {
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
    const KnownGroup known = group_of(owner);
    const EntityTable& table = subject_.entity_table();
    for (std::size_t number = 0; number < model_.groups().size(); ++number) {
      const Group& group = model_.groups()[number];
      if (known ? *known != number : group.system != owner.type->system) {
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
    const bool wants_all = members.empty() || small_groups_ == SmallGroups::whole;
    return wants_all && is_shown_whole ? table.selected({group, std::nullopt}) : members;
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
  SmallGroups small_groups_;
  std::map<VariableId, KnownGroup> groups_;  ///< of local variables
  std::set<std::pair<std::size_t, std::vector<KnownGroup>>> seen_calls_;
  std::vector<Watch> columns_;
};

}  // namespace

std::vector<Watch> goal_watches(LoadedModel& subject, std::span<const Property> goals,
                                std::span<const std::size_t> constituents,
                                SmallGroups small_groups) {
  GoalColumns columns(subject, constituents, false, small_groups);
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
