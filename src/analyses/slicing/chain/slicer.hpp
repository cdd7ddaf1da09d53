#pragma once

#include "analyses/slicing/slice.hpp"

namespace sosie::slicing {

/// Throws `TooLarge`.
Slice slice_chain(const Job& job);

}  // namespace sosie::slicing
