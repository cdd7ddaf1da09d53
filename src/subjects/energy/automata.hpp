#pragma once

#include "formats/uppaal/drawing.hpp"
#include "subjects/energy/naming.hpp"

namespace sosie::energy {

/// The text of an UPPAAL file for the architecture. `check` and `simulate` run this same text, so
/// their results cannot differ from those of the export.
std::string automata_of(const Architecture& architecture);

/// The automaton for the behaviour of the component at the position `number`.
uppaal::drawing::DrawnTemplate behaviour_template(const Architecture& architecture,
                                                  const Naming& naming, std::size_t number);

}  // namespace sosie::energy
