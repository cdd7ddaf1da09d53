// An ordered probit model for single runs. Runs are sorted from worst to best and divided into
// grades of about equal size. A run's grade says between which two cut points its latent
// performance lies, so only the order of the outcomes matters.
//
// The cut points are placed so that teams of the current levels would fill the grades in the
// observed proportions. Those proportions are redrawn each time by a Bayesian bootstrap, to allow
// for their sampling error.

#include <algorithm>
#include <numeric>

#include "analyses/localization/repeated_teams.hpp"
#include "analyses/localization/scale.hpp"
#include "stats/normal.hpp"

namespace sosie::localization {
namespace {

/// Sixteen grades keep some 98% of what the exact performance would tell.
constexpr std::size_t most_grades = 16;
constexpr std::size_t level_bins = 32;
constexpr std::size_t curve_points = 40;
/// How far beyond the extreme levels a cut point may lie, in standard deviations.
constexpr double curve_reach = 5;

struct Sum {
  double count = 0;
  double total = 0;

  void add(double value) {
    ++count;
    total += value;
  }
  [[nodiscard]] double mean() const { return total / count; }
};

/// A gamma draw with the whole number `count` as its shape. A large shape uses a normal
/// approximation.
double resampled(double count, random::Stream& stream) {
  constexpr double most_summed = 16;
  if (count > most_summed) {
    return std::max(1.0, count + std::sqrt(count) * random::normal(stream));
  }
  double sum = 0;
  for (int term = 0; term < count; ++term) {
    sum += random::exponential(stream);
  }
  return sum;
}

/// The quantile function of the performance of a run, over all teams.
class Quantiles {
 public:
  explicit Quantiles(const std::vector<double>& levels) {
    const auto [lowest, highest] = std::ranges::minmax(levels);
    std::vector<Sum> bins(level_bins + 1);
    const double bin_width = std::max(highest - lowest, 1.0) / level_bins;
    for (const double level : levels) {
      bins[static_cast<std::size_t>((level - lowest) / bin_width)].add(level);
    }
    std::erase_if(bins, [](const Sum& bin) { return bin.count == 0; });
    first_ = lowest - curve_reach;
    step_ = (highest + curve_reach - first_) / (curve_points - 1);
    for (std::size_t point = 0; point < curve_points; ++point) {
      double below = 0;
      for (const Sum& bin : bins) {
        below +=
            bin.count * stats::normal_cdf(first_ + step_ * static_cast<double>(point) - bin.mean());
      }
      probits_.push_back(stats::normal_quantile(below / static_cast<double>(levels.size())));
    }
  }

  // The distribution function is nearly linear on the probit scale, so it is interpolated there.
  [[nodiscard]] double at(double share) const {
    const double probit = stats::normal_quantile(share);
    const auto upper = std::lower_bound(probits_.begin() + 1, probits_.end() - 1, probit);
    const double rise = std::max(upper[0] - upper[-1], 1e-12);
    const double part = std::clamp((probit - upper[-1]) / rise, 0.0, 1.0);
    return first_ + step_ * (static_cast<double>(upper - probits_.begin() - 1) + part);
  }

 private:
  double first_ = 0;
  double step_ = 0;
  std::vector<double> probits_;
};

class GradedScale final : public Scale {
 public:
  explicit GradedScale(const Spectra& spectra)
      : grade_of_(spectra.records.size()), repeats_(spectra.records) {
    sort_into_grades(spectra);
    cuts_.assign(grades_.size() + 1, 0);
    cuts_.front() = -infinity;
    cuts_.back() = infinity;
  }

  [[nodiscard]] Performances first_guess() const override {
    std::vector<double> middles;
    double below = 0;
    for (const Sum& grade : grades_) {
      middles.push_back(stats::normal_quantile((below + grade.count / 2) /
                                               static_cast<double>(grade_of_.size())));
      below += grade.count;
    }
    Performances guess{{}, std::vector(grade_of_.size(), 1.0)};
    for (const std::size_t grade : grade_of_) {
      guess.values.push_back(middles[grade]);
    }
    return guess;
  }

  void redraw(const std::vector<double>& levels, Performances& performances,
              random::Stream& stream) override {
    // A single cut point can stay at 0, since the intercept can move instead.
    if (grades_.size() > 2) {
      place_cuts(levels, stream);
    }
    const std::vector<Normal> priors = repeats_.draw_priors(levels, performances.values, stream);
    for (std::size_t row = 0; row < levels.size(); ++row) {
      const std::size_t grade = grade_of_[row];
      const auto [mean, deviation] = priors.empty() ? Normal{levels[row]} : priors[row];
      const Range noise{(cuts_[grade] - mean) / deviation, (cuts_[grade + 1] - mean) / deviation};
      performances.values[row] = mean + deviation * stats::normal_within(stream, noise);
    }
    repeats_.redraw_correlation(levels, performances, stream);
  }

  [[nodiscard]] double worth(double level) const override {
    double expected = grades_.front().mean();
    for (std::size_t grade = 1; grade < grades_.size(); ++grade) {
      const double gain = grades_[grade].mean() - grades_[grade - 1].mean();
      expected += gain == 0 ? 0 : gain * stats::normal_cdf(level - cuts_[grade]);
    }
    return expected;
  }

 private:
  void sort_into_grades(const Spectra& spectra) {
    const std::vector<Record>& records = spectra.records;
    const auto merit = [&](std::size_t row) { return merit_of(records[row]); };
    std::vector<std::size_t> order(records.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, merit);
    // In a grade's mean, an infinite measure counts as the most extreme finite one.
    Range finite{infinity, -infinity};
    for (const Record& record : records) {
      finite =
          std::isfinite(record.margin) ? finite.joined({record.margin, record.margin}) : finite;
    }
    finite = finite.bounded() ? finite : Range{0, 0};
    const double usual_size = std::max(4.0, static_cast<double>(order.size()) / most_grades);
    for (auto tie = order.begin(); tie != order.end();) {
      const auto next = std::ranges::upper_bound(tie, order.end(), merit(*tie), {}, merit);
      const bool starts_grade = grades_.size() < 2 && next == order.end();
      if (starts_grade || grades_.empty() || grades_.back().count >= usual_size ||
          static_cast<double>(next - tie) >= usual_size ||
          records[tie[-1]].passes != records[*tie].passes) {
        grades_.emplace_back();
      }
      for (; tie != next; ++tie) {
        const Record& record = records[*tie];
        grade_of_[*tie] = grades_.size() - 1;
        grades_.back().add(spectra.outcomes == Spectra::Outcomes::measures
                               ? std::clamp(record.margin, finite.low, finite.high)
                               : record.passes);
      }
    }
  }

  void place_cuts(const std::vector<double>& levels, random::Stream& stream) {
    std::vector<double> below;
    below.reserve(grades_.size());
    for (const Sum& grade : grades_) {
      below.push_back((below.empty() ? 0 : below.back()) + resampled(grade.count, stream));
    }
    const Quantiles quantiles(levels);
    for (std::size_t grade = 1; grade < grades_.size(); ++grade) {
      constexpr double least_share = 1e-12;
      const double share = below[grade - 1] / below.back();
      cuts_[grade] = quantiles.at(std::clamp(share, least_share, 1 - least_share));
    }
  }

  std::vector<std::size_t> grade_of_;
  RepeatedTeams repeats_;
  std::vector<Sum> grades_;   ///< the number of runs in each, and the sum of their outcomes
  std::vector<double> cuts_;  ///< below each grade, and above the last
};

}  // namespace

std::unique_ptr<Scale> graded_scale(const Spectra& spectra) {
  return std::make_unique<GradedScale>(spectra);
}

}  // namespace sosie::localization
