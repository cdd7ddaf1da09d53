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

/// `all` has the code of these reads, and all that may write the variables in them.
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

/// Those who are read where no test has shown them to be present. Nobody joins or leaves a team
/// during a run, so a test in one condition of a formula is taken to guard the others.
std::vector<const Expr*> unguarded_in(const Property& goal, const Model& model) {
  const std::vector<const Expr*> conditions = expressions_of(goal);
  std::vector<const Expr*> owners;
  for (const Expr* condition : conditions) {
    MemberUses others(model);
    for (const Expr* other : conditions) {
      if (other != condition) {
        others.add(*other);
      }
    }
    std::ranges::copy_if(MemberUses(model).add(*condition), std::back_inserter(owners),
                         [&](const Expr* owner) { return !others.asks_if_present(*owner); });
  }
  return owners;
}

/// Gives those who are read there without a test.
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
