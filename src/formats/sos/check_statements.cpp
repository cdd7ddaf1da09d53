// Type-checks the statements of a `.sos` file, and enforces who may change what: a constituent
// writes only its own state and the shared variables, and only an event changes an attribute.

#include <fmt/core.h>

#include <algorithm>

#include "formats/common/typing.hpp"
#include "formats/sos/checker.hpp"
#include "model/effects.hpp"
#include "support/limits.hpp"

namespace sosie::sos {
namespace {

std::optional<Op> combining_op(const std::string& written) {
  static const std::map<std::string, Op> ops = {
      {"+=", Op::add}, {"-=", Op::subtract}, {"*=", Op::multiply}, {"/=", Op::checked_divide}};
  const auto found = ops.find(written);
  return found == ops.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

std::size_t Checker::message_number(const Type& type, const Span& span) const {
  const auto found = type.is(TypeKind::record) ? globals_.find(type.name) : globals_.end();
  if (found == globals_.end() || !file_.records[found->second.position].is_message) {
    throw InputError(span, fmt::format("`{}` is not a message type", type.name),
                     "declare one with `message Name { ... }`");
  }
  return found->second.id;
}

Block Checker::block(const Statements& written) {
  frame_.scopes.emplace_back();
  Block checked;
  checked.reserve(written.size());
  for (const Statement& inner : written) {
    const DepthGuard guard(depth_, limits::expanded_depth, inner.span);
    checked.push_back(statement(inner));
  }
  frame_.scopes.pop_back();
  return checked;
}

Stmt Checker::statement(const Statement& written) {
  switch (written.kind) {
    case Statement::Kind::let:
    case Statement::Kind::var:
      return local_declaration(written);
    case Statement::Kind::assign:
      return assignment(written);
    case Statement::Kind::assign_link:
      return link_assignment(written);
    case Statement::Kind::if_else:
    case Statement::Kind::decide:
      return branching(written);
    case Statement::Kind::while_loop:
    case Statement::Kind::for_loop:
      return loop(written);
    case Statement::Kind::return_value:
      return return_statement(written);
    case Statement::Kind::break_loop:
    case Statement::Kind::continue_loop:
      if (frame_.open_loops == 0) {
        throw InputError(written.span, "this is not inside a loop");
      }
      return {written.kind == Statement::Kind::break_loop ? Stmt::Node(stmt::Break{})
                                                          : stmt::Continue{},
              written.span};
    case Statement::Kind::send:
    case Statement::Kind::reply:
      return send(written);
    case Statement::Kind::enable:
    case Statement::Kind::disable:
      return presence_change(written);
    case Statement::Kind::evaluate:
      break;
  }
  Expr called = expression(written.operands[0]);
  if (called.as<expr::Call>() == nullptr && effects_of(model_, called).writes.empty()) {
    throw InputError(written.span, "this computes a value and does nothing with it",
                     written.operands[0].text == "==" ? "assign with a single `=`" : "");
  }
  return {stmt::Evaluate{}, written.span, {std::move(called)}};
}

Stmt Checker::local_declaration(const Statement& written) {
  const Declaration& declared = *written.declared;
  const Symbol* hidden = find_symbol(declared.name.text);
  if (hidden != nullptr &&
      (hidden->kind == Symbol::Kind::variable || hidden->kind == Symbol::Kind::attribute)) {
    throw InputError(declared.name.span,
                     fmt::format("this would hide the `{}` of line {}", declared.name.text,
                                 position_of(hidden->name.span).line),
                     "choose another name; to assign, leave out `let` or `var`");
  }
  auto [declared_type, initial] = typed_value(declared);
  Stmt made{
      stmt::Declare{add_local(declared.name, declared_type, written.kind == Statement::Kind::var)},
      written.span};
  if (initial) {
    made.operands.push_back(std::move(*initial));
  }
  return made;
}

Stmt Checker::assignment(const Statement& written) {
  const syntax::Expr& target = written.operands[0];
  const bool is_for_all = target.is(syntax::Kind::field) &&
                          target.operands[0].is(syntax::Kind::index) &&
                          target.operands[0].operands[1].is(syntax::Kind::wildcard);
  if (!is_for_all) {
    return assign(written, value(target));
  }
  return for_each_selected(target.operands[0], [&](Expr constituent) {
    return assign(written, member(std::move(constituent), {target.text, target.span}));
  });
}

Stmt Checker::assign(const Statement& written, Expr place) {
  const Expr* root = root_of(place);
  if (root == &place && !place.operands.empty() &&
      model_.variables[place.as<expr::Read>()->variable].storage == Storage::attribute) {
    require_event(place.span, "change an attribute");
  } else {
    require_writable(place);
  }
  const std::optional<Op> op = combining_op(written.op);
  if (op) {
    require_number(place, fmt::format("what `{}` changes", written.op));
  }
  if (op == Op::checked_divide && !place.type->is(TypeKind::real)) {
    throw InputError(written.span, "`/` gives a real, which an int cannot hold", "use `div(a, b)`");
  }
  Stmt made{stmt::Assign{op}, written.span};
  Expr assigned = value(written.operands[1], place.type,
                        fmt::format("the value for `{:.60}`", place.span.text()));
  made.operands.push_back(std::move(place));
  made.operands.push_back(std::move(assigned));
  return made;
}

void Checker::require_writable(const Expr& place) const {
  const Expr* root = root_of(place);
  if (root == nullptr) {
    throw InputError(place.span, fmt::format("`{:.60}` is not a variable, so it cannot be changed",
                                             place.span.text()));
  }
  for (const Expr* part = &place; part != root; part = part->operands.data()) {
    if (part->operands[0].type->is(TypeKind::set)) {
      throw InputError(place.span, "an element of a set cannot be changed in place",
                       "remove it, and insert the new value");
    }
  }
  const Variable& variable = model_.variables[root->as<expr::Read>()->variable];
  const auto refuse = [&](std::string_view reason, const std::string& hint) {
    throw InputError(place.span, fmt::format("`{}` cannot be changed: {}", variable.name, reason),
                     hint);
  };
  if (variable.storage == Storage::constant) {
    refuse("it is a constant", "");
  } else if (variable.storage == Storage::attribute) {
    refuse("it is an attribute", "an event can assign it; for changing state, use a `var`");
  } else if (variable.storage == Storage::state && !root->operands.empty()) {
    refuse("it belongs to a constituent",
           "change its state in its own `step`, prompted by a message or an attribute");
  } else if (variable.storage == Storage::local && !variable.is_mutable) {
    refuse("it is a `let`, a parameter or a loop's variable",
           "a `var` can be changed, and so can a `ref` parameter or `array[index]`");
  }
}

Stmt Checker::branching(const Statement& written) {
  const bool is_decision = written.kind == Statement::Kind::decide;
  Stmt made{is_decision ? Stmt::Node(stmt::Decide{}) : stmt::If{}, written.span};
  for (std::size_t at = 0; at < written.operands.size(); ++at) {
    made.operands.push_back(is_decision && at % 3 != 0
                                ? value(written.operands[at], real_type(), "a benefit or cost")
                                : value(written.operands[at], bool_type(), "a condition"));
  }
  for (const Statements& inner : written.blocks) {
    made.blocks.push_back(block(inner));
  }
  return made;
}

Stmt Checker::loop(const Statement& written) {
  const syntax::Expr& head = written.operands[0];
  const std::size_t messages_before = frame_.open_messages.size();
  Stmt made{stmt::While{}, written.span};
  frame_.scopes.emplace_back();
  if (!written.declared) {
    made.operands.push_back(value(head, bool_type(), "a condition"));
  } else if (head.is(syntax::Kind::call, "received")) {
    require_system(head.span, "`received`");
    require_argument_count("received", head.span, head.operands.size(), 1);
    const Name name{std::string(head.operands[0].span.text()), head.operands[0].span};
    const TypeRef& message = require_symbol(name, Symbol::Kind::record, "message type").type;
    const stmt::Receive receive{add_local(written.declared->name, message, false),
                                message_number(*message, name.span)};
    model_.sos().systems[frame_.system.value()].received_messages.insert(receive.message);
    frame_.open_messages.push_back(receive.variable);
    made.node = receive;
  } else {
    auto [over, element] = domain(head);
    made.operands.push_back(std::move(over));
    made.node = stmt::ForEach{add_local(written.declared->name, element, false)};
  }
  ++frame_.open_loops;
  made.blocks.push_back(block(written.blocks[0]));
  --frame_.open_loops;
  frame_.open_messages.resize(messages_before);
  frame_.scopes.pop_back();
  return made;
}

Stmt Checker::return_statement(const Statement& written) {
  const TypeRef result = frame_.result;
  if (written.operands.empty() != result->is(TypeKind::nothing)) {
    throw InputError(written.span,
                     written.operands.empty()
                         ? fmt::format("this must return a value of type {}", result->name)
                         : "nothing is returned from here; a function declares `-> type`");
  }
  Stmt made{stmt::Return{}, written.span};
  if (!written.operands.empty()) {
    made.operands.push_back(value(written.operands[0], result, "the result"));
  }
  return made;
}

Stmt Checker::send(const Statement& written) {
  require_system(written.span, written.kind == Statement::Kind::send ? "`send`" : "`reply`");
  // A message without fields may be sent by its bare name.
  const syntax::Expr& head = written.operands[0];
  const Symbol* bare = find_kind(head, Symbol::Kind::record);
  Expr message = bare != nullptr ? construction(head, *bare) : value(head);
  Stmt made{stmt::Send{message_number(*message.type, message.span)}, written.span};
  made.operands.push_back(std::move(message));
  if (written.operands.size() == 2) {
    made.operands.push_back(value(written.operands[1], any_constituent_type(), "a receiver"));
  }
  if (written.kind == Statement::Kind::reply) {
    if (frame_.open_messages.empty()) {
      throw InputError(written.span, "`reply` can be used only in a loop over `received(...)`",
                       "elsewhere, use `send ... to message.sender`");
    }
    const VariableId asked = frame_.open_messages.back();
    const TypeRef& asked_type = model_.variables[asked].type;
    made.operands.push_back(make_expr(expr::FieldOf{asked_type->fields.size() - 1},
                                      any_constituent_type(), written.span,
                                      Expr{expr::Read{asked}, asked_type, written.span}));
  }
  return made;
}

}  // namespace sosie::sos
