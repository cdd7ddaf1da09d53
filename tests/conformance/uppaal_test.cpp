// Other people's UPPAAL models. SOSIE_DATA names the folder that holds uppaal/cases.tsv.

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <map>
#include <regex>

#include "harness.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

std::string uppaal_path(const std::string& name) {
  const char* data = std::getenv("SOSIE_DATA");
  return std::string(data == nullptr ? "." : data) + "/uppaal/" + name;
}

std::vector<Words> rows_in(const std::string& name) {
  std::vector<Words> rows;
  std::ifstream table(uppaal_path(name));
  std::string line;
  std::getline(table, line);
  while (std::getline(table, line)) {
    rows.push_back(split(line, '\t'));
  }
  return rows;
}

struct UppaalRow {
  std::string model;
  Words options;
  double reference = 0;
  double error = 0;  ///< standard
};

std::ostream& operator<<(std::ostream& out, const UppaalRow& row) {
  return out << row.model << ' ' << join(row.options, " ");
}

std::vector<UppaalRow> uppaal_rows(bool are_confirmed) {
  std::vector<UppaalRow> rows;
  for (const Words& cells : rows_in("cases.tsv")) {
    const double low = parse_real(cells.at(3)).value();
    const double high = parse_real(cells.at(4)).value();
    // An interval has 95%. A rounded figure is good to half its last digit, in all 4.5 errors.
    const auto decimals = static_cast<double>(cells[3].size() - cells[3].find('.') - 1);
    const double error = cells.at(5).ends_with("_point") ? 0.5 * std::pow(10, -decimals) / 4.5
                                                         : (high - low) / 2 / 1.96;
    if ((cells.at(6) == "yes") == are_confirmed) {
      rows.push_back(
          {cells[0], Words{"-p", cells[2]} + (cells[1] == "-" ? Words{} : Words{"--set", cells[1]}),
           (low + high) / 2, error});
    }
  }
  return rows;
}

/// Enough for 4.5 standard errors of any probability to stay below 0.01.
const Words enough_runs = {"--runs", "51000"};

class UppaalCase : public testing::TestWithParam<UppaalRow> {};

TEST_P(UppaalCase, AgreesWithItsReference) {
  const UppaalRow& row = GetParam();
  EXPECT_TRUE(agrees(check_file(uppaal_path(row.model), row.options + enough_runs).at(0),
                     row.reference, row.error));
}

// The slice is given neither the query nor the constants, which it must have stored.
TEST_P(UppaalCase, ItsWrittenSliceAgreesToo) {
  const UppaalRow& row = GetParam();
  const TempFile slice("slice.xml", "");
  const Reply reply =
      sosie(Words{"slice", uppaal_path(row.model), "-o", slice.path()} + row.options);
  ASSERT_EQ(reply.status, 0) << reply.messages;
  EXPECT_TRUE(agrees(check_file(slice.path(), enough_runs).at(0), row.reference, row.error));
}

INSTANTIATE_TEST_SUITE_P(Uppaal, UppaalCase, testing::ValuesIn(uppaal_rows(true)));

// docs/uppaal.md derives these weights.
TEST(UppaalLog, OfTheTramwayIsMetWithWeightsThatWrapAt32Bits) {
  const std::vector<UppaalRow> rows = uppaal_rows(false);
  ASSERT_EQ(rows.size(), 4);
  std::string text = content_of(uppaal_path(rows.front().model));
  for (const auto& [written, wrapped] : std::vector<std::pair<std::string, std::string>>{
           {"y=\"-722\">1<", "y=\"-722\">100653994<"},
           {"eps:int[minPL,maxPL]", "eps:int[0,2]"},
           {"PL[id]=eps", "PL[id]=(eps==2?14:eps)"},
           {">PLprob<", ">(eps==2?115098099:PLprob)<"}}) {
    text = replace_all(text, written, wrapped);
  }
  const TempFile model("wrapped.xml", text);
  for (const UppaalRow& row : rows) {
    const double estimate =
        check_file(model.path(), row.options + Words{"--runs", "10000"}).at(0).estimate.value();
    EXPECT_NEAR(estimate, row.reference, 1.96 * row.error) << row;
  }
}

// Each fault was looked up in its file. docs/uppaal.md has the counts.
TEST(UppaalCorpus, EachModelRunsOrIsRefusedForItsOwnFault) {
  const std::map<std::string, std::string> faults = {
      {"heartcell-path.xml", "there is no template or instance `HeartCell`"},
      {"BallX.xml", "there is no template or instance `Ball4`"},
      {"AcoustiWave_Pro_Soundbox.xml", "there is no template or instance `Human`"},
      {"Alert.xml", "there is no template or instance `Human`"},
      {"CoolBreeze_Pro_Smart_Air_Conditioner.xml", "there is no template or instance `Human`"},
      {"CleanAir_Max_Pro.xml", "there is no template or instance `PM2_5`"},
      {"BreezyCool_Desk_Fan.xml", "there is no variable or constant `dtemperature`"},
      {"CoordinationExtendGreen.xml", "there is no variable or constant `remainingPhases`"},
      {"CoordinationYellow.xml", "there is no variable or constant `currentGreenTime`"},
      {"areaController1.xml", "there is no variable or constant `vehicleCount`"},
      {"areaController.xml", "`TL_model` takes 14 arguments, not 12"},
      {"testing.xml", "`assignMax` takes 2 arguments, not 1"},
      {"model.xml", "expected an expression, found `#`"},
      {"pacemaker_with-abstract-heart.xml", "an edge can leave `AReady`, but nothing says when"},
      {"pacemaker_with-heartcells2-VDI.xml", "an edge can leave `id48`, but nothing says when"},
      {"constructed_model1.xml", "an edge can leave `Start`, but nothing says when"}};
  int simulated = 0;
  for (const Words& cells : rows_in("corpus.tsv")) {
    const Reply reply =
        sosie({"simulate", uppaal_path(cells.at(0)), "--until", "10", "--watch", "0"});
    const std::string name = cells[0].substr(cells[0].rfind('/') + 1);
    std::string cause = faults.contains(name) ? faults.at(name) : "";
    if (cells.at(2).find("extern_lib") != std::string::npos) {
      cause = "an external library is not supported";
    } else if (cells[2].find("spawn") != std::string::npos) {
      cause = "spawning processes is not supported";
    }
    EXPECT_EQ(reply.status == 0, cause.empty()) << name << '\n' << reply.messages;
    EXPECT_THAT(reply.messages, HasSubstr(cause)) << name;
    simulated += reply.status == 0 ? 1 : 0;
  }
  EXPECT_EQ(simulated, 46);
}

TEST(BrakeByWire, DrawsItsPublishedEnergy) {
  const std::string path = uppaal_path("models/JLN93+MATS-Tool/MATS/MATS/Model/BBWSystemModel.xml");
  const std::string text = content_of(path);
  const std::regex rated("(p\\w+_e)'");
  std::set<std::string> clocks;
  for (auto match = std::sregex_iterator(text.begin(), text.end(), rated);
       match != std::sregex_iterator(); ++match) {
    clocks.insert((*match)[1]);
  }
  ASSERT_EQ(clocks.size(), 25);
  const Words query = {"-p",
                       "E[<=50; 2000](max: " + join({clocks.begin(), clocks.end()}, "+") + ")"};
  const double energy = check_file(path, query).at(0).estimate.value();
  EXPECT_NEAR(energy, 447.2, 0.2);
  const TempFile raised(
      "raised.xml",
      std::regex_replace(text, std::regex("(pBrakePedalSensor_e' *== *)2"), "$012.5"));
  EXPECT_NEAR(check_file(raised.path(), query).at(0).estimate.value() - energy, 4.5, 1e-6);
}

}  // namespace
}  // namespace sosie::test
