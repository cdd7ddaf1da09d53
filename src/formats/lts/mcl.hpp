#pragma once

#include "lts/mu/formula.hpp"
#include "support/diagnostic.hpp"

namespace sosie::formats {

/// A formula in the language of CADP's Evaluator 3. It points into the source. Throws `InputError`.
lts::mu::Formula read_mcl(const Source& source, std::vector<Diagnostic>& warnings);

}  // namespace sosie::formats
