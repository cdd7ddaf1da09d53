#pragma once

namespace sosie::stats {

/// The number of standard errors in half of Student's interval. `risk` is one minus the confidence.
double student_factor(double degrees_of_freedom, double risk);

}  // namespace sosie::stats
