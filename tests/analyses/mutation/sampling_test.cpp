// A sample of so many mutants, which is drawn without screening them all.

#include "analyses/mutation/sampling.hpp"

#include <atomic>

#include "analyses/mutation/models/word_hash.hpp"
#include "campaigns.hpp"
#include "stats/binomial.hpp"

namespace sosie::test {
namespace {

/// A mutant means its replacement, and one that is replaced by `bad` is invalid.
class ListedSubject final : public mutation::MutationSubject {
 public:
  [[nodiscard]] const Source& source() const override { return source_; }
  [[nodiscard]] Words tests() const override { return {}; }
  [[nodiscard]] std::vector<mutation::OutcomeName> outcomes() const override { return {}; }
  [[nodiscard]] mutation::KillCriterion criterion() const override { return {}; }
  [[nodiscard]] Words operators() const override { return {}; }
  [[nodiscard]] std::vector<mutation::Mutant> mutants(
      const mutation::ReplacementValues& /*values*/) const override {
    return {};
  }
  [[nodiscard]] mutation::Screening screen(const Source& version) const override {
    ++screened;
    return version.text == "bad" ? mutation::Screening{.objection = "bad"}
                                 : mutation::Screening{.meaning = version.text};
  }
  [[nodiscard]] std::string duplicate_key(const mutation::Mutant& mutant) const override {
    return mutant.replacement == "bad" ? mutant.id : mutant.replacement;
  }
  std::vector<std::vector<mutation::Trial>> run_trials(
      const mutation::PendingMutants& /*pending_mutants*/,
      mutation::Session& /*session*/) override {
    return {};
  }

  [[nodiscard]] mutation::Findings sample(const Words& texts, const mutation::Plan& plan) const {
    std::vector<mutation::Mutant> all;
    for (const std::string& text : texts) {
      all.push_back({.op = "X",
                     .scopes = {},
                     .span = whole_of(source_),
                     .replacement = text,
                     .id = std::to_string(all.size())});
    }
    mutation::Store nowhere(std::nullopt, "");
    mutation::Session session({}, nowhere);
    return draw_sample(*this, mutation::Catalogue(std::move(all)), plan, session);
  }

  mutable std::atomic<int> screened = 0;

 private:
  Source source_{"subject", "original"};
};

Words drawn_in(const mutation::Findings& findings) {
  Words ids;
  for (const auto& [mutant, verdict] : findings.entries) {
    if (verdict.status == mutation::Status::unknown) {
      ids.push_back(mutant.id);
    }
  }
  return ids;
}

TEST(MutantSample, ScreensNoMoreThanItNeeds) {
  Words texts;
  for (int number = 0; number < 300; ++number) {
    texts.push_back(number % 3 == 0 ? "bad" : "text" + std::to_string(number));
  }
  const ListedSubject subject;
  const mutation::Findings few = subject.sample(texts, {.sample = {.count = 20}});
  const std::int64_t invalid = few.count(mutation::Status::invalid);
  EXPECT_EQ(subject.screened, 1 + 20 + invalid);
  EXPECT_EQ(few.population, 300 - invalid);
  EXPECT_FALSE(few.is_population_exact);

  const mutation::Findings tenth = subject.sample(texts, {.sample = {.share = 0.1}});
  EXPECT_EQ(tenth.population, 200);
  EXPECT_TRUE(tenth.is_population_exact);
  EXPECT_EQ(drawn_in(few), drawn_in(tenth));
}

TEST(MutantSample, DoesNotFavourAMeaningThatManyMutantsHave) {
  Words texts(9, "common");
  texts.emplace_back("rare");
  const ListedSubject subject;
  std::map<Words, int> counts;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    ++counts[drawn_in(subject.sample(texts, {.sample = {.count = 1}, .seed = seed}))];
  }
  EXPECT_EQ(counts.size(), 2);
  EXPECT_NEAR(counts[{"0"}], 200, 4.5 * 10);
  EXPECT_NEAR(counts[{"9"}], 200, 4.5 * 10);
}

TEST(MutantSample, LeavesOutTheDuplicatesOfAnExcludedMutant) {
  const ListedSubject subject;
  EXPECT_EQ(drawn_in(subject.sample({"a", "b", "a"}, {.excluded = {"2"}, .sample = {.count = 2}})),
            Words{"1"});
}

TEST(MutantSample, IntervalForABoundHoldsThoseOfSmallerPopulations) {
  constexpr std::int64_t bound = 40;
  constexpr double rounding = 1.0 / bound;
  for (const std::int64_t drawn : {1, 3, 8, 20}) {
    for (std::int64_t killed = 0; killed <= drawn; ++killed) {
      const Range wide = stats::finite_population_interval(killed, drawn, bound, 0.95);
      for (std::int64_t population = drawn; population < bound; ++population) {
        const Range exact = stats::finite_population_interval(killed, drawn, population, 0.95);
        EXPECT_LE(wide.low - rounding, exact.low) << killed << " " << drawn << " " << population;
        EXPECT_GE(wide.high + rounding, exact.high) << killed << " " << drawn << " " << population;
      }
    }
  }
}

TEST(MutantSample, OfAModelIsThatOfScreeningAll) {
  const TempFile model("twice.sos", R"(environment { var n = 0; var m = 1; step {
    n += 1;  // one
    n += 1;  // and another
    if chance(0.5) { m = m /* twice */ * m; }
    if chance(0.5) { n = n + 0 + 0; } } }
    ticks 3; goal many: P=? [ F n + m > 5 ];)");
  const auto ids_of = [](const json& report) {
    Words ids;
    for (const json& mutant : report.at("mutants")) {
      ids.push_back(mutant.at("id").dump() + mutant.at("duplicate_of").dump());
    }
    return ids;
  };
  const json whole = json_of({"mutate", model.path(), "--list"});
  ASSERT_GT(whole.at("counts").at("invalid"), 0);
  for (const char* seed : {"0", "1", "2", "3"}) {
    const json part = json_of({"mutate", model.path(), "--list", "--sample", "20", "--seed", seed});
    EXPECT_THAT(ids_of(part), testing::IsSubsetOf(ids_of(whole)));
    EXPECT_GE(part.at("population"), whole.at("population"));
    EXPECT_EQ(part.at("population_is_exact"), false);
  }
}

TEST(WordHash, IsThatOfTheEditedWords) {
  const Source text{"", "a < b; // c\nx; /* d */ x; e"};
  const mutation::WordHash hash(text);
  const auto after = [&](std::uint32_t begin, std::uint32_t end, const char* replacement) {
    return hash.of({"X", {}, {&text, begin, end}, replacement});
  };
  EXPECT_EQ(after(12, 14, ""), after(23, 25, ""));
  EXPECT_EQ(after(2, 3, "<="), after(0, 5, "a /* f */ <= b"));
  EXPECT_NE(after(2, 3, "<="), after(2, 3, ">="));
  EXPECT_NE(after(12, 13, "y"), after(23, 24, "y"));
}

}  // namespace
}  // namespace sosie::test
