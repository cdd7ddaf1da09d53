// The trials of a model's mutants. A job is one mutant in one batch of tests. Jobs are taken in
// rounds, which bound the memory: all are read, take what the store has, and share what they can,
// and then they run on whichever rank is free.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "analyses/mutation/models/stored_trials.hpp"
#include "subjects/model/mutable_model.hpp"
#include "subjects/model/mutant_groups.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

using mutation::Series;
using mutation::Trial;

/// For a mutant that no goal observes, any difference in the outcomes is chance. It may still fail
/// or time out.
void disregard_outcomes(Trial& trial) {
  if (trial.end == Trial::End::compared) {
    trial = {.end = Trial::End::compared, .is_observed = false};
  }
}

}  // namespace

struct MutableModel::Job {
  const mutation::Mutant& mutant;
  std::size_t batch = 0;
  /// All jobs of the mutant share these two. The one of the first batch finds the observed part.
  ObservedPart& observed_part;
  std::vector<Trial>& trials;

  std::unique_ptr<ReadMutant> read = {};
  MutantOrder order = {};
  /// What stands for the mutant in the keys of the store.
  std::string identity = {};
  SharedWork shared = {};
};

/// Only the slice of a `.sos` model keeps each run, and not just their distribution. The mark on a
/// whole one tells it from what released stores have, which was sliced.
std::string MutableModel::identity_of(const Source& text, const ObservedPart& observed_part,
                                      bool runs_as_slice) const {
  if (runs_as_slice) {
    return observed_part.store_key;
  }
  return stable_hash_of(words_of(text)) + (kind().slice_keeps_runs ? " whole" : "");
}

/// A digest of what the original's outcomes depend on in all tests.
std::string MutableModel::question() const {
  const std::string digest = stable_hash_of(
      identity_of(inputs_.model, observed_part_, kind().slice_keeps_runs), join(goals_, "\n"),
      inputs_.properties != nullptr ? stable_hash_of(words_of(*inputs_.properties)) : "",
      join(options_.team, ","),
      fmt::format("{} {} {}", options_.seed, criterion_.runs + criterion_.reference_runs(),
                  options_.max_steps.value_or(-1)));
  return kind().versioned_key(digest, original_->goals());
}

mutation::Baseline MutableModel::baseline_of(const mutation::Samples& samples) const {
  return {criterion_, comparisons(), is_pass_or_fail_, outcomes_, samples};
}

std::optional<double> MutableModel::run_original(const Batch& batch, std::int64_t mutants,
                                                 mutation::Session& session) {
  const std::unique_ptr<ModelVersion> version = read(inputs_.model, *batch.front());
  const bool as_slice = version->may_run_as_slice(batch);
  std::unique_ptr<engine::Engine> simulator;
  const auto start = std::chrono::steady_clock::now();
  for (const ParameterTest* test : batch) {
    // Stored outcomes also vouch that no run has failed, which a slice may not show.
    std::string key = keys_[number_of(test)];
    if (kind().slice_keeps_runs && !as_slice) {
      key = stable_hash_of(key, stable_hash_of(words_of(inputs_.model)));
    }
    const std::optional<std::string> stored = session.recall(key);
    std::optional<mutation::Samples> samples =
        stored ? mutation::decoded_samples(*stored) : std::nullopt;
    if (!samples) {
      if (simulator == nullptr) {
        simulator = version->simulator(batch, as_slice, code_.get());
        // The code of its routines will serve the mutants too, unless it has only one.
        const std::int64_t versions = code_ && !kind().is_one_routine ? 1 + mutants : 1;
        simulator->anticipate(versions * criterion_.runs * std::ssize(batch), 1);
      }
      const Request request = version->subject().request(test->settings, version->goals());
      Series series = mutation::run_original(*simulator, request, criterion_, session);
      if (series.end == Series::End::failed) {
        throw OriginalFailed{{series.run, series.failure,
                              version->subject().replay_command(test->settings, request,
                                                                version->goals(), series.run)}};
      }
      if (series.end == Series::End::stopped) {
        return std::nullopt;
      }
      samples = std::move(series.samples);
      session.store().put(key, mutation::encoded(*samples));
    }
    samples_[number_of(test)] = std::move(*samples);
    session.settle(criterion_.runs);
  }
  if (!simulator || options_.executor == engine::Executor::compile) {
    return std::nullopt;
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  return taken.count() - simulator->compile_seconds().value_or(0);
}

void MutableModel::note_cut_offs() {
  std::int64_t cut_off = 0;
  for (const mutation::Samples& samples : samples_) {
    for (const std::vector<double>& values : samples) {
      cut_off += std::ranges::count_if(values, [](double value) { return std::isnan(value); });
    }
  }
  const std::int64_t runs = criterion_.runs + criterion_.reference_runs();
  if (criterion_.tests_timeouts && cut_off == std::ssize(tests_) * std::ssize(goals_) * runs) {
    throw InputError(
        "every run of the original reaches the step limit, so it has no outcome to compare with",
        "give the goals a bound, or raise --max-steps");
  }
  if (cut_off > 0) {
    notes.push_back(fmt::format(
        "the {} cut off {} of the original; the means leave those out, and the tests do not",
        criterion_.tests_timeouts ? "step limit" : "last tick", counted(cut_off, "outcome")));
  }
}

void MutableModel::read_for(Job& job) const {
  if (job.batch == 0) {
    const std::scoped_lock lock(screened_mutex_);
    if (auto kept = screened_.extract(job.mutant.id)) {
      job.read = std::move(kept.mapped());
    }
  }
  const Batch& batch = batches_[job.batch];
  try {
    if (!job.read) {
      job.read = std::make_unique<ReadMutant>(ReadMutant{text_of(job.mutant)});
      job.read->version = read(job.read->text, *batch.front());
    }
    if (job.batch == 0) {
      job.observed_part = job.read->version->observed_part(varied_);
    }
    job.order.runs_as_slice = kind().slice_keeps_runs && job.read->version->may_run_as_slice(batch);
  } catch (const InputError&) {
    job.order.runs_as_slice = false;  // `carry_out` meets the error too, and reports it
  }
}

void MutableModel::take(Job& job, std::size_t test, Trial trial, mutation::Session& session) const {
  criterion_.allow_for_looks(trial);
  if (!job.order.is_observed) {
    disregard_outcomes(trial);
  }
  job.trials[test] = std::move(trial);
  session.settle(criterion_.runs);
}

void MutableModel::write_order(Job& job, mutation::Session& session) const {
  MutantOrder& order = job.order;
  order.name = job.read->text.name;
  order.text = job.read->text.text;
  order.is_observed = job.observed_part.fingerprint != observed_part_.fingerprint;
  job.identity = identity_of(job.read->text, job.observed_part, order.runs_as_slice);
  for (const ParameterTest* row : batches_[job.batch]) {
    const std::size_t test = number_of(row);
    const mutation::TrialSlot slot(keys_[test], job.identity, baseline_of(samples_[test]),
                                   order.is_observed);
    if (!order.is_observed && order.runs_as_slice) {
      take(job, test, {.end = Trial::End::compared}, session);  // its runs would be the original's
    } else if (Trial stored = slot.recall(session); stored.end != Trial::End::not_run) {
      session.recalled +=
          stored.has_stopped_early() ? stored.comparisons.front().first_runs : criterion_.runs;
      take(job, test, std::move(stored), session);
    } else {
      order.tests.push_back(test);
    }
  }
}

void MutableModel::share_within(std::span<Job* const> jobs, MutantSharing& sharing,
                                mutation::Session& session) const {
  std::vector<SharedWork*> mutants;
  std::set<const ParameterTest*> open_tests;
  for (Job* job : jobs) {
    mutants.push_back(&job->shared);
    for (const std::size_t test : job->order.tests) {
      open_tests.insert(&tests_[test]);
    }
  }
  if (has_many_runs_) {
    sharing.find_unchanged_runs({open_tests.begin(), open_tests.end()}, mutants, session);
  }
  if (options_.executor != engine::Executor::interpret) {
    sharing.join(mutants, seconds_of_runs_[jobs.front()->batch]);
  }
}

void MutableModel::share_work(std::span<Job> jobs, mutation::Session& session) const {
  struct OfBatch {
    std::vector<Job*> jobs = {};
    std::unique_ptr<ModelVersion> original = {};
    std::unique_ptr<MutantSharing> sharing = {};
  };
  const std::size_t first = jobs.front().batch;
  std::vector<OfBatch> batches(jobs.back().batch + 1 - first);
  std::vector<Job*> open;
  for (Job& job : jobs) {
    if (!job.order.tests.empty() && job.read->version) {
      batches[job.batch - first].jobs.push_back(open.emplace_back(&job));
    }
  }
  session.for_each(batches.size(), [&](std::size_t at) {
    if (auto& [members, original, sharing] = batches[at]; members.size() > 1) {
      const Batch& batch = batches_[first + at];
      original = read(inputs_.model, *batch.front());
      sharing = std::make_unique<MutantSharing>(*original, batch, original->may_run_as_slice(batch),
                                                criterion_.runs);
    }
  });
  session.for_each(open.size(), [&](std::size_t at) {
    Job& job = *open[at];
    try {
      if (const MutantSharing* sharing = batches[job.batch - first].sharing.get()) {
        job.shared = sharing->compare(*job.read->version, job.order.runs_as_slice);
      }
    } catch (const InputError&) {
      job.shared = {};  // `carry_out` meets the error too, and reports it
    }
  });
  session.for_each(batches.size(), [&](std::size_t at) {
    if (batches[at].sharing) {
      share_within(batches[at].jobs, *batches[at].sharing, session);
    }
  });
}

MutableModel::Assignment MutableModel::assignment_of(Job& job, mutation::Session& session) const {
  MutantOrder order = job.order;
  for (const std::size_t test : order.tests) {
    order.originals.push_back(samples_[test]);
    order.unchanged_runs.push_back(job.shared.unchanged_runs[&tests_[test]]);
  }
  return {std::move(order), *job.read, job.shared,
          [this, &job, &session](std::size_t test, Trial trial) {
            mutation::TrialSlot(keys_[test], job.identity, baseline_of(samples_[test]),
                                job.order.is_observed)
                .keep(trial, session);
            take(job, test, std::move(trial), session);
          }};
}

void MutableModel::run_group(std::span<Job* const> jobs, mutation::Session& session) const {
  std::vector<Assignment> assignments;
  assignments.reserve(jobs.size());
  for (Job* job : jobs) {
    assignments.push_back(assignment_of(*job, session));
  }
  session.hand_out([&] { carry_out(assignments, session); },
                   [&] { return bytes_for(assignments.front().order); },
                   [&](const std::string& reply) {
                     const MutantResult result = result_in(reply);
                     session.steps += result.steps;
                     assignments.front().conclude(
                         result.test, mutation::decoded_trial(result.trial).value_or(Trial{}));
                   });
}

void MutableModel::run_round(std::span<Job> jobs, mutation::Session& session) const {
  session.for_each(jobs.size(), [&](std::size_t at) { read_for(jobs[at]); });
  session.for_each(jobs.size(), [&](std::size_t at) { write_order(jobs[at], session); });
  // The tasks of a timed automaton are small, and so the cache has most of a mutant's.
  if (code_ && !original_->subject().model().is_timed()) {
    share_work(jobs, session);
  }
  // A chain makes its runs in batches, and a rank is sent one mutant at a time.
  const bool may_interleave = !kind().is_one_routine && session.options().rank_pool == nullptr;
  std::vector<Job*> open;
  std::vector<OpenJob> to_group;
  for (Job& job : jobs) {
    if (job.order.tests.empty()) {
      continue;
    }
    const std::int64_t runs = criterion_.runs * std::ssize(batches_[job.batch]);
    const double seconds = seconds_of_runs_[job.batch].value_or(infinity);
    open.push_back(&job);
    to_group.push_back(
        {job.batch, &job.shared, may_interleave ? largest_group_for(runs, seconds) : 1});
  }
  const std::vector<std::vector<std::size_t>> groups = groups_of(to_group, session.worker_slots());
  session.for_each_on_worker_slots(groups.size(), [&](std::size_t at) {
    std::vector<Job*> members(groups[at].size());
    std::ranges::transform(groups[at], members.begin(), [&](std::size_t job) { return open[job]; });
    run_group(members, session);
  });
}

std::vector<std::vector<Trial>> MutableModel::run_trials(
    const mutation::PendingMutants& pending_mutants, mutation::Session& session) {
  session.expect((std::ssize(pending_mutants) + 1) * std::ssize(tests_) * criterion_.runs);
  observed_part_ = original_->observed_part(varied_);
  const std::string asked = question();
  for (const ParameterTest& test : tests_) {
    keys_.push_back(stable_hash_of(asked, spelt_out(test.settings, true)));
  }
  samples_.resize(tests_.size());
  // One at a time, so that the failure that is reported is the first.
  for (const Batch& batch : batches_) {
    seconds_of_runs_.push_back(within(
        *batch.front(), [&] { return run_original(batch, std::ssize(pending_mutants), session); }));
  }
  note_cut_offs();

  // Threads wait for each other at the end of a round, so each should have more than one job in it.
  const std::size_t usual_size =
      std::max(std::min<std::size_t>(most_kept_size / original_->size(), 512),
               2 * static_cast<std::size_t>(session.worker_slots()));
  const std::size_t count = pending_mutants.size();
  // Each round compiles its own schemata, so a small rest is spread over the others.
  const std::size_t total = count * batches_.size();
  const std::size_t rounds = std::max<std::size_t>((total + usual_size / 2) / usual_size, 1);
  const std::size_t round_size = (total + rounds - 1) / rounds;
  std::vector<ObservedPart> observed_parts(count);
  std::vector trials(count, std::vector<Trial>(tests_.size()));
  for (std::size_t next = 0; next < total && !session.is_stopping();) {
    std::vector<Job> jobs;
    for (; next < total && jobs.size() < round_size; ++next) {
      const std::size_t at = next % count;
      jobs.push_back({*pending_mutants[at], next / count, observed_parts[at], trials[at]});
    }
    run_round(jobs, session);
  }
  return trials;
}

}  // namespace sosie::subjects
