// Each condition and each reward structure in a goal is replaced by a variable of its own. The
// usual monitors then follow a run from the values of those variables alone, and compute the very
// sums that they would from the model's expressions.

#include "engine/lower/chain/readings.hpp"

#include <algorithm>

namespace sosie::engine {
namespace {

class GoalRewriter {
 public:
  explicit GoalRewriter(Readings& readings) : readings_(readings) {}

  [[nodiscard]] bool reads_only_states() const { return reads_only_states_; }

  VariableId add_variable(const TypeRef& type) {
    std::vector<Variable>& variables = readings_.model.variables;
    variables.push_back({"", {}, type});
    return static_cast<VariableId>(variables.size() - 1);
  }

  Property rewritten(const Property& goal) {
    Property result{goal.name, goal.text, goal.span, {}};
    std::visit([&](const auto& subject) { result.subject = rewritten(subject); }, goal.subject);
    result.limit = {rewritten(goal.limit.within), goal.limit.transitions};
    for (const Property& rival : goal.compared_with) {
      result.compared_with.push_back(rewritten(rival));
    }
    return result;
  }

 private:
  void inspect(const Expr& root) {
    for_each_node(root, [&](const Expr& node) {
      const auto* query = node.as<expr::Query>();
      const bool reads_step = query != nullptr && query->fact == expr::Fact::tick;
      reads_only_states_ &= !reads_step && node.as<expr::Previous>() == nullptr;
    });
  }

  [[nodiscard]] Expr read_of(VariableId variable, const Span& span) const {
    return {expr::Read{variable}, readings_.model.variables[variable].type, span};
  }

  Expr rewritten(const Expr& condition) {
    if (condition.as<expr::Literal>() != nullptr) {
      return condition;
    }
    inspect(condition);
    readings_.of_states.push_back({add_variable(bool_type()), &condition});
    return read_of(readings_.of_states.back().variable, condition.span);
  }

  std::optional<Expr> rewritten(const std::optional<Expr>& condition) {
    return condition ? std::optional(rewritten(*condition)) : std::nullopt;
  }

  std::vector<RewardItem> rewritten(const std::vector<RewardItem>& rewards) {
    for (const RewardItem& item : rewards) {
      inspect(item.guard);
      inspect(item.value);
    }
    std::vector<RewardItem> items;
    const auto add_item = [&](bool on_transition, const std::string& action) {
      const Span& span = rewards[0].value.span;
      const VariableId variable = add_variable(real_type());
      items.push_back({on_transition, action, bool_literal(true, span), read_of(variable, span)});
      return variable;
    };
    if (!std::ranges::all_of(rewards, &RewardItem::on_transition)) {
      readings_.of_states.push_back({add_item(false, ""), nullptr, &rewards});
    }
    if (std::ranges::any_of(rewards, &RewardItem::on_transition)) {
      readings_.of_transitions.push_back(
          {add_item(true, ""), add_item(true, arrival_of("")), &rewards});
    }
    return items;
  }

  PathFormula rewritten(const PathFormula& formula) {
    PathFormula result{formula.kind, rewritten(formula.condition), formula.window};
    for (const PathFormula& operand : formula.operands) {
      result.operands.push_back(rewritten(operand));
    }
    for (const CostBound& cost : formula.costs) {
      result.costs.push_back({rewritten(cost.rewards), cost.range});
    }
    return result;
  }

  Share rewritten(const Share& share) {
    return {rewritten(share.condition), share.window, share.share};
  }

  Duration rewritten(const Duration& duration) {
    return {rewritten(duration.condition), duration.length, duration.until};
  }

  Measure rewritten(const Measure& measure) {
    return {measure.kind, rewritten(measure.rewards), measure.window, rewritten(measure.target)};
  }

  Readings& readings_;
  bool reads_only_states_ = true;
};

}  // namespace

std::vector<VariableId> Readings::state_variables() const {
  std::vector<VariableId> variables{total};
  std::ranges::transform(of_states, std::back_inserter(variables), &OfState::variable);
  return variables;
}

std::vector<VariableId> Readings::transition_variables() const {
  std::vector<VariableId> variables{is_self_loop};
  for (const OfTransition& reading : of_transitions) {
    variables.insert(variables.end(), {reading.on_leaving, reading.on_arriving});
  }
  return variables;
}

std::optional<Readings> readings_of(const Model& chain, const Observation& observation) {
  Readings readings{
      {chain.arithmetic, chain.variables, {}, MarkovChain{chain.chain().is_continuous}, {}},
      {.goals = {}, .until = observation.until, .reports_times = observation.reports_times}};
  GoalRewriter rewriter(readings);
  readings.total = rewriter.add_variable(real_type());
  readings.is_self_loop = rewriter.add_variable(bool_type());
  for (const Property& goal : observation.goals) {
    readings.observation.goals.push_back(rewriter.rewritten(goal));
  }
  return rewriter.reads_only_states() ? std::optional(std::move(readings)) : std::nullopt;
}

ReadingWriter::ReadingWriter(CodeGenerator& codegen, const Readings& readings)
    : codegen_(codegen),
      code_(codegen.code()),
      readings_(readings),
      rewards_(codegen),
      state_values_{code_.allocate(std::ssize(readings.state_variables()))},
      transition_values_{code_.allocate(std::ssize(readings.transition_variables()))} {}

void ReadingWriter::read_state(const Value& total) {
  Cell next = 0;
  code_.store(state_values_.plus(next++),
              total.is_real ? total : code_.compute(Op::to_real, total));
  for (const auto& [variable, condition, rewards] : readings_.of_states) {
    codegen_.refuel();
    code_.store(state_values_.plus(next++),
                condition != nullptr ? codegen_.scalar(*condition) : rewards_.reward_of(*rewards));
  }
  // Only some transitions earn anything on arriving.
  for (Cell cell = 1; cell < std::ssize(readings_.transition_variables()); ++cell) {
    code_.store(transition_values_.plus(cell), code_.real(0));
  }
}

void ReadingWriter::store_rewards(const std::string& action, Cell first) {
  Cell cell = first;
  for (const Readings::OfTransition& reading : readings_.of_transitions) {
    if (const Value earned = rewards_.reward_of(*reading.rewards, &action); !earned.is(0)) {
      code_.store(transition_values_.plus(cell), earned);
    }
    cell += 2;
  }
}

void ReadingWriter::on_transition(const std::string& action) {
  store_rewards(action, 1);
}

void ReadingWriter::on_arrival(const std::string& mark) {
  store_rewards(mark, 2);
}

void ReadingWriter::note_self_loop(const Value& is_self_loop) {
  code_.store(transition_values_, is_self_loop);
}

}  // namespace sosie::engine
