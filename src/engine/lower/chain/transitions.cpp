// Sampling a transition of a product of modules in stages: first an alternative, then a command of
// each module that takes part, then a branch of each command. The weight of a combination is the
// product of its parts' weights, so the stages are independent and the combinations are never
// listed. All updates read the old state, so a write that a later module would see is held back.

#include "engine/lower/chain/transitions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace sosie::engine {

using Shown = FaultSite::Shown;

namespace {

/// As in PRISM, which lets people write thirds as 0.333333.
constexpr double probability_tolerance = 1e-5;
constexpr Range valid_rates{0, std::numeric_limits<double>::max()};

void note_reads(const Expr& root, std::set<VariableId>& reads) {
  for_each_node(root, [&](const Expr& node) {
    if (const auto* read = node.as<expr::Read>()) {
      reads.insert(read->variable);
    }
  });
}

bool has_mark(const Command* command) {
  return std::ranges::any_of(command->branches,
                             [](const Branch& branch) { return !branch.mark.empty(); });
}

bool has_rates(const Model& model) {
  const auto has_rate = [](const Command& command) { return command.rate.has_value(); };
  return !model.is_discrete() ||
         std::ranges::any_of(model.chain().modules, [&](const Module& module) {
           return std::ranges::any_of(module.commands, has_rate);
         });
}

/// A fault's message is a format, and a name in JANI may hold braces.
std::string as_format(const std::string& text) {
  return replace_all(replace_all(text, '{', "{{"), '}', "}}");
}

void note_reads(const Branch& branch, std::set<VariableId>& reads) {
  note_reads(branch.weight, reads);
  for (const Requirement& requirement : branch.requirements) {
    note_reads(requirement.condition, reads);
  }
  for (const Assignment& assignment : branch.assignments) {
    note_reads(assignment.value, reads);
  }
}

/// Notes the reads of all that is computed once the party's action has been chosen.
void note_reads(const Party& party, std::set<VariableId>& reads) {
  for (const Command* command : party) {
    if (party.size() > 1) {
      note_reads(command->guard, reads);
    }
    if (party.size() > 1 && command->rate) {
      note_reads(*command->rate, reads);
    }
    for (const Branch& branch : command->branches) {
      note_reads(branch, reads);
    }
  }
}

}  // namespace

Transitions::Transitions(CodeGenerator& codegen, const std::vector<Property>& goals,
                         Cell first_variable, const Address& stream)
    : codegen_(codegen),
      code_(codegen.code()),
      model_(codegen.model()),
      first_variable_(first_variable),
      stream_(stream),
      alternatives_(alternatives_of(model_)),
      arrivals_(codegen, goals),
      has_rates_(has_rates(model_)),
      weighs_reals_(has_rates_) {
  double most_transitions = 0;
  for (const Alternative& alternative : alternatives_) {
    double combinations = 1;
    for (const Party& party : alternative.parties) {
      combinations *= static_cast<double>(party.size());
    }
    most_transitions += combinations;
  }
  weighs_reals_ |= most_transitions > EnabledList::largest_count;
}

void Transitions::SuccessorInfo::join(const SuccessorInfo& other) {
  std::ranges::transform(ranges, other.ranges, ranges.begin(), &Range::joined);
  may_stay |= other.may_stay;
}

Address Transitions::address_of(VariableId variable) const {
  return {first_variable_ + static_cast<Cell>(variable)};
}

Value Transitions::old_value(VariableId variable) {
  const Variable& declared = model_.variables[variable];
  return codegen_.scalar({expr::Read{variable}, declared.type, declared.span});
}

void Transitions::require(const std::vector<Requirement>& requirements) {
  for (const auto& [condition, fault] : requirements) {
    code_.require(codegen_.scalar(condition), {condition.span, as_format(fault)});
  }
}

bool Transitions::has_probabilities(const Command& command) const {
  return model_.is_discrete() || command.rate.has_value();
}

Value Transitions::command_weight(const Command& command, const Value& enabled,
                                  std::vector<UncheckedRate>& unchecked_rates) {
  const auto if_enabled = [&](const Expr& written) {
    const Value rate = code_.conditional(
        enabled, [&] { return codegen_.scalar(written); }, [&] { return code_.real(0); });
    if (!rate.range.within(valid_rates)) {
      unchecked_rates.push_back({rate, written.span});
    }
    return rate;
  };
  if (command.rate) {
    return if_enabled(*command.rate);
  }
  if (model_.is_discrete()) {
    return weighs_reals_ ? code_.compute(Op::to_real, enabled) : enabled;
  }
  Value sum = code_.real(0);
  for (const Branch& branch : command.branches) {
    sum = code_.sum_of_weights(sum, if_enabled(branch.weight));
  }
  return sum;
}

Weights Transitions::party_weights(const Party& party) {
  Weights weights{code_.constant(weighs_reals_, 0)};
  std::vector<UncheckedRate> checked_by_rate_of;  // `rate_of` has checked them
  for (const Command* command : party) {
    code_.add_weight(weights,
                     command_weight(*command, codegen_.scalar(command->guard), checked_by_rate_of));
  }
  return weights;
}

Value Transitions::count_of(const Alternative& alternative) {
  const Value zero = code_.constant(weighs_reals_, 0);
  Value product = party_weights(alternative.parties[0]).total;
  for (std::size_t at = 1; at < alternative.parties.size(); ++at) {
    const Value so_far = product;
    const EmitValue multiplied = [&] {
      return code_.compute(Op::multiply, so_far, party_weights(alternative.parties[at]).total);
    };
    // A long list of guards is skipped when an earlier module already blocks the action.
    constexpr std::size_t short_party = 3;
    product = alternative.parties[at].size() <= short_party
                  ? multiplied()
                  : code_.conditional(code_.compute(Op::not_equal, so_far, zero), multiplied,
                                      [&] { return zero; });
  }
  return product;
}

Value Transitions::rate_of(const Alternative& alternative) {
  std::vector<UncheckedRate> unchecked_rates;
  Value product = code_.real(1);
  Value all_enabled = code_.truth(true);
  for (const Party& party : alternative.parties) {
    Value sum = code_.real(0);
    Value any_enabled = code_.truth(false);
    for (const Command* command : party) {
      const Value enabled = codegen_.scalar(command->guard);
      any_enabled = code_.either(any_enabled, enabled);
      sum = code_.sum_of_weights(sum, command_weight(*command, enabled, unchecked_rates));
    }
    all_enabled = code_.both(all_enabled, any_enabled);
    product = code_.compute(Op::multiply, product, sum);
  }
  // A rate need not make sense while another module blocks its action. If that is known, the
  // selection also makes the product a known 0.
  const bool may_be_invalid = !unchecked_rates.empty() || !product.range.bounded();
  const bool may_be_blocked =
      alternative.parties.size() > 1 && (may_be_invalid || all_enabled.known);
  const Value is_blocked = may_be_blocked ? code_.negation(all_enabled) : code_.truth(false);
  for (const auto& [rate, span] : unchecked_rates) {
    code_.require(code_.either(is_blocked, code_.is_within(rate, valid_rates)),
                  {span, "a rate must be finite and not negative, but is {0}", Shown::real}, rate);
  }
  return code_.select(is_blocked, code_.real(0), product);
}

Value Transitions::weight_of(const Alternative& alternative) {
  return has_rates_ ? rate_of(alternative) : count_of(alternative);
}

Value Transitions::weigh_all() {
  require(model_.chain().state_requirements);
  enabled_.reset();
  weights_ = {code_.constant(weighs_reals_, 0)};
  for (const Alternative& alternative : alternatives_) {
    code_.add_weight(weights_, weight_of(alternative));
  }
  return checked_total();
}

Value Transitions::weigh() {
  // A tracer must see every guard, and a DTMC with rates needs each weight to tell a self-loop.
  const bool needs_all = code_.is_traced() || (model_.is_discrete() && has_rates_);
  const std::optional<GuardTree> tree =
      needs_all ? std::nullopt : guard_tree_of(model_, alternatives_);
  if (!tree) {
    return weigh_all();
  }
  require(model_.chain().state_requirements);
  EnabledList& enabled = enabled_.emplace(code_, alternatives_.size(), weighs_reals_);
  weigh_enabled(*tree, enabled);
  weights_ = {enabled.total()};
  return checked_total();
}

void Transitions::weigh_enabled(const GuardTree& tree, EnabledList& enabled) {
  const Value may_be_enabled =
      tree.test ? code_.is_within(old_value(tree.test->variable), tree.test->range)
                : code_.truth(true);
  const Label done = code_.label();
  // The code is written even if it cannot be reached, since it bounds the rewards.
  code_.jump_unless(may_be_enabled, done);
  for (const GuardTree& half : tree.halves) {
    weigh_enabled(half, enabled);
  }
  for (std::size_t at = tree.first; tree.halves.empty() && at < tree.end; ++at) {
    enabled.add(at, weight_of(alternatives_[at]));
  }
  code_.place(done);
}

Value Transitions::checked_total() {
  const Value sum = weights_.total;
  if (weighs_reals_ && !alternatives_.empty()) {
    code_.require(code_.compute(Op::less_equal, sum, code_.real(valid_rates.high)),
                  {alternatives_[0].parties[0][0]->span,
                   "real overflow: the weights of the enabled commands add up to infinity"});
  }
  return sum;
}

void Transitions::take(TransitionListener& listener, const Continuation& continuation) {
  listener_ = &listener;
  successor_ = {codegen_.known_ranges};
  if (model_.is_discrete() && !alternatives_.empty()) {
    const Value one = weighs_reals_ ? code_.real(1) : code_.integer(1);
    is_self_loop_ =
        code_.local(has_rates_ ? code_.truth(true) : code_.compute(Op::equal, weights_.total, one));
  }
  const auto take_chosen = [&](std::size_t chosen) {
    note_whether_only(weights_, chosen);
    listener.on_transition(alternatives_[chosen].action);
    take_alternative(alternatives_[chosen], continuation);
  };
  if (!enabled_) {
    pick(weights_, take_chosen);
    return;
  }
  enabled_->dispatch(chooser_ == Chooser::recorder ? enabled_->recorded_position()
                                                   : enabled_->drawn_position(stream_),
                     take_chosen);
}

/// With rates, their total does not tell whether a transition is the only one.
void Transitions::note_whether_only(const Weights& weights, std::size_t chosen) {
  if (is_self_loop_ && has_rates_) {
    code_.update(*is_self_loop_, Op::both,
                 code_.compute(Op::equal, weights.each[chosen], weights.total));
  }
}

Value Transitions::is_self_loop() {
  return is_self_loop_ ? code_.get(*is_self_loop_, {0, 1}) : code_.truth(false);
}

void Transitions::pick(const Weights& weights, const std::function<void(std::size_t)>& body) {
  switch (chooser_) {
    case Chooser::stream:
      draw_pick(weights, body);
      break;
    case Chooser::generator:
      enumerate(weights, body);
      break;
    case Chooser::recorder:
      record_pick(weights, body);
      break;
  }
}

void Transitions::draw_pick(const Weights& weights, const std::function<void(std::size_t)>& body) {
  const SuccessorInfo before = successor_;
  std::optional<SuccessorInfo> after;
  code_.pick(weights, stream_, [&](std::size_t chosen) {
    successor_ = before;
    body(chosen);
    (after ? *after : after.emplace(successor_)).join(successor_);
  });
  successor_ = after.value_or(before);
}

void Transitions::defer_shared_writes(const Alternative& alternative) {
  std::set<VariableId> read_later;
  // The transients of a marked branch may read anything.
  bool is_marked_later = false;
  for (std::size_t at = alternative.parties.size(); at-- > 0;) {
    const Party& party = alternative.parties[at];
    for (const Command* command : party) {
      for (const Branch& branch : command->branches) {
        for (const auto& [variable, value, span] : branch.assignments) {
          if ((is_marked_later || read_later.contains(variable)) && !deferred_.contains(variable)) {
            deferred_.emplace(variable, code_.local(old_value(variable)));
          }
        }
      }
    }
    note_reads(party, read_later);
    is_marked_later |= std::ranges::any_of(party, has_mark);
  }
}

void Transitions::take_alternative(const Alternative& alternative,
                                   const Continuation& continuation) {
  arrivals_.begin(alternative.action);
  defer_shared_writes(alternative);
  for (std::size_t at = 0; at + 1 < alternative.parties.size(); ++at) {
    take_party(alternative.parties[at], [] {});
  }
  take_party(alternative.parties.back(), [&] {
    for (const auto& [variable, value] : deferred_) {
      code_.store(address_of(variable), code_.get(value));
    }
    arrivals_.arrive(*listener_);
    continuation(successor_);
  });
  deferred_.clear();
}

void Transitions::take_party(const Party& party, const Emit& then) {
  if (party.size() == 1) {
    take_command(*party[0], then);
    return;
  }
  // Computing these again for the one action taken is cheaper than keeping them for all.
  const Weights weights = party_weights(party);
  pick(weights, [&](std::size_t chosen) {
    note_whether_only(weights, chosen);
    take_command(*party[chosen], then);
  });
}

Weights Transitions::branch_weights(const Command& command) {
  Weights weights{code_.real(0)};
  for (const Branch& branch : command.branches) {
    const Value weight = codegen_.scalar(branch.weight);
    if (has_probabilities(command)) {
      code_.require(
          code_.compute(Op::greater_equal, weight, code_.real(-probability_tolerance)),
          {branch.weight.span, "a probability must lie between 0 and 1, but is {0}", Shown::real},
          weight);
    }
    // `1-p-q` may be rounded to just below 0.
    const bool may_be_negative = has_probabilities(command) && weight.range.low < 0;
    code_.add_weight(weights,
                     may_be_negative ? code_.compute(Op::maximum, weight, code_.real(0)) : weight);
  }
  if (has_probabilities(command)) {
    const Value& sum = weights.total;
    code_.require(
        code_.is_within(sum, {1 - probability_tolerance, 1 + probability_tolerance}),
        {command.span, "the probabilities of this command sum to {0}, not 1", Shown::real}, sum);
  }
  return weights;
}

void Transitions::take_command(const Command& command, const Emit& then) {
  const Builder::Attribution attribution(code_, Origin{command.span});
  const auto take_branch = [&](std::size_t chosen) {
    update(command.branches[chosen]);
    const Builder::Attribution of_no_command(code_, no_origin);
    then();
  };
  if (command.branches.size() == 1 && !has_probabilities(command)) {
    take_branch(0);
    return;
  }
  if (is_self_loop_ && command.branches.size() > 1) {
    code_.set(*is_self_loop_, code_.truth(false));
    successor_.may_stay = false;
  }
  pick(branch_weights(command), take_branch);
}

void Transitions::narrow_successor(VariableId variable, const Range& value) {
  if (successor_.ranges.empty()) {
    return;
  }
  // A value outside the declared range ends the run.
  successor_.ranges[variable] = value.intersected(model_.variables[variable].range);
}

void Transitions::update(const Branch& branch) {
  require(branch.requirements);
  if (!branch.mark.empty()) {
    arrivals_.take_branch(branch.mark);
  }
  std::vector<Value> values;
  Value keeps_state = code_.truth(true);
  for (const auto& [id, written, span] : branch.assignments) {
    const Variable& variable = model_.variables[id];
    const Value value = values.emplace_back(codegen_.scalar(written));
    if (variable.range.bounded()) {
      code_.require(code_.is_within(value, variable.range),
                    {span,
                     fmt::format("the value {{0}} is out of the range of `{}`, [{}..{}]",
                                 as_format(variable.name), variable.range.low, variable.range.high),
                     value.is_real ? Shown::real : Shown::integer},
                    value);
    }
    narrow_successor(id, value.range);
    if (is_self_loop_) {
      keeps_state = code_.both(keeps_state, code_.compute(Op::equal, value, old_value(id)));
    }
  }
  if (is_self_loop_) {
    code_.update(*is_self_loop_, Op::both, keeps_state);
    successor_.may_stay &= !keeps_state.is(0);
  }
  for (std::size_t at = 0; at < values.size(); ++at) {
    const VariableId variable = branch.assignments[at].variable;
    if (const auto held = deferred_.find(variable); held != deferred_.end()) {
      code_.set(held->second, values[at]);
    } else {
      code_.store(address_of(variable), values[at]);
    }
  }
}

}  // namespace sosie::engine
