#pragma once

#include "formats/spectra/columns.hpp"
#include "model/spectra.hpp"

/// Checks for columns that could be read in two ways. Each throws an `InputError` whose hint names
/// the option that settles the question.
namespace sosie::spectra {

/// Each heading that the user has named must be there.
void require_given_columns(const GivenRoles& roles, const Row& header);

/// If all rows have one more cell than the header, and that is empty, the headings may be shifted
/// by one. Refuses a first column that then looks like row names.
void require_no_row_names(const Survey& first, char separator);

/// An outcome must say whether more is better.
void require_direction(const Survey& outcome);

/// Refuses a 0/1 column that is unlike the others. It may describe the run, and would then be
/// blamed for the failures that it reports. Returns the accepted columns whose names have a unique
/// stem while others share theirs.
std::vector<std::size_t> require_marks_of_entities(const std::vector<Survey>& surveys,
                                                   const Columns& columns);

/// Refuses a column of `lone_marks` that may be a second outcome, because all teams with the mark
/// have failed, or all teams without it.
void require_no_second_outcome(const Teams& teams, const Columns& columns,
                               const std::vector<Record>& records);

/// Refuses a heading that may list the absent entities, since all the others would then be blamed.
void require_list_of_members(const Survey& list);

/// Where no heading says `members`, only one column may look as if it lists them.
void require_one_unnamed_list(const std::vector<Survey>& surveys, const Columns& columns);

}  // namespace sosie::spectra
