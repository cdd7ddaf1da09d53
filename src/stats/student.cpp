#include "stats/student.hpp"

#include <boost/math/distributions/students_t.hpp>

namespace sosie::stats {

double student_factor(double degrees_of_freedom, double risk) {
  return quantile(complement(boost::math::students_t(degrees_of_freedom), risk / 2));
}

}  // namespace sosie::stats
