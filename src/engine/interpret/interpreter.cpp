// A switch-based interpreter for the register machine. It defines what each instruction means, and
// the compiler (jit/translate.cpp) must give the same bits.

#include "engine/interpret/interpreter.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <span>

#include "engine/runtime/normal_draws.hpp"
#include "support/random.hpp"

namespace sosie::engine {
namespace {

constexpr std::uint32_t loops_between_polls = 1024;

Word draw(Opcode opcode, random::Stream& stream, Word count) {
  switch (opcode) {
    case Opcode::draw_unit:
      return to_word(random::unit(stream));
    case Opcode::draw_below:
      return random::below(stream, count);
    case Opcode::draw_exponential:
      return to_word(random::exponential(stream));
    default:
      return to_word(draw_normal(stream));
  }
}

std::size_t site_of(const Instruction& now, const Word* registers) {
  return static_cast<std::size_t>(now.site + registers[now.d]);
}

std::size_t bytes_of(Cell cells) {
  return static_cast<std::size_t>(cells) * sizeof(Word);
}

std::size_t pick_target(const Choice& choice, bool on_reals, const Word* registers, Word& stream) {
  const std::size_t count = choice.targets.size();
  const auto sum = [&](std::size_t at) { return registers[choice.running_sums[at]]; };
  const Word total = sum(count - 1);
  std::size_t chosen = 0;
  if (on_reals) {
    double point = random::unit(as_stream(stream)) * as_real(total);
    // Rounding can make the point reach the total only if that is subnormal.
    point = point < as_real(total) ? point : 0;
    while (chosen + 1 < count && point >= as_real(sum(chosen))) {
      ++chosen;
    }
  } else {
    const Word point = total == 1 ? 0 : random::below(as_stream(stream), total);
    while (chosen + 1 < count && point >= sum(chosen)) {
      ++chosen;
    }
  }
  return choice.targets[chosen];
}

/// For each routine, the one that its caller's code calls after it, or itself if there is none. The
/// list is empty if the program is small enough to stay in the cache.
std::vector<std::size_t> next_callees_in(const Program& program) {
  constexpr std::size_t cached_bytes = std::size_t{1} << 20U;
  std::size_t bytes = 0;
  for (const Routine& routine : program.routines) {
    bytes += routine.code.size() * sizeof(Instruction);
  }
  std::vector<std::size_t> next_callees;
  if (bytes <= cached_bytes) {
    return next_callees;
  }
  next_callees.resize(program.routines.size());
  std::iota(next_callees.begin(), next_callees.end(), std::size_t{0});
  for (const Routine& routine : program.routines) {
    std::optional<std::size_t> last;
    for (const Instruction& instruction : routine.code) {
      if (instruction.opcode != Opcode::call) {
        continue;
      }
      const auto callee = static_cast<std::size_t>(instruction.number);
      if (last) {
        next_callees[*last] = callee;
      }
      last = callee;
    }
  }
  return next_callees;
}

template <typename Item>
void prefetch_start_of(const std::vector<Item>& items) {
  constexpr std::size_t line_bytes = 64;
  constexpr std::size_t most_bytes = 4096;
  const auto bytes = std::as_bytes(std::span(items));
  for (std::size_t at = 0; at < std::min(bytes.size(), most_bytes); at += line_bytes) {
    __builtin_prefetch(&bytes[at], 0, 2);
  }
}

}  // namespace

Interpreter::Interpreter(const Program& program)
    : program_(program), next_callees_(next_callees_in(program)) {
  for (const Routine& routine : program.routines) {
    std::vector<Word>& registers = registers_.emplace_back();
    // Padding at the end keeps the registers of two threads off one cache line.
    constexpr std::size_t slack = 8;
    registers.reserve(routine.registers.size() + slack);
    for (const RegisterInfo& info : routine.registers) {
      registers.push_back(info.value);
    }
  }
}

Status Interpreter::run(RegisterMachine& machine, bool resumes) {
  if (tracer != nullptr && !resumes) {
    tracer->begin_run();
  }
  return call(program_.routines.size() - 1, resumes ? 1 : 0, machine);
}

Status Interpreter::call(std::size_t routine, Word argument, RegisterMachine& machine) {
  return tracer == nullptr ? run_routine<false>(routine, argument, machine)
                           : run_routine<true>(routine, argument, machine);
}

template <bool IsTraced>
Status Interpreter::call_routine(std::size_t number, Word argument, RegisterMachine& machine) {
  const NativeRoutine* const native = machine.native_routines;
  // Thousands of systems that take turns would each wait for their code to come from memory.
  if (native == nullptr && !next_callees_.empty() && next_callees_[number] != number) {
    prefetch_start_of(program_.routines[next_callees_[number]].code);
    prefetch_start_of(registers_[next_callees_[number]]);
  }
  return native != nullptr ? static_cast<Status>(native[number](machine.memory, &machine, argument))
                           : run_routine<IsTraced>(number, argument, machine);
}

// One flat switch is the clearest and the fastest form of an interpreter.
template <bool IsTraced>
// NOLINTNEXTLINE(readability-function-cognitive-complexity)
Status Interpreter::run_routine(std::size_t number, Word argument, RegisterMachine& machine) {
  const Routine& routine = program_.routines[number];
  const Instruction* const code = routine.code.data();
  Word* const registers = registers_[number].data();
  Word* const memory = machine.memory;
  registers[argument_register] = argument;

  for (const Instruction* next = code;;) {
    const Instruction& now = *next++;
    if constexpr (IsTraced) {
      tracer->see(number, now, registers, memory);
    }
    const Word a = registers[now.a];
    const Word b = registers[now.b];
    switch (now.opcode) {
      case Opcode::compute:
        if (!apply(now.op, now.on_reals, a, b, registers[now.target])) {
          machine.fault = {site_of(now, registers), a, b};
          return Status::faulted;
        }
        break;
      case Opcode::move:
        registers[now.target] = a;
        break;
      case Opcode::select:
        registers[now.target] = a != 0 ? b : registers[now.c];
        break;
      case Opcode::load:
        registers[now.target] = memory[a + now.number];
        break;
      case Opcode::store:
        memory[a + now.number] = b;
        break;
      case Opcode::copy:
        std::memmove(memory + a, memory + b, bytes_of(now.number));
        break;
      case Opcode::clear:
        std::memset(memory + a, 0, bytes_of(now.number));
        break;
      case Opcode::jump:
        // Every loop of a run closes with an unconditional jump, so this is where it polls.
        if (code + now.number < next && ++loops_ % loops_between_polls == 0 && poll) {
          if (const std::optional<Status> status =
                  poll({number, static_cast<std::size_t>(now.number), registers_[number]})) {
            return *status;
          }
        }
        next = code + now.number;
        break;
      case Opcode::jump_if:
      case Opcode::jump_unless:
        if ((a != 0) == (now.opcode == Opcode::jump_if)) {
          next = code + now.number;
        }
        break;
      case Opcode::jump_unless_handing_over:
        next = hands_over ? next : code + now.number;
        break;
      case Opcode::require:
        if (a == 0) {
          machine.fault = {site_of(now, registers), b, registers[now.c]};
          return Status::faulted;
        }
        break;
      case Opcode::draw_unit:
      case Opcode::draw_below:
      case Opcode::draw_exponential:
      case Opcode::draw_normal:
        registers[now.target] = draw(now.opcode, as_stream(memory[a + now.number]), b);
        break;
      case Opcode::pick:
        next = code + pick_target(routine.choices[static_cast<std::size_t>(now.number)],
                                  now.on_reals, registers, memory[a]);
        break;
      case Opcode::call:
        if (const Status status =
                call_routine<IsTraced>(static_cast<std::size_t>(now.number), a, machine);
            status != Status::done) {
          return status;
        }
        break;
      case Opcode::service:
        registers[now.target] = program_.services[static_cast<std::size_t>(now.number)](
            machine, a, b, registers[now.c], registers[now.d]);
        break;
      case Opcode::finish:
        return static_cast<Status>(now.number);
      case Opcode::arrive:
        break;
    }
  }
}

}  // namespace sosie::engine
