#pragma once

#include "analyses/slicing/criterion.hpp"
#include "subjects/model/loaded_model.hpp"

namespace sosie::subjects {

/// A criterion, and how a slice's record says it.
struct AskedCriterion {
  slicing::SlicingCriterion criterion;
  SliceRecord record;
};

/// Reads the properties of `-p`, and these variables and lines. Throws `InputError` if there is
/// none, or if the model is a slice that does not preserve them.
AskedCriterion read_criterion(LoadedModel& subject, const std::vector<std::string>& variables,
                              const std::vector<std::int64_t>& lines);

/// The text of the criterion's goals and variables.
std::vector<Span> texts_of(const slicing::SlicingCriterion& criterion, const LoadedModel& subject);

/// The parts that begin on a line, or else the one that goes on through it. Throws `InputError` if
/// there is no such line, or it has no code.
std::set<PartId> parts_on(std::int64_t line, const Source& source, const Outline& outline);

/// Where a part's first word is: an `else` begins with the space before it.
std::uint32_t first_word_of(const Part& part);

}  // namespace sosie::subjects
