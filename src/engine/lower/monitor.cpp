#include "engine/lower/monitor.hpp"

#include <algorithm>

#include "engine/runtime/timed/slack.hpp"
#include "engine/successors/trap_search.hpp"

namespace sosie::engine {

Value Monitor::matters_if(const Value& condition, const Value& otherwise) {
  return code.select(condition, code.integer(signature::matters), otherwise);
}

Value Monitor::passes(const Sojourn& sojourn, double time) {
  return time == infinity ? sojourn.forever
                          : code.compute(Op::greater, sojourn.end,
                                         code.real(last_moment_of(time, codegen.model())));
}

void with_previous_values(CodeGenerator& codegen, const std::vector<const Expr*>& nodes,
                          const Value& is_first, const Emit& body) {
  const auto remember = [&](const Expr* node) {
    codegen.previous_values.at(node).write(codegen.code(), codegen.scalar(node->operands[0]));
  };
  // At the start, the previous value is the current one. An outer node needs its inner ones then,
  // and afterwards must read them before they move on.
  if (!nodes.empty()) {
    codegen.code().when(is_first, [&] { std::for_each(nodes.rbegin(), nodes.rend(), remember); });
  }
  body();
  std::ranges::for_each(nodes, remember);
}

double last_moment_of(double time, const Model& model) {
  return model.is_timed() ? time + 1.5 * slack_at(time) : time;
}

double first_moment_of(double time, const Model& model) {
  return time - (last_moment_of(time, model) - time);
}

Value Monitor::reaches(const Sojourn& sojourn, double time) {
  return code.compute(Op::greater_equal, sojourn.end, code.real(time));
}

Value Monitor::overlap(const Sojourn& sojourn, double from, double limit) {
  const Value last = code.compute(Op::minimum, sojourn.end, code.real(limit));
  if (from == 0) {
    return code.compute(Op::subtract, last, sojourn.start);
  }
  const Value first = code.compute(Op::maximum, sojourn.start, code.real(from));
  return code.compute(Op::maximum, code.compute(Op::subtract, last, first), code.real(0));
}

Value Monitor::signature_of_until(const Expr& holds, const Expr& target) {
  const Value is_reached = codegen.scalar(target);
  return matters_if(is_reached, code.select(codegen.scalar(holds), code.integer(signature::open),
                                            code.integer(signature::fails)));
}

}  // namespace sosie::engine
