// Draws from the rarer distributions. The arcsine, triangular and Weibull ones are transformations
// of a uniform or an exponential draw. The beta and Poisson ones are made from gamma draws.

#include "support/distributions.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace sosie::random {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

bool is_positive(double number) {
  return number > 0 && std::isfinite(number);
}

/// The logarithm of a gamma draw with scale 1, since a small shape gives draws that underflow. This
/// is the method of Marsaglia and Tsang: the cube of a shifted normal draw is nearly gamma
/// distributed, and a rejection test makes it exact.
double log_of_gamma_draw(Stream& stream, double shape) {
  if (shape < 1) {
    const double larger = log_of_gamma_draw(stream, shape + 1);
    return larger - exponential(stream) / shape;
  }
  const double centre = shape - 1.0 / 3;
  while (true) {
    const double point = normal(stream);
    const double root = 1 + point / std::sqrt(9 * centre);
    const double cube = root * root * root;
    if (root > 0 &&
        -exponential(stream) < point * point / 2 + centre * (1 - cube + std::log(cube))) {
      return std::log(centre * cube);
    }
  }
}

}  // namespace

double arcsine(Stream& stream, double low, double high) {
  const double sine = std::sin(std::numbers::pi / 2 * unit(stream));
  return low <= high ? low + (high - low) * sine * sine : not_a_number;
}

double beta(Stream& stream, double first_shape, double second_shape) {
  if (!is_positive(first_shape) || !is_positive(second_shape)) {
    return not_a_number;
  }
  const double first = log_of_gamma_draw(stream, first_shape);
  return 1 / (1 + std::exp(log_of_gamma_draw(stream, second_shape) - first));
}

double gamma(Stream& stream, double shape, double scale) {
  return is_positive(shape) && is_positive(scale)
             ? scale * std::exp(log_of_gamma_draw(stream, shape))
             : not_a_number;
}

// It counts the arrivals of a process with rate 1 up to the time `mean`. The time of many arrivals
// is one gamma draw, and so many are taken at once that they practically never pass the end.
double poisson(Stream& stream, double mean) {
  constexpr double largest_mean = 0x1p52;
  constexpr double safe_deviations = 12;
  if (std::isnan(mean) || mean < 0 || mean > largest_mean) {
    return not_a_number;
  }
  double count = 0;
  double left = mean;
  while (left > 2 * safe_deviations * safe_deviations) {
    const double arrivals = std::floor(left - safe_deviations * std::sqrt(left));
    count += arrivals;
    left -= gamma(stream, arrivals, 1);
  }
  left -= exponential(stream);
  while (left > 0) {
    ++count;
    left -= exponential(stream);
  }
  return count;
}

double triangular(Stream& stream, double low, double mode, double high) {
  if (low > mode || mode > high) {
    return not_a_number;
  }
  const double point = unit(stream) * (high - low);
  return point < mode - low ? low + std::sqrt(point * (mode - low))
                            : high - std::sqrt((high - low - point) * (high - mode));
}

double weibull(Stream& stream, double shape, double scale) {
  return is_positive(shape) && is_positive(scale) ? scale * std::pow(exponential(stream), 1 / shape)
                                                  : not_a_number;
}

}  // namespace sosie::random
