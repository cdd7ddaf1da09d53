#pragma once

#include "analyses/mutation/session.hpp"
#include "subjects/traffic/fleet.hpp"
#include "support/diagnostic.hpp"

namespace sosie::traffic {

struct Conditions {
  std::uint64_t seed = 0;
  double amber_seconds = 3;
  double patience = 60;  ///< in real seconds, for SUMO to load or to make a tick
  /// A run may take this many times as long as those that it is compared with.
  double timeout_factor = 2;
};

struct ScenarioTest {
  std::string name;
  Scenario scenario;
  Network network = {};
};

/// A set of policies to run.
struct Version {
  std::string name;
  Policies policies;
  std::string store_key = store_key_of(policies);
};

/// Identifies a run, with its limit in simulated seconds. A timeout of 0 means no limit.
struct RunSpec {
  std::size_t test = 0;
  std::int64_t run = 0;
  double timeout = 0;
};

/// Runs versions of policies in the scenarios of some tests. Any thread may use it.
class Testbed {
 public:
  /// The paths are `.sumocfg` files, or folders of them. Throws `InputError` if SUMO refuses one.
  /// If the session is stopping when this returns, the testbed must not be used.
  Testbed(const std::vector<std::string>& paths, const Conditions& conditions,
          mutation::Session& session);

  [[nodiscard]] const std::vector<ScenarioTest>& tests() const { return tests_; }
  [[nodiscard]] const Conditions& conditions() const { return conditions_; }
  /// The warnings about the scenarios.
  [[nodiscard]] std::vector<Diagnostic> warnings() const;
  /// Checks the policies against the tests' networks, with `check_against`.
  [[nodiscard]] std::vector<Diagnostic> check(const Policies& policies) const;
  [[nodiscard]] int sumo_seed(std::int64_t run) const;

  /// Looks a result up in the store, and makes no run.
  std::optional<RunResult> recall(const RunSpec& run_spec, const Version& version);
  /// Returns a result for each version. It is empty if SUMO failed twice at the run, or the session
  /// stopped it.
  std::vector<std::optional<RunResult>> run(const RunSpec& run_spec,
                                            const std::vector<const Version*>& versions);
  /// Makes `runs` runs of one version in each test, from run `first` on, without a timeout. Results
  /// may be empty as in `run`.
  std::vector<std::vector<std::optional<RunResult>>> run_all(const Version& version,
                                                             std::int64_t first, std::int64_t runs);
  /// The simulated time that a run may take when it is compared with these results.
  [[nodiscard]] double timeout_beside(const std::vector<std::optional<RunResult>>& results) const;
  /// Makes a run and records it. The result is empty if the session is stopping. Throws if SUMO
  /// fails.
  std::optional<Recording> record(const RunSpec& run_spec, const Version& version);
  /// Whether SUMO takes the test with one more additional file, which has this text.
  bool loads_with(std::size_t test, const std::string& additional);
  /// Makes run 0 of a scenario that is not one of the tests, without policies. The result is empty
  /// if the session is stopping. Throws `InputError` if SUMO refuses the scenario.
  std::optional<RunResult> try_out(const Scenario& scenario);

 private:
  using Wanted = std::vector<std::pair<const Version*, std::optional<RunResult>*>>;

  SumoOptions ask_for_options(const std::string& path);
  [[nodiscard]] Job job_for(const RunSpec& run_spec) const;
  [[nodiscard]] std::string key_of(const RunSpec& run_spec, const Version& version) const;
  /// Carries out a job, and returns descriptions of its crashes, hangs and errors.
  std::vector<std::string> carry_out(const Job& job, const RunSpec& run_spec,
                                     const std::function<void(const Reply&)>& take);
  /// Also returns what has gone wrong, and leaves in `wanted` the versions that still lack a
  /// result.
  std::vector<std::string> attempt(const RunSpec& run_spec, Wanted& wanted);
  void simulate(const RunSpec& run_spec, Wanted wanted);
  template <typename Answer>
  std::optional<Answer> ask(const Job& job, const RunSpec& run_spec, Reply::Kind kind);

  Conditions conditions_;
  mutation::Session& session_;
  std::vector<ScenarioTest> tests_;
  Fleet fleet_;
};

}  // namespace sosie::traffic
