// The code that lists all transitions of a state, and the code that records how one is chosen. They
// share the guards, weights and updates with the code that takes one, so the three cannot disagree.
// Their other halves are successors/chain_generator.cpp and graph/step_recorder.cpp.

#include "engine/graph/graph_services.hpp"
#include "engine/lower/chain/transitions.hpp"
#include "engine/runtime/services.hpp"
#include "engine/successors/chain_generator.hpp"

namespace sosie::engine {
namespace {

/// The options whose weights are not known to be 0.
std::vector<std::size_t> possible_options(const Weights& weights) {
  std::vector<std::size_t> possible;
  for (std::size_t at = 0; at < weights.each.size(); ++at) {
    if (!weights.each[at].is(0)) {
      possible.push_back(at);
    }
  }
  return possible;
}

}  // namespace

Value Transitions::as_real_weight(const Value& weight) {
  return weight.is_real ? weight : code_.compute(Op::to_real, weight);
}

void Transitions::list(Observer& observer) {
  listener_ = &observer;
  chooser_ = Chooser::generator;
  for (std::size_t number = 0; number < alternatives_.size(); ++number) {
    const Value& weight = weights_.each[number];
    code_.when(code_.compute(Op::greater, weight, code_.constant(weight.is_real, 0)),
               [&] { list_alternative(number, observer); });
  }
}

void Transitions::list_alternative(std::size_t number, Observer& observer) {
  const Label again = code_.label();
  code_.place(again);
  observer.on_transition(alternatives_[number].action);
  take_alternative(alternatives_[number], [](const SuccessorInfo&) {});
  observer.sign_transition();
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
  const std::vector<std::size_t> possible = possible_options(weights);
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

void Transitions::record(TransitionListener& listener) {
  chooser_ = Chooser::recorder;
  take(listener);
}

void Transitions::record_pick(const Weights& weights,
                              const std::function<void(std::size_t)>& body) {
  const std::vector<std::size_t> possible = possible_options(weights);
  Value chosen = code_.integer(0);
  // As in `Builder::pick`, a choice draws even if all its options but one are known to weigh 0.
  if (weights.each.size() > 1 && !possible.empty()) {
    const Address list{code_.allocate(std::ssize(possible))};
    Cell entry = 0;
    for (const std::size_t at : possible) {
      code_.store(list.plus(entry++), weights.running_sums[at]);
    }
    chosen = code_.service(services::record_pick, {code_.number_of(list), code_.integer(entry),
                                                   code_.truth(weights.total.is_real)});
  }
  code_.dispatch(chosen, 0, possible.size(), [&](std::size_t option) { body(possible[option]); });
}

}  // namespace sosie::engine
