#pragma once

#include "formats/uppaal/drawing.hpp"
#include "subjects/energy/naming.hpp"

namespace sosie::energy {

/// Both forms give the same runs. The plain one is for people to read. In the incremental one, a
/// step does not look at every component.
enum class AutomataForm : std::uint8_t { plain, incremental };

/// The text of an UPPAAL file for the architecture.
std::string automata_of(const Architecture& architecture, AutomataForm form = AutomataForm::plain);

/// The automaton for the behaviour of the component at the position `number`.
uppaal::drawing::DrawnTemplate behaviour_template(const Architecture& architecture,
                                                  const Naming& naming, std::size_t number);

}  // namespace sosie::energy
