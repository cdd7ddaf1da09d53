#pragma once

#include "traffic/testbed.hpp"

namespace sosie::traffic {

/// Such a file has this in its first lines.
constexpr std::string_view signals_mark = "<!-- The signals of a run of Sosie. -->";

/// An additional file for SUMO, with a fixed program for each light that shows what it showed in
/// the recorded run.
std::string signal_programs(const Network& network, const Recording& recording);

/// The command that shows a run with that file.
std::string watching_command(const Scenario& scenario, const std::string& signals_path, int seed);

}  // namespace sosie::traffic
