#pragma once

#include "engine/lower/timed/task_writer.hpp"

namespace sosie::engine {

/// Writes a task that plans the next event of a process in an ordinary location, unless the
/// location must be scanned. The task draws from the stream in this cell.
std::optional<WrittenTask> write_closed_form_plan(TaskWriter& tasks, const StateMap& state,
                                                  const Location& location, std::size_t first_edge,
                                                  Cell stream);

}  // namespace sosie::engine
