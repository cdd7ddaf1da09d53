#pragma once

#include <span>

#include "engine/lower/code_generator.hpp"
#include "engine/runtime/timed/tables.hpp"

namespace sosie::engine {

/// Where the variables of a network are, and how its clocks run.
class StateMap {
 public:
  /// Lays the variables out, and fills in the image and the rate groups, without their tasks.
  StateMap(Frame& frame, Builder& code, RaceTables& tables);

  static constexpr std::uint32_t no_rate_group = std::numeric_limits<std::uint32_t>::max();

  struct Clock {
    Cell cell = 0;
    std::uint32_t rate_group = no_rate_group;
  };

  /// One `ClockRate`, and where it holds.
  struct RateRule {
    std::uint32_t process = 0;
    std::size_t location = 0;
    const ClockRate* rate = nullptr;
  };

  [[nodiscard]] const CellRange& variables() const { return variables_; }
  /// Gives all cells that a place may name, whatever the values of its indices are.
  [[nodiscard]] CellRange reach_of(const Expr& place) const;
  [[nodiscard]] bool reads_clock(const Expr& expression) const {
    return !clocks_read_by(expression).empty();
  }
  /// The rules are in the order of the system.
  [[nodiscard]] const std::vector<RateRule>& rules_of(std::size_t rate_group) const {
    return rules_[rate_group];
  }
  [[nodiscard]] std::span<const Clock> clocks_in(const CellRange& range) const;
  /// Whether a clock in the range may have another rate than 1.
  [[nodiscard]] bool has_own_rate(const CellRange& range) const;
  /// The rate groups with differential equations that have a clock in the range.
  [[nodiscard]] std::vector<std::uint32_t> flows_in(const CellRange& range) const;

 private:
  void lay_out(Frame& frame, Builder& code, RaceTables& tables);
  void find_clocks(const Type& type, Cell first);
  [[nodiscard]] std::vector<CellRange> clocks_read_by(const Expr& expression) const;
  [[nodiscard]] std::vector<std::size_t> numbers_of_clocks_in(const CellRange& range) const;
  void find_rate_groups(std::vector<RateGroup>& rate_groups);

  const Frame& frame_;
  const Model& model_;
  const std::vector<RateGroup>& rate_groups_;
  CellRange variables_;
  std::vector<Clock> clocks_;  ///< ascending
  std::vector<std::vector<RateRule>> rules_;
};

}  // namespace sosie::engine
