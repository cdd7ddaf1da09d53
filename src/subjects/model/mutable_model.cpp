#include "subjects/model/mutable_model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analyses/mutation/models/operators.hpp"
#include "analyses/mutation/models/question.hpp"
#include "analyses/mutation/models/stored_trials.hpp"
#include "subjects/model/absent_reads.hpp"
#include "subjects/model/slice_guard.hpp"
#include "support/fingerprint.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

using mutation::Series;
using mutation::Trial;

std::string spelt_out(const Settings& settings, bool with_attributes) {
  std::vector<std::string> items;
  for (const Setting& setting : settings) {
    if (with_attributes || !setting.is_attribute()) {
      items.push_back(setting.name + "=" + setting.value);
    }
  }
  return join(items, ",");
}

std::set<std::string> varied_in(const std::vector<ParameterTest>& tests) {
  std::map<std::pair<std::string, std::string>, std::size_t> counts;
  for (const ParameterTest& test : tests) {
    for (const Setting& setting : test.settings) {
      ++counts[{setting.name, setting.value}];
    }
  }
  std::set<std::string> names;
  for (const auto& [setting, count] : counts) {
    if (count < tests.size()) {
      names.insert(setting.first);
    }
  }
  return names;
}

template <typename Work>
auto within(const ParameterTest& test, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw test.placed(error);
  }
}

void check_attributes(const ParameterTest& test, const LoadedModel& subject) {
  for (std::size_t at = 0; at < test.cells.size(); ++at) {
    try {
      Setup setup;
      if (test.settings[at].is_attribute()) {
        add_setting(subject.entity_table(), test.settings[at].name, test.settings[at].value, setup);
      }
    } catch (const InputError& error) {
      throw test.placed_at(at, error);
    }
  }
}

bool can_reach_step_limit(const Model& model, const Property& goal, const Request& request) {
  const double last_tick = model.last_tick() ? static_cast<double>(*model.last_tick()) : infinity;
  return !model.is_discrete() ||
         std::min(horizon_of(goal), last_tick) > static_cast<double>(request.max_steps);
}

/// For a mutant that no goal observes, any difference in the outcomes is chance. It may still fail
/// or time out.
void disregard_outcomes(Trial& trial) {
  if (trial.end == Trial::End::compared) {
    trial = {.end = Trial::End::compared, .is_observed = false};
  }
}

}  // namespace

MutableModel::MutableModel(ModelOptions options, const std::vector<std::string>& test_paths,
                           const mutation::StatisticalCriterion& criterion,
                           std::optional<bool> is_more_better, bool reuses)
    : options_(std::move(options)),
      criterion_(criterion),
      inputs_(options_),
      word_hash_(inputs_.model),
      tests_(read_parameter_tests(test_paths, single_settings(options_.settings), inputs_.model,
                                  inputs_.sources)),
      varied_(varied_in(tests_)) {
  no_difference = "no run had another outcome";
  no_way_to_differ = "it differs from the original only in comments and layout";
  if (inputs_.slice_record && inputs_.slice_record->sampling) {
    throw InputError::about_file(options_.path,
                                 "a dynamic slice lacks what a mutant might reach; mutate " +
                                     inputs_.slice_record->original);
  }
  within(tests_.front(), [&] { choose_goals(is_more_better); });
  check_tests();
  choose_spared();
  if (reuses && !kind().is_one_routine) {
    code_ = std::make_unique<engine::CodeCache>();
  }
  if (original_->subject().model().is_resolved_uniformly()) {
    notes.emplace_back(uniform_note);
  }
}

void MutableModel::choose_goals(std::optional<bool> is_more_better) {
  LoadedModel subject(options_, inputs_, tests_.front().settings);
  const std::vector<Property> goals = options_.properties.empty()
                                          ? subject.stored_properties(warnings, &notes)
                                          : subject.asked_properties();
  outline_ = subject.reader().outline({});
  if (goals.empty()) {
    throw InputError(
        "mutants are compared by their goals, and the model has none that can be checked",
        hint_at_goals(subject.kind()));
  }
  for (const Property& goal : goals) {
    if (goal.display && !goal.display->kept) {
      throw InputError(goal.span, "this query has no outcome by which to compare mutants");
    }
    // Written out, so that a faulty version cannot change or lack it.
    goals_.push_back(goal.text);
    std::optional<bool> direction = is_more_better;
    if (goal.threshold) {
      direction = goal.threshold->is_lower_bound();
    } else if (!direction && !goal.is_expectation() && subject.kind().are_goals_desired) {
      direction = true;
    }
    outcomes_.push_back({goal.title(), direction});
    is_pass_or_fail_.push_back(!goal.is_expectation() && !goal.is_comparison());
  }
  original_ = read(inputs_.model, tests_.front());
}

void MutableModel::check_tests() {
  std::map<std::string, std::size_t> numbers;
  for (const ParameterTest& test : tests_) {
    const auto [entry, is_new] = numbers.emplace(spelt_out(test.settings, false), batches_.size());
    (is_new ? batches_.emplace_back() : batches_[entry->second]).push_back(&test);
  }
  for (const Batch& batch : batches_) {
    const std::unique_ptr<ModelVersion> version =
        within(*batch.front(), [&] { return read(inputs_.model, *batch.front()); });
    const LoadedModel& subject = version->subject();
    for (const ParameterTest* test : batch) {
      check_attributes(*test, subject);
      within(*test, [&] {
        subject.require_all_settings_used();
        const Request request = subject.request(test->settings, version->goals());
        require_members_present(subject.entity_table(), request.setup.team, version->goals());
        for (const Property& goal : version->goals()) {
          const bool is_number = goal.is_expectation() || goal.is_comparison();
          (is_number ? criterion_.has_numbers : has_pass_or_fail_goal_) = true;
          criterion_.tests_timeouts |= can_reach_step_limit(subject.model(), goal, request);
        }
        if (test == tests_.data()) {
          std::ranges::move(subject.warnings(request.setup), std::back_inserter(warnings));
        }
      });
    }
  }
}

void MutableModel::choose_spared() {
  std::vector<Span> texts;
  bool has_rewards = false;
  for (const Property& goal : original_->goals()) {
    texts.push_back(goal.span);
    has_rewards |= goal.is_expectation();
  }
  if (const Source* properties = inputs_.properties;
      properties != nullptr && kind().has_shared_definitions) {
    texts.push_back(whole_of(*properties));
  }
  spared_ = mutation::definitions_behind(std::move(texts), outline_, has_rewards);
  std::vector<std::string> names;
  for (PartId id = 0; id < outline_.parts().size(); ++id) {
    const Part& part = outline_.parts()[id];
    const auto sets_it = [&](const ParameterTest& test) {
      return std::ranges::find(test.settings, part.name, &Setting::name) != test.settings.end();
    };
    if (part.kind == Part::Kind::constant && std::ranges::all_of(tests_, sets_it)) {
      spared_.insert(id);
    } else if (spared_.contains(id) && part.kind != Part::Kind::label) {
      names.push_back(part.name);
    }
  }
  if (!names.empty()) {
    notes.push_back("what the goals use is not mutated: " + first_few(names));
  }
}

std::size_t MutableModel::number_of(const ParameterTest* test) const {
  return static_cast<std::size_t>(test - tests_.data());
}

std::unique_ptr<ModelVersion> MutableModel::read(const Source& text,
                                                 const ParameterTest& test) const {
  return std::make_unique<ModelVersion>(options_, inputs_, text, test.settings, goals_);
}

std::vector<std::string> MutableModel::tests() const {
  std::vector<std::string> names(tests_.size());
  std::ranges::transform(tests_, names.begin(), &ParameterTest::name);
  return names;
}

mutation::KillCriterion MutableModel::criterion() const {
  return criterion_with(std::nullopt);
}

mutation::KillCriterion MutableModel::criterion_with(
    const std::optional<mutation::DetectableEffect>& effect) const {
  return criterion_.summary(
      criterion_.tests_timeouts
          ? "a run that fails; or significantly more runs that reach the step limit"
          : "a run that fails",
      effect);
}

std::optional<mutation::DetectableEffect> MutableModel::detectable_effect() const {
  if (!criterion_.is_paired || !has_pass_or_fail_goal_) {
    return std::nullopt;
  }
  return mutation::detectable_effect(criterion_, comparisons());
}

std::string MutableModel::system_named(const std::string& name) const {
  const Model& model = original_->subject().model();
  const auto group = std::ranges::find(model.groups(), name, &Group::name);
  return group == model.groups().end() ? name : model.sos().systems[group->system].name;
}

std::vector<mutation::Mutant> MutableModel::mutants(
    const mutation::ReplacementValues& values) const {
  return mutation::mutants_of(original_->subject().reader(), outline_, spared_, values);
}

mutation::Screening MutableModel::screen(const Source& version) const {
  try {
    static_cast<void>(read(version, tests_.front()));
    return {.meaning = fingerprint_of(words_of(version))};
  } catch (const InputError& error) {
    return {.objection = error.cause()};
  }
}

std::string MutableModel::duplicate_key(const mutation::Mutant& mutant) const {
  return std::to_string(word_hash_.of(mutant));
}

/// Only the slice of a `.sos` model keeps each run, and not just their distribution. The mark on a
/// whole one tells it from what released stores have, which was sliced.
std::string MutableModel::identity_of(const Version& version, bool runs_as_slice) const {
  if (runs_as_slice) {
    return version.observed_part.store_key;
  }
  return stable_hash_of(words_of(version.text)) + (kind().slice_keeps_runs ? " whole" : "");
}

/// A digest of what the original's outcomes depend on in all tests.
std::string MutableModel::question() const {
  const std::string digest = stable_hash_of(
      identity_of({inputs_.model, observed_part_}, kind().slice_keeps_runs), join(goals_, "\n"),
      inputs_.properties != nullptr ? stable_hash_of(words_of(*inputs_.properties)) : "",
      join(options_.team, ","),
      fmt::format("{} {} {}", options_.seed, criterion_.runs + criterion_.reference_runs(),
                  options_.max_steps.value_or(-1)));
  return kind().versioned_key(digest, original_->goals());
}

mutation::Baseline MutableModel::baseline_of(const mutation::Samples& samples) const {
  return {criterion_, comparisons(), is_pass_or_fail_, samples};
}

void MutableModel::run_original(const Batch& batch, std::int64_t mutants,
                                mutation::Session& session) {
  const std::unique_ptr<ModelVersion> version = read(inputs_.model, *batch.front());
  const bool as_slice = version->may_run_as_slice(batch);
  Simulator* simulator = nullptr;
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
        simulator = &version->simulator(batch, as_slice, code_.get());
        // Its code will serve the mutants too.
        const std::int64_t versions = code_ ? 1 + mutants : 1;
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
        return;
      }
      samples = std::move(series.samples);
      session.store().put(key, mutation::encoded(*samples));
    }
    samples_[number_of(test)] = std::move(*samples);
    session.settle(criterion_.runs);
  }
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

void MutableModel::run_mutant(const Version& mutant, const Batch& batch, std::vector<Trial>& trials,
                              mutation::Session& session) const {
  MutantOrder order{mutant.text.name, mutant.text.text};
  try {
    order.runs_as_slice =
        kind().slice_keeps_runs && read(mutant.text, *batch.front())->may_run_as_slice(batch);
  } catch (const InputError&) {
    order.runs_as_slice = false;  // `carry_out` meets the error too, and reports it
  }
  const bool is_observed = mutant.observed_part.fingerprint != observed_part_.fingerprint;
  const std::string identity = identity_of(mutant, order.runs_as_slice);
  const auto slot_of = [&](std::size_t test) {
    return mutation::TrialSlot(keys_[test], identity, baseline_of(samples_[test]));
  };
  const auto take = [&](std::size_t test, Trial trial) {
    if (!is_observed) {
      disregard_outcomes(trial);
    }
    trials[test] = std::move(trial);
    session.settle(criterion_.runs);
  };
  for (const ParameterTest* row : batch) {
    const std::size_t test = number_of(row);
    if (!is_observed && order.runs_as_slice) {
      take(test, {.end = Trial::End::compared});  // its runs would be the original's
    } else if (Trial stored = slot_of(test).recall(session); stored.end != Trial::End::not_run) {
      session.recalled += criterion_.runs;
      take(test, std::move(stored));
    } else {
      order.tests.push_back(test);
      order.originals.push_back(samples_[test]);
    }
  }
  if (order.tests.empty()) {
    return;
  }
  const auto conclude = [&](std::size_t test, Trial trial) {
    slot_of(test).keep(trial, session);
    take(test, std::move(trial));
  };
  session.hand_out([&] { carry_out(order, session, conclude); }, [&] { return bytes_for(order); },
                   [&](const std::string& reply) {
                     const MutantResult result = result_in(reply);
                     session.steps += result.steps;
                     conclude(result.test, mutation::decoded_trial(result.trial).value_or(Trial{}));
                   });
}

void MutableModel::carry_out(const MutantOrder& order, mutation::Session& session,
                             const std::function<void(std::size_t, Trial)>& conclude) const {
  const Source text{order.name, order.text};
  // A slice for fewer tests could drop more than `may_run_as_slice` has allowed for.
  const Batch& batch = *std::ranges::find_if(batches_, [&](const Batch& tests) {
    return std::ranges::count(tests, &tests_.at(order.tests.front())) > 0;
  });
  std::size_t at = 0;
  try {
    const std::unique_ptr<ModelVersion> version = read(text, *batch.front());
    Simulator& simulator = version->simulator(batch, order.runs_as_slice, code_.get());
    simulator.anticipate(criterion_.runs * std::ssize(order.tests), 1);
    for (; at < order.tests.size(); ++at) {
      const Request request =
          version->subject().request(tests_.at(order.tests[at]).settings, version->goals());
      Trial trial =
          mutation::run_trial(simulator, request, baseline_of(order.originals[at]), session);
      if (trial.end != Trial::End::not_run) {
        conclude(order.tests[at], std::move(trial));
      }
    }
  } catch (const InputError& error) {
    for (; at < order.tests.size(); ++at) {
      conclude(order.tests[at], {.end = Trial::End::unfit, .detail = error.cause()});
    }
  }
}

void MutableModel::serve(const std::string& request, const ranks::Say& say,
                         const std::atomic<bool>& stop) const {
  mutation::Store nowhere(std::nullopt, "");
  mutation::Session session({.interrupt = &stop}, nowhere);
  carry_out(order_in(request), session, [&](std::size_t test, const Trial& trial) {
    say(bytes_for(MutantResult{test, mutation::encoded(trial), session.steps.exchange(0)}));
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
    within(*batch.front(), [&] { run_original(batch, std::ssize(pending_mutants), session); });
  }
  note_cut_offs();
  std::vector<ObservedPart> observed_parts(pending_mutants.size());
  session.for_each(pending_mutants.size(), [&](std::size_t at) {
    const Source text = text_of(*pending_mutants[at]);
    observed_parts[at] = read(text, tests_.front())->observed_part(varied_);
  });
  std::vector trials(pending_mutants.size(), std::vector<Trial>(tests_.size()));
  session.for_each_on_worker_slots(pending_mutants.size() * batches_.size(), [&](std::size_t task) {
    const std::size_t at = task / batches_.size();
    const Source text = text_of(*pending_mutants[at]);
    run_mutant({text, observed_parts[at]}, batches_[task % batches_.size()], trials[at], session);
  });
  return trials;
}

}  // namespace sosie::subjects
