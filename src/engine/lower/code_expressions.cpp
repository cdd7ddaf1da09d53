// Lowering of expressions, by recursive descent. Each gives a `Place`, which is in registers or in
// memory. A call is expanded inline, which ends because functions cannot be recursive.

#include <utility>

#include "engine/lower/code_generator.hpp"
#include "engine/lower/timed/clock_code_generator.hpp"
#include "engine/runtime/services.hpp"
#include "model/effects.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/overloaded.hpp"
#include "support/random.hpp"

namespace sosie::engine {

CodeGenerator::CodeGenerator(Frame& frame, Builder& code, std::optional<std::size_t> system,
                             const Value& self)
    : frame_(frame),
      model_(frame.model),
      code_(code),
      system_(system),
      fuel_(code.local(code.integer(limits::turn_iterations))) {
  if (system) {
    self_ = self;
    self_.range = {1, 2 * limits::state_cells};
    streams_ = code.load({block::streams, self_});
  }
}

Value CodeGenerator::scalar(const Expr& expression) {
  return place(expression).read(code_);
}

Address CodeGenerator::address_of(const Expr& place_in_memory) {
  return place(place_in_memory).in_memory(code_);
}

void CodeGenerator::bind(VariableId id, const Value& value) {
  locals_.insert_or_assign(id, Place::of(*model_.variables[id].type, value));
}

void CodeGenerator::for_each_element(
    const Binder& binder, const std::function<void(const Value& element, const Value& at)>& body) {
  const Sequence elements = sequence(binder.domain, {});
  const OpenLoop open(*this, binder.domain.span, elements.count.range.high);
  code_.for_each_below(elements.count, [&](const Value& at, const LoopLabels& /*labels*/) {
    body(elements.at(at).read(code_), at);
  });
}

Address CodeGenerator::allocate_lasting(Cell count) {
  const Cell first = code_.allocate(count);
  frame_.layout.add_lasting(first, count);
  return {first};
}

void CodeGenerator::inspect(const Expr& expression) {
  static_cast<void>(place(expression).snapshot(code_));
}

Place CodeGenerator::place(const Expr& expression) {
  if (clocks != nullptr && depth_ == 0) {
    clocks->begin_expression();
  }
  // Twice the limit for one expression leaves room for the statements around it.
  const DepthGuard guard(depth_, 2 * limits::expanded_depth, expression.span);
  code_.note_place(expression.span);
  const Type& type = *expression.type;
  const auto of = [&](const Value& value) { return Place::of(type, value); };
  const Overloaded lower{
      [&](const expr::Literal& literal) {
        return type.is_scalar() ? of(code_.constant(type.is(TypeKind::real), literal.value))
                                : Place::unused(code_, type);
      },
      [&](const expr::Read& read) { return variable(expression, read.variable); },
      [&](const expr::Operation& node) { return of(operation(expression, node.op)); },
      [&](const expr::Conditional&) { return conditional(expression); },
      [&](const expr::FieldOf& node) {
        const Place record = place(expression.operands[0]);
        // Behind a `ref` parameter, the ranges may be others than the declared ones.
        const Field& field = record.type().fields[node.field];
        return record.part(*field.type, field.offset);
      },
      [&](const expr::ElementOf&) { return element(expression); },
      [&](const expr::Construct&) { return construct(expression); },
      [&](const expr::Call& node) { return call(expression, node); },
      [&](const expr::Draw& node) { return draw(expression, node); },
      [&](const expr::Aggregate& node) { return aggregate(expression, node); },
      [&](const expr::Instance& node) { return of(instance(expression, node.group)); },
      [&](const expr::Collection& node) { return collection(expression, node.access); },
      [&](const expr::Query& node) { return of(query(expression, node.fact)); },
      [&](const expr::Previous&) { return previous_values.at(&expression); },
      [&](const expr::Assign& node) {
        return assignment(expression.operands, node, expression.span);
      },
      [&](const expr::ClockValue&) {
        return of(clocks->value_of(address_of(expression.operands[0])));
      },
      [](const auto&) -> Place { throw std::logic_error("a domain is used as a value"); }};
  return std::visit(lower, expression.node);
}

Place CodeGenerator::variable(const Expr& read, VariableId id) {
  const Variable& declared = model_.variables[id];
  const Type& type = *declared.type;
  switch (declared.storage) {
    case Storage::shared:
    case Storage::constant: {
      const Address address{frame_.cells.at(id)};
      // Only a chain's variables have bounds, and only its commands write them.
      const Range& range = known_ranges.empty() ? declared.range : known_ranges[id];
      if (range.low == range.high && !known_ranges.empty() && !type.holds_real) {
        return Place::of(type, code_.integer(static_cast<Word>(range.low)));
      }
      return range.bounded() ? Place::of(type, code_.load(address, range, type.holds_real))
                             : Place(type, address);
    }
    case Storage::attribute:
    case Storage::state: {
      const Value owner = read.operands.empty() ? self_ : constituent(read.operands[0]);
      if (is_initialising && declared.storage == Storage::state && !read.operands.empty()) {
        require_initialised(owner, read.span);
      }
      return {type, Address{frame_.cells.at(id), owner}};
    }
    default:
      return locals_.at(id);
  }
}

Value CodeGenerator::checked(Op op, const Value& left, const Value& right, const Span& span) {
  if (clocks != nullptr && clocks->concerns(op, left, right)) {
    return clocks->compute(op, left, right, span);
  }
  const Value result = code_.compute(op, left, right, span);
  const std::optional<Op> check = result_check(model_.arithmetic, op, left.is_real);
  return check ? code_.compute(*check, result, {}, span) : result;
}

Place CodeGenerator::stable(const Expr& expression, const Expr& later) {
  const Place value = place(expression);
  const bool needs_copy =
      Place::fits_registers(value.type()) || !effects_of(model_, later).writes.empty();
  return needs_copy ? value.snapshot(code_) : value;
}

Value CodeGenerator::operation(const Expr& expression, Op op) {
  const std::vector<Expr>& operands = expression.operands;
  if (!operands[0].type->is_scalar()) {
    const Place left = stable(operands[0], operands[1]);
    const Value same = left.equals(code_, place(operands[1]));
    return op == Op::equal ? same : code_.negation(same);
  }
  const Value left = scalar(operands[0]);
  if (op == Op::multiply_add) {
    const Value factor = scalar(operands[1]);
    return clocks->multiply_add(left, factor, scalar(operands[2]), expression.span);
  }
  const EmitValue right = [&] { return operands.size() > 1 ? scalar(operands[1]) : Value{}; };
  if (op == Op::both) {
    return code_.conditional(left, right, [&] { return code_.truth(false); });
  }
  if (op == Op::either) {
    return code_.conditional(left, [&] { return code_.truth(true); }, right);
  }
  return checked(op, left, right(), expression.span);
}

Place CodeGenerator::conditional(const Expr& expression) {
  const std::vector<Expr>& operands = expression.operands;
  const Value condition = scalar(operands[0]);
  if (expression.type->is_scalar()) {
    const EmitValue if_true = [&] { return scalar(operands[1]); };
    const EmitValue if_false = [&] { return scalar(operands[2]); };
    return Place::of(*expression.type, code_.conditional(condition, if_true, if_false));
  }
  Place result = Place::fresh(code_, *expression.type);
  const auto take = [&](const Expr& side) {
    const Place value = place(side);
    require_fit(value, result.type(), side.span);
    result.assign(code_, value);
  };
  code_.when(condition, [&] { take(operands[1]); });
  code_.when(code_.negation(condition), [&] { take(operands[2]); });
  return result;
}

void CodeGenerator::require_index(const Value& index, const Value& length, const Span& span,
                                  Word first) {
  const Value end = code_.compute(Op::add, length, code_.integer(first));
  const Value is_above = code_.compute(Op::greater_equal, index, code_.integer(first));
  code_.require(code_.both(is_above, code_.compute(Op::less, index, end)),
                {span, std::string("index {0} is out of range: the length is {1}") +
                           (first == 0 ? "" : ", from index " + std::to_string(first))},
                index, length);
}

Place CodeGenerator::element(const Expr& expression) {
  const Place container = place(expression.operands[0]);
  const Type& type = container.type();
  const Value index = scalar(expression.operands[1]);
  require_index(index, size_of(container), expression.span, type.first_index);
  Value position =
      code_.compute(Op::subtract, index, code_.integer(type.first_index), expression.span);
  if (model_.is_timed() && !position.known) {
    // What a process may read decides when it is woken. The check above has proved this.
    const auto last = static_cast<double>(type.length - 1);
    position.range = {std::clamp(position.range.low, 0.0, last),
                      std::clamp(position.range.high, 0.0, last)};
  }
  return element_at(container, position);
}

Place CodeGenerator::construct(const Expr& expression) {
  const Type& type = *expression.type;
  const auto part_of = [&](const Expr& operand) {
    const auto at = static_cast<std::size_t>(&operand - expression.operands.data());
    Place part = place(operand);
    require_fit(part, type.is(TypeKind::record) ? *type.fields[at].type : *type.element,
                operand.span);
    return part;
  };
  if (Place::fits_registers(type)) {
    std::vector<Value> values;
    for (const Expr& operand : expression.operands) {
      const Place part = part_of(operand);
      for (Cell offset = 0; offset < operand.type->cells; ++offset) {
        values.push_back(part.read(code_, offset));
      }
    }
    return {type, std::move(values)};
  }
  Place result = Place::fresh(code_, type);
  Cell offset = 0;
  for (const Expr& operand : expression.operands) {
    result.part(*operand.type, offset).assign(code_, part_of(operand));
    offset += operand.type->cells;
  }
  return result;
}

Place CodeGenerator::argument(const Expr& value, const Variable& parameter, const Expr& call) {
  if (parameter.storage == Storage::reference) {
    return place(value);
  }
  Place given = stable(value, call);
  require_fit(given, *parameter.type, value.span);
  if (!parameter.is_mutable) {
    return given;
  }
  Place copy = Place::fresh(code_, *parameter.type);
  copy.assign(code_, given);
  return copy;
}

Place CodeGenerator::call(const Expr& expression, const expr::Call& call) {
  const Function& function = model_.functions[call.function];
  // All arguments come first, since one of them may call the same function.
  std::vector<Place> arguments;
  arguments.reserve(function.parameters.size());
  for (std::size_t at = 0; at < function.parameters.size(); ++at) {
    arguments.push_back(
        argument(expression.operands[at], model_.variables[function.parameters[at]], expression));
  }
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    locals_.insert_or_assign(function.parameters[at], arguments[at]);
  }

  Place result = Place::fresh(code_, *function.result);
  const std::uint64_t caller_path =
      std::exchange(call_path_, random::derive(call_path_, random::key_of(call.label)));
  const Label exit = code_.label();
  activations_.push_back({exit, result});
  block(function.body);
  activations_.pop_back();
  code_.place(exit);
  call_path_ = caller_path;
  return result;
}

Value CodeGenerator::constituent(const Expr& expression) {
  const Value address = scalar(expression);
  code_.require(code_.compute(Op::not_equal, address, code_.integer(0)),
                {expression.span, "a constituent is needed here, but this is `none`"});
  return address;
}

// Constituents start in the order of their addresses, after the environment, whose `self_` is 0.
void CodeGenerator::require_initialised(const Value& owner, const Span& span) {
  const Value is_outsider = code_.negation(code_.load_truth({block::in_team, owner}));
  code_.require(
      code_.either(is_outsider, code_.compute(Op::less_equal, owner, self_)),
      {span, "{0} has no initial values yet; declare it earlier, or read it in an event at tick 0",
       FaultSite::Shown::constituent},
      owner, owner);
}

Value CodeGenerator::instance(const Expr& expression, std::size_t group) {
  const GroupLayout& layout = frame_.layout.groups[group];
  const Value index = scalar(expression.operands[0]);
  require_index(index, code_.integer(static_cast<Word>(model_.groups()[group].size)),
                expression.span);
  return code_.number_of(code_.element({layout.first_block}, index, layout.block_cells));
}

Value CodeGenerator::query(const Expr& expression, expr::Fact fact) {
  switch (fact) {
    case expr::Fact::tick:
      return code_.load(
          {cells::steps},
          {0, model_.last_tick() ? static_cast<double>(*model_.last_tick()) : infinity});
    case expr::Fact::self:
      return self_;
    case expr::Fact::deadlock:
      return deadlock;
    case expr::Fact::transient:
      return transients.at(std::get<expr::Literal>(expression.operands[0].node).value);
    case expr::Fact::index_of:
      return code_.load({block::index, constituent(expression.operands[0])},
                        {0, static_cast<double>(frame_.largest_group)});
    case expr::Fact::present:
      break;
    case expr::Fact::linked:
      return code_.ask(services::is_linked, {scalar(expression.operands[0])});
  }
  const Value address = scalar(expression.operands[0]);
  const Value is_someone = code_.compute(Op::not_equal, address, code_.integer(0));
  // For `none` this reads one of the fixed cells, whose value must not count.
  static_assert(block::present < cells::first_goal);
  const Value flag = code_.load({block::present, address});
  return code_.both(is_someone, code_.compute(Op::not_equal, flag, code_.integer(0)));
}

}  // namespace sosie::engine
