#pragma once

#include "model/model.hpp"

namespace sosie::slicing {

/// Tests whether a module's commands for one action are neutral, which means that their total
/// weight is 1 in every state: exactly one is enabled in a DTMC, or the enabled rates add up to 1
/// in a CTMC. The action is then as likely without the module. If the commands' variables have too
/// many values to try, the test fails.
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
