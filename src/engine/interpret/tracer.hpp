#pragma once

#include <compare>
#include <unordered_map>
#include <vector>

#include "engine/program/program.hpp"

namespace sosie::engine {

/// A statement on one call path, as run by one class of constituents.
struct Occurrence {
  std::uint32_t origin = no_origin;
  std::uint32_t runner = 0;

  auto operator<=>(const Occurrence&) const = default;
};

/// `reader` used a value that `writer` had stored. Without a writer, `reader` was reached.
struct Flow {
  Occurrence reader;
  Occurrence writer = {};

  auto operator<=>(const Flow&) const = default;
};

/// Follows a run through the interpreter. It knows the last writer of each cell and variable, so
/// it finds the data dependences of a run of any length without storing the run.
class Tracer {
 public:
  /// The environment, the events and the goals have this as their runner.
  static constexpr std::uint32_t nobody = std::numeric_limits<std::uint32_t>::max();

  /// `runners` has the class of each constituent, and must outlive the tracer.
  Tracer(const Program& program, const std::vector<std::uint32_t>& runners);

  void begin_run();
  /// It must be called before the instruction is executed.
  void see(std::size_t routine, const Instruction& now, const Word* registers, const Word* memory);
  /// Lists each flow of the run once.
  [[nodiscard]] const std::vector<Flow>& flows() const { return flows_; }

 private:
  struct Hash {
    std::size_t operator()(const Flow& flow) const;
  };

  void note(const Occurrence& writer);
  void read(const Occurrence& writer);
  void read_cells(Cell first, Cell count);
  void write_cells(Cell first, Cell count);
  void see_service(const Instruction& now, const Word* registers);

  const Program& program_;
  const std::vector<std::uint32_t>& runners_;
  std::vector<Occurrence> cell_writers_;
  std::vector<std::vector<Occurrence>> register_writers_;
  Occurrence current_;
  std::int64_t run_ = 0;
  std::unordered_map<Flow, std::int64_t, Hash> last_runs_;
  std::vector<Flow> flows_;
};

}  // namespace sosie::engine
