// Type-checks the parts of goals and watches: their expressions, and the binders of goals for each
// member. Such a goal follows each element through a run, so its domain must not change.

#include <algorithm>
#include <utility>

#include "formats/sos/checker.hpp"
#include "model/effects.hpp"

namespace sosie::sos {
namespace {

/// Makes the domain one that is the same throughout a run, and gives its greatest size.
std::int64_t fix_domain(Expr& domain, const Model& model) {
  if (auto* members = std::get_if<expr::Members>(&domain.node)) {
    members->absent_too = true;
    return static_cast<std::int64_t>(model.groups()[members->group].size);
  }
  if (domain.as<expr::Interval>() == nullptr) {
    throw InputError(
        domain.span,
        "with a temporal formula, `all` and `any` run over a group, a range or an enum",
        "for an array `a`, write `i in 0..a.size` and `a[i]`; for a set `s`, write "
        "`x in 0..10 where x in s`");
  }
  std::vector<double> ends;
  for (Expr& end : domain.operands) {
    if (find_non_constant(end) != nullptr) {
      throw InputError(end.span, "with a temporal formula, the ends of a range must be constant",
                       "take a wider range and narrow it, as in `j in 0..10 where j < i`");
    }
    const Word value = evaluate(end, model.arithmetic);
    end = int_literal(value, end.span);
    ends.push_back(static_cast<double>(value));
  }
  // A size that does not fit an int is still beyond the limit.
  constexpr double largest = 0x1p62;
  const auto end_at = [&](std::size_t at) {
    return domain.operands[at].as<expr::Literal>()->value;
  };
  if (end_at(1) <= end_at(0)) {
    return 0;
  }
  return ends[1] - ends[0] < largest ? end_at(1) - end_at(0) : static_cast<std::int64_t>(largest);
}

}  // namespace

Checker::Frame Checker::goal_frame() const {
  return {"goal", std::nullopt, CodeContext::observation, nothing_type(), goal_scopes_};
}

Expr Checker::observation(const syntax::Expr& written) {
  const FrameGuard entered(*this, goal_frame());
  Expr checked = value(written);
  const Effects effects = effects_of(model_, checked);
  if (effects.draws || effects.communicates || !effects.writes.empty()) {
    throw InputError(written.span, "a goal or a watch cannot draw at random or change the state");
  }
  return checked;
}

Binder Checker::bind_in_goal(const syntax::Expr& binder, const std::function<void()>& inside) {
  const FrameGuard entered(*this, goal_frame());
  auto [over, element] = domain(binder.operands[0]);
  const std::int64_t size = fix_domain(over, model_);
  frame_.scopes.emplace_back();
  const VariableId variable = add_local({binder.text, binder.span}, element, false);
  goal_scopes_.push_back(frame_.scopes.back());
  try {
    inside();
  } catch (const InputError&) {
    // The checker goes on to other goals.
    goal_scopes_.pop_back();
    throw;
  }
  goal_scopes_.pop_back();
  return {variable, std::move(over), size};
}

bool Checker::is_bound_in_goal(VariableId variable) const {
  return std::ranges::any_of(goal_scopes_, [&](const auto& scope) {
    return !scope.empty() && scope.begin()->second.variable == variable;
  });
}

}  // namespace sosie::sos
