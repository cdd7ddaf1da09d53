#pragma once

#include "lts/graph.hpp"
#include "lts/relabelling.hpp"
#include "subjects/machine/machine_options.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

/// Reads a machine, and writes out all of its states and transitions. Throws `InputError`.
lts::Graph system_of_machine(const std::string& path, const MachineOptions& options,
                             const lts::LabelMaker& label_for, const lts::Budget& budget,
                             std::vector<Diagnostic>& warnings);

}  // namespace sosie::subjects
