#pragma once

#include "subjects/json_values.hpp"

namespace sosie::report {

using subjects::dump;
using subjects::failure_of;
using subjects::format_version;
using subjects::Json;
using subjects::number;
using subjects::or_null;
using subjects::timing_of;

}  // namespace sosie::report
