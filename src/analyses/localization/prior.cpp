// The spike-and-slab prior of a suspect's deviation. It mixes a narrow normal distribution for
// usual members with two truncated half-normal ones: a negative one for faulty members and a
// positive one for outstanding members. Each is conjugate to the normal likelihood, so the
// condition and the deviation can be drawn together in one Gibbs step.
//
// All sizes are in standard deviations of one run's performance. Near a pass rate of 50%, 0.1 of
// them is 4 percentage points.

#include "analyses/localization/prior.hpp"

#include "analyses/localization/metropolis.hpp"
#include "stats/normal.hpp"

namespace sosie::localization {
namespace {

/// A fault's damage is half-normal at this scale, but no less than `least_damage`.
constexpr double usual_damage_scale = 1.2;
constexpr double least_damage = 0.1;
/// The scale for estimating a harm. The usual one helps to find faults, but would shrink the
/// estimate of a large one.
constexpr double open_damage_scale = 3;

/// The spread of usual members in symmetric positions is seldom much above `likely_spread`. Without
/// that prior, five faulty members of ten would be explained as a wide spread.
constexpr double least_spread = 0.02;
constexpr double likely_spread = 0.18;
constexpr double likely_spread_of_unlike = 2;

/// The prior probabilities of being outstanding. A member far better than its peers, such as a
/// leader, must not make all of them look faulty. One without peers is compared with its own
/// absence, and is expected to help.
constexpr double outstanding_among_peers = 0.002;
constexpr double outstanding_alone = 0.5;

constexpr double expected_faults_in_kind = 0.5;
constexpr double expected_faults_in_all = 1.5;

/// The normalising constant of the truncated half-normal density: the scale times the normal
/// probability beyond `least_damage`, to first order.
double tail_size(double scale) {
  return scale / 2 - least_damage * stats::normal_density(0);
}

/// The posterior of a size whose prior is half-normal, truncated below at `least_damage`.
struct Tail {
  double mean = 0;       ///< the mean before the truncation
  double deviation = 0;  ///< the standard deviation before the truncation
  double log_weight = 0;

  Tail(double slope, double precision, double scale) {
    const double variance = 1 / (precision + 1 / (scale * scale));
    mean = slope * variance;
    deviation = std::sqrt(variance);
    log_weight =
        std::log(deviation / tail_size(scale)) + slope * mean / 2 + stats::normal_log_cdf(-start());
  }

  [[nodiscard]] double start() const { return (least_damage - mean) / deviation; }
  double draw(random::Stream& stream) const {
    return mean + deviation * stats::normal_within(stream, {start(), infinity});
  }
};

}  // namespace

Prior::Prior(const PeerGroup& group, std::size_t group_count)
    : size_(static_cast<double>(group.suspects.size())),
      is_symmetric_(group.is_symmetric),
      expected_faults_(std::min(expected_faults_in_kind,
                                expected_faults_in_all / static_cast<double>(group_count))),
      fault_rate_(expected_faults_ / (expected_faults_ + size_ + 1)),
      spread_(2 * least_spread),
      damage_scale_(usual_damage_scale) {}

void Prior::expect_fault(double chance) {
  fault_rate_ = chance;
  damage_scale_ = open_damage_scale;
}

double Prior::outstanding_rate() const {
  return (1 - fault_rate_) * (has_peers() ? outstanding_among_peers : outstanding_alone);
}

Draw Prior::draw(const Evidence& evidence, random::Stream& stream) const {
  const Tail damage(-evidence.slope, evidence.precision, damage_scale_);
  const Tail benefit(evidence.slope, evidence.precision, damage_scale_);
  const double variance = 1 / (evidence.precision + 1 / (spread_ * spread_));
  const double usual_mean = evidence.slope * variance;
  const double usual_log_weight =
      std::log(std::sqrt(variance) / spread_) + evidence.slope * usual_mean / 2;

  const double most = std::max({usual_log_weight, damage.log_weight, benefit.log_weight});
  const double faulty = fault_rate_ * std::exp(damage.log_weight - most);
  const double outstanding = outstanding_rate() * std::exp(benefit.log_weight - most);
  const double usual = (1 - fault_rate_ - outstanding_rate()) * std::exp(usual_log_weight - most);
  const double total = faulty + outstanding + usual;

  Draw drawn{.fault_chance = faulty / total};
  const stats::Spread size = stats::normal_above(damage.start());
  const double mean = damage.mean + damage.deviation * size.mean;
  drawn.damage = drawn.fault_chance * mean;
  drawn.squared_damage =
      drawn.fault_chance * (mean * mean + damage.deviation * damage.deviation * size.variance);

  const double pick = random::unit(stream) * total;
  if (pick < faulty) {
    drawn.condition = Condition::faulty;
    drawn.deviation = -damage.draw(stream);
  } else if (pick < faulty + outstanding) {
    drawn.condition = Condition::outstanding;
    drawn.deviation = benefit.draw(stream);
  } else {
    drawn.deviation = usual_mean + std::sqrt(variance) * random::normal(stream);
  }
  return drawn;
}

double Prior::log_density(double deviation) const {
  double density =
      (1 - fault_rate_ - outstanding_rate()) * stats::normal_density(deviation / spread_) / spread_;
  if (std::fabs(deviation) >= least_damage) {
    density += (deviation < 0 ? fault_rate_ : outstanding_rate()) *
               stats::normal_density(deviation / damage_scale_) / tail_size(damage_scale_);
  }
  return std::log(std::max(density, std::numeric_limits<double>::min()));
}

double Prior::log_density_of_spread(double log_spread) const {
  const double spread = std::exp(log_spread);
  const double ratio = spread / (is_symmetric_ ? likely_spread : likely_spread_of_unlike);
  return spread < least_spread ? -infinity : -std::pow(ratio, 4);
}

// The prior of the rate is Beta(expected faults, size + 1). The random walk is on its logarithm,
// where the density is smooth.
void Prior::redraw_fault_rate(double faults, random::Stream& stream) {
  const auto log_density = [&](double log_rate) {
    constexpr double lowest_log_rate = -200;
    if (log_rate >= 0 || log_rate < lowest_log_rate) {
      return -infinity;
    }
    return (expected_faults_ + faults) * log_rate +
           (2 * size_ - faults) * std::log1p(-std::exp(log_rate));
  };
  constexpr double longest_step = 10;
  fault_rate_ = std::exp(walk(std::log(fault_rate_), longest_step, 8, stream, log_density));
}

}  // namespace sosie::localization
