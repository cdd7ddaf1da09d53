#pragma once

#include "subjects/energy/versions.hpp"
#include "support/diagnostic.hpp"

namespace sosie::commands {

/// By what it holds. Throws `InputError` if it is rather the side file of one.
bool is_architecture_file(const std::string& path);

/// With the side file beside it. These three throw `InputError`.
energy::LoadedArchitecture load_design(const std::string& path, Sources& sources,
                                       std::vector<Diagnostic>& warnings);
/// That of the command line, or else that of the side file.
mutation::SignalThreshold threshold_for(const energy::LoadedArchitecture& design,
                                        const std::optional<mutation::SignalThreshold>& given);
void require_samples(const energy::LoadedArchitecture& design);

/// The file itself; or for an EAST-ADL model, its automata.
const Source& load_runnable(const std::string& path, Sources& sources,
                            std::vector<Diagnostic>& warnings);

}  // namespace sosie::commands
