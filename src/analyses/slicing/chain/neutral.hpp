#pragma once

#include "model/model.hpp"

namespace sosie::slicing {

/// Whether these commands, a module's share of one action, weigh 1 together in every state: one is
/// enabled in a DTMC, and the enabled rates add up to 1 in a CTMC. Then the action is as likely
/// without them. It tries all values of their variables, and says no if there are too many.
class NeutralityTest {
 public:
  explicit NeutralityTest(const Model& model) : model_(model), state_(model.variables.size()) {}

  bool passes(const std::vector<const Command*>& commands);
  /// The constants and variables that the answer depends on.
  [[nodiscard]] std::vector<const Expr*> leaves_of(
      const std::vector<const Command*>& commands) const;

 private:
  [[nodiscard]] double weight_of(const std::vector<const Command*>& commands) const;
  bool advance(const std::set<VariableId>& variables);

  const Model& model_;
  std::vector<Word> state_;
};

}  // namespace sosie::slicing
