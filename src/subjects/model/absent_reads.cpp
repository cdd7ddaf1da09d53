#include "subjects/model/absent_reads.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/member_uses.hpp"
#include "support/error.hpp"

namespace sosie::subjects {
namespace {

bool may_be_absent(const Expr& member, const EntityTable& entity_table,
                   const std::optional<Team>& team) {
  const Model& model = entity_table.model();
  const std::size_t number = member.as<expr::Instance>()->group;
  const Group& group = model.groups()[number];
  if (!team) {
    return group.drawn.value_or(group.size) < group.size;
  }
  const std::optional<Word> index = known_index_of(member, model);
  const auto is_left_out = [&](std::size_t constituent) {
    return !std::ranges::binary_search(team->constituents, constituent);
  };
  return index ? is_left_out(entity_table.first_of(number) + static_cast<std::size_t>(*index))
               : std::ranges::any_of(entity_table.selected({number, std::nullopt}), is_left_out);
}

struct AbsentRead {
  /// The constituent as the read has it, and the name that this may stand for.
  const Expr& owner;
  const Expr& member;

  [[nodiscard]] std::string describe() const {
    return fmt::format(
        "reads a variable of `{}`, which {}may be out of the team", owner.span.text(),
        &owner == &member ? "" : fmt::format("can be `{}` and so ", member.span.text()));
  }
};

bool is_everyone_present(const Model& model, const std::optional<Team>& team) {
  return !team && std::ranges::none_of(model.groups(),
                                       [](const Group& group) { return group.drawn.has_value(); });
}

/// Finds one of these reads that may be of an absent constituent. `all` has analysed their code,
/// and all code that may write the variables in them.
std::optional<AbsentRead> find_absent_read(const std::vector<const Expr*>& owners,
                                           const MemberUses& all, const EntityTable& entity_table,
                                           const std::optional<Team>& team) {
  std::set<const Expr*> seen;
  for (const Expr* owner : owners) {
    std::vector<const Expr*> named;
    all.trace(*owner, seen, named);
    for (const Expr* member : named) {
      // Code that hands a member on may have asked for it there.
      const bool is_tested = member != owner && all.asks_if_present(*member);
      if (!is_tested && may_be_absent(*member, entity_table, team)) {
        return AbsentRead{*owner, *member};
      }
    }
  }
  return std::nullopt;
}

/// Decides whether a test of presence elsewhere in a path formula guards one read in one atom.
///
/// Nobody joins or leaves a team during a run, so a test at one time holds at all times. It guards
/// another operand of the formula if that operand has no bearing on the result once the test has
/// failed, as in `present(r[3]) & F r[3].x == 0`.
class PresenceGuard {
 public:
  /// `owner` is the constituent whose variable the condition `atom` reads.
  PresenceGuard(const Model& model, const Expr& atom, const Expr& owner)
      : model_(model), atom_(atom), owner_(owner) {}

  /// Whether the operand at this position bears on the formula only if the owner is present.
  [[nodiscard]] bool guards(const PathFormula& formula, std::size_t position) const {
    const std::vector<PathFormula>& operands = formula.operands;
    if (formula.kind == Kind::for_all) {
      // Its filter is a part of each condition within it, and guards the read there.
      return false;
    }
    if (formula.kind == Kind::until) {
      const bool starts_at_once = formula.window.low == 0;
      if (position == 1) {
        return !starts_at_once && implies_presence(operands[0], true);
      }
      // `a` bears on `a U b` only if `b` can hold, and does not hold at once.
      return implies_presence(operands[1], true) ||
             (starts_at_once && implies_presence(operands[1], false));
    }
    return std::ranges::any_of(operands, [&](const PathFormula& other) {
      return &other != &operands[position] &&
             implies_presence(other, formula.kind == Kind::conjunction);
    });
  }

 private:
  using Kind = PathFormula::Kind;

  /// Whether the owner must be present if the formula has this outcome, at whichever time.
  [[nodiscard]] bool implies_presence(const PathFormula& formula, bool outcome) const {
    const std::vector<PathFormula>& operands = formula.operands;
    const auto implies_it = [&](const PathFormula& operand) {
      return implies_presence(operand, outcome);
    };
    switch (formula.kind) {
      case Kind::atom:
        return implies_presence(*formula.condition, outcome);
      case Kind::negation:
        return implies_presence(operands[0], !outcome);
      case Kind::next_jump:
        return implies_it(operands[0]);
      case Kind::until:
        // If `a U b` is true, so was `b` at some time. If it is false, so was `b` when its window
        // opened, unless `a` has failed before that. In `F` and `G`, `a` is the literal `true`.
        return implies_it(operands[1]) && (outcome || formula.window.low == 0 ||
                                           is_literal(operands[0]) || implies_it(operands[0]));
      case Kind::for_all:
        return false;
      case Kind::conjunction:
      case Kind::disjunction:
        break;
    }
    const bool have_all_this_outcome = outcome == (formula.kind == Kind::conjunction);
    return have_all_this_outcome ? std::ranges::any_of(operands, implies_it)
                                 : std::ranges::all_of(operands, implies_it);
  }

  /// A condition guards the read if it would do so within one expression: as in `condition and
  /// atom` for the outcome true, and as in `condition or atom` for false.
  [[nodiscard]] bool implies_presence(const Expr& condition, bool outcome) const {
    const Expr joined = make_expr(expr::Operation{outcome ? Op::both : Op::either}, bool_type(),
                                  atom_.span, condition, atom_);
    return std::ranges::none_of(MemberUses(model_).add(joined), [&](const Expr* unguarded) {
      const Span& place = unguarded->span;
      return place.source == owner_.span.source && place.begin == owner_.span.begin;
    });
  }

  static bool is_literal(const PathFormula& formula) {
    return formula.condition && formula.condition->as<expr::Literal>() != nullptr;
  }

  const Model& model_;
  const Expr& atom_;
  const Expr& owner_;
};

/// The formulas around a part of a formula, each with the position of the operand that holds it.
using Enclosing = std::vector<std::pair<const PathFormula*, std::size_t>>;

void add_unguarded(const PathFormula& formula, Enclosing& enclosing, const Model& model,
                   std::vector<const Expr*>& owners) {
  if (formula.condition) {
    for (const Expr* owner : MemberUses(model).add(*formula.condition)) {
      const PresenceGuard guard(model, *formula.condition, *owner);
      const auto is_guarded_in = [&](const auto& outer) {
        return guard.guards(*outer.first, outer.second);
      };
      if (std::ranges::none_of(enclosing, is_guarded_in)) {
        owners.push_back(owner);
      }
    }
  }
  for (std::size_t at = 0; at < formula.operands.size(); ++at) {
    enclosing.emplace_back(&formula, at);
    add_unguarded(formula.operands[at], enclosing, model, owners);
    enclosing.pop_back();
  }
}

/// The constituents that a goal reads where no test has shown them to be present.
std::vector<const Expr*> unguarded_in(const Property& goal, const Model& model) {
  std::vector<const Expr*> owners;
  if (const auto* formula = std::get_if<PathFormula>(&goal.subject)) {
    Enclosing enclosing;
    add_unguarded(*formula, enclosing, model, owners);
    return owners;
  }
  for (const Expr* expression : expressions_of(goal)) {
    std::ranges::copy(MemberUses(model).add(*expression), std::back_inserter(owners));
  }
  return owners;
}

/// Adds the model's behaviour to `uses`, and gives the constituents that it reads without a test.
std::vector<const Expr*> add_behaviour(const Model& model, MemberUses& uses) {
  std::vector<const Expr*> owners;
  for_each_body(model, [&](const Block& body) {
    const std::vector<const Expr*> own = uses.add(body);
    // The caller of a function may have made the test.
    const auto has_body = [&](const Function& function) { return &function.body == &body; };
    if (!own.empty() && std::ranges::none_of(model.functions, has_body)) {
      owners.insert(owners.end(), own.begin(), own.end());
    }
  });
  return owners;
}

}  // namespace

void require_members_present(const EntityTable& entity_table, const std::optional<Team>& team,
                             const std::vector<Property>& goals) {
  const Model& model = entity_table.model();
  if (is_everyone_present(model, team)) {
    return;
  }
  MemberUses of_behaviour(model);
  add_behaviour(model, of_behaviour);
  for (const Property& goal : goals) {
    MemberUses of_all = of_behaviour;
    for (const Expr* root : expressions_of(goal)) {
      of_all.add(*root);
    }
    if (const std::optional<AbsentRead> read =
            find_absent_read(unguarded_in(goal, model), of_all, entity_table, team)) {
      throw InputError(
          read->owner.span, "the goal " + read->describe(),
          fmt::format("ask `present({})` first, or write the goal over those who take part, as in "
                      "`any(x in {}: ...)`, or name it in --team",
                      read->owner.span.text(),
                      model.groups()[read->member.as<expr::Instance>()->group].name));
    }
  }
}

std::vector<Diagnostic> warnings_on_absent_members(const EntityTable& entity_table,
                                                   const std::optional<Team>& team) {
  if (is_everyone_present(entity_table.model(), team)) {
    return {};
  }
  MemberUses uses(entity_table.model());
  const std::vector<const Expr*> owners = add_behaviour(entity_table.model(), uses);
  const std::optional<AbsentRead> read = find_absent_read(owners, uses, entity_table, team);
  if (!read) {
    return {};
  }
  return {located(read->owner.span,
                  fmt::format("this {}, and then gets its type's default; ask `present({})` first",
                              read->describe(), read->owner.span.text()))};
}

}  // namespace sosie::subjects
