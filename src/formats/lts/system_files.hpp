#pragma once

#include <optional>
#include <string>
#include <vector>
#include "lts/graph.hpp"
#include "lts/relabelling.hpp"
#include "support/diagnostic.hpp"

namespace sosie::formats {

enum class SystemNotation : std::uint8_t { aut, dot };

/// The notation that the ending of a file's name stands for. Empty for any other ending.
std::optional<SystemNotation> notation_named_by(const std::string& path);

/// How a DOT file is read. The two fields are as in `read_dot`.
struct DotOptions {
  bool keeps_labels_whole = false;
  bool reads_only_edges = false;
};

/// Reads a file as DOT if its name ends so, and otherwise as .aut. Throws `InputError`.
lts::Graph read_system(const std::string& path, const lts::LabelMaker& label_for,
                       const lts::Budget& budget, const DotOptions& dot,
                       std::vector<Diagnostic>& warnings);

/// The text of a formula that is given as a file, or is written out. Throws `InputError`.
const Source& load_formula(const std::string& argument, Sources& sources);

}  // namespace sosie::formats
