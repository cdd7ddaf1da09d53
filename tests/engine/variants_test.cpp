// Schemata and probes, against the runs of each variant's own program.

#include <gtest/gtest.h>

#include <fmt/core.h>

#include "campaigns.hpp"
#include "engine/random_models.hpp"
#include "engine/simulated_model.hpp"
#include "engine/variants/probes.hpp"
#include "engine/variants/schema.hpp"
#include "runs/run_loop.hpp"
#include "subjects/model/mutable_model.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using engine::Executor;
using engine::Lowered;

/// A model with some variants, each of which has a patch.
class Variants {
 public:
  static constexpr std::int64_t runs = 12;

  Variants(const std::string& text, Words goals)
      : goals_(std::move(goals)), original_(text, {goals_}), lowered_(lowered_of(original_)) {}

  /// Leaves out a variant that is invalid, or too unlike the original.
  void add(const std::string& text) {
    try {
      auto model = std::make_unique<SimulatedModel>(text, Questions{goals_});
      const Lowered lowered = lowered_of(*model);
      if (std::optional<engine::Patch> patch = patch_between(lowered_.program, lowered.program)) {
        const std::string own = surroundings_of(model->entity_table(), lowered);
        const bool is_alike =
            !own.empty() && own == surroundings_of(original_.entity_table(), lowered_);
        members_.push_back({std::move(model), std::move(*patch), is_alike});
      }
    } catch (const InputError&) {
      return;
    }
  }

  [[nodiscard]] std::size_t size() const { return members_.size(); }

  void expect_schema_makes_their_runs(Executor executor, engine::CodeCache& cache) {
    const engine::Schema schema(lowered_.program, patches());
    for (std::size_t at = 0; at < size(); ++at) {
      SimulatedModel& model = *members_[at].model;
      // As an observer it keeps a chain from making its runs by another method.
      engine::Engine shared(model.entity_table(), model.observation, executor, &cache,
                            {[&](Lowered& lowered) { schema.apply(at, lowered); }, true});
      EXPECT_EQ(runs_of(shared), runs_of(model.plain())) << at;
    }
  }

  /// Gives for each variant the number of runs that the probes find unchanged.
  std::vector<int> expect_probes_miss_no_change(Executor executor) {
    engine::Probes probes(patches());
    engine::Engine probed(original_.entity_table(), original_.observation, executor, nullptr,
                          {[&](Lowered& lowered) { probes.apply(lowered); }, true});
    std::vector<std::vector<bool>> differences;
    const Words original =
        runs_of(probed, [&] { differences.push_back(probes.take_differences()); });
    EXPECT_EQ(original, runs_of(original_.plain()));
    std::vector<int> counts(size());
    for (std::size_t at = 0; at < size(); ++at) {
      const Words own = runs_of(members_[at].model->plain());
      for (std::size_t run = 0; members_[at].is_alike && run < own.size(); ++run) {
        if (!differences[run][at] && !original[run].starts_with("failed")) {
          EXPECT_EQ(own[run], original[run]) << at;
          ++counts[at];
        }
      }
    }
    return counts;
  }

 private:
  struct Member {
    std::unique_ptr<SimulatedModel> model;
    engine::Patch patch;
    bool is_alike = false;
  };

  static Lowered lowered_of(const SimulatedModel& model) {
    return engine::lower(model.entity_table(), model.observation);
  }

  [[nodiscard]] std::vector<const engine::Patch*> patches() const {
    std::vector<const engine::Patch*> all(size());
    std::ranges::transform(members_, all.begin(), [](const Member& one) { return &one.patch; });
    return all;
  }

  static Words runs_of(Simulator& simulator, const std::function<void()>& after_each = [] {}) {
    const Request request{.max_steps = 60};
    RunLoop loop(simulator, request, never_set);
    Words texts;
    for (std::int64_t run = 0; run < runs; ++run) {
      const JobEnd end = loop.make_one(run);
      std::string& text = texts.emplace_back();
      if (end.failure) {
        text = "failed: " + render(end.failure->diagnostic);
      }
      for (const Outcome& outcome : end.failure ? std::span<const Outcome>() : loop.outcomes()) {
        text += fmt::format("{} {} {};", outcome.value, outcome.steps, outcome.cut_off);
      }
      after_each();
    }
    return texts;
  }

  Words goals_;
  SimulatedModel original_;
  Lowered lowered_;
  std::vector<Member> members_;
};

constexpr const char* queue = R"(ctmc
module queue
  n : [0..5]; spare : bool;
  [] n < 5 & !spare -> 2 : (n'=n+1);
  [] n > 0 -> 3 : (n'=n-1);
  [] spare -> 7 : (n'=0);
endmodule)";

TEST(Schema, CompilesAChainOnceForItsVariants) {
  Variants variants(queue, {"P=? [ F<=4 n=5 ]"});
  for (const char* rate : {"4 :", "5 :", "n+1 :"}) {
    variants.add(replace_all(queue, "2 :", rate));
  }
  variants.add(replace_all(queue, "n > 0", "n >= 0"));
  ASSERT_EQ(variants.size(), 4);
  engine::CodeCache cache;
  variants.expect_schema_makes_their_runs(Executor::compile, cache);
  EXPECT_EQ(cache.routine_count(), 1);
}

TEST(Schema, LeavesAMemberTheRoutinesThatItDoesNotChange) {
  const auto lowered_with = [](int left, int right) {
    const SimulatedModel model(fmt::format(R"(environment {{ var n = 0; }}
      system Left {{ step {{ n += {}; }} }} system Right {{ step {{ n -= {}; }} }}
      constituents {{ left: Left; right: Right; }} ticks 3;)",
                                           left, right),
                               {{"E=? [ n ]"}});
    return engine::lower(model.entity_table(), model.observation);
  };
  const Lowered original = lowered_with(2, 3);
  Lowered member = lowered_with(4, 3);
  const engine::Patch own = patch_between(original.program, member.program).value();
  const engine::Patch other = patch_between(original.program, lowered_with(2, 5).program).value();
  const engine::Schema schema(original.program, {&own, &other});
  schema.apply(0, member);
  const std::size_t left = own.routines.at(0).routine;
  const std::size_t right = other.routines.at(0).routine;
  EXPECT_EQ(code_key_of(member.program, left), code_key_of(schema.program(), left));
  EXPECT_EQ(code_key_of(member.program, right), code_key_of(original.program, right));
}

TEST(CachedCode, IsUsedFromTheFirstRunOn) {
  const SimulatedModel model(queue, {{"P=? [ F<=1 n=5 ]"}});
  const Lowered lowered = engine::lower(model.entity_table(), model.observation);
  engine::CodeCache cache;
  EXPECT_EQ(engine::Tiering(lowered.program, Executor::automatic, &cache).compiled(), nullptr);
  const engine::CompiledProgram compiled(lowered.program, &cache);
  EXPECT_NE(engine::Tiering(lowered.program, Executor::automatic, &cache).compiled(), nullptr);
  EXPECT_EQ(engine::Tiering(lowered.program, Executor::interpret, &cache).compiled(), nullptr);
}

TEST(Probes, FindTheRunsInWhichAnEditChangesNoValue) {
  Variants variants(queue, {"P=? [ F<=4 n=5 ]"});
  variants.add(replace_all(queue, "n < 5", "n != 5"));
  variants.add(replace_all(queue, "7 :", "9 :"));
  variants.add(replace_all(queue, "(n'=0)", "(n'=1)"));
  variants.add(replace_all(queue, "2 :", "4 :"));
  for (const Executor executor : {Executor::interpret, Executor::compile}) {
    EXPECT_THAT(variants.expect_probes_miss_no_change(executor), ElementsAre(12, 12, 12, 0));
  }
}

TEST(Probes, DoNotServeAVariantWithOtherLinksOrStreams) {
  const std::string model = R"(message A { n: int; } message B { n: int; }
    environment { var got = 0; }
    system Node { step { for a in received(A) { got += 1; } if chance(0.5)@one { send A(1); } } }
    constituents { node: Node[2]; } links { node[0] -> node[1] { delay = 1; } }
    goal got: E=? [ got at 4 ];)";
  Variants variants(model, {"got"});
  variants.add(replace_all(model, "delay = 1", "delay = 2"));
  variants.add(replace_all(model, "@one", "@two"));
  ASSERT_EQ(variants.size(), 2);
  variants.add(replace_all(model, "send A", "send B"));
  const std::vector<int> counts = variants.expect_probes_miss_no_change(Executor::interpret);
  EXPECT_EQ(counts[0] + counts[1], 0);
}

class RandomVariants : public testing::TestWithParam<ModelGrower> {};

TEST_P(RandomVariants, RunAsTheirOwnProgramsDo) {
  constexpr unsigned models = 4;
  constexpr std::size_t mutants_of_each = 20;
  int unchanged = 0;
  for (unsigned seed = 0; seed < models; ++seed) {
    RandomModel model = GetParam()(seeded(seed));
    // Half of the models lose their nested goals, with which no variant is probed.
    std::erase_if(model.goals, [&](const std::string& goal) {
      const SimulatedModel alone(model.text, {{goal}});
      return seed % 2 == 0 &&
             engine::lower(alone.entity_table(), alone.observation).goals[0].nested != nullptr;
    });
    SCOPED_TRACE(model.text);
    const TempFile file("model", model.text);
    const subjects::MutableModel subject({.path = file.path(), .properties = model.goals}, {}, {},
                                         {}, false);
    const std::vector<mutation::Mutant> mutants = subject.mutants(mutation::ReplacementValues({}));
    Variants variants(model.text, model.goals);
    for (std::size_t at = 0; at < mutants.size(); at += 1 + mutants.size() / mutants_of_each) {
      variants.add(text_of(mutants[at]).text);
    }
    const Executor executor = seed == 0 ? Executor::compile : Executor::interpret;
    engine::CodeCache cache;
    variants.expect_schema_makes_their_runs(executor, cache);
    for (const int count : variants.expect_probes_miss_no_change(executor)) {
      unchanged += count;
    }
  }
  EXPECT_GT(unchanged, 0);
}

INSTANTIATE_TEST_SUITE_P(Kinds, RandomVariants,
                         testing::Values(random_sos_model, random_messengers, random_prism_model,
                                         random_protocol));

TEST(UnchangedRuns, AreNoneWhereASettingMeansAnotherValue) {
  const auto text_with = [](const char* first, const char* second, int number) {
    return fmt::format(R"(enum Gear {{ {0}, {1} }} const unused = {2}; environment {{ var n = 0; }}
      system Cart(gear: Gear) {{ step {{ if gear == {0} {{ n += 1; }} }} }}
      constituents {{ cart: Cart {{ gear = {0}; }} }} ticks 2; goal moves: P=? [ F n > 0 ];)",
                       first, second, number);
  };
  const TempFile model("cart.sos", text_with("low", "high", 0));
  for (int number = 1; number <= 3; ++number) {
    static_cast<void>(
        model.beside(fmt::format("faults/{}.sos", number), text_with("high", "low", number)));
  }
  const json report = json_of({"mutate", model.path(), "--mutants", model.folder() + "/faults",
                               "--tests", model.beside("tests.csv", "cart.gear\nlow\n")});
  EXPECT_EQ(report.at("counts").at("killed"), 3);
}

TEST(UnchangedRuns, AreNotMadeAgain) {
  const TempFile model("rare.sos", R"(environment { var n = 0;
    step { if chance(0.02) { n += 3; } } } ticks 2; goal n: E=? [ n ];)");
  const Words call = {"mutate", model.path(), "--operators", "AOR,NCR", "--runs", "200"};
  const json shared = json_of(call);
  const json alone = json_of(call + Words{"--no-reuse"});
  EXPECT_EQ(without_timing(shared), without_timing(alone));
  EXPECT_LT(shared.at("timing").at("steps"), 0.7 * alone.at("timing").at("steps").get<double>());
}

}  // namespace
}  // namespace sosie::test
