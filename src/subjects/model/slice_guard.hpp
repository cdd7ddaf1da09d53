#pragma once

#include <functional>

#include "formats/common/slice_record.hpp"
#include "formats/parameters/settings.hpp"
#include "support/error.hpp"

namespace sosie::subjects {

/// The error for something that a written slice cannot do as the whole model would.
InputError slice_refusal(const SliceRecord& record, const Span& span, std::string_view what,
                         const std::string& objection);

/// Throws `InputError` if a setting or a team would undo what the slice relies on.
void require_fit_for(const SliceRecord& record, const Settings& settings, bool changes_team);

/// What must be said beside every result of a dynamic slice. Empty for a static one.
std::optional<std::string> doubt_about(const SliceRecord& record);

/// Calls `read`. An error from a slice may be about something that only the whole model has.
template <typename Read>
auto with_slice_note(const std::optional<SliceRecord>& record, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    if (!record) {
      throw;
    }
    throw error.with_note("this is a slice of " + record->original + " for " + record->purpose() +
                          ", and lacks what that does not need");
  }
}

}  // namespace sosie::subjects
