#pragma once

#include "formats/common/reader.hpp"
#include "formats/prism/syntax.hpp"

namespace sosie::prism {

/// `uses` are the uses of reward structures by properties, which cannot be found from the tokens
/// alone.
Outline outline_of(const Source& source, const File& file, const Model& model,
                   std::vector<Use> uses, const std::vector<Span>& criteria);

/// Writes into the slice the values and definitions that came from the command line or from a
/// property file. Those that the model does not declare go into the slice's record, because in the
/// model they would clash with the property file.
Amendments amendments_for(const Remainder& remainder, const Source& source, const File& file,
                          const GivenConstants& given);

}  // namespace sosie::prism
