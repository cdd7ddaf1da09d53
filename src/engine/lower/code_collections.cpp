// Lowering of sets, queues, loops and aggregates. Every domain is seen as a count and a way to
// reach an element, so one loop serves them all. A queue is a ring buffer. Loops that may run long
// use up fuel, which turns an endless one into a fault.

#include <fmt/core.h>

#include <algorithm>

#include "engine/lower/code_generator.hpp"
#include "engine/runtime/services.hpp"
#include "model/effects.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::engine {
namespace {

using expr::Access;
using expr::Fold;

constexpr Cell queue_front = 1;
/// Loops that cannot run more often than this go uncounted.
constexpr double most_free_trips = 100'000;
constexpr Word rounds_between_polls = 1 << 16;
/// Copying so many cells counts as one round of a loop.
constexpr Cell cells_in_a_round = 64;

/// Whether these effects may change the container. A `ref` parameter may stand for anything.
bool may_change(const Model& model, const Expr& container, const Effects& effects) {
  const Expr* root = root_of(container);
  if (root == nullptr) {
    return false;
  }
  const VariableId held = root->as<expr::Read>()->variable;
  const auto storage = [&](VariableId id) { return model.variables[id].storage; };
  return std::ranges::any_of(effects.writes, [&](VariableId written) {
    return written == held || storage(written) == Storage::reference ||
           (storage(held) == Storage::reference && storage(written) != Storage::local);
  });
}

Place nothing() {
  return {*nothing_type(), std::vector<Value>{}};
}

}  // namespace

CodeGenerator::OpenLoop::OpenLoop(CodeGenerator& codegen, const Span& span, double trips)
    : codegen_(codegen), outer_trips_(codegen.trips_) {
  codegen.trips_ *= std::max(trips, 1.0);
  codegen.loop_spans_.push_back(span);
}

CodeGenerator::OpenLoop::~OpenLoop() {
  codegen_.trips_ = outer_trips_;
  codegen_.loop_spans_.pop_back();
}

void CodeGenerator::refuel() {
  code_.set(fuel_, code_.integer(limits::turn_iterations));
}

void CodeGenerator::burn_fuel(Word amount) {
  if (loop_spans_.empty() || trips_ * static_cast<double>(amount) <= most_free_trips) {
    return;
  }
  // All loops share the fuel, which does not make them depend on each other.
  const Builder::Attribution attribution(code_, no_origin);
  const Value left = code_.get(fuel_, {0, limits::turn_iterations});
  // The outermost loop is the one that surely has not ended.
  code_.require(
      code_.compute(Op::greater_equal, left, code_.integer(amount)),
      {loop_spans_.front(),
       fmt::format("endless loop: this and the loops in it did the work of {} rounds in one turn",
                   with_commas(limits::turn_iterations))});
  code_.set(fuel_, code_.compute(Op::subtract, left, code_.integer(amount)));
  const Value since_poll = code_.compute(Op::modulo, left, code_.integer(rounds_between_polls));
  code_.when(code_.compute(Op::less, since_poll, code_.integer(amount)),
             [&] { abandon_if_stopped(); });
}

void CodeGenerator::burn_fuel_for_copy(const Type& type) {
  if (type.cells >= cells_in_a_round) {
    burn_fuel(type.cells / cells_in_a_round);
  }
}

void CodeGenerator::abandon_if_stopped() {
  code_.when(code_.ask(services::should_stop), [&] { code_.finish(Status::abandoned); });
}

Value CodeGenerator::size_of(const Place& container) {
  const Type& type = container.type();
  return type.is(TypeKind::array)
             ? code_.integer(type.length)
             : code_.load(container.in_memory(code_), {0, static_cast<double>(type.length)});
}

Place CodeGenerator::element_at(const Place& container, const Value& index) {
  const Type& type = container.type();
  const Address address = container.in_memory(code_);
  Value slot = index;
  if (type.is(TypeKind::queue)) {
    const Range slots{0, static_cast<double>(type.length)};
    slot.range = slot.known ? slot.range : slots;
    slot = code_.compute(Op::add, code_.load(address.plus(queue_front), slots), slot);
    slot = code_.compute(Op::modulo, slot, code_.integer(type.length));
  }
  return {*type.element,
          code_.element(address.plus(type.header_cells()), slot, type.element->cells)};
}

CodeGenerator::Sequence CodeGenerator::elements_of(const Place& container) {
  return {size_of(container),
          [this, container](const Value& index) { return element_at(container, index); }};
}

CodeGenerator::Sequence CodeGenerator::constituents_in(const Address& list, const Type& type,
                                                       Cell most) {
  return {code_.load(list, {0, static_cast<double>(most)}),
          [this, list, &type](const Value& index) {
            const Address entry = code_.element(list.plus(1), index, 1);
            return Place::of(type, code_.load(entry, {1, 2 * limits::state_cells}));
          }};
}

// A loop goes through its domain as it was at the start, so what the body may change is copied.
CodeGenerator::Sequence CodeGenerator::sequence(const Expr& domain, const Effects& meanwhile) {
  const Type& type = *domain.type;
  if (domain.as<expr::Interval>() != nullptr) {
    const Value first = scalar(domain.operands[0]);
    const Value end = scalar(domain.operands[1]);
    return {code_.compute(Op::subtract, end, first, domain.span),
            [this, first, &domain](const Value& index) {
              return Place::of(*domain.type, code_.compute(Op::add, first, index, domain.span));
            }};
  }
  if (const auto* members = domain.as<expr::Members>()) {
    const GroupLayout& layout = frame_.layout.groups[members->group];
    const Group& group = model_.groups()[members->group];
    const auto most = static_cast<Cell>(group.size);
    Address list{members->absent_too ? layout.team_list : layout.present_list};
    // Outside a system, only an event communicates: it takes constituents out and in.
    if (meanwhile.communicates && !system_ && !members->absent_too) {
      list = {code_.allocate(1 + most)};
      code_.copy(list, {layout.present_list}, 1 + most);
    }
    return constituents_in(list, type, most);
  }
  if (domain.as<expr::Peers>() != nullptr) {
    const Address list{code_.allocate(1 + frame_.most_peers)};
    code_.service(services::list_peers, {code_.number_of(list)});
    return constituents_in(list, type, frame_.most_peers);
  }
  const Place container = place(domain);
  return elements_of(may_change(model_, domain, meanwhile) ? container.snapshot(code_) : container);
}

void CodeGenerator::iterate(const Sequence& sequence, const Span& span,
                            const std::function<void(const Place&, const LoopLabels&)>& body) {
  const OpenLoop open(*this, span, sequence.count.range.high);
  code_.for_each_below(sequence.count, [&](const Value& index, const LoopLabels& labels) {
    burn_fuel();
    const Place element = sequence.at(index);
    body(Place::fits_registers(element.type()) ? element.snapshot(code_) : element, labels);
  });
}

Value CodeGenerator::contains(const Expr& expression) {
  const Expr& domain = expression.operands[0];
  const Place item = stable(expression.operands[1], domain);
  if (domain.as<expr::Interval>() != nullptr) {
    const Value number = item.read(code_);
    const Value above = code_.compute(Op::greater_equal, number, scalar(domain.operands[0]));
    return code_.both(above, code_.compute(Op::less, number, scalar(domain.operands[1])));
  }
  if (domain.type->is(TypeKind::set)) {
    const Value set = code_.number_of(place(domain).in_memory(code_));
    return code_.ask(services::set_contains, {set, code_.number_of(item.in_memory(code_)),
                                              code_.integer(item.type().cells)});
  }
  const Local found = code_.local(code_.truth(false));
  iterate(sequence(domain, {}), expression.span, [&](const Place& element, const LoopLabels& loop) {
    const Value same = element.equals(code_, item);
    code_.set(found, same);
    code_.jump_if(same, loop.exit);
  });
  return code_.get(found, {0, 1});
}

Place CodeGenerator::pop(const Place& queue, const Span& span) {
  const Address address = queue.in_memory(code_);
  const Value size = size_of(queue);
  const Value one = code_.integer(1);
  code_.require(code_.compute(Op::greater_equal, size, one), {span, "the queue is empty"});
  Place first = element_at(queue, code_.integer(0)).snapshot(code_);
  const Word capacity = queue.type().length;
  const Value front = code_.load(address.plus(queue_front), {0, static_cast<double>(capacity)});
  code_.store(
      address.plus(queue_front),
      code_.compute(Op::modulo, code_.compute(Op::add, front, one), code_.integer(capacity)));
  code_.store(address, code_.compute(Op::subtract, size, one));
  return first;
}

void CodeGenerator::add(const Expr& expression, const Place& container) {
  const Type& type = container.type();
  const Place item = place(expression.operands[1]);
  const Address address = container.in_memory(code_);
  const Value capacity = code_.integer(type.length);
  if (type.is(TypeKind::set)) {
    const Value fits = code_.ask(services::set_insert,
                                 {code_.number_of(address), code_.number_of(item.in_memory(code_)),
                                  code_.integer(type.element->cells), capacity});
    code_.require(fits, {expression.span, "the set is full: its capacity is {0}"}, capacity);
    return;
  }
  const Value size = size_of(container);
  code_.require(code_.compute(Op::less, size, capacity),
                {expression.span, "the queue is full: its capacity is {0}"}, capacity);
  element_at(container, size).assign(code_, item);
  code_.store(address, code_.compute(Op::add, size, code_.integer(1)));
}

Place CodeGenerator::collection(const Expr& expression, Access access) {
  if (access == Access::contains) {
    return Place::of(*expression.type, contains(expression));
  }
  const Place container = place(expression.operands[0]);
  if (access == Access::size) {
    return Place::of(*expression.type, size_of(container));
  }
  if (access == Access::pop) {
    return pop(container, expression.span);
  }
  if (access == Access::clear) {
    container.clear(code_);
  } else if (access == Access::remove) {
    const Value item = code_.number_of(place(expression.operands[1]).in_memory(code_));
    code_.service(services::set_remove, {code_.number_of(container.in_memory(code_)), item,
                                         code_.integer(container.type().element->cells)});
  } else {
    add(expression, container);
  }
  return nothing();
}

void CodeGenerator::for_each_selected(
    const Expr& aggregate, const std::function<void(const Place&, const Value&, Label)>& body) {
  const std::vector<Expr>& operands = aggregate.operands;
  iterate(sequence(operands[0], effects_of(model_, aggregate)), aggregate.span,
          [&](const Place& element, const LoopLabels& loop) {
            locals_.insert_or_assign(aggregate.as<expr::Aggregate>()->variable, element);
            code_.jump_unless(scalar(operands[1]), loop.next);
            body(element, scalar(operands[2]), loop.exit);
          });
}

Value CodeGenerator::total(const Expr& expression, Fold fold) {
  const bool is_search = fold == Fold::any || fold == Fold::all;
  const bool is_real = expression.type->is(TypeKind::real);
  const Local result = code_.local(code_.constant(is_real, fold == Fold::all ? 1 : 0));
  for_each_selected(expression, [&](const Place&, const Value& value, Label exit) {
    if (is_search) {
      code_.set(result, value);
      code_.jump_if(fold == Fold::any ? value : code_.negation(value), exit);
    } else {
      code_.set(result, checked(Op::add, code_.get(result), value, expression.span));
    }
  });
  return code_.get(result, range_of(*expression.type));
}

Place CodeGenerator::best(const Expr& expression, Fold fold) {
  const bool wants_element = fold == Fold::argmin || fold == Fold::argmax;
  const Op beats = fold == Fold::min || fold == Fold::argmin ? Op::less : Op::greater;
  const Local is_empty = code_.local(code_.truth(true));
  const Local record = code_.local(code_.constant(expression.operands[2].type->holds_real, 0));
  Place result = Place::fresh(code_, *expression.type);
  result.clear(code_);
  for_each_selected(expression, [&](const Place& element, const Value& value, Label) {
    const Value is_first = code_.get(is_empty, {0, 1});
    const Value wins = code_.either(is_first, code_.compute(beats, value, code_.get(record)));
    code_.set(is_empty, code_.truth(false));

    const Place winner = wants_element ? element : Place::of(*expression.type, value);
    // A tracer would take a selection to read the elements that lose.
    if (!Place::fits_registers(*expression.type) || code_.is_traced()) {
      code_.when(wins, [&] {
        code_.set(record, value);
        result.assign(code_, winner);
      });
      return;
    }
    // Which element wins is hard to predict, so a small one is selected without a branch.
    code_.set(record, code_.select(wins, value, code_.get(record)));

    for (Cell at = 0; at < expression.type->cells; ++at) {
      const Value candidate = winner.read(code_, at);
      result.write(code_, code_.select(wins, candidate, result.read(code_, at)), at);
    }
  });
  code_.require(code_.negation(code_.get(is_empty, {0, 1})),
                {expression.span, "there is nothing to choose from: no element qualifies"});
  return result;
}

// This is weighted reservoir sampling. Each element replaces the choice so far with its share of
// the weight so far, so that one pass is enough and no weight is computed twice.
Place CodeGenerator::weighted(const Expr& expression, const std::string& label) {
  const Local sum = code_.local(code_.real(0));
  Place result = Place::fresh(code_, *expression.type);
  result.clear(code_);
  const OpenDraw open = open_draw(ChancePoint::Form::weighted, expression, label);
  // A replay needs the position of each element, and that of the choice.
  Local position;
  Local chosen;
  if (frame_.layout.can_replay) {
    position = code_.local(code_.integer(-1));
    chosen = code_.local(code_.integer(0));
  }
  for_each_selected(expression, [&](const Place& element, const Value& weight, Label) {
    code_.require(code_.compute(Op::greater_equal, weight, code_.real(0)),
                  {expression.operands[2].span, "a weight cannot be negative, but is {0}",
                   FaultSite::Shown::real},
                  weight);
    const Value so_far = checked(Op::add, code_.get(sum), weight, expression.span);
    code_.set(sum, so_far);
    const Value point =
        code_.compute(Op::multiply, code_.draw(Opcode::draw_unit, open.stream), so_far);
    const Value wins = code_.compute(Op::less, point, weight);
    code_.when(wins, [&] { result.assign(code_, element); });
    when_reported(open, [&] {
      code_.update(position, Op::add, code_.integer(1));
      code_.set(chosen, code_.select(wins, code_.get(position), code_.get(chosen)));
      offer(open, element, code_.get(position), weight);
    });
  });
  code_.require(code_.compute(Op::greater, code_.get(sum), code_.real(0)),
                {expression.span, "there is nothing to choose from: no weight is positive"});
  when_reported(open, [&] { settle_element(open, result, code_.get(chosen), code_.get(sum)); });
  return result;
}

Place CodeGenerator::aggregate(const Expr& expression, const expr::Aggregate& aggregate) {
  switch (aggregate.fold) {
    case Fold::count:
    case Fold::sum:
    case Fold::any:
    case Fold::all:
      return Place::of(*expression.type, total(expression, aggregate.fold));
    case Fold::weighted:
      return weighted(expression, aggregate.label);
    default:
      return best(expression, aggregate.fold);
  }
}

}  // namespace sosie::engine
