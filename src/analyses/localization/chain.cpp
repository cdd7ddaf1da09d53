// Markov chain Monte Carlo for a hierarchical probit regression with a spike-and-slab prior.
//
// A team's level, the mean of its performance, is an intercept plus the effects of its members. An
// effect is the typical one of the member's kind plus a deviation, which is small for a usual
// member and clearly negative for a faulty one.
//
// This explains away the links of a faulty constituent. All their teams have the constituent too,
// so once it accounts for the damage nothing is left for them to explain, and the prior favours one
// fault over ten.
//
// Gibbs sampling updates one effect at a time, which mixes slowly where effects are strongly
// correlated. So further moves change a whole kind at once, swap the deviations of two suspects, or
// shift a deviation between a constituent and its links.

#include "analyses/localization/chain.hpp"

#include <algorithm>

#include "analyses/localization/metropolis.hpp"

namespace sosie::localization {
namespace {

/// The prior of a kind's typical effect is normal, with mean 0 and this standard deviation.
constexpr double typical_scale = 1.5;
/// In a larger group the data determine the centre and the spread well, so it needs no long steps.
constexpr std::size_t small_group = 32;
constexpr int small_steps = 12;
/// Swaps and trades are not tried for smaller changes, which Gibbs sampling makes well enough.
constexpr double least_change = 0.15;

}  // namespace

Chain::Chain(std::unique_ptr<Scale> scale, const DesignMatrix& design,
             std::vector<double> fault_chances, random::Stream stream)
    : design_(design),
      fault_chances_(std::move(fault_chances)),
      stream_(stream),
      scale_(std::move(scale)),
      fit_(scale_->first_guess()),
      typical_effects_(design.groups.size()),
      group_of_(design.suspects.size()),
      draws_(design.suspects.size()),
      precisions_(design.suspects.size()) {
  for (std::size_t group = 0; group < design.groups.size(); ++group) {
    priors_.emplace_back(design.groups[group], design.groups.size());
    for (const std::size_t suspect : design.groups[group].suspects) {
      group_of_[suspect] = group;
    }
    add_up(group, [](const Draw&) { return 1.0; });
    has_fixed_count_.push_back(std::ranges::min(amounts_) == std::ranges::max(amounts_));
    // Without this, the first suspect to be updated would absorb the effect of the team's size.
    if (priors_.back().has_peers()) {
      shift_group(group);
    }
  }
}

template <typename Amount>
void Chain::add_up(std::size_t group, const Amount& amount) {
  amounts_.assign(design_.row_count, 0);
  for (const std::size_t suspect : design_.groups[group].suspects) {
    const double each = amount(draws_[suspect]);
    for (const std::uint32_t row : design_.suspects[suspect].rows) {
      amounts_[row] += each;
    }
  }
}

Prior Chain::prior_of(std::size_t suspect) const {
  Prior prior = priors_[group_of_[suspect]];
  if (!fault_chances_.empty()) {
    prior.expect_fault(fault_chances_[suspect]);
  }
  return prior;
}

void Chain::sweep() {
  for (std::size_t suspect = 0; suspect < draws_.size(); ++suspect) {
    for (const std::size_t rival : design_.suspects[suspect].rivals) {
      try_swap(suspect, rival);
    }
    for (const std::vector<std::size_t>& links : design_.suspects[suspect].fans) {
      trade_with_links(suspect, links);
    }
  }
  for (std::size_t group = 0; group < priors_.size(); ++group) {
    if (priors_[group].has_peers()) {
      recentre_group(group);
      if (design_.groups[group].suspects.size() <= small_group) {
        respread_group(group);
      }
    }
    redraw_suspects(group);
    if (priors_[group].has_peers()) {
      redraw_spread(group);
      shift_group(group);
    }
  }
  mean_level_ = fit_.redraw(*scale_, stream_);
}

void Chain::redraw_suspects(std::size_t group) {
  double faults = 0;
  for (const std::size_t suspect : design_.groups[group].suspects) {
    const Rows& rows = design_.suspects[suspect].rows;
    const double before = draws_[suspect].deviation;
    Evidence evidence = fit_.evidence(rows);
    evidence.slope += evidence.precision * before;
    draws_[suspect] = design_.suspects[suspect].is_excused
                          ? Draw{Condition::excused}
                          : prior_of(suspect).draw(evidence, stream_);
    precisions_[suspect] = evidence.precision;
    fit_.change(rows, draws_[suspect].deviation - before);
    faults += draws_[suspect].condition == Condition::faulty ? 1 : 0;
  }
  priors_[group].redraw_fault_rate(faults, stream_);
}

// Updates the spread twice. The first step holds the deviations fixed, and mixes well if they are
// measured precisely. The second scales them with the spread, and mixes well if they are not.
void Chain::redraw_spread(std::size_t group) {
  Prior& prior = priors_[group];
  const auto usual_part = [](const Draw& draw) {
    return draw.condition == Condition::usual ? draw.deviation : 0;
  };
  double count = 0;
  double squares = 0;
  for (const std::size_t suspect : design_.groups[group].suspects) {
    count += draws_[suspect].condition == Condition::usual ? 1 : 0;
    squares += usual_part(draws_[suspect]) * usual_part(draws_[suspect]);
  }
  constexpr int steps = 6;
  const double alone = walk(std::log(prior.spread()), 2, steps, stream_, [&](double log_spread) {
    return prior.log_density_of_spread(log_spread) - count * log_spread -
           squares * std::exp(-2 * log_spread) / 2;
  });

  add_up(group, usual_part);
  const Evidence evidence = fit_.evidence(amounts_);
  const double together = walk(alone, 2, steps, stream_, [&](double log_spread) {
    return prior.log_density_of_spread(log_spread) +
           evidence.log_gain(std::expm1(log_spread - alone));
  });
  const double growth = std::expm1(together - alone);
  fit_.change(amounts_, growth);
  for (const std::size_t suspect : design_.groups[group].suspects) {
    draws_[suspect].deviation += growth * usual_part(draws_[suspect]);
  }
  prior.set_spread(std::exp(together));
}

/// Redraws the typical effect with the deviations fixed, so that all members' effects move with it.
void Chain::shift_group(std::size_t group) {
  double& typical = typical_effects_[group];
  if (has_fixed_count_[group]) {
    // The intercept absorbs any such move, so the typical effect is not identified and is set to 0.
    typical = 0;
    return;
  }
  add_up(group, [](const Draw&) { return 1.0; });
  const Evidence evidence = fit_.evidence(amounts_);
  const double prior = 1 / (typical_scale * typical_scale);
  const double precision = evidence.precision + prior;
  const double change = (evidence.slope - prior * typical) / precision +
                        random::normal(stream_) / std::sqrt(precision);
  fit_.change(amounts_, change);
  typical += change;
}

/// Moves the typical effect with the members' total effects fixed, which changes who counts as
/// usual.
void Chain::recentre_group(std::size_t group) {
  const std::vector<std::size_t>& suspects = design_.groups[group].suspects;
  const auto log_density = [&](double change) {
    const double typical = (typical_effects_[group] + change) / typical_scale;
    return (has_fixed_count_[group] ? 0 : -typical * typical / 2) +
           log_density_of_members(group, change);
  };

  const bool is_small = suspects.size() <= small_group;
  const double change =
      walk(0, is_small ? 3 : 0.1, is_small ? small_steps : 1, stream_, log_density);
  typical_effects_[group] += change;
  for (const std::size_t suspect : suspects) {
    draws_[suspect].deviation -= change;
  }
}

/// Moves the spread with the deviations fixed and their conditions summed out. This can pass from a
/// few faults to a wide spread, and back.
void Chain::respread_group(std::size_t group) {
  Prior& prior = priors_[group];
  const auto log_density = [&](double log_spread) {
    prior.set_spread(std::exp(log_spread));
    return prior.log_density_of_spread(log_spread) + log_density_of_members(group, 0);
  };
  prior.set_spread(std::exp(walk(std::log(prior.spread()), 3, small_steps, stream_, log_density)));
}

double Chain::log_density_of_members(std::size_t group, double centre) const {
  double sum = 0;
  for (const std::size_t suspect : design_.groups[group].suspects) {
    if (!design_.suspects[suspect].is_excused) {
      sum += prior_of(suspect).log_density(draws_[suspect].deviation - centre);
    }
  }
  return sum;
}

/// Moves a constituent's effect one way and those of all its links the other, which barely changes
/// the levels of its teams. Without this, a constituent that was blamed for the fault of one link
/// would stay blamed, with its other links counted as outstanding.
void Chain::trade_with_links(std::size_t end, const std::vector<std::size_t>& links) {
  const double start = draws_[end].deviation;
  const Rows& own_rows = design_.suspects[end].rows;
  const auto is_excused = [&](std::size_t link) { return design_.suspects[link].is_excused; };
  if (std::fabs(start) < least_change || own_rows.empty() ||
      std::ranges::any_of(links, is_excused)) {
    return;
  }
  double link_rows = 0;
  for (const std::size_t link : links) {
    link_rows += static_cast<double>(design_.suspects[link].rows.size());
  }
  const double share = static_cast<double>(own_rows.size()) / std::max(link_rows, 1.0);
  amounts_.assign(design_.row_count, 0);
  std::ranges::for_each(own_rows, [&](std::uint32_t row) { amounts_[row] = 1; });
  for (const std::size_t link : links) {
    std::ranges::for_each(design_.suspects[link].rows,
                          [&](std::uint32_t row) { amounts_[row] -= share; });
  }
  const Evidence evidence = fit_.evidence(amounts_);
  const double change = walk(0, 3, small_steps, stream_, [&](double step) {
    double sum = evidence.log_gain(step) + prior_of(end).log_density(start + step);
    for (const std::size_t link : links) {
      sum += prior_of(link).log_density(draws_[link].deviation - share * step);
    }
    // The move is not tried from smaller deviations, so it must not end at one, or it would not be
    // reversible.
    return std::fabs(start + step) < least_change ? -infinity : sum;
  });
  fit_.change(amounts_, change);
  draws_[end].deviation += change;
  for (const std::size_t link : links) {
    draws_[link].deviation -= share * change;
  }
}

void Chain::try_swap(std::size_t first, std::size_t second) {
  double& one = draws_[first].deviation;
  double& other = draws_[second].deviation;
  const Prior prior_of_one = prior_of(first);
  const Prior prior_of_other = prior_of(second);
  const Rows& rows_of_one = design_.suspects[first].rows;
  const Rows& rows_of_other = design_.suspects[second].rows;
  const double change = other - one;

  if (std::fabs(change) < least_change || design_.suspects[first].is_excused ||
      design_.suspects[second].is_excused) {
    return;
  }
  double log_gain = prior_of_one.log_density(other) - prior_of_one.log_density(one) +
                    prior_of_other.log_density(one) - prior_of_other.log_density(other) +
                    fit_.evidence(rows_of_one).log_gain(change);
  fit_.change(rows_of_one, change);
  log_gain += fit_.evidence(rows_of_other).log_gain(-change);
  if (accepts(log_gain, stream_)) {
    fit_.change(rows_of_other, -change);
    std::swap(one, other);
  } else {
    fit_.change(rows_of_one, -change);
  }
}

std::vector<double> Chain::harms() const {
  const auto part_of_mean = [&](std::size_t suspect) {
    return draws_[suspect].deviation * static_cast<double>(design_.suspects[suspect].rows.size()) /
           static_cast<double>(design_.row_count);
  };
  double faultless = mean_level_;
  for (std::size_t suspect = 0; suspect < draws_.size(); ++suspect) {
    faultless -= draws_[suspect].condition == Condition::faulty ? part_of_mean(suspect) : 0;
  }
  std::vector<double> harms;
  harms.reserve(draws_.size());
  for (std::size_t suspect = 0; suspect < draws_.size(); ++suspect) {
    const Draw& draw = draws_[suspect];
    const double with_peer =
        faultless - (draw.condition == Condition::faulty ? 0 : part_of_mean(suspect));
    harms.push_back(scale_->worth(with_peer) - scale_->worth(with_peer + draw.deviation));
  }
  return harms;
}

}  // namespace sosie::localization
