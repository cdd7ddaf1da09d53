#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "model/expr.hpp"

namespace sosie {

enum class LinkProperty : std::uint8_t { present, delay, loss };

/// The kinds of statement. Each comment lists the operands, then the blocks.
namespace stmt {

/// The initial value, if it is not the default.
struct Declare {
  VariableId variable = 0;
};
/// The place and the value. With `op`, the value is combined with what the place holds.
struct Assign {
  std::optional<Op> op;
};
/// A call whose result is dropped.
struct Evaluate {};
/// The conditions; a block for each, and one more for `else`.
struct If {};
/// The condition; the body, and perhaps what ends each round, also after `continue`.
struct While {};

/// The condition, without which the run fails.
struct Require {
  std::string complaint;
};
/// The domain; the body.
struct ForEach {
  VariableId variable = 0;
};
/// None; the body, run for each message that has arrived.
struct Receive {
  VariableId variable = 0;
  std::size_t message = 0;
};
/// The value, if there is one.
struct Return {};
struct Break {};
struct Continue {};
/// The message, and the receiver unless it goes over all links.
struct Send {
  std::size_t message = 0;
};
/// Condition, benefit and cost of each action in turn; a block for each action.
struct Decide {};
/// The constituent.
struct SetPresence {
  bool present = false;
};
/// The two ends and the value. With `if_declared`, a pair without a link is passed over.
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
