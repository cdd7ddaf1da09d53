// A weight of 0 changes no running sum and is never chosen. So a list without those weights gives
// the same choice for the same draw.

#include "engine/lower/chain/enabled_list.hpp"

#include "engine/graph/graph_services.hpp"

namespace sosie::engine {

EnabledList::EnabledList(Builder& code, std::size_t most, bool has_reals)
    : code_(code),
      sums_{code.allocate(static_cast<Cell>(most))},
      numbers_{code.allocate(static_cast<Cell>(most))},
      length_(code.local(code.integer(0))),
      total_(code.local(code.constant(has_reals, 0))) {}

void EnabledList::add(std::size_t alternative, const Value& weight) {
  if (weight.is(0)) {
    return;
  }
  code_.when(code_.compute(Op::not_equal, weight, code_.constant(weight.is_real, 0)), [&] {
    const Value position = code_.get(length_, {0, static_cast<double>(possible_.size())});
    const Value sum = code_.compute(Op::add, total(), weight);
    code_.store(code_.element(sums_, position, 1), sum);
    code_.store(code_.element(numbers_, position, 1), code_.integer(std::ssize(possible_)));
    code_.set(total_, sum);
    code_.set(length_, code_.compute(Op::add, position, code_.integer(1)));
  });
  possible_.push_back(alternative);
}

Value EnabledList::drawn_position(const Address& stream) {
  const Value sum = total();
  const Value zero = code_.constant(sum.is_real, 0);
  const Local point = code_.local(zero);
  if (sum.is_real) {
    const Value drawn = code_.compute(Op::multiply, code_.draw(Opcode::draw_unit, stream), sum);
    // Rounding can make the point reach the total only if that is subnormal.
    code_.set(point, code_.select(code_.compute(Op::less, drawn, sum), drawn, zero));
  } else {
    code_.when(code_.compute(Op::not_equal, sum, code_.integer(1)),
               [&] { code_.set(point, code_.draw(Opcode::draw_below, stream, sum)); });
  }
  const Range positions{0, static_cast<double>(possible_.size())};
  const Local chosen = code_.local(code_.integer(0));
  code_.for_each_below(code_.get(length_, positions), [&](const Value& at, const LoopLabels& loop) {
    code_.set(chosen, at);
    const Value upper = code_.load(code_.element(sums_, at, 1), {}, sum.is_real);
    code_.jump_if(code_.compute(Op::less, code_.get(point), upper), loop.exit);
  });
  return code_.get(chosen, positions);
}

Value EnabledList::recorded_position() {
  Value position = code_.service(services::record_pick, {code_.number_of(sums_), code_.get(length_),
                                                         code_.truth(total_.is_real)});
  position.range = {0, static_cast<double>(possible_.size())};
  return position;
}

void EnabledList::dispatch(const Value& position, const std::function<void(std::size_t)>& body) {
  const Value number = code_.load(code_.element(numbers_, position, 1));
  code_.dispatch(number, 0, possible_.size(), [&](std::size_t at) { body(possible_[at]); });
}

}  // namespace sosie::engine
