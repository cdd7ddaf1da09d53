// A mutation campaign, for any kind of subject.
//
// A sample of the valid, distinct mutants is run and judged, and the subject may then prove
// survivors equivalent. The sample is uniform and without replacement, so its score has an exact
// hypergeometric interval. That interval widens as the population grows, so an upper bound on the
// population keeps it true.

#include "analyses/mutation/campaign.hpp"

#include <algorithm>

#include "analyses/mutation/sampling.hpp"
#include "stats/binomial.hpp"

namespace sosie::mutation {
namespace {

void run_trials(MutationSubject& mutation_subject, std::vector<Entry>& entries, Session& session) {
  PendingMutants pending_mutants;
  std::vector<MutantVerdict*> verdicts;
  for (Entry& entry : entries) {
    if (entry.verdict.status == Status::unknown) {
      pending_mutants.push_back(&entry.mutant);
      verdicts.push_back(&entry.verdict);
    }
  }
  std::vector<std::vector<Trial>> trials = mutation_subject.run_trials(pending_mutants, session);
  const std::vector<std::string> tests = mutation_subject.tests();
  const std::vector<OutcomeName> outcomes = mutation_subject.outcomes();
  const KillCriterion criterion = mutation_subject.criterion();
  for (std::size_t at = 0; at < verdicts.size(); ++at) {
    *verdicts[at] = judge(std::move(trials[at]), criterion, tests, outcomes);
    if (verdicts[at]->survival == Survival::never_acted_differently) {
      verdicts[at]->reason = mutation_subject.no_difference;
    }
  }
}

void decide_equivalence_of_survivors(MutationSubject& mutation_subject, std::vector<Entry>& entries,
                                     Session& session) {
  PendingMutants survivors;
  std::vector<MutantVerdict*> verdicts;
  for (Entry& entry : entries) {
    if (entry.verdict.status == Status::survived) {
      survivors.push_back(&entry.mutant);
      verdicts.push_back(&entry.verdict);
    }
  }
  const std::vector<EquivalenceDecision> decisions =
      mutation_subject.decide_equivalence(survivors, session);
  for (std::size_t at = 0; at < decisions.size(); ++at) {
    const auto& [equivalence, reason] = decisions[at];
    MutantVerdict& verdict = *verdicts[at];
    if (equivalence == EquivalenceDecision::Equivalence::refuted) {
      verdict.reason += "; " + reason;
    } else {
      verdict.status = equivalence == EquivalenceDecision::Equivalence::proven ? Status::equivalent
                                                                               : Status::unknown;
      verdict.survival.reset();
      verdict.reason = reason;
    }
  }
}

std::optional<double> share_of(std::int64_t kills, const Findings& findings) {
  const std::int64_t judged = findings.count(Status::killed) + findings.count(Status::survived);
  if (judged == 0) {
    return std::nullopt;
  }
  return static_cast<double>(kills) / static_cast<double>(judged);
}

/// A drawn mutant without a verdict counts as a survivor for the lower end, and as killed for the
/// upper. One that proves invalid only when it runs leaves both the sample and the population.
Range interval_of(const Findings& findings, double confidence) {
  const std::int64_t killed = findings.count(Status::killed);
  const std::int64_t open = findings.count(Status::unknown);
  const std::int64_t valid = killed + open + findings.count(Status::survived);
  const std::int64_t population = findings.population - (findings.drawn - valid);
  // If some drawn mutants were invalid, some of the others may be too. A smaller population has a
  // narrower interval, except for the rounding to whole mutants, so one mutant is allowed for.
  const bool may_be_smaller = valid < findings.drawn || !findings.is_population_exact;
  const double rounding = may_be_smaller ? 1 / static_cast<double>(population) : 0;
  return {
      std::max(0.0, stats::finite_population_interval(killed, valid, population, confidence).low -
                        rounding),
      std::min(
          1.0,
          stats::finite_population_interval(killed + open, valid, population, confidence).high +
              rounding)};
}

}  // namespace

std::int64_t Findings::count(Status status) const {
  return std::ranges::count(entries, status,
                            [](const Entry& entry) { return entry.verdict.status; });
}

std::optional<double> Findings::score() const {
  return share_of(count(Status::killed), *this);
}

std::optional<double> Findings::score_of(std::size_t test) const {
  return share_of(kills_of(test), *this);
}

std::int64_t Findings::kills_of(std::size_t test) const {
  return std::ranges::count_if(entries, [&](const Entry& entry) {
    return std::ranges::binary_search(entry.verdict.killed_by, test);
  });
}

std::int64_t Findings::sole_kills_of(std::size_t test) const {
  return std::ranges::count_if(
      entries, [&](const Entry& entry) { return entry.verdict.killed_by == std::vector{test}; });
}

std::vector<std::vector<std::size_t>> Findings::subsumed(std::size_t tests) const {
  // For each test, those that share all its kills so far.
  std::vector<std::optional<std::vector<std::size_t>>> rivals(tests);
  for (const Entry& entry : entries) {
    const std::vector<std::size_t>& killers = entry.verdict.killed_by;
    for (const std::size_t test : killers) {
      std::vector<std::size_t>& left = rivals[test] ? *rivals[test] : rivals[test].emplace(killers);
      std::erase_if(left,
                    [&](std::size_t other) { return !std::ranges::binary_search(killers, other); });
    }
  }
  std::vector<std::vector<std::size_t>> weaker(tests);
  for (std::size_t test = 0; test < tests; ++test) {
    for (const std::size_t other : rivals[test].value_or(std::vector<std::size_t>{})) {
      if (other != test) {
        weaker[other].push_back(test);
      }
    }
  }
  return weaker;
}

Findings run_campaign(MutationSubject& mutation_subject, const Catalogue& mutants, const Plan& plan,
                      Session& session) {
  Findings findings = draw_sample(mutation_subject, mutants, plan, session);
  if (!plan.only_lists && !session.is_stopping()) {
    run_trials(mutation_subject, findings.entries, session);
    decide_equivalence_of_survivors(mutation_subject, findings.entries, session);
  }
  std::vector<std::vector<std::size_t>> killers(findings.entries.size());
  std::ranges::transform(findings.entries, killers.begin(),
                         [](const Entry& entry) { return entry.verdict.killed_by; });
  findings.subset = smallest_subset(std::move(killers));
  if (findings.drawn < findings.population && findings.score()) {
    findings.interval = interval_of(findings, plan.confidence);
  }
  return findings;
}

}  // namespace sosie::mutation
