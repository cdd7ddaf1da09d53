// Translates JANI's properties to path formulas and measures.
//
// Time bounds, and step bounds in discrete time, become the window of an until. Other step bounds
// and reward bounds become bounds on an accumulated reward. A reward on `time` becomes a state
// reward, and one on `steps` becomes a transition reward for each action. Each property also gets a
// text in a notation like PRISM's, for reports.

#include "formats/jani/properties.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/common/property_checker.hpp"
#include "formats/jani/reward_transients.hpp"
#include "formats/prism/parser.hpp"
#include "support/text.hpp"

namespace sosie::jani {
namespace {

using json::Node;
using syntax::Kind;

std::string op_of(const Node& node) {
  return node.is(Node::Kind::object) && node.find("op") != nullptr ? node.at("op").string() : "";
}

bool is_query(const Node& node) {
  return op_of(node).ends_with("min") != op_of(node).ends_with("max") && op_of(node).size() == 4;
}

/// The expression inside a filter. There is only one initial state, so a minimum, maximum, sum or
/// the like over the initial states is the value in that state.
const Node& filtered_values(const Node& node) {
  node.allow_only({"op", "fun", "values", "states"});
  const std::set<std::string> plain = {"values", "min", "max", "avg", "sum", "∀", "∃"};
  if (op_of(node.at("states")) != "initial" || !plain.contains(node.at("fun").string())) {
    throw InputError(node.span, "a filter is supported only for the value in the initial state");
  }
  return node.at("values");
}

/// Moves the ends of a reward bound slightly, so that rounding does not decide the outcome: three
/// rewards of 0.1 must count as exactly 0.3.
Range with_slack(const Range& range, const Node& bounds) {
  constexpr double rounding = 1e-9;
  constexpr double least = 1e-200;
  const double low = bounds.flag("lower-exclusive") ? range.low * (1 + rounding) + least
                                                    : range.low * (1 - rounding);
  return {low, range.high * (bounds.flag("upper-exclusive") ? 1 - rounding : 1 + rounding)};
}

}  // namespace

const Dialect& dialect() {
  static const Dialect with_indices = [] {
    Dialect wider = prism::dialect();
    wider.has_structures = true;
    return wider;
  }();
  return with_indices;
}

double Properties::constant(const Node& node) {
  return as_real(
      evaluate(scope_.number(expression_of(node), scope_.in_property()), model_.arithmetic));
}

const Node* Properties::time_in(const Node& node, const std::string& kind) const {
  const Node* time = node.find("time-" + kind);
  if (time != nullptr && model_.is_discrete()) {
    throw InputError(
        time->span,
        fmt::format("JANI allows `time-{}` only in a timed model, such as a ctmc", kind),
        fmt::format("`step-{}` counts the steps", kind));
  }
  return time;
}

Property Properties::stored(const Node& expression) {
  static const std::map<std::string, std::pair<Op, Op>> relations = {
      {"<", {Op::less, Op::greater}},
      {">", {Op::greater, Op::less}},
      {"≤", {Op::less_equal, Op::greater_equal}},
      {"≥", {Op::greater_equal, Op::less_equal}}};
  static const std::map<Op, std::string> signs = {
      {Op::less, "<"}, {Op::greater, ">"}, {Op::less_equal, "<="}, {Op::greater_equal, ">="}};
  const Node& node = op_of(expression) == "filter" ? filtered_values(expression) : expression;
  const auto relation = relations.find(op_of(node));
  if (relation == relations.end()) {
    return query(node, "=?");
  }
  node.allow_only({"op", "left", "right"});
  if (model_.is_resolved_uniformly()) {
    throw InputError(node.span,
                     "a verdict on `min` or `max` over the choices of an mdp is not supported",
                     "with --uniform, write a plain `P` or `R` out with -p");
  }
  const bool is_left = is_query(node.at("left"));
  const Node& bound = node.at(is_left ? "right" : "left");
  const Threshold threshold{is_left ? relation->second.first : relation->second.second,
                            constant(bound)};
  Property property = query(node.at(is_left ? "left" : "right"),
                            signs.at(threshold.relation) + text_of(expression_of(bound)));
  if (!property.is_expectation() && !Range{0, 1}.contains(threshold.bound)) {
    throw InputError(bound.span, fmt::format("a probability lies between 0 and 1, but this is {}",
                                             threshold.bound));
  }
  property.threshold = threshold;
  return property;
}

Property Properties::query(const Node& node, const std::string& relation) {
  const std::string op = op_of(node);
  if (!is_query(node) || op.starts_with('S')) {
    throw InputError(node.span,
                     is_query(node)
                         ? fmt::format("`{}` is not supported: no run shows a steady state", op)
                         : "a property must ask for a probability or an expectation, or compare "
                           "one with a constant by <, ≤, ≥ or >");
  }
  if (op.starts_with('P')) {
    node.allow_only({"op", "exp"});
  }
  Property property =
      op.starts_with('P') ? probability(node.at("exp"), relation) : expectation(node, relation);
  property.span = node.span;
  return property;
}

Range Properties::bounds_of(const Node& bounds, bool counts_steps, std::string& text) {
  bounds.allow_only({"lower", "lower-exclusive", "upper", "upper-exclusive"});
  Range range{0, infinity};
  if (const Node* lower = bounds.find("lower")) {
    const bool is_open = bounds.flag("lower-exclusive");
    range.low = is_open ? std::nextafter(constant(*lower), infinity) : constant(*lower);
    text += (is_open ? ">" : ">=") + text_of(expression_of(*lower));
  }
  if (const Node* upper = bounds.find("upper")) {
    const bool is_open = bounds.flag("upper-exclusive");
    range.high = is_open ? std::nextafter(constant(*upper), -infinity) : constant(*upper);
    text += (bounds.find("lower") != nullptr ? "," : "") + std::string(is_open ? "<" : "<=") +
            text_of(expression_of(*upper));
  }
  range = counts_steps ? Range{std::ceil(range.low), std::floor(range.high)} : range;
  if (range.low < 0 || !(range.low <= range.high)) {
    throw InputError(bounds.span, "these bounds are negative, or leave nothing between them");
  }
  return range;
}

Property Properties::probability(const Node& path, const std::string& relation) {
  const std::string op = op_of(path);
  const bool has_two = op == "U" || op == "W" || op == "R";
  if (!has_two && op != "F" && op != "G") {
    throw InputError(path.span, "a probability is supported only of `U`, `W`, `R`, `F` or `G`");
  }
  path.allow_only({"op", "left", "right", "exp", "step-bounds", "time-bounds", "reward-bounds"});
  syntax::Expr body{Kind::temporal, op, path.span};
  if (has_two) {
    body.operands.push_back(expression_of(path.at("left")));
  }
  body.operands.push_back(expression_of(path.at(has_two ? "right" : "exp")));
  const auto check = [&](const syntax::Expr& part) {
    return scope_.check(part, scope_.in_property());
  };
  Property property =
      check_property({.span = {path.span.source, 0, 0}, .body = body}, {model_, check, {}});

  auto& formula = std::get<PathFormula>(property.subject);
  PathFormula& until = formula.kind == PathFormula::Kind::negation ? formula.operands[0] : formula;
  std::string bounds;
  if (const Node* time = time_in(path, "bounds")) {
    until.window = bounds_of(*time, false, bounds);
  }
  if (const Node* steps = path.find("step-bounds"); steps != nullptr && model_.is_discrete()) {
    until.window = bounds_of(*steps, true, bounds);
  } else if (steps != nullptr) {
    until.costs.push_back({on_each_action(real_literal(1, steps->span)),
                           bounds_of(*steps, true, bounds += "{steps}")});
  }
  for (const Node& cost : path.list("reward-bounds")) {
    cost.allow_only({"exp", "accumulate", "bounds"});
    const syntax::Expr reward = expression_of(cost.at("exp"));
    until.costs.push_back(
        {accumulated(reward, cost),
         with_slack(bounds_of(cost.at("bounds"), false, bounds += "{" + text_of(reward) + "}"),
                    cost.at("bounds"))});
  }
  property.text =
      fmt::format("P{} [ {}{}{} {} ]", relation, has_two ? text_of(body.operands[0]) + " " : "", op,
                  bounds, text_of(body.operands.back()));
  return property;
}

Property Properties::expectation(const Node& node, const std::string& relation) {
  node.allow_only({"op", "exp", "accumulate", "reach", "step-instant", "time-instant"});
  const syntax::Expr reward = expression_of(node.at("exp"));
  const Node* reach = node.find("reach");
  const Node* steps = node.find("step-instant");
  const Node* time = time_in(node, "instant");
  const Node* instant = steps != nullptr ? steps : time;
  const bool sums = !node.list("accumulate").empty();
  if ((reach != nullptr && instant != nullptr) || (steps != nullptr && !model_.is_discrete()) ||
      (!sums && instant == nullptr)) {
    throw InputError(
        node.span, "this kind of expectation is not supported",
        "it may be at one time, or accumulate until one time, until a target or for ever");
  }
  const double end = instant != nullptr ? constant(*instant) : infinity;
  if (!(end >= 0) || (model_.is_discrete() && end != std::floor(end))) {
    throw InputError(node.span, fmt::format("{} is no time of this model", end));
  }
  Measure measure{Measure::Kind::cumulative,
                  sums ? accumulated(reward, node) : std::vector{in_states(reward)},
                  {sums ? 0 : end, end}};
  std::string form =
      instant != nullptr ? (sums ? "C<=" : "I=") + text_of(expression_of(*instant)) : "C";
  if (reach != nullptr) {
    measure.kind = Measure::Kind::until_target;
    measure.target = scope_.condition(expression_of(*reach), scope_.in_property());
    form = "F " + text_of(expression_of(*reach));
  } else if (!sums) {
    measure.kind = Measure::Kind::instant;
  }
  return {"", fmt::format("R{{{}}}{} [ {} ]", text_of(reward), relation, form), node.span,
          std::move(measure)};
}

RewardItem Properties::in_states(const syntax::Expr& reward) {
  return {false, "", bool_literal(true, reward.span), scope_.number(reward, scope_.in_property())};
}

std::vector<RewardItem> Properties::on_each_action(const Expr& value) const {
  std::set<std::string> actions;
  for (const Module& module : model_.chain().modules) {
    std::ranges::transform(module.commands, std::inserter(actions, actions.end()),
                           &Command::action);
  }
  std::vector<RewardItem> items;
  std::ranges::transform(actions, std::back_inserter(items), [&](const std::string& action) {
    return RewardItem{true, action, bool_literal(true, value.span), value};
  });
  return items;
}

std::vector<RewardItem> Properties::on_steps(const syntax::Expr& reward) {
  const TransientValues defaults;
  Entries read;
  Context noting = scope_.in_property(&defaults);
  noting.read = &read;
  const Expr with_defaults = scope_.number(reward, noting);
  RewardTransients transients(read, scope_, transient_count_);
  transient_count_ = transients.next_number();
  for (const TransientBranch& emission : emissions_) {
    transients.add(emission, reward.span);
  }
  const Expr with_reads = scope_.number(reward, scope_.in_property(&transients.reads()));
  const std::optional<Word> known = known_value(with_defaults);
  std::vector<RewardItem> items;
  for (RewardItem& item : on_each_action(with_defaults)) {
    if (!known || transients.are_set_in(item.action)) {
      item.value = with_reads;
      item.transients = transients.in(item.action);
      item.action = arrival_of(item.action);
    } else if (known == 0) {
      continue;
    }
    items.push_back(std::move(item));
  }
  return items;
}

std::vector<RewardItem> Properties::on_exits(const syntax::Expr& reward) {
  RewardItem item = in_states(reward);
  if (!model_.is_discrete()) {
    return on_each_action(item.value);
  }
  // In discrete time, each step leaves a state. One state reward is thus equivalent to a transition
  // reward for each action, and needs less code.
  item.guard = negation_of({expr::Query{expr::Fact::deadlock}, bool_type(), reward.span});
  return {item};
}

std::vector<RewardItem> Properties::accumulated(const syntax::Expr& reward, const Node& owner) {
  const Node& accumulate = owner.at("accumulate");
  std::set<std::string> kinds;
  for (const Node& when : accumulate.elements()) {
    if (when.string() != "steps" && when.text != "time" && when.text != "exit") {
      throw InputError(when.span, "a reward accumulates over `steps`, `time` or `exit`");
    }
    kinds.insert(when.text);
  }
  if (kinds.empty()) {
    throw InputError(accumulate.span, "`accumulate` must not be empty");
  }
  if (model_.is_discrete() && kinds == std::set<std::string>{"time"}) {
    model_.warnings.push_back(located(
        accumulate.span,
        "no time passes in a DTMC, so this reward is 0; accumulate over `steps` or `exit`"));
  }
  std::vector<RewardItem> items;
  if (kinds.contains("steps")) {
    items = on_steps(reward);
  }
  if (kinds.contains("exit")) {
    std::ranges::move(on_exits(reward), std::back_inserter(items));
  }
  if (kinds.contains("time")) {
    RewardItem item = in_states(reward);
    // No time passes in a DTMC.
    item.guard = bool_literal(!model_.is_discrete(), reward.span);
    items.push_back(std::move(item));
  }
  return items;
}

Property Properties::written(const Source& text) {
  const auto check = [&](const syntax::Expr& part) {
    return scope_.check(part, scope_.in_property());
  };
  const auto rewards = [&](const syntax::Property& asked) {
    const Names::Entry* entry =
        asked.reward ? scope_.in_property().names->find(asked.reward->text) : nullptr;
    if (entry == nullptr || entry->kind != Names::Entry::Kind::transient ||
        known_value(*entry->value) != 0) {
      throw InputError(
          asked.span,
          "in a JANI model, `R{\"name\"}` names a transient variable whose default is 0");
    }
    std::vector<RewardItem> items = on_steps(*asked.reward);
    items.push_back(in_states(*asked.reward));
    return items;
  };
  return check_property(parse_whole_property(Cursor(text), dialect()), {model_, check, rewards});
}

}  // namespace sosie::jani
