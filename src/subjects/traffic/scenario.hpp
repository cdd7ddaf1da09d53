#pragma once

#include <map>
#include <string>
#include <vector>

#include "subjects/traffic/schedule.hpp"
#include "subjects/traffic/sumo_options.hpp"
#include "support/diagnostic.hpp"

namespace sosie::traffic {

/// A test: a `.sumocfg` file, without the options that only cost time or would make runs
/// irreproducible.
struct Scenario {
  std::string path;
  std::string folder;  ///< where its relative paths start
  std::map<std::string, std::string> options = {};
  /// The contents of files that exist only in memory, by the names that `options` uses for them.
  std::map<std::string, std::string> texts = {};
  /// Calibrators may add vehicles that SUMO does not count among those it expects.
  bool has_calibrators = false;
  std::vector<double> rerouting_ends = {};
  std::vector<ProgramSwitch> switches = {};
  /// A digest of the options, and of the contents of all files that they name.
  std::string digest = {};
  std::vector<std::string> inputs = {};
  std::vector<Diagnostic> warnings = {};

  [[nodiscard]] std::vector<std::string> files_of(const std::string& option) const;
  /// The path of a file that the scenario names, as seen from the working directory.
  [[nodiscard]] std::string path_of(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> paths_of(const std::string& option) const;
  /// Adds the files that are not yet in `inputs` to it and to `digest`.
  void note_inputs(const std::vector<std::string>& paths);
};

/// The options whose values are files to read.
inline const std::vector<std::string> input_options = {
    "net-file",   "route-files",         "additional-files",        "weight-files",
    "load-state", "astar.all-distances", "astar.landmark-distances"};

/// Throws `InputError` if it is malformed, or names a file that cannot be read.
Scenario read_scenario(const std::string& path, const SumoOptions& known = {});

}  // namespace sosie::traffic
