#pragma once

#include "formats/common/expression_parser.hpp"
#include "formats/prism/syntax.hpp"

namespace sosie::prism {

const Dialect& dialect();

File parse_model(const Source& source);

/// Adds the constants, labels and properties of a property file to `file`.
void parse_property_file(const Source& source, File& file);

}  // namespace sosie::prism
