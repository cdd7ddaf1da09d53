#pragma once

#include "analyses/slicing/ticks/instance_classes.hpp"

namespace sosie::slicing {

/// The number of statements and expressions that a walk would visit, with every call inlined.
double expanded_size(const Model& model, const SlicingCriterion& criterion,
                     const InstanceClasses& classes);

}  // namespace sosie::slicing
