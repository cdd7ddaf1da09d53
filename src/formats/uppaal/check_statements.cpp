// Type-checks the statements of UPPAAL's functions, and reduces C's loops to the model's `While`.
// The step of a `for` loop and the test of a `do` loop go into its second block, which also runs
// after `continue`.

#include "formats/uppaal/checker.hpp"
#include "formats/uppaal/operators.hpp"

namespace sosie::uppaal {

void Checker::add_effects(std::span<const syntax::Expr> items, Block& block) {
  for (const syntax::Expr& item : items) {
    block.push_back({stmt::Evaluate{}, item.span});
    block.back().operands.push_back(check(item));
  }
}

Expr Checker::condition_of(const Statement& written) {
  if (written.values.size() > 1) {
    throw InputError(written.values[1].span, "a condition is one expression",
                     "join its parts with `&&`");
  }
  return written.values.empty() ? bool_literal(true, {}) : as_truth(check(written.values[0]));
}

Block Checker::block_of(const Statement& written) {
  Scope scope{scope_, written.span};
  const ScopeGuard inside(*this, scope);
  Block block;
  if (written.kind != Statement::Kind::block) {
    add_statement(written, block);
    return block;
  }
  for (const Statement& statement : written.body) {
    add_statement(statement, block);
  }
  return block;
}

Stmt Checker::loop_of(const Statement& written, Block& before) {
  Scope scope{scope_, written.span};
  const ScopeGuard inside(*this, scope);
  Stmt loop{stmt::While{}, written.span};
  Block between;
  if (written.kind == Statement::Kind::range_loop) {
    const syntax::Expr& binder = written.values[0];
    const TypeRef type = domain(binder.operands[0]);
    loop.node = stmt::ForEach{add_local({binder.text, binder.span}, {type, true})};
    loop.operands.push_back(interval_of(*type, binder.span));
  } else if (written.kind == Statement::Kind::do_loop) {
    loop.operands.push_back(bool_literal(true, {}));
    between.push_back({stmt::If{},
                       written.span,
                       {negation_of(condition_of(written))},
                       {{{stmt::Break{}, written.span}}}});
  } else {
    add_effects(written.before, before);
    loop.operands.push_back(condition_of(written));
    add_effects(written.between, between);
  }
  if (loop.operands[0].span.source == nullptr) {
    loop.operands[0].span = written.span;
  }
  ++loops_;
  loop.blocks.push_back(block_of(written.body[0]));
  --loops_;
  if (!between.empty()) {
    loop.blocks.push_back(std::move(between));
  }
  return loop;
}

Stmt Checker::return_of(const Statement& written) {
  const std::size_t wanted = result_->is(TypeKind::nothing) ? 0 : 1;
  if (written.values.size() != wanted) {
    throw InputError(written.span, wanted == 0 ? "a void function returns no value"
                                               : "this function must return one value");
  }
  Stmt made{stmt::Return{}, written.span};
  if (wanted == 1) {
    made.operands.push_back(as_type(check(written.values[0]), result_, "the result"));
  }
  return made;
}

void Checker::add_statement(const Statement& written, Block& block) {
  switch (written.kind) {
    case Statement::Kind::expression:
      add_effects(written.values, block);
      break;
    case Statement::Kind::declaration:
      declare(written.declared[0], block);
      break;
    case Statement::Kind::block:
      std::ranges::move(block_of(written), std::back_inserter(block));
      break;
    case Statement::Kind::branch:
      block.push_back({stmt::If{}, written.span, {condition_of(written)}});
      std::ranges::transform(written.body, std::back_inserter(block.back().blocks),
                             [&](const Statement& arm) { return block_of(arm); });
      break;
    case Statement::Kind::leave:
      block.push_back(return_of(written));
      break;
    case Statement::Kind::break_loop:
    case Statement::Kind::continue_loop:
      if (loops_ == 0) {
        throw InputError(written.span, "this is in no loop");
      }
      block.push_back({written.kind == Statement::Kind::break_loop ? Stmt::Node(stmt::Break{})
                                                                   : Stmt::Node(stmt::Continue{}),
                       written.span});
      break;
    case Statement::Kind::assertion:
      block.push_back(
          {stmt::Require{"this assertion does not hold"}, written.span, {condition_of(written)}});
      break;
    default:
      Stmt loop = loop_of(written, block);
      block.push_back(std::move(loop));
  }
}

}  // namespace sosie::uppaal
