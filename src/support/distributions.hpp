#pragma once

#include "support/random.hpp"

/// The rarer distributions. Each gives NaN if its parameters are invalid.
namespace sosie::random {

double arcsine(Stream& stream, double low, double high);
double beta(Stream& stream, double first_shape, double second_shape);
double gamma(Stream& stream, double shape, double scale);
double poisson(Stream& stream, double mean);
double triangular(Stream& stream, double low, double mode, double high);
double weibull(Stream& stream, double shape, double scale);

}  // namespace sosie::random
