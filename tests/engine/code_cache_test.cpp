// Versions of a model share native code, and still make the runs of the interpreter.

#include "engine/jit/code_cache.hpp"

#include <fmt/core.h>

#include "analyses/mutation/campaign.hpp"
#include "engine/engine.hpp"
#include "harness.hpp"
#include "subjects/model/loaded_model.hpp"
#include "subjects/model/mutable_model.hpp"
#include "support/interrupted.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using engine::CompiledProgram;
using engine::Executor;

/// Two systems with these steps, the second of which is lowered after the first.
class TwoSystems {
 public:
  TwoSystems(const std::string& first, const std::string& second, engine::CodeCache& cache)
      : file_("two.sos", fmt::format(R"(environment {{ var a = 1; var b = 1; var list: int[4]; }}
system First {{ step {{ {} }} }}
system Second {{ step {{ {} }} }}
constituents {{ first: First; second: Second; }})",
                                     first, second)),
        engine_(subject_.entity_table(), {{subject_.property("E=? [ 100 * a + b at 3 ]")}},
                Executor::compile, &cache) {}

  [[nodiscard]] const engine::Program& program() const { return engine_.program(); }

  /// The goal's value, or the message of the failure.
  std::string result() {
    const Request request;
    const std::unique_ptr<Worker> worker = engine_.start(request, never_set);
    std::vector<Outcome> outcomes(1);
    return worker->run(0, {true}, outcomes) == RunEnd::complete
               ? fmt::format("{}", outcomes[0].value)
               : render(worker->failure());
  }

 private:
  TempFile file_;
  subjects::ModelOptions options_{.path = file_.path()};
  subjects::Inputs inputs_{options_};
  subjects::LoadedModel subject_{options_, inputs_, {}};
  engine::Engine engine_;
};

std::size_t routines_in_cache(const engine::Program& program, engine::CodeCache& cache) {
  std::size_t count = 0;
  for (std::size_t routine = 0; routine < program.routines.size(); ++routine) {
    count += cache.find(engine::code_key_of(program, routine)) != nullptr ? 1 : 0;
  }
  return count;
}

TEST(CodeCache, HasAllButTheSystemThatDiffers) {
  engine::CodeCache cache;
  engine::CodeCache other;
  const TwoSystems original("a += 1;", "b += 1;", cache);
  const TwoSystems mutant("a += a * b;", "b += 1;", other);
  EXPECT_EQ(routines_in_cache(mutant.program(), cache), mutant.program().routines.size() - 1);
  EXPECT_EQ(CompiledProgram::expected_seconds(original.program(), &cache), 0);
  EXPECT_GT(CompiledProgram::expected_seconds(mutant.program(), &cache), 0);
}

TEST(CodeCache, GivesEachVersionItsOwnResult) {
  engine::CodeCache cache;
  EXPECT_EQ(TwoSystems("a += 1;", "b += 1;", cache).result(), "404");
  EXPECT_EQ(TwoSystems("a += 2;", "b += 1;", cache).result(), "704");
  EXPECT_EQ(TwoSystems("a += 1;", "b *= 2;", cache).result(), "408");
  EXPECT_EQ(TwoSystems("a += 2;", "b *= 2;", cache).result(), "708");
}

TEST(CodeCache, NamesTheFaultOfABorrowedRoutine) {
  const std::string fails = "b += 1; list[b] = b % 7;";
  engine::CodeCache cache;
  const auto names_it = AllOf(HasSubstr("two.sos:3:"), HasSubstr("index 4 is out of range"));
  EXPECT_THAT(TwoSystems("a += 1;", fails, cache).result(), names_it);
  const std::string more_sites = "a = a * a + a * a - a;";
  engine::CodeCache other;
  const TwoSystems alone(more_sites, fails, other);
  ASSERT_EQ(routines_in_cache(alone.program(), cache), alone.program().routines.size() - 1);
  EXPECT_THAT(TwoSystems(more_sites, fails, cache).result(), names_it);
}

TEST(CodeCache, GainsOneRoutineForAllMutantsOfASystem) {
  const TempFile file("two.sos", R"(environment { var a = 1; var b = 1; }
system First { step { a += 10; } }
system Second { step { b += 1; } }
constituents { first: First; second: Second; }
goal sum: E=? [ a + b at 3 ];)");
  const auto routines_after = [&](const std::string& values) {
    subjects::MutableModel mutation_subject({.path = file.path(), .executor = Executor::compile},
                                            {}, {.runs = 20, .is_paired = true}, {}, true);
    std::vector<mutation::Mutant> mutants =
        mutation_subject.mutants(mutation::ReplacementValues(split(values, ',')));
    std::erase_if(mutants, [](const mutation::Mutant& mutant) {
      return mutant.op != "NCR" || mutant.scopes != Words{"First"};
    });
    mutation::Store nowhere(std::nullopt, "");
    mutation::Session session({}, nowhere);
    mutation::run_campaign(mutation_subject, mutation::Catalogue(std::move(mutants)), {}, session);
    return mutation_subject.shared_code()->routine_count();
  };
  EXPECT_EQ(routines_after("11,12,13,14"), routines_after("11"));
}

TEST(CodeCache, LetsGoOfWhatIsUnusedForLongest) {
  engine::CodeCache cache;
  const auto keep = [&](Word name) {
    cache.keep(std::make_shared<engine::NativeModule>(engine::NativeModule{{}, {{{name}, {}}}}));
  };
  constexpr auto room = static_cast<Word>(engine::CodeCache::most_modules);
  for (Word name = 0; name < room; ++name) {
    keep(name);
  }
  EXPECT_NE(cache.find({0}), nullptr);
  keep(room);
  EXPECT_NE(cache.find({0}), nullptr);
  EXPECT_EQ(cache.find({1}), nullptr);
  EXPECT_NE(cache.find({2}), nullptr);
}

}  // namespace
}  // namespace sosie::test
