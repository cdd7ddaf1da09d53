#pragma once

#include "subjects/session_cost.hpp"
#include "subjects/traffic/metric.hpp"
#include "subjects/traffic/testbed.hpp"
#include "support/diagnostic.hpp"
#include "support/range.hpp"

namespace sosie::subjects {

/// The SUMO scenarios of a command, and how they are run.
struct ScenarioOptions {
  std::vector<std::string> paths = {};
  traffic::Conditions conditions = {};
};

struct PolicyRunOptions {
  std::vector<std::string> paths = {};  ///< one file of policies, or two
  std::int64_t first_run = 0;
  std::int64_t runs = 1;
  std::optional<std::string> signals_file = {};
  /// The confidence of the interval of a difference.
  double confidence = 0.95;
};

struct TrafficReport {
  /// One figure for each of `traffic::quantities`; none where no run has such vehicles.
  template <typename Figure>
  using Figures = std::array<std::optional<Figure>, traffic::quantities.size()>;

  /// Its figures are means over the runs.
  struct Version {
    std::string name;
    /// One entry for each of the test's `vehicles`.
    std::vector<Figures<double>> figures = {};
    std::vector<std::pair<std::string, double>> firings = {};
    /// For each run, the figures of all vehicles together.
    std::vector<Figures<double>> runs = {};
  };

  struct Difference {
    double mean = 0;
    Range interval = {};
  };

  struct ScenarioResults {
    std::string name;
    /// `all`, and then the types.
    std::vector<std::string> vehicles = {};
    /// The files, and then the same without policies.
    std::vector<Version> versions = {};
    /// The differences between runs with the same seed, for each of `vehicles`. Empty with one run.
    std::vector<Figures<Difference>> differences = {};
    std::vector<std::string> notes = {};
  };

  std::uint64_t seed = 0;
  std::int64_t first_run = 0;
  std::int64_t runs = 0;
  double confidence = 0.95;
  /// The versions whose differences are given: the second less the first.
  std::pair<std::size_t, std::size_t> compared = {};
  std::vector<ScenarioResults> tests = {};
  /// If they were asked for: the file's text, and the command that shows the run.
  std::optional<std::string> signals = {};
  std::string watching_command = {};
  std::vector<Diagnostic> warnings = {};
  SessionCost effort = {};
};

/// Throws `InputError` on wrong input. It writes no file.
TrafficReport simulate_policies(const PolicyRunOptions& options, const ScenarioOptions& tests,
                                const Execution& execution,
                                const std::function<void(const Progress&)>& progress = {});

}  // namespace sosie::subjects
