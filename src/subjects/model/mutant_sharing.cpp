// Decides which mutants are probed, and which are compiled together.
//
// Probes make the original's runs once more, and slower. So a few pilot runs first find the mutants
// that mostly leave a run unchanged, and all runs are probed only if enough of those are found. A
// schema runs a little slower than a mutant's own program, and more so the more it adds to the
// original's. So it takes only a few mutants, which change the same routines and are neighbours in
// the text.

#include "subjects/model/mutant_sharing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/variants/probes.hpp"
#include "runs/run_loop.hpp"
#include "support/fingerprint.hpp"

namespace sosie::subjects {
namespace {

std::vector<const engine::Patch*> patches_of(const std::vector<SharedWork*>& mutants) {
  std::vector<const engine::Patch*> patches;
  for (const SharedWork* mutant : mutants) {
    if (mutant->patch) {
      patches.push_back(&*mutant->patch);
    }
  }
  return patches;
}

/// The same settings may resolve to other values in a mutant, as when it reorders an enum.
void add_request(const Request& request, Fingerprint& digest) {
  const auto& [team, attributes, link_values] = request.setup;
  digest.add(fmt::format("request {} {}", request.seed, request.max_steps));
  if (team) {
    digest.add(fmt::format("team {}; {}", fmt::join(team->constituents, " "),
                           fmt::join(team->links, " ")));
  }
  for (const auto& [constituent, attribute, value] : attributes) {
    digest.add(fmt::format("attribute {} {} {}", constituent, attribute, value));
  }
  for (const auto& [link, property, value] : link_values) {
    digest.add(fmt::format("link {} {} {}", link, static_cast<int>(property), value));
  }
}

/// The original with probes for some mutants, which serves all tests of a batch.
class ProbedOriginal {
 public:
  ProbedOriginal(ModelVersion& original, const MutantSharing::Batch& batch, bool as_slice,
                 const std::vector<SharedWork*>& mutants, std::int64_t runs)
      : original_(original),
        probes_(patches_of(mutants)),
        mutants_(mutants.size()),
        simulator_(original.simulator(
            batch, as_slice, nullptr,
            {[this](engine::Lowered& lowered) { probes_.apply(lowered); }, true})) {
    simulator_->anticipate(runs, 1);
  }

  /// Gives for each mutant whether each of these runs is unchanged. It gives fewer runs if the
  /// session stops.
  std::vector<std::vector<bool>> probe(const ParameterTest& test, std::int64_t first,
                                       std::int64_t runs, mutation::Session& session) {
    const Request request = original_.subject().request(test.settings, original_.goals());
    std::vector<std::vector<bool>> unchanged(mutants_);
    const auto take = [&](std::int64_t /*run*/, std::span<const Outcome> outcomes) {
      session.steps += std::ranges::max(outcomes, {}, &Outcome::steps).steps;
      const std::vector<bool> differences = probes_.take_differences();
      for (std::size_t at = 0; at < mutants_; ++at) {
        unchanged[at].push_back(!differences[at]);
      }
      return !session.is_stopping();
    };
    RunLoop loop(*simulator_, request, session.interrupt());
    loop.make(first, runs, loop.all_goals(), take);
    return unchanged;
  }

 private:
  const ModelVersion& original_;
  engine::Probes probes_;
  std::size_t mutants_;
  std::unique_ptr<Simulator> simulator_;
};

std::vector<std::size_t> changed_routines(const engine::Patch& patch) {
  std::vector<std::size_t> numbers(patch.routines.size());
  std::ranges::transform(patch.routines, numbers.begin(), &engine::RoutinePatch::routine);
  return numbers;
}

void join_in_schema(const engine::Program& original, const std::vector<SharedWork*>& members,
                    std::optional<double> seconds_of_runs) {
  if (members.size() < 2) {
    return;
  }
  const auto program = std::make_shared<SharedProgram>(original, patches_of(members));
  const double cost = engine::CompiledProgram::expected_seconds(program->schema.program());
  if (cost >= seconds_of_runs.value_or(infinity) * static_cast<double>(members.size())) {
    return;
  }
  for (std::size_t at = 0; at < members.size(); ++at) {
    members[at]->program = program;
    members[at]->member = at;
  }
}

}  // namespace

engine::Rewrite SharedWork::rewrite(engine::CodeCache* cache) const {
  if (!program) {
    return {};
  }
  std::call_once(program->is_compiled, [&] {
    try {
      const engine::Schema& schema = program->schema;
      const engine::CompiledProgram changed(schema.program(), cache);
      // Members use the routines that they leave unchanged. All have changed a single one.
      if (schema.original().routines.size() > 1) {
        const engine::CompiledProgram unchanged(schema.original(), cache);
      }
    } catch (const Interrupted&) {
      return;  // no run will be made
    }
  });
  return {[this](engine::Lowered& lowered) { program->schema.apply(member, lowered); }};
}

MutantSharing::MutantSharing(ModelVersion& original, const Batch& batch, bool as_slice,
                             std::int64_t runs)
    : original_(original), batch_(batch), as_slice_(as_slice), runs_(runs) {
  engine::Lowered lowered = original.lowered(batch, as_slice);
  surroundings_ = surroundings_of(original, as_slice, lowered);
  program_ = std::move(lowered.program);
}

std::string MutantSharing::surroundings_of(ModelVersion& version, bool as_slice,
                                           const engine::Lowered& lowered) const {
  const std::string digest =
      engine::surroundings_of(version.entity_table(batch_, as_slice), lowered);
  if (digest.empty()) {
    return "";
  }
  Fingerprint with_tests;
  with_tests.add(digest);
  for (const ParameterTest* test : batch_) {
    add_request(version.subject().request(test->settings, version.goals()), with_tests);
  }
  return with_tests.text();
}

SharedWork MutantSharing::compare(ModelVersion& mutant, bool as_slice) const {
  const engine::Lowered lowered = mutant.lowered(batch_, as_slice);
  SharedWork work{engine::patch_between(program_, lowered.program)};
  work.differs_only_in_code = work.patch && !surroundings_.empty() &&
                              surroundings_ == surroundings_of(mutant, as_slice, lowered);
  return work;
}

void MutantSharing::find_unchanged_runs(const Batch& tests, std::vector<SharedWork*> mutants,
                                        mutation::Session& session) {
  constexpr std::int64_t pilot_runs = 8;
  // Probing all runs costs about as much as to run two mutants.
  constexpr std::int64_t least_saving = 3;
  std::erase_if(mutants, [](const SharedWork* one) { return !one->differs_only_in_code; });
  if (std::ssize(mutants) < least_saving) {
    return;
  }
  ProbedOriginal pilot(original_, batch_, as_slice_, mutants, pilot_runs);
  std::vector<std::int64_t> counts(mutants.size());
  for (std::int64_t run = 0; run < pilot_runs; ++run) {
    const ParameterTest& test =
        *tests[static_cast<std::size_t>(run * std::ssize(tests) / pilot_runs)];
    const std::vector<std::vector<bool>> unchanged = pilot.probe(test, run, 1, session);
    for (std::size_t at = 0; at < mutants.size(); ++at) {
      counts[at] += std::ranges::count(unchanged[at], true);
    }
  }
  std::vector<SharedWork*> chosen;
  std::int64_t saved = 0;
  for (std::size_t at = 0; at < mutants.size(); ++at) {
    if (2 * counts[at] >= pilot_runs) {
      chosen.push_back(mutants[at]);
      saved += counts[at];
    }
  }
  if (saved < least_saving * pilot_runs) {
    return;
  }
  ProbedOriginal probed(original_, batch_, as_slice_, chosen, runs_ * std::ssize(tests));
  for (const ParameterTest* test : tests) {
    std::vector<std::vector<bool>> unchanged = probed.probe(*test, 0, runs_, session);
    for (std::size_t at = 0; at < chosen.size(); ++at) {
      chosen[at]->unchanged_runs[test] = std::move(unchanged[at]);
    }
  }
}

bool MutantSharing::has_runs_to_make(const SharedWork& mutant) const {
  return mutant.unchanged_runs.size() < batch_.size() ||
         std::ranges::any_of(
             mutant.unchanged_runs,
             [](const auto& of_test) { return std::ranges::count(of_test.second, false) > 0; });
}

void MutantSharing::join(const std::vector<SharedWork*>& mutants,
                         std::optional<double> seconds_of_runs) const {
  constexpr double least_share_of_compiling = 0.1;
  constexpr std::size_t least_room = 400;
  // Fewer mutants are not worth a compilation of their own.
  constexpr std::size_t enough_members = 8;
  if (engine::CompiledProgram::expected_seconds(program_) <
      least_share_of_compiling * seconds_of_runs.value_or(0)) {
    return;
  }
  std::map<std::vector<std::size_t>, std::vector<SharedWork*>> by_routines;
  for (SharedWork* mutant : mutants) {
    // A mutant without changed routines finds the original's in the cache.
    if (mutant->patch && !mutant->patch->routines.empty() && has_runs_to_make(*mutant)) {
      by_routines[changed_routines(*mutant->patch)].push_back(mutant);
    }
  }
  std::vector<SharedWork*> members;
  std::size_t added = 0;
  for (const auto& [routines, alike] : by_routines) {
    const std::size_t room =
        std::max(least_room, program_.routines[routines.front()].code.size() / 2);
    for (SharedWork* mutant : alike) {
      if (members.size() == engine::Schema::most_members || added + mutant->patch->size() > room ||
          (mutant == alike.front() && members.size() >= enough_members)) {
        join_in_schema(program_, std::exchange(members, {}), seconds_of_runs);
        added = 0;
      }
      members.push_back(mutant);
      added += mutant->patch->size();
    }
  }
  join_in_schema(program_, members, seconds_of_runs);
}

}  // namespace sosie::subjects
