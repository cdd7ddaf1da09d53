// Side-effect analysis: which variables a piece of code may read or write, and whether it may draw
// a random number or communicate.
//
// One walk over the tree covers all branches, so the result over-approximates what a run does. A
// call adds the stored summary of its callee, and a write to a reference parameter counts as a
// write to the argument. Models have no recursion, so a callee is always summarised before its
// callers.

#include "model/effects.hpp"

#include "support/overloaded.hpp"

namespace sosie {
namespace {

void note_write(const Expr& place, Effects& effects) {
  if (const Expr* root = root_of(place)) {
    effects.writes.insert(root->as<expr::Read>()->variable);
  }
}

void note_call(const Model& model, const Expr& call, const Function& callee, Effects& effects) {
  effects.draws |= callee.effects.draws;
  effects.communicates |= callee.effects.communicates;
  effects.reads_state |= callee.effects.reads_state;
  effects.reads.insert(callee.effects.reads.begin(), callee.effects.reads.end());
  for (const VariableId written : callee.effects.writes) {
    if (model.variables[written].storage != Storage::reference) {
      effects.writes.insert(written);
    }
  }
  for (std::size_t at = 0; at < callee.parameters.size(); ++at) {
    if (callee.effects.writes.contains(callee.parameters[at])) {
      note_write(call.operands[at], effects);
    }
  }
}

void note_expression(const Model& model, const Expr& root, Effects& effects) {
  for_each_node(root, [&](const Expr& node) {
    const Overloaded note{[&](const expr::Read& read) {
                            const Storage storage = model.variables[read.variable].storage;
                            if (storage != Storage::local && storage != Storage::reference) {
                              effects.reads.insert(read.variable);
                              effects.reads_state |= storage != Storage::constant;
                            }
                          },
                          [&](const expr::Call& call) {
                            note_call(model, node, model.functions[call.function], effects);
                          },
                          [&](const expr::Draw&) { effects.draws = true; },
                          [&](const expr::Assign&) { note_write(node.operands[0], effects); },
                          [&](const expr::Aggregate& aggregate) {
                            effects.draws |= aggregate.fold == expr::Fold::weighted;
                          },
                          [&](const expr::Collection& collection) {
                            if (collection.access >= expr::Access::insert) {
                              note_write(node.operands[0], effects);
                            }
                          },
                          [&](const expr::Query&) { effects.reads_state = true; },
                          [&](const expr::Members&) { effects.reads_state = true; },
                          [](const auto&) {}};
    std::visit(note, node.node);
  });
}

void note_block(const Model& model, const Block& block, Effects& effects) {
  for (const Stmt& statement : block) {
    if (statement.as<stmt::Assign>() != nullptr) {
      note_write(statement.operands[0], effects);
    }
    effects.communicates |=
        statement.as<stmt::Send>() != nullptr || statement.as<stmt::Receive>() != nullptr ||
        statement.as<stmt::SetPresence>() != nullptr || statement.as<stmt::SetLink>() != nullptr;
    for (const Expr& operand : statement.operands) {
      note_expression(model, operand, effects);
    }
    for (const Block& inner : statement.blocks) {
      note_block(model, inner, effects);
    }
  }
}

}  // namespace

Effects effects_of(const Model& model, const Expr& expression) {
  Effects effects;
  note_expression(model, expression, effects);
  return effects;
}

Effects effects_of(const Model& model, const Block& block) {
  Effects effects;
  note_block(model, block, effects);
  return effects;
}

Effects effects_of(const Model& model, const Function& function) {
  Effects effects = effects_of(model, function.body);
  std::erase_if(effects.writes, [&](VariableId variable) {
    return model.variables[variable].storage == Storage::local;
  });
  return effects;
}

const Expr* root_of(const Expr& place) {
  const Expr* root = &place;
  while (root->as<expr::FieldOf>() != nullptr || root->as<expr::ElementOf>() != nullptr) {
    root = root->operands.data();
  }
  return root->as<expr::Read>() != nullptr ? root : nullptr;
}

}  // namespace sosie
