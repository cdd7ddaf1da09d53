// A mutation campaign, for any kind of subject.
//
// Screening gives each mutant a digest of its meaning, so mutants that are equivalent to the
// original or to each other are found without a run. The rest are sampled without replacement, run
// and judged, and the subject may then prove survivors equivalent. The sample is uniform, so its
// score has an exact hypergeometric interval.

#include "analyses/mutation/campaign.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "stats/binomial.hpp"
#include "support/random.hpp"

namespace sosie::mutation {
namespace {

struct Candidate {
  Entry entry;
  std::string meaning = {};
  bool is_left_out = false;

  [[nodiscard]] bool is_open() const {
    return entry.verdict.status == Status::unknown && !is_left_out;
  }
};

std::vector<Candidate> screened(const MutationSubject& mutation_subject,
                                std::vector<Mutant> mutants, Session& session) {
  std::vector<Candidate> candidates(mutants.size());
  for (std::size_t at = 0; at < mutants.size(); ++at) {
    candidates[at].entry.mutant = std::move(mutants[at]);
  }
  session.for_each(candidates.size(), [&](std::size_t at) {
    Candidate& candidate = candidates[at];
    auto [objection, meaning] = mutation_subject.screen(text_of(candidate.entry.mutant));
    candidate.meaning = std::move(meaning);
    if (!objection.empty()) {
      candidate.entry.verdict = {.status = Status::invalid, .reason = std::move(objection)};
    }
  });
  return candidates;
}

void set_apart(std::vector<Candidate>& candidates, const MutationSubject& mutation_subject,
               const Plan& plan) {
  const std::string original = mutation_subject.screen(mutation_subject.source()).meaning;
  const std::set<std::string> excluded(plan.excluded.begin(), plan.excluded.end());
  std::set<std::string> excluded_meanings;
  for (const Candidate& candidate : candidates) {
    if (excluded.contains(candidate.entry.mutant.id) && candidate.meaning != original) {
      excluded_meanings.insert(candidate.meaning);
    }
  }
  std::map<std::string, const Candidate*> first_with;
  for (Candidate& candidate : candidates) {
    MutantVerdict& verdict = candidate.entry.verdict;
    candidate.is_left_out = excluded.contains(candidate.entry.mutant.id);
    if (candidate.meaning.empty()) {
      continue;
    }
    candidate.is_left_out |= excluded_meanings.contains(candidate.meaning);
    const Candidate& first = *first_with.emplace(candidate.meaning, &candidate).first->second;
    if (candidate.meaning == original) {
      verdict = {.status = Status::equivalent, .reason = mutation_subject.no_way_to_differ};
    } else if (&first != &candidate) {
      const std::string& id = first.entry.mutant.id;
      verdict = {.status = Status::invalid, .duplicate_of = id, .reason = "a duplicate of " + id};
    }
  }
}

/// Mutants are drawn in the order of a hash of the seed and their id. So a larger sample contains a
/// smaller one, and an edit of the subject leaves most of a sample as it was.
void draw_sample(std::vector<Candidate>& candidates, const Plan& plan, Findings& findings) {
  std::vector<Candidate*> open;
  for (Candidate& candidate : candidates) {
    if (candidate.is_open()) {
      open.push_back(&candidate);
    }
  }
  std::ranges::sort(open, {}, [&](const Candidate* candidate) {
    return random::derive(random::run_key(plan.seed, 0),
                          random::key_of(candidate->entry.mutant.id));
  });
  findings.population = std::ssize(open);
  // The last factor absorbs rounding errors, so that 10% of 30 is not rounded up to 4.
  const double share =
      std::ceil(plan.sample.share * static_cast<double>(open.size()) * (1 - 1e-12));
  const std::int64_t sampled = plan.sample.count.value_or(static_cast<std::int64_t>(share));
  for (std::int64_t place = 0; Candidate * candidate : open) {
    candidate->is_left_out = place >= sampled || place % plan.shard.count != plan.shard.number - 1;
    findings.drawn += candidate->is_left_out ? 0 : 1;
    ++place;
  }
}

void run_trials(MutationSubject& mutation_subject, std::vector<Candidate>& candidates,
                Session& session) {
  PendingMutants pending_mutants;
  std::vector<MutantVerdict*> verdicts;
  for (Candidate& candidate : candidates) {
    if (candidate.is_open()) {
      pending_mutants.push_back(&candidate.entry.mutant);
      verdicts.push_back(&candidate.entry.verdict);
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

void decide_equivalence_of_survivors(MutationSubject& mutation_subject,
                                     std::vector<Candidate>& candidates, Session& session) {
  PendingMutants survivors;
  std::vector<MutantVerdict*> verdicts;
  for (Candidate& candidate : candidates) {
    if (candidate.entry.verdict.status == Status::survived) {
      survivors.push_back(&candidate.entry.mutant);
      verdicts.push_back(&candidate.entry.verdict);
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
  const double rounding = valid < findings.drawn ? 1 / static_cast<double>(population) : 0;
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

Findings run_campaign(MutationSubject& mutation_subject, std::vector<Mutant> mutants,
                      const Plan& plan, Session& session) {
  std::vector<Candidate> candidates = screened(mutation_subject, std::move(mutants), session);
  set_apart(candidates, mutation_subject, plan);
  Findings findings;
  draw_sample(candidates, plan, findings);
  if (!plan.only_lists && !session.is_stopping()) {
    run_trials(mutation_subject, candidates, session);
    decide_equivalence_of_survivors(mutation_subject, candidates, session);
  }
  std::vector<std::vector<std::size_t>> killers;
  for (Candidate& candidate : candidates) {
    if (!candidate.is_left_out) {
      killers.push_back(candidate.entry.verdict.killed_by);
      findings.entries.push_back(std::move(candidate.entry));
    }
  }
  findings.subset = smallest_subset(std::move(killers));
  if (findings.drawn < findings.population && findings.score()) {
    findings.interval = interval_of(findings, plan.confidence);
  }
  return findings;
}

}  // namespace sosie::mutation
