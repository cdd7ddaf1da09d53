#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "model/operation.hpp"
#include "support/random.hpp"
#include "support/source.hpp"

/// What lowering writes and both executors run: routines of a register machine over one flat
/// array of cells.
namespace sosie::engine {

using Register = std::uint32_t;
/// An index into the array of cells.
using Cell = std::int64_t;

/// The signed and unsigned forms of one integer type may alias.
inline random::Stream& as_stream(Word& cell) {
  return reinterpret_cast<random::Stream&>(cell);
}

/// The cells from `first` up to, not including, `end`.
struct CellRange {
  Cell first = 0;
  Cell end = 0;

  [[nodiscard]] bool overlaps(const CellRange& other) const {
    return first < other.end && other.first < end;
  }
  auto operator<=>(const CellRange&) const = default;
};

class ChainGenerator;
struct Runtime;

/// The fault that ended a run, with the two values that its message may show.
struct Fault {
  std::size_t site = 0;
  Word first = 0;
  Word second = 0;
};

struct RegisterMachine;

/// A routine as native code. It takes the memory, the machine and its argument, and gives a
/// `Status`.
using NativeRoutine = std::int32_t (*)(Word*, RegisterMachine*, Word);

/// Everything that a running program can reach.
struct RegisterMachine {
  Word* memory = nullptr;
  Runtime* runtime = nullptr;
  /// A successor program has this in place of a runtime.
  ChainGenerator* generator = nullptr;
  Fault fault = {};
  /// These give the native code and the first fault site of each routine. They are null while the
  /// routines are interpreted.
  const NativeRoutine* native_routines = nullptr;
  const std::uint32_t* first_sites = nullptr;
};

/// Work that is written once in C++ and called by both executors, such as delivering a message.
using Service = Word (*)(RegisterMachine&, Word, Word, Word, Word);

/// How a routine ended. Anything but `done` ends its callers too.
enum class Status : std::uint8_t {
  done,
  faulted,
  abandoned,
  paused,       ///< the run has reached what it was to pause at
  handed_over,  ///< the interpreter has left the run for native code to resume
};

/// `a` to `d` are registers, and `number` is the instruction's immediate operand.
enum class Opcode : std::uint8_t {
  compute,                   ///< target = op(a, b), or a fault at `site`
  move,                      ///< target = a
  select,                    ///< target = a ? b : c
  load,                      ///< target = memory[a + number]
  store,                     ///< memory[a + number] = b
  copy,                      ///< `number` cells from address b to address a; they may overlap
  clear,                     ///< `number` cells from address a
  jump,                      ///< to instruction `number`
  jump_if,                   ///< likewise, if a is true
  jump_unless,               ///< likewise, if a is false
  jump_unless_handing_over,  ///< likewise, unless the interpreter wants to leave the run
  require,                   ///< a, or else a fault at `site` that shows b and c
  draw_unit,                 ///< target, from the stream in memory[a + number]
  draw_below,                ///< target < b, likewise
  draw_exponential,          ///< target, likewise
  draw_normal,               ///< target, likewise
  pick,                      ///< jump as `choices[number]` says, with the stream in memory[a]
  call,                      ///< `routines[number]`, with the argument a
  service,                   ///< target = services[number](a, b, c, d)
  finish,                    ///< with the status `number`
  arrive,                    ///< nothing; it shows a tracer that its statement is reached
};

constexpr bool is_jump(Opcode opcode) {
  return opcode >= Opcode::jump && opcode <= Opcode::jump_unless_handing_over;
}

constexpr std::uint32_t no_site = std::numeric_limits<std::uint32_t>::max();

/// The statement that some instructions were written for, and the calls that lead to it.
struct Origin {
  Span span;
  std::uint64_t call_path = 0;
};

/// The first origin stands for the scheduling, and the second for the goals and watches.
constexpr std::uint32_t no_origin = 0;
constexpr std::uint32_t observer_origin = 1;

struct Instruction {
  Opcode opcode = Opcode::finish;
  Op op = Op::add;
  bool on_reals = false;
  Register target = 0;
  Register a = 0;
  Register b = 0;
  Register c = 0;
  Register d = 0;
  /// The fault site, to which register `d` is added. A `compute` without one cannot fail.
  std::uint32_t site = no_site;
  std::uint32_t origin = no_origin;
  std::int64_t number = 0;
};

struct RegisterInfo {
  enum class Role : std::uint8_t {
    constant,
    argument,
    temporary,  ///< written once, at a place that dominates its uses
    local,
  };

  Role role = Role::constant;
  bool is_real = false;
  Word value = 0;
};

/// A weighted jump. The weights are running sums, all ints or all reals, and the last is positive.
/// An int total of 1 draws nothing.
struct Choice {
  std::vector<Register> running_sums;
  std::vector<std::size_t> targets;
};

struct Routine {
  std::vector<Instruction> code;
  std::vector<RegisterInfo> registers;
  std::vector<Choice> choices;
};

/// Every routine has these two registers.
constexpr Register zero_register = 0;
constexpr Register argument_register = 1;

/// A place where a run can fail.
struct FaultSite {
  enum class Shown : std::uint8_t { integer, real, constituent };

  Span span;
  /// `{0}` and `{1}` stand for the fault's values. If empty, `describe_fault` words it.
  std::string message = {};
  Shown shown = Shown::integer;
  Op op = Op::add;
};

/// The last routine makes a run: a new one if its argument is 0, and otherwise the rest of one that
/// has paused or been handed over. Routines call only those before them.
struct Program {
  std::vector<Routine> routines;
  std::vector<FaultSite> sites;
  std::vector<Service> services;
  std::vector<Origin> origins;  ///< empty unless it is lowered for a tracer
  Cell cells = 0;
  std::size_t instructions = 0;
};

}  // namespace sosie::engine
