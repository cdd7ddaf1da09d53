#include "subjects/program/protocol/answer.hpp"

#include "harness.hpp"
#include "subjects/model/loaded_model.hpp"
#include "support/child.hpp"

namespace sosie::test {
namespace {

class Answers : public testing::Test {
 protected:
  std::vector<engine::Slot> slots_of(const std::string& expression) {
    return engine::slots_read_by(subject.entity_table(), {}, {subject.expression(expression)});
  }

  Words names_read_by(const std::string& expression) {
    Words names;
    std::ranges::transform(slots_of(expression), std::back_inserter(names), &engine::Slot::name);
    return names;
  }

  /// The values that the line gives for the expression, or what is wrong with it.
  std::string reading(const std::string& expression, const std::string& line) {
    const std::vector<engine::Slot> slots = slots_of(expression);
    external::AnswerReader reader(slots);
    reader.set_team({{0}, {}});
    std::vector<Word> values(slots.size(), 99);
    try {
      std::string text = reader.read(line, 4, values) ? "" : "end";
      for (std::size_t at = 0; at < slots.size() && text != "end"; ++at) {
        text += format_value(*slots[at].type, values[at]) + ";";
      }
      return text;
    } catch (const ChildFailure& trouble) {
      return trouble.cause();
    }
  }

  std::string in_state(const std::string& expression, const std::string& members) {
    return reading(expression, R"({"state": {)" + members + R"(}, "tick": 4})");
  }

  TempFile file{"model.toml", R"(command = 'true'
    constituents.robot = 2
    [variables]
    n = 'int'
    r = 'real'
    b = 'bool'
    mode = ['idle', 'busy']
    grid = 'int[2][2]'
    land.dead = 'int'
    "land.alive" = 'int'
    robot.load = 'int')"};
  subjects::ModelOptions options{file.path()};
  subjects::Inputs inputs{options};
  subjects::LoadedModel subject{options, inputs, {}};
};

TEST_F(Answers, OnlyWhatAnExpressionMayReadIsNeeded) {
  EXPECT_THAT(names_read_by("land.dead + grid[1][0]"), ElementsAre("grid[1][0]", "land.dead"));
  EXPECT_THAT(names_read_by("grid[n][1]"), ElementsAre("n", "grid[0][1]", "grid[1][1]"));
  EXPECT_THAT(names_read_by("sum(cell in grid[0]: cell)"), ElementsAre("grid[0][0]", "grid[0][1]"));
  EXPECT_THAT(names_read_by("land"), ElementsAre("land.dead", "land.alive"));
  EXPECT_THAT(names_read_by("robot[1].load"), ElementsAre("robot[1].load"));
  EXPECT_THAT(names_read_by("robot[n].load"), ElementsAre("n", "robot[0].load", "robot[1].load"));
  EXPECT_THAT(names_read_by("(b ? grid[0] : grid[1])[0]"), testing::SizeIs(5));
}

TEST_F(Answers, NestedAndFlatNamesAreTheSame) {
  EXPECT_EQ(in_state("land", R"("land": {"alive": 2, "more": [{"dead": 7}], "dead": 1})"), "1;2;");
  EXPECT_EQ(in_state("land", R"("land.dead": 1, "dead": 7, "land.alive": 2)"), "1;2;");
  EXPECT_EQ(in_state("grid", R"("grid": [[1, 2], [3, 4]])"), "1;2;3;4;");
  EXPECT_EQ(in_state("grid[1]", R"("grid[1]": [3, 4])"), "3;4;");
  EXPECT_EQ(reading("n", R"({"tick": 4, "state": {"n": 1}, "n": 2, "log": {"n": 3}})"), "1;");
}

TEST_F(Answers, ThoseOutsideTheTeamHaveTheirDefaults) {
  const std::string loads = "sum(one in robot: one.load)";
  EXPECT_EQ(in_state(loads, R"("robot[0]": {"load": 5})"), "5;0;");
  EXPECT_EQ(in_state(loads, R"("robot": [{"load": 5}, {"load": 6}])"), "5;0;");
  EXPECT_THAT(in_state(loads, R"("robot[1].load": 5)"), HasSubstr("no value for `robot[0].load`"));
}

TEST_F(Answers, ValuesAreTakenAsLanguagesWriteThem) {
  EXPECT_EQ(in_state("n", R"("n": -3.0)"), "-3;");
  EXPECT_EQ(in_state("n", R"("n": 9223372036854775807)"), "9223372036854775807;");
  EXPECT_EQ(in_state("r", R"("r": 2)"), "2;");
  EXPECT_EQ(in_state("r", R"("r": 1.5E-3)"), "0.0015;");
  EXPECT_EQ(in_state("b", R"("b": 1, "r": NaN, "other": -Infinity)"), "true;");
  EXPECT_EQ(in_state("mode", R"("mode": "busy")"), "busy;");
  EXPECT_EQ(reading("n", "{\"end\": true}\r"), "end");
}

TEST_F(Answers, NoOtherValueIsGuessedAt) {
  for (const auto& [name, value] :
       std::vector<std::pair<std::string, std::string>>{{"n", "2.5"},
                                                        {"n", "9223372036854775808"},
                                                        {"n", "1e30"},
                                                        {"n", "\"2\""},
                                                        {"n", "true"},
                                                        {"n", "null"},
                                                        {"r", "false"},
                                                        {"b", "2"},
                                                        {"b", "\"true\""},
                                                        {"mode", "1"},
                                                        {"mode", "\"off\""}}) {
    EXPECT_THAT(in_state(name, std::string("\"").append(name).append("\": ").append(value)),
                HasSubstr("gives `" + name + "` the value"));
  }
  EXPECT_THAT(in_state("r", R"("r": NaN)"), HasSubstr("is not of type real"));
  EXPECT_THAT(in_state("robot[0].load", R"("robot[0].load": 1, "robot[2].load": 1)"),
              HasSubstr("more than the declared 2 elements in `robot`"));
  EXPECT_THAT(in_state("r", R"("r": 1e999)"), HasSubstr("is not JSON"));
  EXPECT_THAT(in_state("n", R"("n": [1])"), HasSubstr("no value for `n`"));
  EXPECT_THAT(in_state("grid[0]", R"("grid": [[1, 2, 3]])"),
              HasSubstr("more than the declared 2 elements in `grid[0]`"));
}

TEST_F(Answers, ALineIsAStateOfTheRightTickOrTheEnd) {
  for (const char* line : {"3", "null", "[]", R"({"n": 1})", R"({"state": {"n": 1}})",
                           R"({"end": false})", R"({"tick": 4, "state": [1]})"}) {
    EXPECT_THAT(reading("n", line), HasSubstr("is neither")) << line;
  }
  EXPECT_THAT(reading("n", R"({"tick": 5, "state": {"n": 1}})"),
              HasSubstr("not the state of tick 4"));
  EXPECT_THAT(reading("n", R"({"tick": 4, "state": {"n": 1}, "end": true})"),
              HasSubstr("has both"));
  EXPECT_THAT(reading("n", R"({"end": true} {"end": true})"), HasSubstr("is not JSON"));
  EXPECT_THAT(reading("n", std::string(100'000, '[')), HasSubstr("[[...`, which is not JSON"));
}

}  // namespace
}  // namespace sosie::test
