// The code that lists all transitions of a state. It shares the guards, weights and updates with
// the code that takes one, so the two cannot disagree. successors/chain_generator.cpp is its other
// half.

#include "engine/lower/chain/transitions.hpp"
#include "engine/runtime/services.hpp"
#include "engine/successors/chain_generator.hpp"

namespace sosie::engine {

Value Transitions::as_real_weight(const Value& weight) {
  return weight.is_real ? weight : code_.compute(Op::to_real, weight);
}

void Transitions::list(Observer& observer) {
  observer_ = &observer;
  is_listing_ = true;
  for (std::size_t number = 0; number < alternatives_.size(); ++number) {
    const Value& weight = weights_.each[number];
    code_.when(code_.compute(Op::greater, weight, code_.constant(weight.is_real, 0)),
               [&] { list_alternative(number); });
  }
}

void Transitions::list_alternative(std::size_t number) {
  const Label again = code_.label();
  code_.place(again);
  observer_->on_transition(alternatives_[number].action);
  take_alternative(alternatives_[number], [](const SuccessorInfo&) {});
  observer_->sign_transition();
  const Value next =
      code_.service(services::visit_successor,
                    {code_.integer(static_cast<Word>(number)),
                     as_real_weight(weights_.each[number]), as_real_weight(weights_.total)});
  const auto is = [&](ChainGenerator::Next wanted) {
    return code_.compute(Op::equal, next, code_.integer(static_cast<Word>(wanted)));
  };
  code_.jump_if(is(ChainGenerator::Next::same_alternative), again);
  code_.when(is(ChainGenerator::Next::stop), [&] { code_.finish(); });
}

void Transitions::enumerate(const Weights& weights, const std::function<void(std::size_t)>& body) {
  std::vector<std::size_t> possible;
  for (std::size_t at = 0; at < weights.each.size(); ++at) {
    if (!weights.each[at].is(0)) {
      possible.push_back(at);
    }
  }
  Value chosen = code_.integer(0);
  if (possible.size() > 1) {
    const Address list{code_.allocate(std::ssize(possible))};
    Cell entry = 0;
    for (const std::size_t at : possible) {
      code_.store(list.plus(entry++), as_real_weight(weights.each[at]));
    }
    chosen = code_.service(services::choose_option, {code_.number_of(list), code_.integer(entry)});
  }
  code_.dispatch(chosen, 0, possible.size(), [&](std::size_t option) { body(possible[option]); });
}

}  // namespace sosie::engine
