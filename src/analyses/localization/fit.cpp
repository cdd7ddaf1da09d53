// Weighted least squares with running residuals, so that evaluating or changing an effect costs
// only as much as it has rows. Integrating out an intercept with a flat prior is the same as
// centring each column on its weighted mean, and that needs only the total weight and the total
// residual.

#include "analyses/localization/fit.hpp"

#include <cmath>
#include <numeric>

namespace sosie::localization {

Fit::Fit(Performances performances)
    : performances_(std::move(performances)),
      residuals_(performances_.values),
      levels_(residuals_.size()) {
  add_up();
}

void Fit::add_up() {
  const std::vector<double>& weights = performances_.weights;
  total_weight_ = std::accumulate(weights.begin(), weights.end(), 0.0);
  total_residual_ = std::inner_product(weights.begin(), weights.end(), residuals_.begin(), 0.0);
}

Evidence Fit::centred(double weight, double squares, double residual) const {
  return {residual - weight * total_residual_ / total_weight_,
          std::max(0.0, squares - weight * weight / total_weight_)};
}

Evidence Fit::evidence(const Rows& rows) const {
  double weight = 0;
  double residual = 0;
  for (const std::uint32_t row : rows) {
    weight += performances_.weights[row];
    residual += performances_.weights[row] * residuals_[row];
  }
  return centred(weight, weight, residual);
}

Evidence Fit::evidence(const std::vector<double>& amounts) const {
  double weight = 0;
  double squares = 0;
  double residual = 0;
  for (std::size_t row = 0; row < amounts.size(); ++row) {
    const double weighted = performances_.weights[row] * amounts[row];
    weight += weighted;
    squares += weighted * amounts[row];
    residual += weighted * residuals_[row];
  }
  return centred(weight, squares, residual);
}

void Fit::change(const Rows& rows, double change) {
  double weight = 0;
  for (const std::uint32_t row : rows) {
    residuals_[row] -= change;
    weight += performances_.weights[row];
  }
  total_residual_ -= weight * change;
}

void Fit::change(const std::vector<double>& amounts, double change) {
  double weight = 0;
  for (std::size_t row = 0; row < amounts.size(); ++row) {
    residuals_[row] -= amounts[row] * change;
    weight += performances_.weights[row] * amounts[row];
  }
  total_residual_ -= weight * change;
}

double Fit::redraw(Scale& scale, random::Stream& stream) {
  const double shared =
      total_residual_ / total_weight_ + random::normal(stream) / std::sqrt(total_weight_);
  for (std::size_t row = 0; row < levels_.size(); ++row) {
    levels_[row] = performances_.values[row] - residuals_[row] + shared;
  }
  scale.redraw(levels_, performances_, stream);
  for (std::size_t row = 0; row < levels_.size(); ++row) {
    residuals_[row] = performances_.values[row] - levels_[row] + shared;
  }
  add_up();
  return std::accumulate(levels_.begin(), levels_.end(), 0.0) / static_cast<double>(levels_.size());
}

}  // namespace sosie::localization
