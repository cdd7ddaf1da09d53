#pragma once

#include "subjects/traffic/testbed.hpp"

namespace sosie::traffic {

/// The comment near the top of a signals file, by which it is recognised.
constexpr std::string_view signals_mark = "<!-- The signals of a run of Sosie. -->";

struct Signals {
  /// The text of a SUMO file with a fixed program for each light, which repeats what the light
  /// showed in a run.
  std::string file;
  /// The `sumo-gui` command that replays the run with that file.
  std::string command;
};

/// Records the signals of a run, for a file that will be written to `path`. The result is empty if
/// the session is stopping.
std::optional<Signals> record_signals(Testbed& testbed, const RunSpec& run_spec,
                                      const Version& version, const std::string& path);

}  // namespace sosie::traffic
