// Lowering of statements to labels and jumps. Messages, presence and links are left to services.

#include <fmt/core.h>

#include <algorithm>

#include "engine/lower/code_generator.hpp"
#include "engine/runtime/services.hpp"
#include "engine/runtime/team_runtime.hpp"
#include "model/effects.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/overloaded.hpp"
#include "support/text.hpp"

namespace sosie::engine {

using Shown = FaultSite::Shown;

void CodeGenerator::behaviour(const Block& block_to_run) {
  const Label exit = code_.label();
  refuel();
  activations_.push_back({exit, std::nullopt});
  block(block_to_run);
  activations_.pop_back();
  code_.place(exit);
}

void CodeGenerator::block(const Block& statements) {
  for (const Stmt& each : statements) {
    statement(each);
  }
}

void CodeGenerator::statement(const Stmt& statement) {
  const DepthGuard guard(depth_, 2 * limits::expanded_depth, statement.span);
  code_.note_place(statement.span);
  const Builder::Attribution attribution(code_, {statement.span, call_path_});
  const Overloaded lower{
      [&](const stmt::Declare& node) { declare(statement, node.variable); },
      [&](const stmt::Assign& node) { assignment(statement.operands, {node.op}, statement.span); },
      [&](const stmt::Require& node) {
        code_.require(scalar(statement.operands[0]), {statement.span, node.complaint});
      },
      [&](const stmt::Evaluate&) { place(statement.operands[0]); },
      [&](const stmt::If&) { branch(statement); },
      [&](const stmt::While&) { while_loop(statement); },
      [&](const stmt::ForEach& node) { for_each(statement, node.variable); },
      [&](const stmt::Receive& node) { receive(statement, node); },
      [&](const stmt::Return&) { leave(statement); },
      [&](const stmt::Break&) { code_.jump(loops_.back().exit); },
      [&](const stmt::Continue&) { code_.jump(loops_.back().next); },
      [&](const stmt::Send& node) { send(statement, node.message); },
      [&](const stmt::Decide&) { decide(statement); },
      [&](const stmt::SetPresence& node) { set_presence(statement, node.present); },
      [&](const stmt::SetLink& node) { set_link(statement, node); }};
  std::visit(lower, statement.node);
}

void CodeGenerator::declare(const Stmt& statement, VariableId id) {
  const Variable& declared = model_.variables[id];
  if (declared.storage == Storage::local) {
    locals_.insert_or_assign(id, Place::fresh(code_, *declared.type));
  }
  const Place target = variable({expr::Read{id}, declared.type, statement.span}, id);
  burn_fuel_for_copy(target.type());
  if (statement.operands.empty()) {
    target.clear(code_);
  } else {
    const Place value = place(statement.operands[0]);
    require_fit(value, target.type(), statement.span);
    target.assign(code_, value);
  }
}

void CodeGenerator::branch(const Stmt& statement) {
  const Label end = code_.label();
  for (std::size_t at = 0; at < statement.blocks.size(); ++at) {
    const bool is_else = at == statement.operands.size();
    std::optional<Builder::Attribution> later_arm;
    if (at > 0 && !is_else) {
      later_arm.emplace(code_, Origin{statement.operands[at].span, call_path_});
    }
    code_.when(is_else ? code_.truth(true) : scalar(statement.operands[at]), [&] {
      block(statement.blocks[at]);
      if (at + 1 < statement.blocks.size()) {
        code_.jump(end);
      }
    });
  }
  code_.place(end);
}

void CodeGenerator::loop_body(const Block& body, const LoopLabels& labels) {
  loops_.push_back(labels);
  block(body);
  loops_.pop_back();
}

void CodeGenerator::while_loop(const Stmt& statement) {
  const OpenLoop open(*this, statement.span, infinity);
  const Value unbounded = code_.integer(std::numeric_limits<Word>::max());
  code_.for_each_below(unbounded, [&](const Value& count, const LoopLabels& labels) {
    code_.jump_unless(scalar(statement.operands[0]), labels.exit);
    code_.require(code_.compute(Op::less, count, code_.integer(limits::while_iterations)),
                  {statement.operands[0].span,
                   fmt::format("endless loop: this condition has held {} times in a row",
                               with_commas(limits::while_iterations))});
    burn_fuel();
    if (statement.blocks.size() == 1) {
      loop_body(statement.blocks[0], labels);
      return;
    }
    const Label round_end = code_.label();
    loop_body(statement.blocks[0], {round_end, labels.exit});
    code_.place(round_end);
    loop_body(statement.blocks[1], labels);
  });
}

void CodeGenerator::for_each(const Stmt& statement, VariableId id) {
  const Block& body = statement.blocks[0];
  iterate(sequence(statement.operands[0], effects_of(model_, body)), statement.span,
          [&](const Place& element, const LoopLabels& labels) {
            locals_.insert_or_assign(id, element);
            loop_body(body, labels);
          });
}

Word CodeGenerator::received_kind_of(std::size_t message) {
  if (received_kinds_.empty()) {
    for (const std::size_t read : model_.sos().systems[system_.value()].received_messages) {
      received_kinds_.emplace(read, std::ssize(received_kinds_));
    }
  }
  return received_kinds_.at(message);
}

Word CodeGenerator::sent_kind_of(std::size_t message) {
  // The system's other routines add to this list too.
  std::vector<std::size_t>& sent = frame_.layout.sent_messages[system_.value()];
  while (sent_kinds_.size() < sent.size()) {
    sent_kinds_.emplace(sent[sent_kinds_.size()], std::ssize(sent_kinds_));
  }
  const auto [entry, is_new] = sent_kinds_.emplace(message, std::ssize(sent));
  if (is_new) {
    sent.push_back(message);
  }
  return entry->second;
}

void CodeGenerator::set_presence(const Stmt& statement, bool present) {
  const Value who = constituent(statement.operands[0]);
  code_.service(services::set_presence, {who, code_.truth(present)});
  if (frame_.layout.can_replay && !present) {
    code_.service(services::note_absence, {who});
  }
}

void CodeGenerator::receive(const Stmt& statement, const stmt::Receive& receive) {
  const Type& type = *model_.sos().messages[receive.message].type;
  const Address content{code_.allocate(type.cells)};
  const OpenLoop open(*this, statement.span, infinity);
  const LoopLabels labels{code_.label(), code_.label()};
  code_.place(labels.next);
  const Value kind = code_.integer(received_kind_of(receive.message));
  const Value has_message = code_.ask(
      services::receive, {self_, code_.number_of(content), kind, code_.integer(type.cells)});
  code_.jump_unless(has_message, labels.exit);
  if (frame_.layout.can_replay) {
    code_.service(services::note_read, {code_.integer(static_cast<Word>(receive.message))});
  }
  locals_.insert_or_assign(receive.variable, Place(type, content));
  loop_body(statement.blocks[0], labels);
  code_.jump(labels.next);
  code_.place(labels.exit);
}

void CodeGenerator::leave(const Stmt& statement) {
  if (!statement.operands.empty()) {
    const Place value = place(statement.operands[0]);
    const Place& result = activations_.back().result.value();
    require_fit(value, result.type(), statement.span);
    result.assign(code_, value);
  }
  code_.jump(activations_.back().exit);
}

void CodeGenerator::send(const Stmt& statement, std::size_t message) {
  // The message is copied, since the sender is written into it.
  const Type& type = *model_.sos().messages[message].type;
  const Address content{code_.allocate(type.cells)};
  Place(type, content).assign(code_, place(statement.operands[0]));
  const bool is_to_one = statement.operands.size() == 2;
  const Value receiver = is_to_one ? constituent(statement.operands[1]) : code_.integer(0);
  code_.store(content.plus(type.cells - 1), self_);
  const Word kind = sent_kind_of(message);
  const Value delivery =
      frame_.layout.can_replay
          ? code_.service(services::send_in_replay,
                          {add_chance_point({ChancePoint::Form::send, statement.span, &type}),
                           code_.number_of(content), code_.integer(kind), receiver})
          : code_.service(is_to_one ? services::send : services::broadcast,
                          {self_, code_.number_of(content), code_.integer(kind),
                           is_to_one ? receiver : code_.integer(type.cells)});

  const auto is_not = [&](TeamRuntime::Delivery fault) {
    return code_.compute(Op::not_equal, delivery, code_.integer(static_cast<Word>(fault)));
  };
  if (is_to_one) {
    code_.require(
        is_not(TeamRuntime::Delivery::no_such_link),
        {statement.span, "the model declares no link from {0} to {1}", Shown::constituent}, self_,
        receiver);
  }
  code_.require(is_not(TeamRuntime::Delivery::overflow),
                {statement.span, fmt::format("too many messages are under way or unread: they take "
                                             "more than {} cells",
                                             with_commas(limits::message_cells))});
}

void CodeGenerator::decide(const Stmt& statement) {
  const std::size_t actions = statement.blocks.size();
  const Local chosen = code_.local(code_.integer(static_cast<Word>(actions)));
  const Local best_gain = code_.local(code_.real(-infinity));
  for (std::size_t action = 0; action < actions; ++action) {
    const Expr* const terms = &statement.operands[3 * action];
    code_.when(scalar(terms[0]), [&] {
      const Value benefit = scalar(terms[1]);
      const Value gain = checked(Op::subtract, benefit, scalar(terms[2]), terms[1].span);
      code_.when(code_.compute(Op::greater, gain, code_.get(best_gain)), [&] {
        code_.set(best_gain, gain);
        code_.set(chosen, code_.integer(static_cast<Word>(action)));
      });
    });
  }
  code_.dispatch(code_.get(chosen), 0, actions + 1, [&](std::size_t action) {
    if (action < actions) {
      block(statement.blocks[action]);
    }
  });
}

void CodeGenerator::set_link(const Stmt& statement, const stmt::SetLink& change) {
  const Value from = constituent(statement.operands[0]);
  const Value to = constituent(statement.operands[1]);
  const Value value = scalar(statement.operands[2]);
  const Span& value_span = statement.operands[2].span;
  if (change.property == LinkProperty::delay) {
    code_.require(code_.compute(Op::greater_equal, value, code_.integer(0)),
                  {value_span, "a delay cannot be negative, but is {0}"}, value);
  } else if (change.property == LinkProperty::loss) {
    code_.require(code_.is_within(value, {0, 1}),
                  {value_span, "a loss must lie between 0 and 1, but is {0}", Shown::real}, value);
  }
  const Value is_declared = code_.ask(
      services::set_link, {from, to, code_.integer(static_cast<Word>(change.property)), value});
  if (!change.if_declared) {
    code_.require(
        is_declared,
        {statement.span, "the model declares no link from {0} to {1}", Shown::constituent}, from,
        to);
  }
}

}  // namespace sosie::engine
