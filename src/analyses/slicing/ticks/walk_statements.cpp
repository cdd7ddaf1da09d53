// The `Walker`'s rules for statements, which add the control dependences. The code is structured,
// so these follow from the syntax: a statement needs the condition, loop or call around it, and
// each earlier `return`, `break` or `continue` that may skip it. A loop also needs the jumps that
// may end it.

#include <algorithm>

#include "analyses/slicing/ticks/walker.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/overloaded.hpp"

namespace sosie::slicing {

Node Walker::begin_statement(const Span& span) {
  const PartId part = graph_.outline().part_at(span);
  const Node node = graph_.add_statement(part, context_.parent);
  graph_.need(node, context_.control, context_.control_reason);
  context_.statement = node;
  context_.is_asked = context_.is_within_asked || criterion_.statements.contains(part);
  if (context_.is_asked) {
    graph_.need(Dependences::criterion, node, Reason::asked);
  }
  if (options_.lists_statements) {
    analysis_.statements.emplace(Analysis::Key{instance_class_, span.begin, context_.call_path},
                                 node);
  }
  return node;
}

std::optional<Walker::Value> Walker::body(const Block& statements) {
  const std::size_t jumps_before = jumps_.size();
  activations_.push_back({definitions_.open(), statements.empty() ? nullptr : &statements.back()});
  block(statements);
  Activation ended = std::move(activations_.back());
  activations_.pop_back();
  definitions_.close(ended.exit);
  jumps_.resize(jumps_before);
  return std::move(ended.result);
}

void Walker::block(const Block& statements) {
  const Context outer = context_;
  for (const Stmt& each : statements) {
    const std::size_t jumps_before = jumps_.size();
    const Context before = context_;
    // An unreachable statement gets a node too. It may be kept for another caller, and then needs
    // the jump that skips it here.
    begin_statement(each.span);
    if (definitions_.is_reachable()) {
      statement(each);
    }
    context_ = before;
    if (jumps_.size() > jumps_before) {
      context_.control = graph_.add();
      context_.control_reason = Reason::relay;
      graph_.need(context_.control, before.control, before.control_reason);
      for (std::size_t at = jumps_before; at < jumps_.size(); ++at) {
        graph_.need(context_.control, jumps_[at].statement, Reason::jump);
      }
    }
  }
  context_ = outer;
}

void Walker::nested(const Block& statements) {
  context_.parent = context_.control = context_.statement;
  context_.control_reason = Reason::control;
  block(statements);
}

void Walker::statement(const Stmt& statement) {
  const DepthGuard guard(depth_, 2 * limits::expanded_depth, statement.span);
  const std::vector<Expr>& operands = statement.operands;
  const Overloaded walk{
      [&](const stmt::Declare& node) { declare(statement, node.variable); },
      [&](const stmt::Assign& node) { assign(statement, node.op); },
      [&](const stmt::Evaluate&) { value(operands[0]); },
      [&](const stmt::Require&) { value(operands[0]); },
      [&](const stmt::If&) { branch(statement); },
      [&](const stmt::While&) { loop([&] { operand(operands[0]); }, statement.blocks[0]); },
      [&](const stmt::ForEach& node) {
        bind(node.variable, element_of(operands[0]));
        loop([] {}, statement.blocks[0]);
      },
      [&](const stmt::Receive& node) { receive(statement, node); },
      [&](const stmt::Return&) { return_statement(statement); },
      [&](const stmt::Break&) { break_or_continue(statement); },
      [&](const stmt::Continue&) { break_or_continue(statement); },
      [&](const stmt::Send& node) { send(statement, node.message); },
      [&](const stmt::Decide&) { decide(statement); },
      [&](const stmt::SetPresence&) { set_presence(statement); },
      [&](const stmt::SetLink& node) { set_link(statement, !node.if_declared); }};
  std::visit(walk, statement.node);
}

void Walker::declare(const Stmt& statement, VariableId id) {
  const Variable& declared = model_.variables[id];
  const Slot first = memory_.slot_of(id, instance_class_);
  Value initial =
      statement.operands.empty() ? computed(*declared.type) : value(statement.operands[0]);
  if (declared.is_mutable) {
    write({first, declared.type.get()}, initial);
  } else {
    bind(id, std::move(initial));
  }
}

void Walker::assign(const Stmt& statement, std::optional<Op> op) {
  const AccessPath target = place(statement.operands[0]);
  const Value assigned = value(statement.operands[1]);
  if (!op) {
    write(target, assigned);
    return;
  }
  // Adding a small constant to an integer cannot overflow unless it is close to its limit, so the
  // statement is safe even if the old value is wrong, and does not need it. Thus in
  // `waiting[r] += 1`, keeping one element does not keep the writes of all others.
  constexpr Word small_step = 1'000'000;
  const bool counts = (op == Op::add || op == Op::subtract) && target.type->is(TypeKind::integer) &&
                      assigned.known && -small_step <= assigned.known->value &&
                      assigned.known->value <= small_step;
  use(assigned);
  if (!counts || context_.is_asked) {
    use(read(target));
  }
  write(target, {}, true);
}

void Walker::branch(const Stmt& statement) {
  const Definitions::Junction end = definitions_.open();
  for (std::size_t arm = 0; arm < statement.blocks.size(); ++arm) {
    std::optional<Word> holds = 1;
    if (arm < statement.operands.size()) {
      if (arm > 0) {
        context_.parent = context_.control = context_.statement;
        context_.control_reason = Reason::control;
        begin_statement(statement.operands[arm].span);
      }
      holds = settle(operand(statement.operands[arm]));
    }
    if (!holds) {
      definitions_.side_path(end, [&] { nested(statement.blocks[arm]); });
    } else if (*holds != 0) {
      nested(statement.blocks[arm]);
      break;
    }
  }
  definitions_.close(end);
}

void Walker::decide(const Stmt& statement) {
  bool takes_an_action = false;
  for (std::size_t action = 0; action < statement.blocks.size(); ++action) {
    const Expr* const terms = &statement.operands[3 * action];
    const std::optional<Known> is_open = operand(terms[0]).known;
    takes_an_action |= is_open && is_open->value != 0 && is_open->basis == AssumedConstants::none;
    definitions_.maybe([&] {
      operand(terms[1]);
      operand(terms[2]);
    });
  }
  const Definitions::Junction end = definitions_.open();
  for (const Block& action : statement.blocks) {
    if (takes_an_action && &action == &statement.blocks.back()) {
      nested(action);
    } else {
      definitions_.side_path(end, [&] { nested(action); });
    }
  }
  definitions_.close(end);
}

void Walker::loop(const std::function<void()>& start_round, const Block& statements) {
  const std::size_t jumps_before = jumps_.size();
  definitions_.repeat([&](Definitions::Junction round_end) {
    start_round();
    definitions_.arrive(round_end);
    round_ends_.push_back(round_end);
    nested(statements);
    round_ends_.pop_back();
  });
  const std::vector<Jump> inner(jumps_.begin() + static_cast<std::ptrdiff_t>(jumps_before),
                                jumps_.end());
  jumps_.resize(jumps_before);
  for (const Jump& jump : inner) {
    if (jump.written->as<stmt::Continue>() == nullptr) {
      graph_.need(context_.statement, jump.statement, Reason::jump);
    }
    if (jump.written->as<stmt::Return>() != nullptr) {
      jumps_.push_back(jump);
    }
  }
  if (jumps_.size() > jumps_before) {
    // A `return` in a later round leaves with what the earlier ones wrote.
    definitions_.arrive(activations_.back().exit);
  }
}

void Walker::receive(const Stmt& statement, const stmt::Receive& receive) {
  const Network::Mail& mail = network_.receive(instance_class_, analysis_.acts[instance_class_],
                                               receive.message, context_.statement);
  bind(receive.variable,
       {mail.leaves, {}, InstanceRef{InstanceRef::Kind::sender_of_message, receive.message}});
  loop([] {}, statement.blocks[0]);
}

void Walker::return_statement(const Stmt& statement) {
  if (!statement.operands.empty()) {
    Value returned = value(statement.operands[0]);
    for (Node& leaf : returned.leaves) {
      leaf = stored(0, leaf);
    }
    std::optional<Value>& result = activations_.back().result;
    result = result ? either_of(*result, returned) : returned;
  }
  if (&statement != activations_.back().last) {
    jumps_.push_back({context_.statement, &statement});
    definitions_.jump(activations_.back().exit);
  }
}

// Values are taken to flow after `break` as after `continue`. That only adds dependences, and few
// of them.
void Walker::break_or_continue(const Stmt& statement) {
  jumps_.push_back({context_.statement, &statement});
  definitions_.jump(round_ends_.back());
}

void Walker::send(const Stmt& statement, std::size_t message) {
  Value content = value(statement.operands[0]);
  for (Node& leaf : content.leaves) {
    leaf = stored(0, leaf);
  }
  const bool is_to_one = statement.operands.size() == 2;
  network_.send(instance_class_, message,
                is_to_one ? std::optional(constituent(statement.operands[1])) : std::nullopt,
                context_.statement, content.leaves);
}

void Walker::set_presence(const Stmt& statement) {
  for (const InstanceClassId instance_class :
       classes_.classes_in(constituent(statement.operands[0]))) {
    graph_.need(memory_.hub(memory_.slot_of(memory_.presence(), instance_class), Phase::running),
                context_.statement, Reason::presence);
  }
}

void Walker::set_link(const Stmt& statement, bool must_exist) {
  const InstanceRef from = constituent(statement.operands[0]);
  const InstanceRef to = constituent(statement.operands[1]);
  operand(statement.operands[2]);
  network_.set_link(from, to, context_.statement, must_exist);
}

}  // namespace sosie::slicing
