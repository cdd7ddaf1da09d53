// Translates a regular mu-calculus formula into a system of fixed-point equations, after Mateescu
// and Sighireanu (2003). Negations are pushed inwards by duality. A modality with a regular
// expression is unfolded into modalities with single actions, and each repetition becomes a fixed
// point: a least one in a diamond, a greatest one in a box.
//
// The strongly connected components of the equations are their blocks. A block must not mix least
// and greatest fixed points, except in a loop `<R> @`, so that each can be solved in linear time.

#include "lts/mu/equations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "lts/components.hpp"
#include "support/text.hpp"

namespace sosie::lts::mu {
namespace {

using Kind = Formula::Kind;
using Number = Equations::Number;

class EquationWriter {
 public:
  Equations run(const Formula& formula) {
    made_.root = node_for(formula, /*is_positive=*/true);
    find_blocks();
    return std::move(made_);
  }

 private:
  struct Binding {
    const Formula* binder;
    Number node;
    bool is_positive;
  };

  struct FixedPoint {
    const Formula* written;
    Number node;
    bool is_greatest;
  };

  Number add(bool needs_all, std::vector<Number> operands = {}, const Formula* action = nullptr) {
    made_.nodes.push_back({needs_all, action, std::move(operands)});
    return static_cast<Number>(made_.nodes.size() - 1);
  }

  /// Returns the node for the formula or, unless `is_positive`, for its negation.
  Number node_for(const Formula& formula, bool is_positive) {
    const std::vector<Formula>& operands = formula.operands;
    switch (formula.kind) {
      case Kind::truth:
      case Kind::falsity:
        return add((formula.kind == Kind::truth) == is_positive);
      case Kind::negation:
        return node_for(operands[0], !is_positive);
      case Kind::implication:
        return add(!is_positive,
                   {node_for(operands[0], !is_positive), node_for(operands[1], is_positive)});
      case Kind::equivalence:
        return equivalence(operands[0], operands[1], is_positive);
      case Kind::diamond:
      case Kind::box:
        return before(operands[0], node_for(operands[1], is_positive),
                      (formula.kind == Kind::box) == is_positive);
      case Kind::loop:
        return loop(formula, is_positive);
      case Kind::variable:
        return variable(formula, is_positive);
      case Kind::least:
      case Kind::greatest:
        return fixed_point(formula, is_positive);
      default:
        break;
    }
    std::vector<Number> parts(operands.size());
    std::ranges::transform(operands, parts.begin(),
                           [&](const Formula& one) { return node_for(one, is_positive); });
    return add((formula.kind == Kind::conjunction) == is_positive, std::move(parts));
  }

  /// Both operands are needed both plain and negated. Their nodes are cached, since nested
  /// equivalences would otherwise give exponentially many.
  Number equivalence(const Formula& left, const Formula& right, bool is_positive) {
    const auto side = [&](const Formula& formula, bool holds) {
      if (!sides_.contains({&formula, holds})) {
        const Number node = node_for(formula, holds);
        sides_[{&formula, holds}] = node;
      }
      return sides_.at({&formula, holds});
    };
    const std::size_t outer = std::exchange(bound_outside_equivalence_, bindings_.size());
    const Number with_left = add(true, {side(left, true), side(right, is_positive)});
    const Number without_left = add(true, {side(left, false), side(right, !is_positive)});
    bound_outside_equivalence_ = outer;
    return add(false, {with_left, without_left});
  }

  Number variable(const Formula& formula, bool is_positive) {
    for (std::size_t at = bindings_.size(); at-- > 0;) {
      if (bindings_[at].binder->text != formula.text) {
        continue;
      }
      if (bindings_[at].is_positive != is_positive || at < bound_outside_equivalence_) {
        throw InputError(
            formula.span,
            fmt::format("`{}` is negated inside its own fixed point, which then need not exist",
                        formula.text),
            "`not`, the left of `implies` and both sides of `equ` negate");
      }
      return bindings_[at].node;
    }
    std::vector<std::string> names(bindings_.size());
    std::ranges::transform(bindings_, names.begin(),
                           [](const Binding& one) { return one.binder->text; });
    const bool is_bound_elsewhere = std::ranges::any_of(
        fixed_points_,
        [&](const FixedPoint& point) { return point.written->text == formula.text; });
    throw InputError(
        formula.span, fmt::format("no `mu` or `nu` binds the variable `{}`", formula.text),
        is_bound_elsewhere ? "they bind tighter than `and` and `or`; write `mu X . (F or G)`"
                           : suggest(formula.text, names));
  }

  Number fixed_point(const Formula& formula, bool is_positive) {
    const Number node = add(false);
    fixed_points_.push_back({&formula, node, (formula.kind == Kind::greatest) == is_positive});
    bindings_.push_back({&formula, node, is_positive});
    const Number body = node_for(formula.operands[0], is_positive);
    bindings_.pop_back();
    made_.nodes[node].operands = {body};
    return node;
  }

  Number loop(const Formula& formula, bool is_positive) {
    const Number node = add(!is_positive);
    const Number round = before(formula.operands[0], node, !is_positive);
    made_.nodes[node].operands = {round};
    made_.nodes[node].begins_round = true;
    return node;
  }

  /// Returns the node for `[sequences] rest` or, unless `is_box`, for `<sequences> rest`.
  Number before(const Formula& sequences, Number rest, bool is_box) {
    const std::vector<Formula>& operands = sequences.operands;
    switch (sequences.kind) {
      case Kind::nil:
        return rest;
      case Kind::sequence:
        std::for_each(operands.rbegin(), operands.rend(),
                      [&](const Formula& one) { rest = before(one, rest, is_box); });
        return rest;
      case Kind::choice: {
        std::vector<Number> ways(operands.size());
        std::ranges::transform(operands, ways.begin(),
                               [&](const Formula& one) { return before(one, rest, is_box); });
        return add(is_box, std::move(ways));
      }
      case Kind::option:
        return add(is_box, {rest, before(operands[0], rest, is_box)});
      case Kind::star:
      case Kind::plus: {
        const Number junction = add(is_box);
        fixed_points_.push_back({&sequences, junction, is_box});
        const Number again = before(operands[0], junction, is_box);
        made_.nodes[junction].operands = {rest, again};
        return sequences.kind == Kind::star ? junction : again;
      }
      default:
        return add(is_box, {rest}, &sequences);
    }
  }

  void find_blocks() {
    Graph dependences;
    for (const Equations::Node& node : made_.nodes) {
      std::ranges::for_each(node.operands,
                            [&](Number operand) { dependences.add(internal, operand); });
      dependences.close_state();
    }
    const Partition partition = components_of(dependences, Along::all_steps);
    made_.blocks.resize(partition.classes);
    for (Number at = 0; at < made_.nodes.size(); ++at) {
      Equations::Node& node = made_.nodes[at];
      node.block = partition.class_of[at];
      if (node.begins_round) {
        made_.blocks[node.block] = {.is_greatest = !node.needs_all, .is_loop = true};
      }
    }
    std::map<Number, const FixedPoint*> first_in;
    for (const FixedPoint& point : fixed_points_) {
      const Number block = made_.nodes[point.node].block;
      if (!made_.blocks[block].is_loop) {
        require_alike(*first_in.emplace(block, &point).first->second, point);
        made_.blocks[block].is_greatest = point.is_greatest;
      }
    }
  }

  static void require_alike(const FixedPoint& outer, const FixedPoint& inner) {
    if (outer.is_greatest == inner.is_greatest) {
      return;
    }
    throw InputError(inner.written->span,
                     fmt::format("the formula has alternation: this is a {} fixed point, `{}` is a "
                                 "{} one, and each depends on the other",
                                 inner.is_greatest ? "greatest" : "least", outer.written->text,
                                 outer.is_greatest ? "greatest" : "least"),
                     inner.written->is_on_sequences()
                         ? "a repetition is a least one in <...>, and a greatest one in [...]; "
                           "`<R> @` says that R can go on for ever"
                         : "");
  }

  Equations made_;
  std::vector<Binding> bindings_;
  std::size_t bound_outside_equivalence_ = 0;
  std::vector<FixedPoint> fixed_points_;
  std::map<std::pair<const Formula*, bool>, Number> sides_;
};

}  // namespace

Equations equations_of(const Formula& formula) {
  return EquationWriter().run(formula);
}

}  // namespace sosie::lts::mu
