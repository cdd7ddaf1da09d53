#pragma once

#include <span>
#include <string>
#include <utility>

#include "formats/overrides/file.hpp"
#include "subjects/model/loaded_model.hpp"

namespace sosie::subjects {

/// An event of a run, and the value that it is to have instead.
using ReversedEvent = std::pair<ChanceEvent, ChanceValue>;

/// Whose decision it was: a constituent, a link, an event as in `event outage`, `environment` or
/// `schedule`.
std::string entity_of(const EntityTable& entity_table, const ChanceEvent& event);

/// The text of the file of overrides that replays a run with these events reversed. It is written
/// with `write_output` and `output_formats::overrides`. The replayer is one of the whole model.
std::string override_file_text(const LoadedModel& model, const Settings& settings,
                               const Property& goal, std::int64_t run, const Replayer& replayer,
                               std::span<const ReversedEvent> causes);

}  // namespace sosie::subjects
