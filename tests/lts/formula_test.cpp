// Random formulas on random systems, against the semantics: sequences are relations, and fixed
// points are found by iteration.

#include <fmt/core.h>

#include <functional>
#include <map>

#include "formats/lts/mcl.hpp"
#include "lts/mu/check.hpp"
#include "lts/systems.hpp"

namespace sosie::test {
namespace {

using lts::mu::Evidence;

/// For each pair of states that a sequence joins, the length of the shortest.
using Joins = std::map<std::pair<std::size_t, std::size_t>, std::size_t>;
using Values = std::map<std::string, States>;

struct Sequences {
  std::string text;
  std::function<Joins(const Plain&)> joins;
};

struct Claim {
  std::string text;
  std::function<States(const Plain&, const Values&)> holds_in;
};

Joins either_of(Joins first, const Joins& second) {
  for (const auto& [pair, length] : second) {
    first[pair] = first.contains(pair) ? std::min(first[pair], length) : length;
  }
  return first;
}

Joins composed(const Joins& first, const Joins& second) {
  Joins joins;
  for (const auto& [one, length] : first) {
    for (const auto& [other, more] : second) {
      if (one.second == other.first) {
        joins = either_of(std::move(joins), {{{one.first, other.second}, length + more}});
      }
    }
  }
  return joins;
}

Joins staying(const Plain& system) {
  Joins joins;
  for (std::size_t state = 0; state < system.size; ++state) {
    joins[{state, state}] = 0;
  }
  return joins;
}

Joins repeated(const Joins& once) {
  Joins joins = once;
  for (Joins before; before != joins;) {
    before = joins;
    joins = either_of(before, composed(before, once));
  }
  return joins;
}

States others_than(const States& states, const Plain& system) {
  States others;
  for (std::size_t state = 0; state < system.size; ++state) {
    if (!states.contains(state)) {
      others.insert(state);
    }
  }
  return others;
}

States leading_to(const States& targets, const Joins& joins) {
  States sources;
  for (const auto& [pair, length] : joins) {
    if (targets.contains(pair.second)) {
      sources.insert(pair.first);
    }
  }
  return sources;
}

Claim negation_of(const Claim& claim) {
  return {"not " + claim.text, [=](const Plain& system, const Values& values) {
            return others_than(claim.holds_in(system, values), system);
          }};
}

Claim disjunction_of(const Claim& one, const Claim& other) {
  return {fmt::format("({} or {})", one.text, other.text),
          [=](const Plain& system, const Values& values) {
            States states = one.holds_in(system, values);
            states.merge(other.holds_in(system, values));
            return states;
          }};
}

Claim conjunction_of(const Claim& one, const Claim& other) {
  return {fmt::format("({} and {})", one.text, other.text),
          negation_of(disjunction_of(negation_of(one), negation_of(other))).holds_in};
}

Claim diamond_of(const Sequences& sequences, const Claim& rest) {
  return {fmt::format("<{}> {}", sequences.text, rest.text),
          [=](const Plain& system, const Values& values) {
            return leading_to(rest.holds_in(system, values), sequences.joins(system));
          }};
}

Claim variable_named(const std::string& name) {
  return {name, [=](const Plain& /*system*/, const Values& values) { return values.at(name); }};
}

Claim fixed_point_of(bool is_greatest, const std::string& name, const Claim& body) {
  return {fmt::format("({} {} . {})", is_greatest ? "nu" : "mu", name, body.text),
          [=](const Plain& system, Values values) {
            States next = is_greatest ? others_than({}, system) : States{};
            do {
              values[name] = next;
              next = body.holds_in(system, values);
            } while (next != values[name]);
            return next;
          }};
}

Claim loop_of(const Sequences& sequences) {
  return {fmt::format("<{}> @", sequences.text),
          fixed_point_of(true, "L", diamond_of(sequences, variable_named("L"))).holds_in};
}

class FormulaInventor {
 public:
  explicit FormulaInventor(random::Stream& stream) : stream_(stream) {}

  Sequences sequences(int depth) {
    const std::int64_t form = depth == 0 ? 0 : random::below(stream_, 9);
    if (form < 2) {
      return action();
    }
    const Sequences one = sequences(depth - 1);
    const Sequences other = form == 2 ? Sequences{"nil", staying} : sequences(depth - 1);
    if (form < 5) {
      return {fmt::format("({} . {})", one.text, other.text), [=](const Plain& system) {
                return composed(one.joins(system), other.joins(system));
              }};
    }
    if (form == 5) {
      return {fmt::format("({} | {})", one.text, other.text), [=](const Plain& system) {
                return either_of(one.joins(system), other.joins(system));
              }};
    }
    const char sign = std::string_view("?*+")[static_cast<std::size_t>(form - 6)];
    return {fmt::format("({}{})", one.text, sign), [=](const Plain& system) {
              return either_of(sign == '?' ? one.joins(system) : repeated(one.joins(system)),
                               sign == '+' ? Joins{} : staying(system));
            }};
  }

  /// It may use the `usable` variables, and under a negation the `negated` ones.
  Claim claim(int depth, const Words& usable, const Words& negated) {
    if (depth == 0) {
      return leaf(usable);
    }
    const auto operand = [&] { return claim(depth - 1, usable, negated); };
    const auto opposite = [&] { return claim(depth - 1, /*usable=*/negated, /*negated=*/usable); };
    const std::int64_t form = random::below(stream_, 12);
    if (form < 3) {
      const std::string name = fmt::format("X{}", depth);
      const bool is_greatest = random::below(stream_, 2) == 0;
      return fixed_point_of(is_greatest, name, claim(depth - 1, usable + Words{name}, negated));
    }
    if (form < 7) {
      const Sequences steps = sequences(form % 2 == 0 ? 0 : 2);
      const Claim rest = operand();
      return form < 5 ? diamond_of(steps, rest)
                      : Claim{fmt::format("[{}] {}", steps.text, rest.text),
                              negation_of(diamond_of(steps, negation_of(rest))).holds_in};
    }
    if (form < 9) {
      const Claim one = operand();
      return form == 7 ? disjunction_of(one, operand()) : conjunction_of(one, operand());
    }
    if (form == 9) {
      return negation_of(opposite());
    }
    const Claim one = form == 10 ? opposite() : claim(depth - 1, {}, {});
    const Claim other = form == 10 ? operand() : claim(depth - 1, {}, {});
    const Claim implication = disjunction_of(negation_of(one), other);
    return {fmt::format("({} {} {})", one.text, form == 10 ? "implies" : "equ", other.text),
            (form == 10 ? implication
                        : conjunction_of(implication, disjunction_of(one, negation_of(other))))
                .holds_in};
  }

 private:
  Sequences action() {
    // Each with the labels that it matches.
    static const std::vector<std::pair<std::string, std::string>> actions = {
        {"true", "abi"},
        {"true", "abi"},
        {R"("a")", "a"},
        {R"("b")", "b"},
        {R"(not "a")", "bi"},
        {"'[ab]'", "ab"},
        {R"("tau" or "b" and false)", "i"},
        {R"('.' and not "i" implies "a")", "ai"}};
    const auto& entry = actions[random::position(stream_, actions.size())];
    return {entry.first, [labels = entry.second](const Plain& system) {
              Joins joins;
              for (const Arrow& arrow : system.arrows) {
                if (labels.find(arrow.label) != std::string::npos) {
                  joins[{arrow.from, arrow.to}] = 1;
                }
              }
              return joins;
            }};
  }

  Claim leaf(const Words& usable) {
    const std::int64_t form = random::below(stream_, usable.empty() ? 4 : 12);
    if (form >= 4) {
      return variable_named(usable[random::position(stream_, usable.size())]);
    }
    if (form >= 2) {
      const Sequences steps = sequences(2);
      return form == 2
                 ? loop_of(steps)
                 : Claim{fmt::format("[{}] -|", steps.text), negation_of(loop_of(steps)).holds_in};
    }
    return {form == 0 ? "false" : "true", [=](const Plain& system, const Values& /*values*/) {
              return form == 0 ? States{} : others_than({}, system);
            }};
  }

  random::Stream& stream_;
};

struct Checked {
  bool holds = false;
  Evidence::Kind kind = Evidence::Kind::none;
  Words path;
  Words cycle;
};

Checked checked(const Plain& system, const std::string& text) {
  const Source source{"formula", text};
  std::vector<Diagnostic> warnings;
  const lts::mu::Formula formula = formats::read_mcl(source, warnings);
  lts::Labels labels;
  lts::Graph graph = system.graph(labels);
  const auto [holds, evidence] = lts::mu::check(graph, labels, equations_of(formula), {});
  return {holds, evidence.kind, labels.texts_of(evidence.path), labels.texts_of(evidence.cycle)};
}

States states_after(const Plain& system, const Words& trace, States states = {0}) {
  for (const std::string& label : trace) {
    states = system.step(states, label);
  }
  return states;
}

void expect_the_semantics(std::int64_t rounds) {
  std::map<std::string, int> counts;
  for (std::int64_t round = 0; round < rounds; ++round) {
    random::Stream stream = random::run_key(4, round);
    const Plain system = random_system(stream, 5, {"a", "a", "b", "i"});
    const Claim claim = FormulaInventor(stream).claim(2 + static_cast<int>(round % 3), {}, {});
    try {
      const Checked result = checked(system, claim.text);
      ASSERT_EQ(result.holds, claim.holds_in(system, {}).contains(0)) << round << claim.text;
      ASSERT_FALSE(states_after(system, result.path + result.cycle + result.cycle).empty())
          << round << claim.text;
      ++counts[result.holds ? "holds" : "fails"];
    } catch (const InputError& error) {
      ASSERT_THAT(error.what(), HasSubstr("alternation"));
    }
  }
  EXPECT_GT(counts["holds"], rounds / 3);
  EXPECT_GT(counts["fails"], rounds / 3);
}

TEST(MuCalculus, HoldAsTheirSemanticsSays) {
  expect_the_semantics(600);
}

TEST(SlowMuCalculus, HoldAsTheirSemanticsSaysInManyCases) {
  expect_the_semantics(15'000);
}

TEST(Evidence, OfAForbiddenSequenceIsAShortestOne) {
  for (std::int64_t round = 0; round < 400; ++round) {
    random::Stream stream = random::run_key(5, round);
    const Plain system = random_system(stream, 6, {"a", "b", "i"});
    const Sequences sequences = FormulaInventor(stream).sequences(3);
    std::optional<std::size_t> shortest;
    for (const auto& [pair, length] : sequences.joins(system)) {
      shortest = pair.first == 0 ? std::min(shortest.value_or(length), length) : shortest;
    }
    const Checked result = checked(system, "[" + sequences.text + "] false");
    ASSERT_EQ(result.holds, !shortest);
    if (shortest) {
      ASSERT_EQ(result.path.size(), *shortest) << round;
      EXPECT_TRUE(sequences.joins(line_of(result.path)).contains({0, *shortest}));
      EXPECT_EQ(checked(system, "<" + sequences.text + "> true").path.size(), *shortest);
    }
  }
}

TEST(Evidence, OfALoopIsALassoOnWhichItHolds) {
  int lassos = 0;
  for (std::int64_t round = 0; round < 400; ++round) {
    random::Stream stream = random::run_key(6, round);
    const Plain system = random_system(stream, 5, {"a", "b"});
    const Claim loop = loop_of(FormulaInventor(stream).sequences(2));
    if (const Checked result = checked(system, loop.text); result.kind == Evidence::Kind::lasso) {
      Plain lasso = line_of(result.path + result.cycle);
      lasso.arrows.back().to = result.path.size();
      EXPECT_TRUE(loop.holds_in(lasso, {}).contains(0)) << round;
      ++lassos;
    }
  }
  EXPECT_GT(lassos, 30);
}

TEST(Evidence, IsAPathWhereOneWillDo) {
  const Plain system{4, {{0, "send", 1}, {1, "lose", 2}, {2, "retry", 1}, {1, "get", 3}}};
  EXPECT_THAT(checked(system, "[true*] <true> true").path, ElementsAre("send", "get"));
  EXPECT_THAT(checked(system, R"([true*] (<"get"> true implies <"send"> true))").path,
              ElementsAre("send", "get"));
  const Checked endless = checked(system, R"(["send"] mu X . (<true> true and [not "get"] X))");
  EXPECT_THAT(endless.path, ElementsAre("send"));
  EXPECT_THAT(endless.cycle, ElementsAre("lose", "retry"));
  const Checked partial = checked(system, R"([true* . "lose"] <true* . "send"> true)");
  EXPECT_EQ(partial.kind, Evidence::Kind::beginning);
  EXPECT_THAT(partial.path, ElementsAre("send", "lose"));
  EXPECT_EQ(checked(system, R"(<true* . "other"> true)").kind, Evidence::Kind::none);
}

TEST(MuCalculus, BindAsTheManualSays) {
  const Plain system = line_of({"a", "b"});
  for (const char* holding :
       {"true or false and false", "not false and true", "false and true implies false",
        "false implies true equ true", R"(<"b"> false or true)", R"(<"b" . "a" | "a"> true)",
        R"([not "a"*] <"a"> true)", R"(<"a" or "b" . "b"> true)",
        R"(mu X . (<"b"> true or <true> X))", R"(not nu X . false or true)",
        "not (false implies false implies false)", "false equ false equ true",
        R"(not <"b" implies "b" implies "b"> true)", R"(not mu TRUE . TRUE)",
        R"((* each is its own *) not nu X . (<true> X) and mu X . ([true] X))",
        R"(<"a"+?+ . "b"> TRUE)"}) {
    EXPECT_TRUE(checked(system, holding).holds) << holding;
  }
}

TEST(MuCalculus, AFixedPointEndsBeforeAConnective) {
  const Plain system{3, {{0, "spin", 1}, {1, "spin", 1}, {0, "quit", 2}}};
  EXPECT_TRUE(checked(system, R"(nu Z . <"spin"> Z and <"quit"> true)").holds);
  EXPECT_FALSE(checked(system, R"(nu Z . (<"spin"> Z and <"quit"> true))").holds);
}

TEST(MuCalculus, StringsAndPatternsAreAsTheManualSays) {
  const auto matches = [](const std::string& action, const std::string& label) {
    return checked(line_of({label}), "<" + action + "> true").holds;
  };
  EXPECT_TRUE(matches(R"("PUT" # " !" # "1")", "PUT !1"));
  EXPECT_TRUE(matches(R"("PUT !" # '[0-9]*')", "PUT !42"));
  EXPECT_TRUE(matches(R"('\(.\)' # "=" # '\1')", "x=x"));
  EXPECT_FALSE(matches(R"(not "a" # "b")", "ab"));
  EXPECT_FALSE(matches(R"("a.b" # '.*')", "a-b"));
  EXPECT_TRUE(matches(R"("say \"a\\b\"")", R"(say "a\\b")"));
  EXPECT_FALSE(matches("'x[1]'", "x[1]"));
}

TEST(MuCalculus, MacrosAreReplacedAsText) {
  const Plain system = line_of({"ask !1", "tell !1"});
  const std::string macros = R"(
      macro Can (R) = < true* . R > true end_macro
      macro Can (R, F) = < true* . R > (F) end_macro
      macro Both (F, G) = F and G end_macro
      macro Ask (N) = "ask !" # N end_macro
      macro Stuck () = [ true ] false end_macro
  )";
  for (const char* holding : {R"(Can (Ask ("1"), Can ("tell !1", Stuck ())))",
                              R"(not Can (Ask ('[2-9]')))", "Both (true or false, false)"}) {
    EXPECT_TRUE(checked(system, macros + holding).holds) << holding;
  }
}

TEST(MuCalculus, ALibraryIsIncludedOnce) {
  const TempFile basis("basis.mcl", "macro Always (F) = [true*] (F) end_macro");
  const std::string derived = basis.beside(
      "more-1.mcl", "library basis.mcl end_library macro Never (A) = Always ([A] false) end_macro");
  const std::string formula = basis.beside(
      "asked.mcl", "library basis.mcl, more-1.mcl end_library\nNever (\"b\") and Never (\"c\")");
  const Reply reply = sosie({"lts", "check", basis.beside("in.aut", aut("0 a 1, 1 b 0")), formula});
  EXPECT_EQ(reply.status, 1) << derived;
  EXPECT_THAT(reply.messages, HasSubstr("asked.mcl:2: `c` matches no label"));
}

TEST(MuCalculus, ThatAreWrongGetTheirLineAndCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"nu X .\n mu Y . (<\"a\"> X or <\"b\"> Y)",
            "formula:2:2: error: the formula has alternation"},
           {"nu X .\n <true* . \"a\"> X", "formula:2:3: error: the formula has alternation"},
           {"mu Done .\n <true> Dome",
            "formula:2:9: error: no `mu` or `nu` binds the variable `Dome`"},
           {"mu X . not <true> X", "is negated inside its own fixed point"},
           {"mu X . (X equ true)", "is negated inside its own fixed point"},
           {"[true*\n. \"a\" false", "formula:2:7: error: expected `]`"},
           {"<send> true", "a label stands in"},
           {"<not (\"a\" . \"b\")> true", "work on single actions"},
           {"<'a\\(b'> true", "formula:1:2: error: `a\\(b` is no regular expression"},
           {"<\"a> true", "not closed on its line"},
           {"true (* for ever", "this comment is never closed"},
           {"mu X . <\"b\"> true or <true> X", "they bind tighter than `and` and `or`"},
           {"<\"a\" # true> true", "a label or a pattern after `#`"},
           {"<{ SEND !1 }> true", "belongs to MCL 4"},
           {"library absent.mcl end_library true", "there is no library `absent.mcl`"},
           {"AG (true)", "no macro `AG`"},
           {"macro M (F) = F end_macro\nM (true, false)",
            "formula:2:1: error: there is no macro `M` with 2 parameters"},
           {"macro M (F) = F", "no `end_macro`"},
           {"macro M (F) = M (F) end_macro M (true)", "nesting is deeper"},
           {"macro M (F) = M (F F) end_macro M (true)", "macros may give at most"},
           {"", "expected a formula"},
           {std::string(100'000, '('), "nesting is deeper"}}) {
    const std::string formula = text;
    EXPECT_THAT([&] { checked({}, formula); },
                testing::ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace sosie::test
