// Successors by backtracking. The successor program is the step of a run, with two changes: it goes
// through all enabled alternatives in turn, and where a run draws a command or a branch, it asks
// `choose`. It takes each alternative again and again, and each time the last choice that has a
// further option moves on to it, like an odometer. So every combination of the modules' commands
// and branches comes once, and the code stays as small as that of a step.

#include "engine/successors/chain_generator.hpp"

#include <algorithm>

#include "engine/fault_message.hpp"
#include "engine/successors/successor_code.hpp"

namespace sosie::engine {

ChainGenerator::ChainGenerator(SuccessorCode& code)
    : code_(code),
      call_(code.lowered.program),
      variables_(
          call_.cells(code.lowered.first_variable, code.entity_table.model().variables.size())),
      source_(variables_.size()) {
  call_.machine().generator = this;
  std::ranges::transform(code.entity_table.model().variables, source_.begin(), &Variable::initial);
  code.packing.pack(source_, initial_);
}

bool ChainGenerator::has_rates() const {
  return !code_.entity_table.model().is_discrete();
}

void ChainGenerator::pack(std::span<const Word> variables,
                          std::vector<std::uint64_t>& state) const {
  code_.packing.pack(variables, state);
}

void ChainGenerator::unpack(PackedState state, std::vector<Word>& variables) const {
  variables.resize(variables_.size());
  code_.packing.unpack(state, variables);
}

Diagnostic ChainGenerator::failure() const {
  return fault_in_state(code_.lowered.program, call_.machine(), code_.entity_table);
}

Expansion ChainGenerator::expand(PackedState state, const Visitor& visitor) {
  code_.packing.unpack(state, source_);
  std::ranges::copy(source_, variables_.begin());
  visitor_ = &visitor;
  expansion_ = Expansion::deadlock;
  decisions_.clear();
  depth_ = 0;
  return call_.run(code_.tiering()) == Status::done ? expansion_ : Expansion::failed;
}

Expansion ChainGenerator::expand_for(std::size_t goal, PackedState state, const Visitor& visitor) {
  Word& is_pending = call_.machine().memory[cells::goal_pending(goal)];
  is_pending = 1;
  const Expansion expansion = expand(state, visitor);
  is_pending = 0;
  return expansion;
}

Word ChainGenerator::signature(std::size_t goal) const {
  return call_.machine().memory[cells::goal_value(goal)];
}

std::size_t ChainGenerator::choose(std::span<const Word> weights) {
  const auto possible_from = [&](std::size_t option) -> std::optional<std::size_t> {
    while (option < weights.size() && as_real(weights[option]) <= 0) {
      ++option;
    }
    return option < weights.size() ? std::optional(option) : std::nullopt;
  };
  if (depth_ == decisions_.size()) {
    Decision& first = decisions_.emplace_back(Decision{possible_from(0).value()});
    for (const Word weight : weights) {
      first.total += as_real(weight);
    }
  }
  Decision& decision = decisions_[depth_++];
  decision.next = possible_from(decision.option + 1);
  decision.weight = as_real(weights[decision.option]);
  return decision.option;
}

ChainGenerator::Next ChainGenerator::visit(std::size_t alternative, double weight, double total) {
  for (const Decision& decision : decisions_) {
    weight = weight / decision.total * decision.weight;
  }
  code_.packing.pack(variables_, target_);
  if (!(*visitor_)(
          {target_, has_rates() ? weight : weight / total, code_.lowered.actions[alternative]})) {
    expansion_ = Expansion::stopped;
    return Next::stop;
  }
  expansion_ = Expansion::complete;
  std::ranges::copy(source_, variables_.begin());
  depth_ = 0;
  for (; !decisions_.empty(); decisions_.pop_back()) {
    if (const std::optional<std::size_t> next = decisions_.back().next) {
      decisions_.back().option = *next;
      return Next::same_alternative;
    }
  }
  return Next::next_alternative;
}

}  // namespace sosie::engine
