#pragma once

#include <functional>

#include "engine/random_models.hpp"

namespace sosie::test {

/// Checks a property of so many seeded random models. The property fails through `RC_ASSERT`, and
/// the failure then shows the simplest model that RapidCheck finds to fail too.
void for_random_models(ModelGrower grower, int count,
                       const std::function<void(const RandomModel&)>& property);

}  // namespace sosie::test
