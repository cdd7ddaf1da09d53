// Computes the size of a model with all calls inlined, without inlining them. That size can be
// exponential in the depth of calls, so it is checked before the walk. Each function is measured
// once and its size is added at every call, which takes linear time.

#include "analyses/slicing/ticks/expansion.hpp"

namespace sosie::slicing {

double expanded_size(const Model& model, const SlicingCriterion& criterion,
                     const InstanceClasses& classes) {
  // Functions are listed after those that they call, so the size of a callee is known in time.
  std::vector<double> functions;
  const auto size_of_expression = [&](const Expr& root) {
    double size = 0;
    for_each_node(root, [&](const Expr& node) {
      const auto* call = node.as<expr::Call>();
      size += 1 + (call != nullptr ? functions[call->function] : 0);
    });
    return size;
  };
  const auto size_of = [&](const Block& block) {
    double size = 0;
    for_each_statement(block, [&](const Stmt& statement) {
      ++size;
      for (const Expr& operand : statement.operands) {
        size += size_of_expression(operand);
      }
    });
    return size;
  };
  functions.reserve(model.functions.size());
  for (const Function& function : model.functions) {
    functions.push_back(size_of(function.body));
  }

  const Environment& environment = model.sos().environment;
  double size = size_of(environment.init) + size_of(environment.step) + size_of(environment.after);
  for (const Event& event : model.sos().events) {
    size += size_of(event.body) + (event.first ? size_of_expression(*event.first) : 0) +
            (event.period ? size_of_expression(*event.period) : 0);
  }
  for (std::size_t system = 0; system < model.sos().systems.size(); ++system) {
    const auto instance_classes =
        static_cast<double>(classes.classes_in({InstanceRef::Kind::of_system, system}).size());
    size += instance_classes *
            (size_of(model.sos().systems[system].init) + size_of(model.sos().systems[system].step));
  }
  for (const Expr* expression : criterion.expressions()) {
    size += size_of_expression(*expression);
  }
  return size;
}

}  // namespace sosie::slicing
