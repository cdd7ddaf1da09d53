// A power or a logarithm has no vector instruction that rounds as the C library does. But in a rate
// it is nearly always a function of one small int, so its results can be computed in advance by the
// interpreter's own code. Lanes then look them up.

#include "engine/lanes/tabulation.hpp"

namespace sosie::engine {
namespace {

constexpr double longest_table = 1024;
constexpr int deepest_expression = 6;

}  // namespace

Tabulator::Tabulator(const LanePlan& plan)
    : plan_(plan), definitions_(plan.routine().registers.size()) {
  for (const Instruction& instruction : plan.routine().code) {
    if (instruction.opcode == Opcode::compute && !plan.is_lasting[instruction.target]) {
      definitions_[instruction.target] = &instruction;
    }
  }
}

std::optional<Register> Tabulator::source_of(const Instruction& instruction, int depth) const {
  const std::optional<Register> left = source_of(instruction.a, depth + 1);
  const std::optional<Register> right = source_of(instruction.b, depth + 1);
  if (left == zero_register || left == right) {
    return right;
  }
  return right == zero_register ? left : std::nullopt;
}

std::optional<Register> Tabulator::source_of(Register reg, int depth) const {
  const RegisterInfo& info = plan_.routine().registers[reg];
  if (info.role == RegisterInfo::Role::constant) {
    return zero_register;
  }
  if (definitions_[reg] != nullptr && depth < deepest_expression) {
    if (const std::optional<Register> source = source_of(*definitions_[reg], depth)) {
      return source;
    }
  }
  return info.is_real ? std::nullopt : std::optional(reg);
}

std::optional<Word> Tabulator::value_of(Register reg, Register source, Word value) const {
  if (reg == source) {
    return value;
  }
  const Instruction* const definition = definitions_[reg];
  if (definition == nullptr) {
    return plan_.routine().registers[reg].value;
  }
  const std::optional<Word> left = value_of(definition->a, source, value);
  const std::optional<Word> right = value_of(definition->b, source, value);
  Word result = 0;
  const bool is_fine =
      left && right && apply(definition->op, definition->on_reals, *left, *right, result);
  return is_fine ? std::optional(result) : std::nullopt;
}

std::optional<Table> Tabulator::table_of(const Instruction& instruction) const {
  const std::optional<Register> source = source_of(instruction, 0);
  if (!source || source == zero_register) {
    return std::nullopt;
  }
  // An int without narrow bounds is most likely a count.
  const Range& range = plan_.register_ranges[*source];
  const bool is_narrow = range.high - range.low < longest_table;
  const double low = std::ceil(is_narrow ? range.low : std::max(range.low, 0.0));
  const auto last = static_cast<Word>(std::min(range.high, low + longest_table - 1));
  Table table{*source, static_cast<Word>(low)};
  for (Word value = table.first; value <= last; ++value) {
    if (const std::optional<Word> result = value_of(instruction.target, *source, value)) {
      table.results.push_back(*result);
    } else if (table.results.empty()) {
      ++table.first;
    } else {
      break;
    }
  }
  return table.results.empty() ? std::nullopt : std::optional(std::move(table));
}

}  // namespace sosie::engine
