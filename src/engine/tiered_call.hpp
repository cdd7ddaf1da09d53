#pragma once

#include <span>

#include "engine/interpret/interpreter.hpp"
#include "engine/tiering.hpp"

namespace sosie::engine {

/// The memory of a program that is called often and has no loop, for one thread. Each call is
/// interpreted or native as a whole.
class TieredCall {
 public:
  /// The program must outlive it.
  explicit TieredCall(const Program& program)
      : memory_(static_cast<std::size_t>(program.cells)),
        machine_{memory_.data()},
        interpreter_(program) {}
  TieredCall(const TieredCall&) = delete;
  TieredCall& operator=(const TieredCall&) = delete;

  [[nodiscard]] RegisterMachine& machine() { return machine_; }
  [[nodiscard]] const RegisterMachine& machine() const { return machine_; }
  [[nodiscard]] std::span<Word> cells(Cell first, std::size_t count) {
    return {memory_.data() + first, count};
  }

  /// `tiering` is that of the program.
  Status run(Tiering& tiering);

 private:
  std::vector<Word> memory_;
  RegisterMachine machine_;
  Interpreter interpreter_;
  double uncharged_seconds_ = 0;
};

}  // namespace sosie::engine
