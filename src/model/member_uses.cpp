// A data-flow analysis that finds reads of constituents that may be absent from a run.
//
// A loop over a group skips absent members, so only a constituent that is named, as in `robot[3]`,
// can be absent. Such names are traced through variables and functions without regard to the order
// of statements (a flow-insensitive analysis). A read is guarded if it runs only after a test of
// that constituent's presence has succeeded.

#include "model/member_uses.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sosie {
namespace {

bool is_operation_of(const Expr& node, Op op) {
  const auto* operation = node.as<expr::Operation>();
  return operation != nullptr && operation->op == op;
}

bool is_query_of(const Expr& node, expr::Fact fact) {
  const auto* query = node.as<expr::Query>();
  return query != nullptr && query->fact == fact;
}

/// The constituent in `present(x)` or `x in robot`; null for any other expression.
const Expr* tested_by(const Expr& node) {
  if (is_query_of(node, expr::Fact::present)) {
    return node.operands.data();
  }
  const auto* use = node.as<expr::Collection>();
  const bool is_membership = use != nullptr && use->access == expr::Access::contains &&
                             node.operands[0].as<expr::Members>() != nullptr;
  return is_membership ? &node.operands[1] : nullptr;
}

/// Simplifies `robot[r.index]` to `r`, and leaves any other expression as it is.
const Expr* simplified_member(const Expr* member) {
  if (member->as<expr::Instance>() == nullptr ||
      !is_query_of(member->operands[0], expr::Fact::index_of)) {
    return member;
  }
  const Expr* other = member->operands[0].operands.data();
  return other->type->system == member->type->system ? other : member;
}

bool ends_in_jump(const Block& block) {
  return !block.empty() &&
         (block.back().as<stmt::Return>() != nullptr || block.back().as<stmt::Break>() != nullptr ||
          block.back().as<stmt::Continue>() != nullptr);
}

/// Removes the keys that mention a variable which the statement assigns, because they may then
/// refer to another constituent.
void forget_changed(const Stmt& statement, std::set<std::string>& present) {
  const auto forget = [&](const Stmt& each) {
    if (each.as<stmt::Assign>() != nullptr) {
      const std::string name(each.operands[0].span.text());
      std::erase_if(present, [&](const std::string& key) {
        return key == name || key.find(name, key.find('[')) != std::string::npos;
      });
    }
  };
  forget(statement);
  for (const Block& inner : statement.blocks) {
    for_each_statement(inner, forget);
  }
}

}  // namespace

std::optional<Word> known_index_of(const Expr& member, const Model& model) {
  const Expr& index = member.operands.front();
  return find_non_constant(index) == nullptr ? std::optional(evaluate(index, model.arithmetic))
                                             : std::nullopt;
}

MemberUses::Owners MemberUses::add(const Expr& root) {
  Owners unguarded;
  visit(root, {}, unguarded);
  return unguarded;
}

MemberUses::Owners MemberUses::add(const Block& body) {
  const auto [entry, is_new] = unguarded_in_bodies_.try_emplace(&body);
  if (is_new) {
    Owners unguarded;
    visit(body, {}, unguarded);
    // Without this, the reads of a function would be listed once for each call of it.
    std::set<const Expr*> seen;
    std::erase_if(unguarded, [&](const Expr* owner) { return !seen.insert(owner).second; });
    entry->second = std::move(unguarded);
  }
  return entry->second;
}

void MemberUses::visit(const Expr& node, const Present& present, Owners& unguarded) {
  const std::vector<Expr>& operands = node.operands;
  note_values(node);
  if (const Expr* member = tested_by(node)) {
    tested_.insert(key_of(*member));
  } else if (node.as<expr::Call>() != nullptr) {
    visit_call(node, present, unguarded);
  } else if (const auto* read = node.as<expr::Read>(); read != nullptr && !operands.empty()) {
    if (model_.variables[read->variable].storage == Storage::state &&
        !present.contains(key_of(operands[0]))) {
      unguarded.push_back(simplified_member(operands.data()));
    }
  }
  const bool is_choice = node.as<expr::Conditional>() != nullptr;
  for (std::size_t at = 0; at < operands.size(); ++at) {
    if (at > 0 &&
        (is_choice || is_operation_of(node, Op::both) || is_operation_of(node, Op::either))) {
      const bool outcome = is_choice ? at == 1 : is_operation_of(node, Op::both);
      visit(operands[at], given(operands[0], outcome, present), unguarded);
    } else if (at == 2 && node.as<expr::Aggregate>() != nullptr) {
      visit(operands[at], given(operands[1], true, present), unguarded);
    } else {
      visit(operands[at], present, unguarded);
    }
  }
}

void MemberUses::visit_call(const Expr& call, const Present& present, Owners& unguarded) {
  const Function& function = model_.functions[call.as<expr::Call>()->function];
  for (std::size_t at = 0; at < function.parameters.size(); ++at) {
    values_.emplace(function.parameters[at], &call.operands[at]);
  }
  for (const Expr* owner : add(function.body)) {
    if (!present.contains(key_of(*owner))) {
      unguarded.push_back(owner);
    }
  }
}

void MemberUses::visit(const Block& block, Present present, Owners& unguarded) {
  for (const Stmt& statement : block) {
    const std::vector<Expr>& operands = statement.operands;
    const auto* declared = statement.as<stmt::Declare>();
    if (declared != nullptr && !operands.empty()) {
      values_.emplace(declared->variable, operands.data());
    } else if (const auto* loop = statement.as<stmt::ForEach>()) {
      values_.emplace(loop->variable, operands.data());
    } else if (statement.as<stmt::Assign>() != nullptr) {
      note_write(operands[0], operands[1]);
    }
    if (statement.as<stmt::If>() != nullptr) {
      visit_branch(statement, present, unguarded);
    } else {
      for (const Expr& operand : operands) {
        visit(operand, present, unguarded);
      }
      const bool is_while = statement.as<stmt::While>() != nullptr;
      for (const Block& inner : statement.blocks) {
        visit(inner, is_while ? given(operands[0], true, present) : present, unguarded);
      }
    }
    forget_changed(statement, present);
  }
}

void MemberUses::visit_branch(const Stmt& branch, Present& present, Owners& unguarded) {
  Present otherwise = present;
  bool all_jump = true;
  for (std::size_t arm = 0; arm < branch.operands.size(); ++arm) {
    const Expr& condition = branch.operands[arm];
    visit(condition, otherwise, unguarded);
    visit(branch.blocks[arm], given(condition, true, otherwise), unguarded);
    otherwise = given(condition, false, std::move(otherwise));
    all_jump = all_jump && ends_in_jump(branch.blocks[arm]);
    if (all_jump) {
      present = otherwise;
    }
  }
  if (branch.blocks.size() > branch.operands.size()) {
    visit(branch.blocks.back(), otherwise, unguarded);
  }
}

void MemberUses::note_values(const Expr& node) {
  if (const auto* aggregate = node.as<expr::Aggregate>()) {
    values_.emplace(aggregate->variable, node.operands.data());
  } else if (const auto* use = node.as<expr::Collection>()) {
    if (use->access == expr::Access::insert || use->access == expr::Access::push) {
      note_write(node.operands[0], node.operands[1]);
    }
  }
}

void MemberUses::note_write(const Expr& place, const Expr& value) {
  if (const auto* read = place.as<expr::Read>()) {
    values_.emplace(read->variable, &value);
  } else if (!place.operands.empty()) {
    note_write(place.operands.front(), value);
  }
}

MemberUses::Present MemberUses::given(const Expr& condition, bool outcome, Present present) const {
  if (const Expr* member = tested_by(condition); member != nullptr && outcome) {
    present.insert(key_of(*member));
  } else if (is_operation_of(condition, Op::logical_not)) {
    return given(condition.operands[0], !outcome, std::move(present));
  } else if (is_operation_of(condition, outcome ? Op::both : Op::either)) {
    return given(condition.operands[1], outcome,
                 given(condition.operands[0], outcome, std::move(present)));
  }
  return present;
}

std::string MemberUses::key_of(const Expr& member) const {
  if (const auto* instance = member.as<expr::Instance>()) {
    if (const std::optional<Word> index = known_index_of(member, model_)) {
      return fmt::format("{} {}", instance->group, *index);
    }
  }
  std::string text(member.span.text());
  std::erase(text, ' ');
  return text;
}

void MemberUses::trace(const Expr& value, std::set<const Expr*>& seen, Owners& named) const {
  if (!seen.insert(&value).second) {
    return;
  }
  const auto follow = [&](const Expr& source) { trace(source, seen, named); };
  if (value.as<expr::Instance>() != nullptr) {
    named.push_back(&value);
  } else if (const auto* read = value.as<expr::Read>()) {
    const auto [first, last] = values_.equal_range(read->variable);
    std::for_each(first, last, [&](const auto& entry) { follow(*entry.second); });
  } else if (const auto* call = value.as<expr::Call>()) {
    for_each_statement(model_.functions[call->function].body, [&](const Stmt& statement) {
      if (statement.as<stmt::Return>() != nullptr) {
        std::ranges::for_each(statement.operands, follow);
      }
    });
  } else if (value.as<expr::Operation>() == nullptr && value.as<expr::Query>() == nullptr) {
    std::ranges::for_each(value.operands, follow);
  }
}

}  // namespace sosie
