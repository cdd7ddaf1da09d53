#pragma once

#include "formats/energy/architecture.hpp"

/// What must hold of an architecture, wherever its values come from. A violation throws
/// `InputError`.
namespace sosie::energy {

Trigger trigger_in(const toml::Node& node);

/// Sets the triggering ports to those that `listed` names. If it is null, the component keeps the
/// ones that it has, or gets all its inputs if it has none.
void choose_triggering_ports(const toml::Node* listed, Component& component);

/// A periodic component must finish within its period. The error points at `blamed`.
void require_time_to_run(const Component& component, const std::string& unit, const Span& blamed);

/// Refuses a read of an output that no branch sets. To read it as 0 would be a guess.
void require_values_for_reads(const Architecture& architecture);

/// The automata count time in ticks, so the number of ticks in a run must fit 32 bits.
void require_countable_ticks(const Architecture& architecture, const Span& bound);

/// An `INOUT` port that no branch sets is only an input. This disconnects it from the ports that
/// others write, so that its 0 does not overwrite their values.
void disconnect_unset_ports(Architecture& architecture);

}  // namespace sosie::energy
