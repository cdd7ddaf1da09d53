#include "engine/interpret/interpreter.hpp"

#include <cstring>

#include "support/random.hpp"

namespace sosie::engine {
namespace {

constexpr std::uint32_t loops_between_yields = 1024;

Word draw(Opcode opcode, random::Stream& stream, Word count) {
  switch (opcode) {
    case Opcode::draw_unit:
      return to_word(random::unit(stream));
    case Opcode::draw_below:
      return random::below(stream, count);
    case Opcode::draw_exponential:
      return to_word(random::exponential(stream));
    default:
      return to_word(random::normal(stream));
  }
}

std::size_t site_of(const Instruction& now, const Word* registers) {
  return static_cast<std::size_t>(now.site + registers[now.d]);
}

std::size_t bytes_of(Cell cells) {
  return static_cast<std::size_t>(cells) * sizeof(Word);
}

}  // namespace

bool ChoiceWalk::advance() {
  while (!forks_.empty() && !forks_.back().has_more) {
    forks_.pop_back();
  }
  depth_ = 0;
  if (forks_.empty()) {
    return false;
  }
  ++forks_.back().taken;
  return true;
}

std::size_t ChoiceWalk::choose(const std::function<bool(std::size_t)>& is_possible,
                               std::size_t count) {
  if (depth_ == forks_.size()) {
    forks_.emplace_back();
  }
  const auto first_possible = [&](std::size_t from) {
    while (from < count && !is_possible(from)) {
      ++from;
    }
    return from;
  };
  Fork& fork = forks_[depth_++];
  fork.taken = std::min(first_possible(fork.taken), count - 1);
  fork.has_more = first_possible(fork.taken + 1) < count;
  return fork.taken;
}

Interpreter::Interpreter(const Program& program) : program_(program) {
  for (const Routine& routine : program.routines) {
    std::vector<Word>& registers = registers_.emplace_back();
    // Slack at the end keeps the registers of two threads off one cache line.
    constexpr std::size_t slack = 8;
    registers.reserve(routine.registers.size() + slack);
    for (const RegisterInfo& info : routine.registers) {
      registers.push_back(info.value);
    }
  }
}

Status Interpreter::run(RegisterMachine& machine) {
  if (tracer != nullptr) {
    tracer->begin_run();
  }
  return call(program_.routines.size() - 1, 0, machine);
}

Status Interpreter::call(std::size_t routine, Word argument, RegisterMachine& machine) {
  return tracer == nullptr ? run_routine<false>(routine, argument, machine)
                           : run_routine<true>(routine, argument, machine);
}

bool Interpreter::yields() {
  return ++loops_ % loops_between_yields == 0 && should_yield && should_yield();
}

std::size_t Interpreter::pick(const Choice& choice, bool on_reals, const Word* registers,
                              Word& stream) const {
  const std::size_t count = choice.targets.size();
  const auto sum = [&](std::size_t at) { return registers[choice.running_sums[at]]; };
  if (walk != nullptr) {
    const auto is_possible = [&](std::size_t at) {
      // A real is positive if its bits are.
      return registers[choice.weights[at]] > 0;
    };
    return choice.targets[walk->choose(is_possible, count)];
  }
  const Word total = sum(count - 1);
  std::size_t chosen = 0;
  if (on_reals) {
    double point = random::unit(as_stream(stream)) * as_real(total);
    // Only a subnormal total can be reached by rounding.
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
        // Every loop closes with a plain jump.
        if (code + now.number < next && yields()) {
          return Status::abandoned;
        }
        next = code + now.number;
        break;
      case Opcode::jump_if:
      case Opcode::jump_unless:
        if ((a != 0) == (now.opcode == Opcode::jump_if)) {
          next = code + now.number;
        }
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
        next = code + pick(routine.choices[static_cast<std::size_t>(now.number)], now.on_reals,
                           registers, memory[a]);
        break;
      case Opcode::call:
        if (const Status status =
                run_routine<IsTraced>(static_cast<std::size_t>(now.number), a, machine);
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
