#pragma once

#include <span>

#include "engine/lower/code_generator.hpp"
#include "engine/runtime/timed/tables.hpp"

namespace sosie::engine {

/// Where the variables of a network are, and how its clocks run.
class StateMap {
 public:
  /// Lays the variables out, and fills in the image and the paces, without their tasks.
  StateMap(Frame& frame, Builder& code, RaceTables& tables);

  /// One `ClockRate`, and where it holds.
  struct RateRule {
    std::uint32_t process = 0;
    std::size_t location = 0;
    const ClockRate* rate = nullptr;
  };

  [[nodiscard]] const CellRange& variables() const { return variables_; }
  /// All that a place may be, whatever its indices turn out as.
  [[nodiscard]] CellRange reach_of(const Expr& place) const;
  [[nodiscard]] bool reads_clock(const Expr& expression) const {
    return !clocks_read_by(expression).empty();
  }
  /// In the order of the system.
  [[nodiscard]] const std::vector<RateRule>& rules_of(std::size_t pace) const {
    return rules_[pace];
  }
  /// Whether a clock in the range may have another rate than 1.
  [[nodiscard]] bool is_paced(const CellRange& range) const;
  /// The paces with differential equations that have a clock in the range.
  [[nodiscard]] std::vector<std::uint32_t> flows_in(const CellRange& range) const;

 private:
  static constexpr std::uint32_t no_pace = std::numeric_limits<std::uint32_t>::max();

  struct Clock {
    Cell cell = 0;
    std::uint32_t pace = no_pace;
  };

  void lay_out(Frame& frame, Builder& code, RaceTables& tables);
  void find_clocks(const Type& type, Cell first);
  [[nodiscard]] std::vector<CellRange> clocks_read_by(const Expr& expression) const;
  [[nodiscard]] std::span<const Clock> clocks_in(const CellRange& range) const;
  [[nodiscard]] std::vector<std::size_t> numbers_of_clocks_in(const CellRange& range) const;
  void find_paces(std::vector<Pace>& paces);

  const Frame& frame_;
  const Model& model_;
  const std::vector<Pace>& paces_;
  CellRange variables_;
  std::vector<Clock> clocks_;  ///< ascending
  std::vector<std::vector<RateRule>> rules_;
};

}  // namespace sosie::engine
