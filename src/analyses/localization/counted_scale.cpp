// A probit model for counts, with the latent variables of Albert and Chib (1993): a run passes if
// its performance is above 0, and a record's performance is the mean over its runs.
//
// Effects are never exactly additive, and with many runs the smallest misfit would look like a
// fault. So each team also has a normal random effect, whose standard deviation is learned from the
// records.

#include "analyses/localization/metropolis.hpp"
#include "analyses/localization/scale.hpp"
#include "stats/normal.hpp"

namespace sosie::localization {
namespace {

/// The number of runs that is assumed for a probability without a count. If it came from fewer, the
/// teams' random effects grow to absorb the extra noise.
constexpr double runs_of_probability = 400;

/// The sum of `count` standard normal draws, each truncated to lie above `low`. A large or
/// fractional count uses a normal approximation.
double sum_above(double low, double count, random::Stream& stream) {
  constexpr double most_drawn = 4;
  if (count > most_drawn || count != std::floor(count)) {
    const auto [mean, variance] = stats::normal_above(low);
    return count * mean + std::sqrt(count * variance) * random::normal(stream);
  }
  double sum = 0;
  for (int draw = 0; draw < count; ++draw) {
    sum += stats::normal_within(stream, {low, infinity});
  }
  return sum;
}

class CountedScale final : public Scale {
 public:
  explicit CountedScale(const Spectra& spectra) {
    const double factor =
        spectra.outcomes == Spectra::Outcomes::probabilities ? runs_of_probability : 1;
    for (const Record& record : spectra.records) {
      counts_.push_back({factor * record.passes, factor * record.runs});
    }
  }

  [[nodiscard]] Performances first_guess() const override {
    Performances guess;
    for (const auto& [passes, runs] : counts_) {
      guess.values.push_back(stats::normal_quantile((passes + 0.5) / (runs + 1)));
      guess.weights.push_back(1 / variance_of(runs, deviation_));
    }
    return guess;
  }

  void redraw(const std::vector<double>& levels, Performances& performances,
              random::Stream& stream) override {
    redraw_deviation(levels, performances.values, stream);
    for (std::size_t row = 0; row < counts_.size(); ++row) {
      const auto [passes, runs] = counts_[row];
      const double own = draw_own_level(row, levels[row], performances.values[row], stream);
      const double noise = sum_above(-own, passes, stream) - sum_above(own, runs - passes, stream);
      performances.values[row] = own + noise / runs;
      performances.weights[row] = 1 / variance_of(runs, deviation_);
    }
  }

  [[nodiscard]] double worth(double level) const override {
    return stats::normal_cdf(level / std::hypot(1, deviation_));
  }

 private:
  struct Count {
    double passes = 0;
    double runs = 0;
  };

  static double variance_of(double runs, double deviation) {
    return deviation * deviation + 1 / runs;
  }

  void redraw_deviation(const std::vector<double>& levels, const std::vector<double>& values,
                        random::Stream& stream) {
    const auto log_density = [&](double log_deviation) {
      const double deviation = std::exp(log_deviation);
      if (!team_deviations.contains(deviation)) {
        return -infinity;
      }
      double sum = 0;
      for (std::size_t row = 0; row < counts_.size(); ++row) {
        const double variance = variance_of(counts_[row].runs, deviation);
        const double miss = values[row] - levels[row];
        sum -= (std::log(variance) + miss * miss / variance) / 2;
      }
      return sum;
    };
    deviation_ = std::exp(walk(std::log(deviation_), 1, 4, stream, log_density));
  }

  /// Draws the team's level plus its random effect. A Gibbs draw given the last performance hardly
  /// moves where nearly all runs end alike, so Metropolis steps on the binomial likelihood follow
  /// it.
  double draw_own_level(std::size_t row, double level, double performance,
                        random::Stream& stream) const {
    const Count& count = counts_[row];
    const double prior = 1 / (deviation_ * deviation_);
    const double precision = prior + count.runs;
    const double drawn = (prior * level + count.runs * performance) / precision +
                         random::normal(stream) / std::sqrt(precision);
    const auto log_density = [&](double own) {
      return count.passes * stats::normal_log_cdf(own) +
             (count.runs - count.passes) * stats::normal_log_cdf(-own) -
             prior * (own - level) * (own - level) / 2;
    };
    return count.runs * deviation_ * deviation_ < 1
               ? drawn
               : walk(drawn, 3 * deviation_, 2, stream, log_density);
  }

  std::vector<Count> counts_;
  double deviation_ = 0.5;
};

}  // namespace

std::unique_ptr<Scale> counted_scale(const Spectra& spectra) {
  return std::make_unique<CountedScale>(spectra);
}

}  // namespace sosie::localization
