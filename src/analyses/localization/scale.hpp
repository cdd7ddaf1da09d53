#pragma once

#include <memory>
#include <vector>

#include "model/spectra.hpp"
#include "support/random.hpp"
#include "support/range.hpp"

namespace sosie::localization {

/// For each record, its latent performance and the inverse of that number's variance.
struct Performances {
  std::vector<double> values;
  std::vector<double> weights;
};

/// The range of the standard deviation of the teams' random effects, relative to that of one run.
/// Its prior is log-uniform on this range.
constexpr Range team_deviations{0.04, 3};

/// Links outcomes to performance, a latent variable that is normal with the team's level as its
/// mean and a standard deviation of 1. A better outcome only means a higher performance, so the
/// outcomes themselves may have any distribution.
class Scale {
 public:
  Scale() = default;
  Scale(const Scale&) = delete;
  Scale& operator=(const Scale&) = delete;
  virtual ~Scale() = default;

  [[nodiscard]] virtual Performances first_guess() const = 0;
  /// Draws the performances given the outcomes and the teams' levels.
  virtual void redraw(const std::vector<double>& levels, Performances& performances,
                      random::Stream& stream) = 0;
  /// The probability that a team of this level passes, or its expected measure.
  [[nodiscard]] virtual double worth(double level) const = 0;
};

/// The ordered probit scale, for records of one run each.
std::unique_ptr<Scale> graded_scale(const Spectra& spectra);
/// The binomial probit scale, for records of many runs or of a probability.
std::unique_ptr<Scale> counted_scale(const Spectra& spectra);

/// Chooses the scale that suits the records, whose outcomes must vary.
std::unique_ptr<Scale> scale_of(const Spectra& spectra);

bool are_single_runs(const std::vector<Record>& records);
bool outcomes_vary(const std::vector<Record>& records);

/// The key that sorts single runs from the worst to the best.
inline std::tuple<double, double, double> merit_of(const Record& record) {
  return {record.probability(), record.margin, record.time_margin};
}

}  // namespace sosie::localization
