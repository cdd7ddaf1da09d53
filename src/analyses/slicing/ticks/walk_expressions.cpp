// The `Walker`'s rules for expressions: an abstract interpretation with constant propagation, in
// which a value is the nodes that its leaves depend on. Calls are inlined, which makes the analysis
// context-sensitive, and a known condition or index selects only its own branch or element.
//
// Operands are walked in the order in which lowering computes them, since a call among them may
// change what the next one reads.

#include <algorithm>
#include <utility>

#include "analyses/slicing/ticks/walker.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/overloaded.hpp"
#include "support/random.hpp"

namespace sosie::slicing {

Walker::Value Walker::value(const Expr& expression) {
  const DepthGuard guard(depth_, 2 * limits::expanded_depth, expression.span);
  const Overloaded walk{
      [&](const expr::Literal& node) { return literal(expression, node.value); },
      [&](const expr::Operation& node) { return operation(expression, node.op); },
      [&](const expr::Conditional&) { return conditional(expression); },
      [&](const expr::Construct&) { return construct(expression); },
      [&](const expr::Call& node) { return call(expression, node); },
      [&](const expr::Draw& node) { return draw(expression, node.distribution); },
      [&](const expr::Aggregate& node) { return aggregate(expression, node); },
      [&](const expr::Instance& node) { return instance(expression, node.group); },
      [&](const expr::Collection& node) { return collection(expression, node.access); },
      [&](const expr::Query& node) { return query(expression, node.fact); },
      [&](const expr::Previous&) { return value(expression.operands[0]); },
      [&](const auto&) { return read(place(expression)); }};
  Value result = std::visit(walk, expression.node);
  if (context_.is_asked) {
    use(result);
  }
  return result;
}

void Walker::use(const Value& used) {
  for (const Node leaf : used.leaves) {
    graph_.need(context_.statement, leaf, Reason::value);
  }
}

Walker::Value Walker::operand(const Expr& expression) {
  Value result = value(expression);
  use(result);
  return result;
}

Walker::Value Walker::computed(const Type& type) {
  graph_.require_room(shapes_.leaves(type));
  return {std::vector(shapes_.leaves(type), Dependences::nothing)};
}

std::optional<Word> Walker::settle(const Value& decisive) {
  if (!decisive.known) {
    return std::nullopt;
  }
  assumed_constants_.rely_on(decisive.known->basis);
  return decisive.known->value;
}

Walker::Value Walker::either_of(const Value& left, const Value& right) {
  Value joined{
      left.leaves, {}, left.instance_ref == right.instance_ref ? left.instance_ref : std::nullopt};
  for (std::size_t leaf = 0; leaf < joined.leaves.size(); ++leaf) {
    joined.leaves[leaf] = graph_.join(left.leaves[leaf], right.leaves[leaf]);
  }
  return joined;
}

Walker::Value Walker::literal(const Expr& expression, Word word) {
  const Span& span = expression.span;
  const bool can_be_set = graph_.outline().uses_constant(span);
  if (can_be_set && !options_.assumes) {
    return {};
  }
  return {.known =
              Known{word, can_be_set ? assumed_constants_.of_text(span) : AssumedConstants::none}};
}

void Walker::note_compared(const Type& type) {
  if (type.element) {
    note_compared(*type.element);
  } else if (type.is(TypeKind::record) && analysis_.compared_records.insert(type.name).second) {
    std::ranges::for_each(type.fields, [&](const Field& field) { note_compared(*field.type); });
  }
}

Walker::Value Walker::operation(const Expr& expression, Op op) {
  if (op == Op::both || op == Op::either) {
    return short_circuit(expression, op);
  }
  const std::vector<Expr>& operands = expression.operands;
  note_compared(*operands[0].type);
  const std::optional<Known> left = operand(operands[0]).known;
  const std::optional<Known> right = operands.size() > 1 ? operand(operands[1]).known : Known{};
  Word result = 0;
  if (!left || !right ||
      !apply(op, operands[0].type->is(TypeKind::real), left->value, right->value, result)) {
    return {};
  }
  return {.known = Known{result, assumed_constants_.of_both(left->basis, right->basis)}};
}

Walker::Value Walker::short_circuit(const Expr& expression, Op op) {
  const Word decisive = op == Op::either ? 1 : 0;
  const Value left = operand(expression.operands[0]);
  if (left.known && left.known->value == decisive) {
    settle(left);
    return {.known = left.known};
  }
  std::optional<Known> right;
  definitions_.maybe([&] { right = operand(expression.operands[1]).known; });
  if (right && right->value != decisive) {
    right = left.known ? std::optional(Known{right->value, assumed_constants_.of_both(
                                                               left.known->basis, right->basis)})
                       : std::nullopt;
  }
  return {.known = right};
}

Walker::Value Walker::conditional(const Expr& expression) {
  const std::vector<Expr>& operands = expression.operands;
  if (const std::optional<Word> holds = settle(operand(operands[0]))) {
    return value(operands[*holds != 0 ? 1 : 2]);
  }
  const Definitions::Junction end = definitions_.open();
  Value if_true;
  definitions_.side_path(end, [&] { if_true = value(operands[1]); });
  const Value if_false = value(operands[2]);
  definitions_.close(end);
  return either_of(if_true, if_false);
}

void Walker::walk_argument(const Expr& call, const Expr& argument,
                           const std::function<void()>& walk) {
  const Node statement = context_.statement;
  if (const PartId part = graph_.outline().argument_at(call.span, argument.span); part != no_part) {
    context_.statement = graph_.add_statement(part, statement);
    graph_.need(context_.statement, statement, Reason::control);
    if (context_.is_asked) {
      graph_.need(statement, context_.statement, Reason::asked);
    }
    if (options_.lists_statements) {
      analysis_.arguments.emplace_back(statement, context_.statement);
    }
  }
  walk();
  context_.statement = statement;
}

Walker::Value Walker::argument_value(const Expr& call, const Expr& argument) {
  Value result;
  walk_argument(call, argument, [&] {
    result = value(argument);
    for (Node& leaf : result.leaves) {
      leaf = stored(0, leaf);
    }
  });
  return result;
}

Walker::Value Walker::construct(const Expr& expression) {
  const Type& type = *expression.type;
  const bool shares_leaves = type.is(TypeKind::array) && !shapes_.is_split(type);
  Value whole{{}};
  for (const Expr& part : expression.operands) {
    const Value next = type.is(TypeKind::record) ? argument_value(expression, part) : value(part);
    if (shares_leaves && !whole.leaves.empty()) {
      whole = either_of(whole, next);
    } else {
      whole.leaves.insert(whole.leaves.end(), next.leaves.begin(), next.leaves.end());
    }
  }
  return whole;
}

Walker::Value Walker::call(const Expr& expression, const expr::Call& call) {
  const Function& function = model_.functions[call.function];
  analysis_.called_functions.insert(call.function);
  // All arguments are walked before any is bound, since one of them may call the same function.
  std::vector<std::variant<AccessPath, Value>> arguments;
  for (std::size_t at = 0; at < function.parameters.size(); ++at) {
    const Expr& argument = expression.operands[at];
    if (model_.variables[function.parameters[at]].storage == Storage::reference) {
      walk_argument(expression, argument, [&] { arguments.emplace_back(place(argument)); });
    } else {
      arguments.emplace_back(argument_value(expression, argument));
    }
  }
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const VariableId parameter = function.parameters[at];
    std::visit(Overloaded{[&](AccessPath& target) { bound_.insert_or_assign(parameter, target); },
                          [&](Value& copy) { bind(parameter, std::move(copy)); }},
               arguments[at]);
  }

  const Context caller = context_;
  context_ = {.parent = caller.statement,
              .control = caller.statement,
              .control_reason = Reason::call,
              .call_path = random::derive(caller.call_path, random::key_of(call.label)),
              .is_within_asked = caller.is_asked};
  std::optional<Value> result = body(function.body);
  context_ = caller;
  return result ? std::move(*result) : computed(*function.result);
}

Walker::Value Walker::draw(const Expr& expression, expr::Distribution distribution) {
  if (distribution == expr::Distribution::element) {
    return element_of(expression.operands[0]);
  }
  std::ranges::for_each(expression.operands, [&](const Expr& parameter) { operand(parameter); });
  return {};
}

Walker::Value Walker::aggregate(const Expr& expression, const expr::Aggregate& aggregate) {
  using expr::Fold;
  Value element = element_of(expression.operands[0]);
  bind(aggregate.variable, element);
  definitions_.repeat([&](Definitions::Junction round_end) {
    operand(expression.operands[1]);
    definitions_.arrive(round_end);
    operand(expression.operands[2]);
  });
  const Fold fold = aggregate.fold;
  const bool picks = fold == Fold::argmin || fold == Fold::argmax || fold == Fold::weighted;
  return picks ? element : Value{};
}

Walker::Value Walker::element_of(const Expr& domain) {
  if (domain.as<expr::Interval>() != nullptr) {
    operand(domain.operands[0]);
    operand(domain.operands[1]);
    return {};
  }
  if (const auto* members = domain.as<expr::Members>()) {
    const InstanceRef instance_ref = classes_.member(members->group, std::nullopt);
    if (!members->absent_too) {
      use_presence(instance_ref);
    }
    return {.instance_ref = instance_ref};
  }
  if (domain.as<expr::Peers>() != nullptr) {
    graph_.need(context_.statement, network_.reach(instance_class_, {}));
    return {};
  }
  return read(element(place(domain), nullptr));
}

Walker::Value Walker::collection(const Expr& expression, expr::Access access) {
  using expr::Access;
  const std::vector<Expr>& operands = expression.operands;
  if (access == Access::contains) {
    note_compared(*operands[1].type);
    operand(operands[1]);
    use(element_of(operands[0]));
    return {};
  }
  const AccessPath container = place(operands[0]);
  if (operands.size() > 1) {
    operand(operands[1]);
  }
  if (access != Access::clear) {
    use(read(container));
  }
  if (access != Access::size) {
    write(container, {});
  }
  return computed(*expression.type);
}

InstanceRef Walker::constituent(const Expr& expression) {
  const std::optional<std::size_t> system = expression.type->system;
  return operand(expression)
      .instance_ref.value_or(system ? InstanceRef{InstanceRef::Kind::of_system, *system}
                                    : InstanceRef{});
}

Walker::Value Walker::instance(const Expr& expression, std::size_t group) {
  const Value index = operand(expression.operands[0]);
  const std::optional<Word> position = classes_.is_split(group) ? settle(index) : std::nullopt;
  return {.instance_ref = classes_.member(
              group, position ? std::optional(static_cast<std::size_t>(*position)) : std::nullopt)};
}

void Walker::use_presence(const InstanceRef& instance_ref) {
  graph_.need(context_.statement,
              memory_.hub_of_any(instance_ref, memory_.presence(), 0, definitions_.phase()));
}

Walker::Value Walker::query(const Expr& expression, expr::Fact fact) {
  if (expression.operands.empty()) {
    return fact == expr::Fact::self
               ? Value{.instance_ref =
                           InstanceRef{InstanceRef::Kind::instance_class, instance_class_}}
               : Value{};
  }
  const InstanceRef instance_ref = constituent(expression.operands[0]);
  if (fact == expr::Fact::present) {
    use_presence(instance_ref);
  } else if (fact == expr::Fact::linked) {
    graph_.need(context_.statement, network_.reach(instance_class_, instance_ref));
  } else if (instance_ref.kind == InstanceRef::Kind::instance_class && options_.assumes) {
    const auto [group, first, end] = classes_.all_classes()[instance_ref.id];
    if (first + 1 == end) {
      return {.known = Known{static_cast<Word>(first),
                             assumed_constants_.of_definition(model_.sos().groups[group].name)}};
    }
  }
  return {};
}

}  // namespace sosie::slicing
