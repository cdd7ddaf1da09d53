#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "model/expr.hpp"

namespace sosie {

enum class LinkProperty : std::uint8_t { present, delay, loss };

/// The kinds of statement. The comments say what each has in `Stmt::operands` and `Stmt::blocks`.
namespace stmt {

/// Declares a variable. The operand, if there is one, is its initial value.
struct Declare {
  VariableId variable = 0;
};
/// The operands are the place and the value. With `op`, the value is combined with what the place
/// holds, as in `+=`.
struct Assign {
  std::optional<Op> op;
};
/// Evaluates its operand, such as a call, for its side effects.
struct Evaluate {};
/// The operands are the conditions. There is a block for each, and one more if there is an `else`.
struct If {};
/// The operand is the condition, and the first block is the body. A second block, if there is one,
/// runs at the end of each iteration, also after `continue`.
struct While {};

/// Makes the run fail with the message `complaint` if the operand is false.
struct Require {
  std::string complaint;
};
/// Runs its block for each element of the operand, which is a domain.
struct ForEach {
  VariableId variable = 0;
};
/// Runs its block for each message of one type that has arrived. It has no operands.
struct Receive {
  VariableId variable = 0;
  std::size_t message = 0;
};
/// The operand, if there is one, is the result.
struct Return {};
struct Break {};
struct Continue {};
/// The operands are the message and the receiver. Without a receiver, the message goes over all
/// links.
struct Send {
  std::size_t message = 0;
};
/// Chooses one action. Each action has a block and three operands: its condition, benefit and cost.
struct Decide {};
/// Enables or disables the operand, which is a constituent.
struct SetPresence {
  bool present = false;
};
/// Changes a link. The operands are its two ends and the new value. With `if_declared`, a pair of
/// constituents that has no link is skipped.
struct SetLink {
  LinkProperty property = LinkProperty::present;
  bool if_declared = false;
};

}  // namespace stmt

struct Stmt;
using Block = std::vector<Stmt>;

struct Stmt {
  using Node =
      std::variant<stmt::Declare, stmt::Assign, stmt::Evaluate, stmt::If, stmt::While,
                   stmt::ForEach, stmt::Receive, stmt::Return, stmt::Break, stmt::Continue,
                   stmt::Send, stmt::Decide, stmt::SetPresence, stmt::SetLink, stmt::Require>;

  Node node;
  Span span;
  std::vector<Expr> operands = {};
  std::vector<Block> blocks = {};

  template <typename Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&node);
  }
};

/// Calls `visit` on every statement of the block and on those inside them, parents first.
template <typename Visitor>
void for_each_statement(const Block& block, const Visitor& visit) {
  for (const Stmt& statement : block) {
    visit(statement);
    for (const Block& inner : statement.blocks) {
      for_each_statement(inner, visit);
    }
  }
}

}  // namespace sosie
