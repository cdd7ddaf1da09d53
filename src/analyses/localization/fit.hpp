#pragma once

#include "analyses/localization/design_matrix.hpp"
#include "analyses/localization/scale.hpp"

namespace sosie::localization {

/// The likelihood of a change to one effect. The log likelihood grows by
/// `slope * change - precision * change^2 / 2`.
struct Evidence {
  double slope = 0;
  double precision = 0;

  [[nodiscard]] double log_gain(double change) const {
    return change * (slope - precision * change / 2);
  }
};

/// A weighted regression of performances on effects, updated one effect at a time. The intercept,
/// which is the level that all teams share, is integrated out. Otherwise it would be strongly
/// correlated with the effect of each entity that most teams have, and the chain would mix slowly.
class Fit {
 public:
  explicit Fit(Performances performances);

  /// The evidence on an effect that counts once in each of `rows`, or `amounts[row]` times in each
  /// row.
  [[nodiscard]] Evidence evidence(const Rows& rows) const;
  [[nodiscard]] Evidence evidence(const std::vector<double>& amounts) const;
  void change(const Rows& rows, double change);
  void change(const std::vector<double>& amounts, double change);

  /// Draws the intercept, and then new performances. Returns the teams' mean level.
  double redraw(Scale& scale, random::Stream& stream);

 private:
  void add_up();
  [[nodiscard]] Evidence centred(double weight, double squares, double residual) const;

  Performances performances_;
  std::vector<double> residuals_;  ///< the intercept is not subtracted
  std::vector<double> levels_;
  double total_weight_ = 0;
  double total_residual_ = 0;  ///< the weighted sum of the residuals
};

}  // namespace sosie::localization
