#pragma once

#include "engine/lanes/lane_plan.hpp"

namespace sosie::engine {

/// The results of an instruction for consecutive values of the one int on which it depends.
struct Table {
  Register source = zero_register;
  Word first = 0;
  std::vector<Word> results = {};
};

/// Tabulates the costly operations of a routine, such as the power in a Hill function.
class Tabulator {
 public:
  /// The plan must outlive it.
  explicit Tabulator(const LanePlan& plan);

  /// The result is empty unless the `compute` instruction depends on a single int.
  [[nodiscard]] std::optional<Table> table_of(const Instruction& instruction) const;

 private:
  /// Gives `zero_register` for a constant, and nothing if there is no single int.
  [[nodiscard]] std::optional<Register> source_of(const Instruction& instruction, int depth) const;
  [[nodiscard]] std::optional<Register> source_of(Register reg, int depth) const;
  /// It is empty if an operation fails.
  [[nodiscard]] std::optional<Word> value_of(Register reg, Register source, Word value) const;

  const LanePlan& plan_;
  /// For each register, the `compute` instruction that writes it in each step, or null.
  std::vector<const Instruction*> definitions_;
};

}  // namespace sosie::engine
