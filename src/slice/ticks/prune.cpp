#include "slice/ticks/prune.hpp"

#include <algorithm>

namespace sosie::slice {
namespace {

using Keeps = std::function<bool(const Span&)>;

void prune(Block& block, const Keeps& keeps) {
  std::erase_if(block, [&](const Stmt& statement) { return !keeps(statement.span); });
  for (Stmt& statement : block) {
    std::vector<Expr>& conditions = statement.operands;
    if (statement.as<stmt::If>() != nullptr) {
      const auto cut = std::ranges::find_if_not(conditions, keeps, &Expr::span);
      if (cut != conditions.end()) {
        conditions.erase(cut, conditions.end());
        statement.blocks.resize(conditions.size());
      }
    }
    for (Block& inner : statement.blocks) {
      prune(inner, keeps);
    }
  }
}

/// Messages of a `kept` type would pile up in a mailbox that is no longer read.
void close_unread_mailboxes(Model& model, const Outline& outline) {
  std::map<PartId, System*> systems;
  for (System& system : model.systems) {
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
  const Keeps keeps = [&](const Span& span) { return closure.has(analysis.graph.of_text(span)); };
  Model model = whole;
  std::erase_if(model.events, [&](const Event& event) { return !keeps(event.span); });
  for_each_body(model, [&](Block& body) { prune(body, keeps); });
  close_unread_mailboxes(model, analysis.graph.outline());
  for (ActorId id = 0; id < analysis.acts.size(); ++id) {
    const auto [number, first, end] = analysis.cast.actors()[id];
    if (!closure.has(analysis.acts[id])) {
      Group& group = model.groups[number];
      group.idle.resize(group.size);
      std::fill_n(group.idle.begin() + static_cast<std::ptrdiff_t>(first), end - first, true);
    }
  }
  return model;
}

}  // namespace sosie::slice
