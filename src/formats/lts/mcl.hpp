#pragma once

#include "lts/mu/formula.hpp"
#include "support/diagnostic.hpp"

namespace sosie::formats {

/// Reads a formula in MCL, the language of CADP's Evaluator 3. Its spans point into the source,
/// which must outlive it. Throws `InputError`.
lts::mu::Formula read_mcl(const Source& source, std::vector<Diagnostic>& warnings);

}  // namespace sosie::formats
