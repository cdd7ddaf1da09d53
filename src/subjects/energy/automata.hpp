#pragma once

#include "formats/uppaal/drawing.hpp"
#include "subjects/energy/naming.hpp"

namespace sosie::energy {

/// An UPPAAL file. It is also what `check` and `simulate` run, so that the two cannot differ.
std::string automata_of(const Architecture& architecture);

/// Of one component.
uppaal::drawing::DrawnTemplate behaviour_template(const Architecture& architecture,
                                                  const Naming& naming, std::size_t number);

}  // namespace sosie::energy
