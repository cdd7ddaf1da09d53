#include "subjects/model/mutable_model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analyses/mutation/models/operators.hpp"
#include "analyses/mutation/models/question.hpp"
#include "subjects/model/absent_reads.hpp"
#include "subjects/model/slice_guard.hpp"
#include "support/fingerprint.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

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

}  // namespace

std::string spelt_out(const Settings& settings, bool with_attributes) {
  std::vector<std::string> items;
  for (const Setting& setting : settings) {
    if (with_attributes || !setting.is_attribute()) {
      items.push_back(setting.name + "=" + setting.value);
    }
  }
  return join(items, ",");
}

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
  // A few runs cost little beside reading a mutant, and their means say more than a verdict.
  constexpr std::int64_t few_runs = 100;
  has_many_runs_ = criterion_.runs > few_runs;
  criterion_.stops_early = criterion_.is_paired && has_many_runs_;
  if (reuses) {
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

mutation::Screening MutableModel::screen_mutant(const mutation::Mutant& mutant) const {
  auto kept = std::make_unique<ReadMutant>(ReadMutant{text_of(mutant)});
  try {
    kept->version = read(kept->text, tests_.front());
  } catch (const InputError& error) {
    return {.objection = error.cause()};
  }
  mutation::Screening screening{.meaning = fingerprint_of(words_of(kept->text))};
  const std::scoped_lock lock(screened_mutex_);
  if (const std::size_t size = kept->version->size(); screened_size_ + size <= most_kept_size) {
    screened_size_ += size;
    screened_[mutant.id] = std::move(kept);
  }
  return screening;
}

std::string MutableModel::duplicate_key(const mutation::Mutant& mutant) const {
  return std::to_string(word_hash_.of(mutant));
}

}  // namespace sosie::subjects
