#include "engine/lower/chain/arrivals.hpp"

#include <limits>
#include <utility>

namespace sosie::engine {

Arrivals::Arrivals(CodeGenerator& codegen, const std::vector<Property>& goals)
    : codegen_(codegen), code_(codegen.code()) {
  for (const Property& goal : goals) {
    if (const auto* measure = std::get_if<Measure>(&goal.subject)) {
      add(measure->rewards);
    } else if (const auto* formula = std::get_if<PathFormula>(&goal.subject)) {
      add(*formula);
    }
  }
}

void Arrivals::add(const PathFormula& formula) {
  for (const CostBound& cost : formula.costs) {
    add(cost.rewards);
  }
  for (const PathFormula& operand : formula.operands) {
    add(operand);
  }
}

void Arrivals::add(const std::vector<RewardItem>& rewards) {
  for (const RewardItem& item : rewards) {
    Transients& transients = earning_[item.action];
    for (const Transient& transient : item.transients) {
      transients.emplace(transient.number, &transient);
      if (!slots_.contains(transient.number)) {
        slots_.emplace(transient.number, Slot{code_.local(codegen_.scalar(transient.initial)),
                                              code_.local(code_.integer(0))});
      }
    }
  }
}

void Arrivals::begin(const std::string& action) {
  arrival_ = arrival_of(action);
  transients_ = earning_.contains(arrival_) ? earning_.at(arrival_) : Transients{};
  for (const auto& [number, transient] : transients_) {
    Slot& slot = slots_.at(number);
    const Value initial = codegen_.scalar(transient->initial);
    code_.set(slot.value, initial);
    slot.range = initial.range;
    if (transient->has_several_setters) {
      code_.set(slot.index, code_.integer(std::numeric_limits<Word>::min()));
    }
  }
}

void Arrivals::take_branch(const std::string& mark) {
  for (const auto& [number, transient] : transients_) {
    const auto setting = transient->settings.find(mark);
    if (setting == transient->settings.end()) {
      continue;
    }
    Slot& slot = slots_.at(number);
    const Value value = codegen_.scalar(setting->second.value);
    slot.range = slot.range.joined(value.range);
    if (!transient->has_several_setters) {
      code_.set(slot.value, value);
      continue;
    }
    const Value index = code_.integer(setting->second.index);
    code_.when(code_.compute(Op::greater_equal, index, code_.get(slot.index)), [&] {
      code_.set(slot.value, value);
      code_.set(slot.index, index);
    });
  }
}

void Arrivals::arrive(TransitionListener& listener) {
  if (!earning_.contains(arrival_)) {
    return;
  }
  for (const auto& [number, transient] : transients_) {
    const Slot& slot = slots_.at(number);
    codegen_.transients[number] = code_.get(slot.value, slot.range);
  }
  // The known ranges are those of the state that has been left.
  std::vector<Range> known_ranges = std::exchange(codegen_.known_ranges, {});
  listener.on_arrival(arrival_);
  codegen_.known_ranges = std::move(known_ranges);
}

}  // namespace sosie::engine
