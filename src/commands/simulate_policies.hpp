#pragma once

#include "commands/mutate.hpp"
#include "subjects/traffic/metric.hpp"
#include "support/diagnostic.hpp"

namespace sosie::commands {

struct PolicyRunOptions {
  std::vector<std::string> paths;  ///< one file of policies, or two
  std::int64_t first_run = 0;
  std::int64_t runs = 1;
  std::optional<std::string> signals_file = {};
};

struct TrafficReport {
  /// For each of `traffic::quantities`; none where no run has such vehicles.
  template <typename Figure>
  using Figures = std::array<std::optional<Figure>, traffic::quantities.size()>;

  /// Its figures are means over the runs.
  struct Version {
    std::string name;
    /// For each of the test's `vehicles`.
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
    /// For each of `vehicles`, run by run. Empty with one run.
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
TrafficReport simulate_policies(const PolicyRunOptions& options, const TestOptions& tests,
                                const Execution& execution,
                                const std::function<void(const Progress&)>& progress = {});

}  // namespace sosie::commands
