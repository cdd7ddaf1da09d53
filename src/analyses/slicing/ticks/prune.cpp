// Applies a slice to a model in memory, so that it can be run without being written and read again.
// Statements and events outside the closure are erased, unneeded arguments become literals, and
// constituents that need not act become idle. No declaration is removed, so all indices stay valid.

#include "analyses/slicing/ticks/prune.hpp"

#include <algorithm>

namespace sosie::slicing {
namespace {

class Pruner {
 public:
  Pruner(const Dependences& graph, const Closure& closure) : graph_(graph), closure_(closure) {}

  [[nodiscard]] bool keeps(const Span& span) const { return closure_.has(graph_.of_text(span)); }

  void prune(Expr& expression) const {
    for (Expr& operand : expression.operands) {
      const PartId argument = graph_.outline().argument_at(expression.span, operand.span);
      if (argument != no_part && !closure_.has(Dependences::of_part(argument))) {
        operand = {expr::Literal{}, operand.type, operand.span};
      }
      prune(operand);
    }
  }

  void prune(Block& block) const {
    std::erase_if(block, [&](const Stmt& statement) { return !keeps(statement.span); });
    for (Stmt& statement : block) {
      if (statement.as<stmt::If>() != nullptr) {
        drop_last_arms(statement);
      }
      std::ranges::for_each(statement.operands, [&](Expr& operand) { prune(operand); });
      std::ranges::for_each(statement.blocks, [&](Block& inner) { prune(inner); });
    }
  }

 private:
  void drop_last_arms(Stmt& branch) const {
    std::vector<Expr>& conditions = branch.operands;
    const auto cut = std::ranges::find_if_not(
        conditions, [&](const Expr& condition) { return keeps(condition.span); });
    if (cut != conditions.end()) {
      conditions.erase(cut, conditions.end());
      branch.blocks.resize(conditions.size());
    }
  }

  const Dependences& graph_;
  const Closure& closure_;
};

/// Messages of a `kept` type would pile up in a mailbox that is no longer read.
void close_unread_mailboxes(Model& model, const Outline& outline) {
  std::map<PartId, System*> systems;
  for (System& system : model.sos().systems) {
    system.received_messages.clear();
    systems[outline.part_at(system.span)] = &system;
  }
  for_each_body(model, [&](const Block& body) {
    for_each_statement(body, [&](const Stmt& statement) {
      if (const auto* receive = statement.as<stmt::Receive>()) {
        PartId part = outline.part_at(statement.span);
        while (outline.parts()[part].parent != no_part) {
          part = outline.parts()[part].parent;
        }
        systems.at(part)->received_messages.insert(receive->message);
      }
    });
  });
}

}  // namespace

Model pruned(const Model& whole, const Analysis& analysis, const Closure& closure) {
  const Pruner pruner(analysis.graph, closure);
  Model model = whole;
  std::erase_if(model.sos().events, [&](const Event& event) { return !pruner.keeps(event.span); });
  for (Event& event : model.sos().events) {
    for (std::optional<Expr>* time : {&event.first, &event.period}) {
      if (*time) {
        pruner.prune(**time);
      }
    }
  }
  for_each_body(model, [&](Block& body) { pruner.prune(body); });
  close_unread_mailboxes(model, analysis.graph.outline());
  for (InstanceClassId id = 0; id < analysis.acts.size(); ++id) {
    const auto [number, first, end] = analysis.classes.all_classes()[id];
    if (!closure.has(analysis.acts[id])) {
      Group& group = model.sos().groups[number];
      group.idle.resize(group.size);
      std::fill_n(group.idle.begin() + static_cast<std::ptrdiff_t>(first), end - first, true);
    }
  }
  return model;
}

}  // namespace sosie::slicing
