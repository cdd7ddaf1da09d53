#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "support/range.hpp"

namespace sosie::engine {

/// The ways to make the runs of a chain. All give the same runs.
enum class Method : std::uint8_t { interpreter, native, graph, lanes, tuned };

constexpr std::array all_methods{Method::interpreter, Method::native, Method::graph, Method::lanes,
                                 Method::tuned};

/// Chooses the method for the next runs of one thread, from how fast each has been. *Work* counts
/// steps, and a few more for the start of each run.
class MethodChoice {
 public:
  /// `lanes` is the number of lanes that the machine has.
  explicit MethodChoice(std::size_t lanes) : lanes_(lanes) {}

  /// The seconds until the method can be used: 0 once it is ready, and infinite if it cannot be.
  void set_setup_seconds(Method method, double seconds) { of(method).setup_seconds = seconds; }
  /// Says that at least this many further runs will follow.
  void anticipate(std::int64_t runs) { sure_runs_ = runs_ + runs; }

  /// What one method has done for a while.
  struct Period {
    Method method = Method::interpreter;
    double seconds = 0;
    double work = 0;
    std::int64_t runs = 0;
    bool may_speed_up = false;  ///< as the graph does while it grows
  };
  void note(const Period& period);

  [[nodiscard]] Method next() const;
  /// The fastest of the methods that make one run at a time.
  [[nodiscard]] Method fastest_alone() const { return fastest(false); }
  /// How long the next period should be.
  [[nodiscard]] double period_seconds() const;
  /// How much longer the graph may take before it has to be the fastest.
  [[nodiscard]] double seconds_left_to_learn() const;
  /// How many runs lanes should make at a time. It is 0 if too few would fit into the job.
  [[nodiscard]] std::int64_t runs_in_batch() const;

 private:
  struct Record {
    double setup_seconds = infinity;
    std::optional<double> seconds_per_work = {};
    double seconds = 0;              ///< all that it has taken
    double seconds_at_last_use = 0;  ///< all that the job had taken then
  };

  Record& of(Method method) { return records_[static_cast<std::size_t>(method)]; }
  [[nodiscard]] const Record& of(Method method) const {
    return records_[static_cast<std::size_t>(method)];
  }
  [[nodiscard]] bool is_usable(Method method) const;
  [[nodiscard]] Method fastest(bool with_lanes) const;
  /// The measured cost of a unit of work, or else a guess.
  [[nodiscard]] double seconds_per_work(Method method) const;
  [[nodiscard]] double work_ahead() const;
  [[nodiscard]] double seconds_ahead(Method method) const;
  [[nodiscard]] double seconds_ahead_without_graph() const;
  [[nodiscard]] bool graph_may_learn() const;
  [[nodiscard]] bool is_close_to(Method method, Method best) const;
  /// A method that is now worth setting up, if there is one.
  [[nodiscard]] std::optional<Method> untried_method(Method best) const;

  std::size_t lanes_;
  std::array<Record, all_methods.size()> records_;
  std::int64_t sure_runs_ = 0;
  std::int64_t runs_ = 0;
  double work_ = 0;
  double seconds_ = 0;
  bool is_graph_growing_ = true;
};

}  // namespace sosie::engine
