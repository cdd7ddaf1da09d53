#pragma once

#include "analyses/localization/design_matrix.hpp"
#include "analyses/localization/scale.hpp"

namespace sosie::localization {

/// What the performances say about a change to one effect: its log likelihood is
/// `slope * change - precision * change^2 / 2`.
struct Evidence {
  double slope = 0;
  double precision = 0;

  [[nodiscard]] double log_gain(double change) const {
    return change * (slope - precision * change / 2);
  }
};

/// A weighted regression of performances on effects, changed one effect at a time. The level that
/// all teams share is integrated out: it would otherwise hold back each entity that most teams
/// have.
class Fit {
 public:
  explicit Fit(Performances performances);

  /// About an effect that counts once in each of these rows, or so many times in each row.
  [[nodiscard]] Evidence evidence(const Rows& rows) const;
  [[nodiscard]] Evidence evidence(const std::vector<double>& amounts) const;
  void change(const Rows& rows, double change);
  void change(const std::vector<double>& amounts, double change);

  /// Draws the shared level, and then new performances. Returns the teams' mean level.
  double redraw(Scale& scale, random::Stream& stream);

 private:
  void add_up();
  [[nodiscard]] Evidence centred(double weight, double squares, double residual) const;

  Performances performances_;
  std::vector<double> residuals_;  ///< with the shared level still in them
  std::vector<double> levels_;
  double total_weight_ = 0;
  double total_residual_ = 0;  ///< weighted
};

}  // namespace sosie::localization
