#pragma once

#include "support/output.hpp"

/// How Sosie knows its own files again. A mark must stay as it is, since users keep these files.
namespace sosie::output_formats {

constexpr OutputFormat page = {"report", "<h1><small>sosie ", "<!-- sosie-report checksum 1 ",
                               " -->"};
constexpr OutputFormat junit = {"JUnit report", "<testsuites name=\"sosie ",
                                "  <!-- sosie-junit checksum 1 ", " -->"};
constexpr OutputFormat stryker = {"Stryker report", "\"framework\": {\n    \"name\": \"Sosie\"",
                                  R"(    "checksum": "sosie-stryker 1 )", "\","};
constexpr OutputFormat signals = {"file of signals", "<!-- The signals of a run of Sosie. -->",
                                  "<!-- sosie-signals checksum 1 ", " -->"};
constexpr OutputFormat slice = {"slice", "// sosie-slice format ", "//   checksum: "};
constexpr OutputFormat automata = {"converted architecture", "<declaration>// The architecture ",
                                   "// sosie-automata checksum 1 "};
constexpr OutputFormat suspicion_graph = {
    "collaboration graph", "digraph collaboration {\n  rankdir=LR;\n  node [style=filled];",
    "  // sosie-graph checksum 1 "};
constexpr OutputFormat system_as_dot = {
    "transition system", "  node [shape=circle, width=0.35, margin=0.02, fontsize=11,",
    "  // sosie-system checksum 1 "};
constexpr OutputFormat overrides = {"file of overrides", R"("sosie": "overrides",)",
                                    R"(  "checksum": "sosie-overrides 1 )", "\","};

// These have no room for a checksum. A mutant must be the very text that its diff shows.
constexpr OutputFormat spectra = {"table of teams", ",sosie_format\n"};
constexpr OutputFormat system_as_aut = {};
constexpr OutputFormat mutant = {};

}  // namespace sosie::output_formats
