// Interleaved trials. The mutants of a group each make their first run, then each its second, and
// so on. Runs with one number draw the same random numbers, and these mutants have mostly the same
// native code. So the processor has just seen most branches of a run taken the same way, and
// predicts even those that depend on chance. A run depends on no other, so no result changes.

#include <algorithm>
#include <chrono>
#include <list>

#include "analyses/mutation/models/stored_trials.hpp"
#include "subjects/model/mutable_model.hpp"

namespace sosie::subjects {
namespace {

/// The runs of an order that are not known to be the original's.
std::int64_t runs_to_make(const MutantOrder& order, std::int64_t runs) {
  std::int64_t count = 0;
  for (const std::vector<bool>& is_unchanged : order.unchanged_runs) {
    count += runs - std::ranges::count(is_unchanged, true);
  }
  return count;
}

}  // namespace

/// Makes the trials of one assignment, test by test.
class MutableModel::Runner {
 public:
  Runner(const MutableModel& model, const Assignment& assignment, const Batch& batch,
         mutation::Session& session)
      : model_(model),
        assignment_(assignment),
        order_(assignment.order),
        batch_(batch),
        session_(session) {}

  /// Whether the trial that it is making, or will make next, is in this test.
  [[nodiscard]] bool is_at(std::size_t test) const {
    return at_ < order_.tests.size() && order_.tests[at_] == test;
  }

  /// Takes up to `count` runs of that trial.
  void advance(std::int64_t count) {
    try {
      if (!trial_) {
        begin_trial();
      }
      if (!trial_->advance(count)) {
        conclude(trial_->finish());
      }
    } catch (const InputError& error) {
      while (at_ < order_.tests.size()) {
        conclude({.end = mutation::Trial::End::unfit, .detail = error.cause()});
      }
    }
  }

 private:
  void begin_trial() {
    const mutation::StatisticalCriterion& criterion = model_.criterion_;
    const std::int64_t own_runs = runs_to_make(order_, criterion.runs);
    const bool may_stop = criterion.stops_early && order_.is_observed;
    auto& [text, version] = assignment_.mutant;
    if (!version) {
      version = model_.read(text, *batch_.front());
    }
    if (!simulator_) {
      engine::CodeCache* const cache = model_.code_.get();
      simulator_ = version->simulator(batch_, order_.runs_as_slice, cache,
                                      assignment_.shared.rewrite(cache));
      simulator_->anticipate(may_stop ? 0 : own_runs, 1);
    }
    const ParameterTest& test = model_.tests_.at(order_.tests[at_]);
    trial_ = std::make_unique<mutation::OngoingTrial>(
        *simulator_, version->subject().request(test.settings, version->goals()),
        model_.baseline_of(order_.originals[at_]),
        mutation::TrialPlan{may_stop, order_.unchanged_runs[at_], own_runs}, session_);
  }

  void conclude(mutation::Trial trial) {
    trial_.reset();
    if (trial.end != mutation::Trial::End::not_run) {
      assignment_.conclude(order_.tests[at_], std::move(trial));
    }
    if (++at_ == order_.tests.size()) {
      simulator_.reset();
    }
  }

  const MutableModel& model_;
  const Assignment& assignment_;
  const MutantOrder& order_;
  const Batch& batch_;
  mutation::Session& session_;
  /// The place of the current test in the order.
  std::size_t at_ = 0;
  std::unique_ptr<Simulator> simulator_;
  std::unique_ptr<mutation::OngoingTrial> trial_;
};

void MutableModel::carry_out(std::span<const Assignment> assignments,
                             mutation::Session& session) const {
  // A slice for fewer tests could drop more than `may_run_as_slice` has allowed for.
  const Batch& batch = *std::ranges::find_if(batches_, [&](const Batch& tests) {
    return std::ranges::count(tests, &tests_.at(assignments.front().order.tests.front())) > 0;
  });
  std::list<Runner> runners;
  for (const Assignment& assignment : assignments) {
    runners.emplace_back(*this, assignment, batch, session);
  }
  for (const ParameterTest* row : batch) {
    // An interruption loses the trials that are under way, so long ones are finished one by one.
    constexpr std::chrono::seconds longest_interleaving(5);
    const auto deadline = std::chrono::steady_clock::now() + longest_interleaving;
    const auto is_active = [test = number_of(row)](const Runner& one) { return one.is_at(test); };
    while (!session.is_stopping() && std::ranges::any_of(runners, is_active)) {
      const bool interleaves = std::ranges::count_if(runners, is_active) > 1 &&
                               std::chrono::steady_clock::now() < deadline;
      for (Runner& runner : runners) {
        if (is_active(runner) && !session.is_stopping()) {
          runner.advance(interleaves ? 1 : criterion_.runs);
        }
      }
    }
  }
}

void MutableModel::serve(const std::string& request, const ranks::Say& say,
                         const std::atomic<bool>& stop) const {
  mutation::Store nowhere(std::nullopt, "");
  mutation::Session session({.interrupt = &stop}, nowhere);
  const MutantOrder order = order_in(request);
  ReadMutant mutant{{order.name, order.text}};
  const SharedWork nothing;
  const Assignment assignment{
      order, mutant, nothing, [&](std::size_t test, const mutation::Trial& trial) {
        say(bytes_for(MutantResult{test, mutation::encoded(trial), session.steps.exchange(0)}));
      }};
  carry_out({&assignment, 1}, session);
}

}  // namespace sosie::subjects
