#pragma once

#include "subjects/traffic/testbed.hpp"

namespace sosie::traffic {

/// Such a file has this in its first lines.
constexpr std::string_view signals_mark = "<!-- The signals of a run of Sosie. -->";

struct Signals {
  /// For SUMO: a fixed program for each light, that shows what it showed in a run.
  std::string file;
  /// It shows that run with the file.
  std::string command;
};

/// For a file at this path. Empty if the session is stopping.
std::optional<Signals> record_signals(Testbed& testbed, const RunSpec& run_spec,
                                      const Version& version, const std::string& path);

}  // namespace sosie::traffic
