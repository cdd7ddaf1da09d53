// The table of known results, against a plain map.

#include "engine/program/value_table.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace sosie::test {
namespace {

engine::Instruction sum_with(engine::Register operand, engine::Register target = 0) {
  return {.opcode = engine::Opcode::compute, .op = Op::add, .target = target, .a = operand};
}

TEST(ValueTable, KnowsExactlyTheResultsOfTheBranchesThatAreStillOpen) {
  constexpr engine::Register operands = 500;
  std::mt19937 generator(1);
  engine::ValueTable table;
  std::map<engine::Register, engine::Register> known;
  std::vector<std::pair<engine::ValueTable::Mark, decltype(known)>> open;
  engine::Register target = operands;
  for (int round = 0; round < 200; ++round) {
    if (!open.empty() && generator() % 2 == 0) {
      table.forget_since(open.back().first);
      known = open.back().second;
      open.pop_back();
    } else {
      open.emplace_back(table.mark(), known);
      for (int count = 0; count < 40; ++count) {
        const auto operand = static_cast<engine::Register>(generator() % operands);
        if (known.emplace(operand, ++target).second) {
          table.note(sum_with(operand, target));
        }
      }
    }
    for (engine::Register operand = 0; operand < operands; ++operand) {
      ASSERT_EQ(table.find(sum_with(operand)),
                known.contains(operand) ? std::optional(known.at(operand)) : std::nullopt);
    }
  }
}

}  // namespace
}  // namespace sosie::test
