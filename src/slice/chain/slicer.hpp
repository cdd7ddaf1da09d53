#pragma once

#include "slice/slice.hpp"

namespace sosie::slice {

/// Throws `TooLarge`.
Slice slice_chain(const Job& job);

}  // namespace sosie::slice
