// Dynamic data dependences by shadow memory. For each cell and local variable, the tracer keeps the
// statement that wrote it last, and each read adds a flow from that writer to the reader.
// Temporaries need no writers: one is used only by the statement that computed it, or by those
// inside that statement or called from it, which depend on it anyway.

#include "engine/interpret/tracer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/program/layout.hpp"
#include "engine/runtime/services.hpp"
#include "support/random.hpp"

namespace sosie::engine {

std::size_t Tracer::Hash::operator()(const Flow& flow) const {
  return random::derive(std::bit_cast<std::uint64_t>(flow.reader),
                        std::bit_cast<std::uint64_t>(flow.writer));
}

Tracer::Tracer(const Program& program, const std::vector<std::uint32_t>& runners)
    : program_(program), runners_(runners), cell_writers_(static_cast<std::size_t>(program.cells)) {
  for (const Routine& routine : program.routines) {
    register_writers_.emplace_back(routine.registers.size());
  }
}

void Tracer::begin_run() {
  ++run_;
  flows_.clear();
  std::ranges::fill(cell_writers_, Occurrence{});
  for (std::vector<Occurrence>& writers : register_writers_) {
    std::ranges::fill(writers, Occurrence{});
  }
}

void Tracer::note(const Occurrence& writer) {
  const Flow flow{current_, writer};
  if (std::exchange(last_runs_[flow], run_) != run_) {
    flows_.push_back(flow);
  }
}

void Tracer::read(const Occurrence& writer) {
  if (current_.origin != no_origin && writer.origin != no_origin && writer != current_) {
    note(writer);
  }
}

void Tracer::read_cells(Cell first, Cell count) {
  Occurrence last;
  for (Cell cell = first; cell < first + count; ++cell) {
    const Occurrence& writer = cell_writers_[static_cast<std::size_t>(cell)];
    if (writer != last) {
      read(last = writer);
    }
  }
}

void Tracer::write_cells(Cell first, Cell count) {
  std::fill_n(cell_writers_.begin() + first, count, current_);
}

// All code that looks into a set reads its size first, so that cell stands for the whole set.
void Tracer::see_service(const Instruction& now, const Word* registers) {
  const Service service = program_.services[static_cast<std::size_t>(now.number)];
  const bool changes_set = service == services::set_insert || service == services::set_remove;
  if (changes_set || service == services::set_contains) {
    read_cells(registers[now.a], 1);
    read_cells(registers[now.b], registers[now.c]);
  }
  if (changes_set) {
    write_cells(registers[now.a], 1);
  }
}

void Tracer::see(std::size_t routine, const Instruction& now, const Word* registers,
                 const Word* memory) {
  const Word actor = memory[cells::actor];
  current_ = {now.origin, actor == 0
                              ? nobody
                              : runners_[static_cast<std::size_t>(memory[actor + block::number])]};
  const Cell address = registers[now.a];
  switch (now.opcode) {
    case Opcode::arrive:
      note({});
      break;
    case Opcode::move:
      read(register_writers_[routine][now.a]);
      if (program_.routines[routine].registers[now.target].role == RegisterInfo::Role::local) {
        register_writers_[routine][now.target] = current_;
      }
      break;
    case Opcode::load:
      read_cells(address + now.number, 1);
      break;
    case Opcode::store:
      write_cells(address + now.number, 1);
      break;
    case Opcode::copy:
      read_cells(registers[now.b], now.number);
      write_cells(address, now.number);
      break;
    case Opcode::clear:
      write_cells(address, now.number);
      break;
    case Opcode::service:
      see_service(now, registers);
      break;
    default:
      break;
  }
}

}  // namespace sosie::engine
