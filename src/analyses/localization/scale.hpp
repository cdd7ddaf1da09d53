#pragma once

#include <memory>
#include <vector>

#include "model/spectra.hpp"
#include "support/random.hpp"
#include "support/range.hpp"

namespace sosie::localization {

/// For each record, how well its team performed, and the inverse of that number's variance.
struct Performances {
  std::vector<double> values;
  std::vector<double> weights;
};

/// How far a team may be from the sum of its members' effects, in deviations of one of its runs.
/// Within this, the logarithm is uniform beforehand.
constexpr Range team_deviations{0.04, 3};

/// Ties outcomes to performance: a hidden number that is normal from run to run, with deviation 1,
/// and whose mean is the team's level. A better outcome only says that the number was higher, so
/// the outcomes themselves may have any distribution.
class Scale {
 public:
  Scale() = default;
  Scale(const Scale&) = delete;
  Scale& operator=(const Scale&) = delete;
  virtual ~Scale() = default;

  [[nodiscard]] virtual Performances first_guess() const = 0;
  /// Draws performances that fit the outcomes, given the teams' levels.
  virtual void redraw(const std::vector<double>& levels, Performances& performances,
                      random::Stream& stream) = 0;
  /// The chance that a team of this level passes, or the measure that it can expect.
  [[nodiscard]] virtual double worth(double level) const = 0;
};

/// For records of one run each, which are sorted into grades.
std::unique_ptr<Scale> graded_scale(const Spectra& spectra);
/// For records of many runs, or of a probability.
std::unique_ptr<Scale> counted_scale(const Spectra& spectra);

/// Whichever suits the records, whose outcomes must vary.
std::unique_ptr<Scale> scale_of(const Spectra& spectra);

bool are_single_runs(const std::vector<Record>& records);
bool outcomes_vary(const std::vector<Record>& records);

/// What single runs are ordered by, from the worst to the best.
inline std::tuple<double, double, double> merit_of(const Record& record) {
  return {record.probability(), record.margin, record.time_margin};
}

}  // namespace sosie::localization
