#pragma once

#include "engine/random_models.hpp"

namespace sosie::test {

/// An UPPAAL file with all kinds of location, channel and rate. Some have a time-lock.
RandomModel random_network(const Chooser& choose);

}  // namespace sosie::test
