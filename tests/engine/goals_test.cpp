// Patterns, measures and nested formulas, on runs that are written out beforehand.

#include <fmt/core.h>

#include <random>

#include "harness.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// x is 0 1 1 0 3 3 3 0 at the ticks 0 to 7.
constexpr const char* script = R"(
  const values = [0, 1, 1, 0, 3, 3, 3, 0];
  environment { var x = 0; step { x = values[tick]; } }
  ticks 7;
)";

bool holds(const std::string& formula) {
  return outcome(script, fmt::format("P=? [ {} ]", formula)) == 1;
}

TEST(Patterns, ExistenceAbsenceAndUniversality) {
  EXPECT_TRUE(holds("existence(x == 3)"));
  EXPECT_FALSE(holds("existence(x == 3, until: 3)"));
  EXPECT_TRUE(holds("absence(x == 1, from: 3)"));
  EXPECT_FALSE(holds("absence(x == 1, from: 2)"));
  EXPECT_TRUE(holds("universality(x <= 3)"));
  EXPECT_FALSE(holds("universality(x < 3)"));
}

TEST(Patterns, TransientAndSteadyState) {
  EXPECT_TRUE(holds("transient(x == 3, at: 4)"));
  EXPECT_FALSE(holds("transient(x == 3, at: 3)"));
  EXPECT_TRUE(holds("transient(x > 0, from: 4, share: 3 / 4)"));
  EXPECT_FALSE(holds("transient(x > 0, from: 3, share: 0.61)"));
  EXPECT_TRUE(holds("steady(x > 0, share: 5 / 7)"));
  EXPECT_FALSE(holds("steady(x > 0, share: 0.72)"));
  EXPECT_TRUE(holds("steady(x > 0, share: 1, after: 3, until: 6)"));
  EXPECT_FALSE(holds("steady(x > 0, share: 1, after: 2, until: 6)"));
}

TEST(Patterns, AShareIsNotSpoiltByRounding) {
  EXPECT_EQ(outcome("ticks 100;", "P=? [ steady(tick <= 7, share: 0.07) ]"), 1);
}

TEST(Patterns, MinimumDuration) {
  EXPECT_TRUE(holds("duration(x > 0, length: 3)"));
  EXPECT_FALSE(holds("duration(x > 0, length: 4)"));
  EXPECT_FALSE(holds("duration(x > 0, length: 3, until: 5)"));
  EXPECT_FALSE(holds("duration(x == 0, length: 2)"));
}

TEST(Goals, SeeThePreviousTick) {
  EXPECT_TRUE(holds("F=4 x - previous(x) == 3"));
  EXPECT_TRUE(holds("previous(x + 5) == 5"));
  EXPECT_THAT(trace(script, {"previous(previous(x))"}, 6),
              ElementsAre("0", "0", "0", "1", "1", "0", "3"));
}

TEST(Goals, MeasureValues) {
  EXPECT_EQ(outcome(script, "E=? [ x at 5 ]"), 3);
  EXPECT_EQ(outcome(script, "E=? [ x + tick ]"), 7);
  EXPECT_EQ(outcome(script, "E=? [ total(x + 1) ]"), 11 + 7);
  EXPECT_EQ(outcome(script, "E=? [ total(x > 0, until: 4) ]"), 3);
  EXPECT_EQ(outcome(script, "E=? [ highest(x, until: 3) ]"), 1);
  EXPECT_EQ(outcome(script, "E=? [ average(x, until: 4) ]"), 1.25);
  EXPECT_EQ(outcome(script, "E=? [ lowest(2 - x) ]"), -1);
  EXPECT_EQ(outcome(script, "E=? [ time_to(x == 3) ]"), 4);
  EXPECT_EQ(check_model(script, "E=? [ time_to(x == 2) ]", {"--runs", "3"}).cut_off, 3);
}

/// A formula, and its truth at each tick of a run whose last state lasts for ever.
struct Formula {
  std::string text;
  std::vector<bool> truth;
};

/// Builds random formulas and evaluates them straight from the definitions.
class FormulaOracle {
 public:
  static constexpr std::size_t ticks = 12;

  explicit FormulaOracle(unsigned seed) : random_(seed) {
    for (std::size_t tick = 0; tick < ticks; ++tick) {
      values_.push_back(below(4));
    }
  }

  [[nodiscard]] std::string model() const {
    Words digits;
    for (const std::size_t value : values_) {
      digits.push_back(std::to_string(value));
    }
    return fmt::format("const v = [{}]; ticks {};", join(digits, ", "), ticks - 1);
  }

  Formula formula(int depth) {
    if (depth == 0) {
      const std::size_t value = below(4);
      return build(fmt::format("v[tick] != {}", value),
                   [&](std::size_t t) { return values_[t] != value; });
    }
    const Formula a = formula(depth - 1);
    const Formula b = formula(static_cast<int>(below(static_cast<std::size_t>(depth))));
    const std::size_t from = below(3);
    const bool is_bounded = below(3) > 0;
    const std::size_t to = from + (is_bounded ? below(4) : ticks);
    const std::string bound =
        is_bounded ? fmt::format("[{},{}]", from, to) : fmt::format(">={}", from);
    const auto until = [&](const auto& holds_at, const auto& target_at, std::size_t t) {
      for (std::size_t later = 0; later <= to; ++later) {
        const std::size_t at = std::min(t + later, ticks - 1);
        if (later >= from && target_at(at)) {
          return true;
        }
        if (!holds_at(at)) {
          break;
        }
      }
      return false;
    };
    const auto always = [](std::size_t) { return true; };
    const auto in_a = [&](std::size_t t) -> bool { return a.truth[t]; };
    const auto in_b = [&](std::size_t t) -> bool { return b.truth[t]; };
    switch (below(7)) {
      case 0:
        return build("not " + a.text, std::not_fn(in_a));
      case 1:
        return build(a.text + " and " + b.text, [&](std::size_t t) { return in_a(t) && in_b(t); });
      case 2:
        return build(a.text + " => " + b.text, [&](std::size_t t) { return !in_a(t) || in_b(t); });
      case 3:
        return build("X " + a.text,
                     [&](std::size_t t) { return in_a(std::min(t + 1, ticks - 1)); });
      case 4:
        return build(fmt::format("F{} {}", bound, a.text),
                     [&](std::size_t t) { return until(always, in_a, t); });
      case 5:
        return build(fmt::format("G{} {}", bound, a.text),
                     [&](std::size_t t) { return !until(always, std::not_fn(in_a), t); });
      default:
        return build(fmt::format("{} U{} {}", a.text, bound, b.text),
                     [&](std::size_t t) { return until(in_a, in_b, t); });
    }
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  static Formula build(const std::string& text, const std::function<bool(std::size_t)>& truth_at) {
    Formula made{fmt::format("({})", text), {}};
    for (std::size_t tick = 0; tick < ticks; ++tick) {
      made.truth.push_back(truth_at(tick));
    }
    return made;
  }

  std::mt19937 random_;
  std::vector<std::size_t> values_;
};

TEST(Goals, NestedFormulasMatchTheirDefinitions) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    FormulaOracle oracle(seed);
    std::vector<Formula> formulas;
    Words options = {"--runs", "1", "--engine", "interpret"};
    for (int at = 0; at < 30; ++at) {
      formulas.push_back(oracle.formula(1 + at % 4));
      options = options + Words{"-p", fmt::format("P=? [ {} ]", formulas.back().text)};
    }
    const TempFile model("m.sos", oracle.model());
    const std::vector<estimation::GoalResult> results = check_file(model.path(), options);
    for (std::size_t at = 0; at < formulas.size(); ++at) {
      EXPECT_EQ(results[at].estimate, formulas[at].truth[0] ? 1 : 0)
          << oracle.model() << formulas[at].text;
    }
  }
}

TEST(Goals, ANestedFormulaEndsARunThatHasNoLastTick) {
  const std::string endless = "environment { var x = 0; step { x = tick % 4; } }";
  EXPECT_LE(check_model(endless, "P=? [ G<=20 (x == 1 => F<=2 x == 3) ]", {"--runs", "1"}).steps,
            20 + 2);
  EXPECT_EQ(outcome(endless, "P=? [ G (x == 1 => F<=1 x == 3) ]"), 0);
}

}  // namespace
}  // namespace sosie::test
