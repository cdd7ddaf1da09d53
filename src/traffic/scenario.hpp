#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "traffic/schedule.hpp"

namespace sosie::traffic {

/// A test: a `.sumocfg`, less the options that write files or would keep runs from repeating.
struct Scenario {
  std::string path;
  std::string folder;  ///< where its relative paths start
  std::map<std::string, std::string> options = {};
  /// By their names in `options`: additional files that would write others, rewritten not to.
  std::map<std::string, std::string> muted_files = {};
  /// The ids of what additional files define: types; and vehicles, flows and calibrators.
  std::set<std::string> additional_types = {};
  std::set<std::string> additional_traffic = {};
  /// They may add vehicles that SUMO does not foresee.
  bool has_calibrators = false;
  std::vector<ProgramSwitch> switches = {};
  /// Of the options and of all that they read.
  std::string digest = {};
  std::vector<std::string> inputs = {};
  std::vector<std::string> warnings = {};

  [[nodiscard]] std::vector<std::string> files_of(const std::string& option) const;
  /// Of a file that it names, as seen from the working directory.
  [[nodiscard]] std::string path_of(const std::string& name) const;
};

/// The options whose values are files to read.
inline const std::vector<std::string> input_options = {
    "net-file",   "route-files",         "additional-files",        "weight-files",
    "load-state", "astar.all-distances", "astar.landmark-distances"};

/// Throws `InputError` if it is malformed, or names a file that cannot be read.
Scenario read_scenario(const std::string& path);

}  // namespace sosie::traffic
