#pragma once

#include "subjects/energy/architecture.hpp"

/// What must hold of an architecture, wherever its values come from. All throw `InputError`.
namespace sosie::energy {

Trigger trigger_in(const toml::Node& node);

/// Those that `listed` names, if it is not null; or else those that it has; or else all its inputs.
void choose_triggering_ports(const toml::Node* listed, Component& component);

void require_time_to_run(const Component& component, const std::string& unit, const Span& blamed);

/// An output that nothing sets would be read as 0, which is a guess.
void require_values_for_reads(const Architecture& architecture);

/// The automata count them in 32 bits.
void require_countable_ticks(const Architecture& architecture, const Span& bound);

/// An `INOUT` port that no branch sets only listens. It must not write its 0 over the values that
/// others give.
void silence_unset_ports(Architecture& architecture);

}  // namespace sosie::energy
