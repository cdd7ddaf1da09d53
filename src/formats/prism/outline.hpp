#pragma once

#include "formats/common/reader.hpp"
#include "formats/prism/syntax.hpp"

namespace sosie::prism {

/// `uses` are those that the text alone does not show: of reward structures.
Outline outline_of(const Source& source, const File& file, const Model& model,
                   std::vector<Use> uses, const std::vector<Span>& criteria);

/// Puts in writing what came from the command line or from a property file. What the model did not
/// declare stays out of it, where it would clash with that file.
Amendments amendments_for(const Remainder& remainder, const Source& source, const File& file,
                          const GivenConstants& given);

}  // namespace sosie::prism
