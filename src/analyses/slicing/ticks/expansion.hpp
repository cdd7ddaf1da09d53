#pragma once

#include "analyses/slicing/ticks/instance_classes.hpp"

namespace sosie::slicing {

/// How many statements and expressions a walk would meet, with every call expanded. Calls can
/// multiply, so this is found before the walk, at a cost that follows the text.
double expanded_size(const Model& model, const SlicingCriterion& criterion,
                     const InstanceClasses& classes);

}  // namespace sosie::slicing
