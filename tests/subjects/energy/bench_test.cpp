// `test`, and the files that it reads.

#include <fmt/core.h>

#include "campaigns.hpp"
#include "subjects/energy/architectures.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// As if the power were 20 t watts, with t in ms.
const char* const rising = "time [ms],energy [mJ],threshold\n0,0,1\n10,1000,\n20,4000,\n";

Reply against(const std::string& recording, const Words& options = {},
              const std::string& test = rising) {
  const TempFile file("case.csv", test);
  return sosie(Words{"test", file.path(), "--against", file.beside("bench.csv", recording)} +
               options);
}

/// The energy by the one sample of a test.
double found_at(double time, const std::string& recording, const Words& options = {}) {
  const Reply reply = against(recording, options + Words{"--json"},
                              fmt::format("time [ms],energy [mJ],threshold\n{},0,0\n", time));
  EXPECT_EQ(reply.status, 1) << reply.messages;
  return nlohmann::json::parse(reply.out)["results"][0]["found"];
}

TEST(Recordings, OfEnergyAreInterpolatedAndThoseOfPowerIntegrated) {
  EXPECT_DOUBLE_EQ(found_at(10, "time,energy\n0,0\n8,16\n12,40\n"), 28);
  const std::string power = "time,power\n0,2\n8,6\n12,10\n";
  EXPECT_DOUBLE_EQ(found_at(10, power), 8 * 4 + 2 * 7);
  EXPECT_DOUBLE_EQ(found_at(10, power, {"--hold-power"}), 8 * 2 + 2 * 6);
  // Two rows with one time are a jump.
  EXPECT_DOUBLE_EQ(found_at(10, "time,power\n0,2\n4,2\n4,5\n10,5\n"), 8 + 30);
  EXPECT_DOUBLE_EQ(found_at(10, "time,energy\n0,0\n10,3\n10,7\n"), 7);
}

TEST(Recordings, CountFromTimeZeroAndMayLackOneStepAtEitherEnd) {
  EXPECT_DOUBLE_EQ(found_at(10, "time,energy\n0,500\n10,530\n"), 30);
  EXPECT_DOUBLE_EQ(found_at(10, "time,power\n-10,3\n10,3\n"), 30);
  EXPECT_DOUBLE_EQ(found_at(10, "time,power\n1,3\n5,3\n9,3\n"), 30);
  EXPECT_DOUBLE_EQ(found_at(10, "time,energy\n4,12\n9,27\n"), 30);
  EXPECT_DOUBLE_EQ(found_at(10, "time,energy\n1,503\n2,506\n10,530\n"), 30);
  EXPECT_DOUBLE_EQ(found_at(10, "time,power\n1700,3\n1710,3\n", {"--start", "1700"}), 30);
  EXPECT_THAT(against("time,energy\n0,500\n10,1500\n20,4500").messages,
              HasSubstr("at time 0 is 500"));
}

const char* const steady = "time,energy,threshold\n0,0,0.5\n5,50,\n10,100,\n";

TEST(Recordings, DoNotPassOnWhatAGapWouldMakeUp) {
  for (const auto& [recording, message] : std::vector<std::pair<std::string, std::string>>{
           {"time,power\n0,10\n2,NaN\n4,\n6,NA\n8,NaN\n10,10\n", "4 of 6 rows"},
           {"time,power\n0,10\n0.1,10\n0.2,10\n9.9,10\n10,10\n", "from 0.2 to 9.9"},
           {"time,power\n0,10\n1,10\n2,10\n8,10\n9,10\n10,10\n", "from 2 to 8"},
           {"time,energy\n0,0\n0.1,1\n9.9,99\n10,100\n", "from 0.1 to 9.9"},
           {"time,power\n0,10\n5,10\n", "ends at 5"},
           {"time,energy\n0,0\n5,50\n", "ends at 5"},
           {"time,power\n5,10\n10,10\n", "begins at 5"}}) {
    const Reply reply = against(recording, {}, steady);
    EXPECT_EQ(reply.status, 2) << recording;
    EXPECT_THAT(reply.messages, HasSubstr(message));
  }
}

TEST(Recordings, MayHaveGapsThatDecideNothing) {
  for (const char* recording : {"time,energy\n0,0\n0.1,1\n0.2,2\n5,50\n9.9,99\n10,100\n",
                                "time,power\n0,10\n5,10\n10,10\n900,10\n"}) {
    EXPECT_EQ(against(recording, {}, steady).status, 0) << recording;
  }
  EXPECT_EQ(against("time,power\n0,10\n0.1,10\n10,10\n", {"--hold-power"}, steady).status, 0);
  // The power is in every fourth row, and lacks its last step.
  std::string channels = "time,power,rpm\n";
  for (int row = 0; row < 80; ++row) {
    channels += fmt::format("{},{},7\n", row / 8.0, row % 4 == 0 ? "10" : "");
  }
  const Reply reply = against(channels, {}, steady);
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(reply.messages, HasSubstr("60 of 80 rows"));
}

TEST(Recordings, AskAboutAHeadingThatMayMeanAnotherAmount) {
  for (const auto& [heading, option] :
       std::vector<std::pair<std::string, std::string>>{{"shunt voltage (V)", "--voltage"},
                                                        {"energy delta (mJ)", "--column"},
                                                        {"remaining energy (mJ)", "--column"},
                                                        {"energy (per step) [mJ]", "--column"},
                                                        {"peak power [W]", "--column"}}) {
    const std::string recording = option == "--voltage"
                                      ? "time," + heading + ",I [A]\n0,0,1\n10,200,1\n20,400,1\n"
                                      : "time," + heading + "\n0,0\n20,400\n";
    const Reply reply = against(recording);
    EXPECT_EQ(reply.status, 2) << heading;
    EXPECT_THAT(reply.messages, HasSubstr(fmt::format("{} '{}'", option, heading)));
    EXPECT_LT(against(recording, {option, heading}).status, 2) << heading;
  }
  EXPECT_THAT(against("time,battery energy\n0,5000\n10,4000\n20,1000\n").messages,
              HasSubstr("may be the energy that is left"));
  EXPECT_EQ(against("time,CPU power [W],max power [W]\n0,0,500\n20,400,500\n").status, 0);
}

TEST(Recordings, PassAsSpreadsheetsAndInstrumentsSaveThem) {
  const Words recordings = {
      "Time (s),Power (W)\r\n0,0\r\n0.007,140\r\n0.021,420",
      "\uFEFFsep=;\nZeit [µs];Leistung [kW];;\n0;0;;\n7.000;0,14;;\n21.000;0,42;;\n;;;\n",
      "Zeit [\xB5s];Leistung [kW]\n0;0\n7 000;1,4E-01\n21 000;4,2E-01\n",
      "Bench 4, run 2\n\n\"t/ms\",\"P/mW\"\n0,0\n7,\"140,000.0\"\n21,\"420,000\"\n",
      "Index\tTime\tU\tPower\n\ts\tV\tW\n1\t0\t12\t0\n2\t0,021\t12\t420\nTotal\t\t\t420\n",
      "# time_s,energy_J\n0,0\n# halfway\n0.01,1\n0.015,\n0.02,4\n",
      "Time in ms,Power,Energy (Wh)\n0,9,0\n10,9,2.7778e-4\n20,9,1.11111e-3\n",
      "time,power_mode,energy\n0,1,0\n10,1,1000.9\n20,1,3999.1\n",
      "TIME_MS,POWER_MW\n0,0\n20,400000\n",
      "timeSec,Power mW avg\n0,0\n0.02,400000\n",
      "T [°C],Zeit [ms],p [bar],Power [Milliwatts] (CH1)\n20,0,1,0\n21,20,1,400000\n",
      "Start time,Rate\n5,100\n\nTime [ms],P_kW_ch1\n0,0\n20,0.4\n",
      "time;energy\n0;0,00\n10;1.000,25\n20;4.000\n"};
  for (const std::string& recording : recordings) {
    const Reply reply = against(recording);
    EXPECT_EQ(reply.status, 0) << recording << reply.out << reply.messages;
  }
}

TEST(Recordings, MayHaveUnitsInAColumnOrInCells) {
  for (const char* recording :
       {"time [ms],energy [mJ],unit\n0,0,mJ\n5,250,mJ\n10,1.5,J\n",
        "time;unit;value;unit\n0;s;0;J\n10;ms;1,5;J\n", "t,E\n0,0\n5ms,250mJ\n0.01 s,1.5 J\n",
        "time,Power (A) [W],unit\n0,150,ECU 2\n10,150,ECU 2\n",
        "# time [s] power [kW]\n0.0e+00 1.5e-01\n5.0e-03 nan\n1.0e-02 1.5e-01\n"}) {
    EXPECT_NEAR(found_at(10, recording), 1500, 1e-9) << recording;
  }
}

TEST(Recordings, MayHaveTimesOfDay) {
  for (const char* recording :
       {"Time,Power [W]\n09:15:59.996,3\n09:16:00.006,3\n",
        "Zeit;Leistung [W]\n31.12.2026 23:59:59,995;3\n01.01.2027 00:00:00,005;3\n",
        "Date,Time,P [W]\n1/2/2026,11:59:59.995 PM,3\n1/3/2026,12:00:00.005 AM,3\n",
        "_stamp,power_W\n2026-03-29T01:59:59.995+01:00,3\n2026-03-29T03:00:00.005+02:00,3\n",
        "Time,Energy [mJ]\n00:00.004,12\n00:00.010,30\n"}) {
    EXPECT_NEAR(found_at(10, recording), 30, 1e-9) << recording;
  }
  EXPECT_NEAR(found_at(10, "Time,Energy\n8:00:00.00,0\n8:00:00.01,5\n8:00:00.02,35\n",
                       {"--start", "8:00:00.01"}),
              30, 1e-9);
}

TEST(Recordings, MayNotLeapInTheirDates) {
  for (const auto& [first, second] :
       {std::pair{"2026-01-01", "2026-03-05"}, {"05.03.2026", "04.03.2026"}}) {
    const Reply reply = against(std::string("time,power\n") + first + " 23:59:59.995,3\n" + second +
                                " 00:00:00.005,3\n");
    EXPECT_EQ(reply.status, 2) << first;
    EXPECT_THAT(reply.messages, HasSubstr("not within a day"));
  }
}

// 12 V times 250 mA are 3 W.
TEST(Recordings, OfVoltageAndCurrentGiveThePower) {
  for (const char* header :
       {"time,U [V],I [mA]", "time,Volts,Milliamps", "time,Power supply voltage,current_mA",
        "TIME_MS,VOLTAGE_V,CURRENT_MA", "time,Ch1,Ch2\nms,V,mA"}) {
    EXPECT_NEAR(found_at(10, header + std::string("\n0,12,250\n10,12,250\n")), 30, 1e-9) << header;
  }
  const std::string shunted = "time,bus [V],shunt [mV],I [A]\n0,12,5,0.25\n10,12,5,0.25\n";
  EXPECT_NEAR(found_at(10, shunted, {"--voltage", "bus"}), 30, 1e-9);
  EXPECT_NEAR(found_at(10, shunted, {"--voltage", "6"}), 15, 1e-9);
  EXPECT_NEAR(found_at(10, "x,a,b\n0,12,0.25\n10,12,0.25\n",
                       {"--time-column", "x", "--voltage", "a", "--current", "b"}),
              30, 1e-9);
}

TEST(Recordings, FailBeyondTheThresholdAtAnySample) {
  const std::string recording = "time,energy\n0,0\n10,1001.5\n20,4000\n";
  const Reply reply = against(recording);
  EXPECT_EQ(reply.status, 1);
  EXPECT_THAT(reply.out, AllOf(HasSubstr("energy 1001.5 for 1000 at 10 ms (threshold 1)"),
                               Not(HasSubstr("apart"))));
  EXPECT_EQ(against(recording, {"--threshold", "1.5"}).status, 0);
  EXPECT_EQ(against(recording, {"--threshold", "0.04%"}).status, 0);
  EXPECT_EQ(against(recording, {"--threshold", "0.03%"}).status, 1);
  EXPECT_THAT(against("time,energy\n0,0\n20,4000\n").out,
              HasSubstr("far enough apart there to explain it"));
}

TEST(Recordings, TellWhatIsAssumed) {
  const Reply reply = against("time,power\n0,0\n30,600\n");
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(reply.out,
              HasSubstr("`power`, taken to be in mJ/ms, over `time`, taken to be in ms,"));
  EXPECT_THAT(reply.messages, HasSubstr("nothing is recorded from 0 to 30 ms"));
}

TEST(TestFiles, MayGiveTheirThresholdAnotherUnit) {
  const std::string recording = "time,energy [mJ]\n0,0\n10,1002\n";
  EXPECT_EQ(against(recording, {}, "time,energy [J],threshold [mJ]\n10,1,1\n").status, 1);
  EXPECT_EQ(against(recording, {}, "time,energy [J],threshold [mJ]\n10,1,3\n").status, 0);
  EXPECT_EQ(against(recording, {}, "time,energy [J],threshold [%]\n10,1,3\n").status, 2);
}

TEST(Recordings, ThatCouldBeMisreadAreRefused) {
  for (const auto& [recording, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "the file is empty"},
           {"0,0\n10,1000\n", "bench.csv:1:1: error: no header names a column of times"},
           {"time,volts\n0,0\n", "no column of energy or power"},
           {"time,Power supply voltage\n0,12\n20,12\n", "no column of energy or power"},
           {"time,power mode\n0,1\n20,2\n", "give --column 'power mode'"},
           {"time,power supply\n0,12\n20,12\n", "give --column 'power supply'"},
           {"time,current [A]\n0,1\n20,2\n", "--voltage 12"},
           {"time,U1 [V],U2 [V],I [A]\n0,1,1,1\n20,2,2,2\n", "choose one with --voltage"},
           {"start time,end time,power\n0,1,1\n20,21,1\n", "--time-column chooses"},
           {"time,power,unit\n0,0,W\n20,4,V\n", "bench.csv:3:6: error: `V` is no unit"},
           {"time,power,unit\n0,0,dBm\n20,4,dBm\n", "`dBm` is no unit"},
           {"time,power\n0,1 W\n20,400\n", "bench.csv:3:4: error: this number has no unit"},
           {"time,power\n9:00:00,1\n9:00:00,2\n9:00:00,3\n", "too coarse"},
           {"time,power\n0,0\n20,400\n3O,1\n", "bench.csv:4:1: error: `3O` is no number"},
           {"time,power [dBm]\n0,0\n20,0\n", "bench.csv:1:6: error: `dBm` is no unit for `power`"},
           {"time,P1 [W],P2 [W]\n0,0,0\n20,400,0\n", "choose one with --column"},
           {"time,Power MW\n0,0\n20,0\n", "`MW` is no unit"},
           {"t,p,Wirkleistung\n0,0,0\n20,0,0\n", "choose one with --column"},
           {"time,power\n14:03,0\n", "bench.csv:2:1: error: `14:03` is no time of day"},
           {"time,power\n0,0\n10,over\n20,0\n", "bench.csv:3:4: error: `over` is no number"},
           {"time,power\n0,0\nlost,1\n20,0\n", "bench.csv:3:1: error: `lost` is no number"},
           {"time,power\n0,0\n10,2,5\n20,0\n", "bench.csv:3:6: error: this value has no column"},
           {"time;energy\n0;0\n10;1.000\n20;4.000\n", "`1.000` may mark decimals or thousands"},
           {"time,power\n0,0\n20,0\n10,0\n", "bench.csv:4:1: error: this time is before"},
           {"time,power\n0,0\n0.01,200\n0.02,400\n",
            "the recording ends at 0.02 ms, and `case` at 20"},
           {"time,power\n500,0\n510,200\n520,400\n", "the recording begins at 500 ms"}}) {
    const Reply reply = against(recording);
    EXPECT_EQ(reply.status, 2) << recording;
    EXPECT_THAT(reply.messages, HasSubstr(message));
  }
  EXPECT_EQ(against("time,P1 [W],P2 [W]\n0,0,0\n20,400,0\n", {"--column", "P1"}).status, 0);
}

TEST(Recordings, OfASuiteAreAFolderOrHaveAColumnOfTests) {
  const TempFile file("unused", "");
  const std::string tests = file.folder() + "/tests";
  static_cast<void>(file.beside("tests/a.csv", rising));
  static_cast<void>(file.beside("tests/b.csv", rising));
  const std::string good = file.beside("bench/a.csv", "time,power\n0,0\n20,400\n");
  EXPECT_THAT(sosie({"test", tests, "--against", good}).messages,
              HasSubstr("records one run, and there are 2 tests"));
  EXPECT_THAT(sosie({"test", tests, "--against", file.folder() + "/bench"}).messages,
              HasSubstr("no recording b.csv"));
  static_cast<void>(file.beside("bench/b.csv", "time,power\n0,0\n20,410\n"));
  const std::string both =
      file.beside("both.csv", "test,time,power\na,0,0\na,20,400\nb,0,0\nb,20,410\n");
  for (const std::string& bench : {file.folder() + "/bench", both}) {
    const std::string junit = file.folder() + "/junit.xml";
    const std::string page = file.folder() + "/page.html";
    const Reply reply =
        sosie({"test", tests, "--against", bench, "--csv", "--junit", junit, "--report", page});
    EXPECT_EQ(reply.status, 1);
    EXPECT_THAT(reply.out, AllOf(HasSubstr("\na,pass,"), HasSubstr("\nb,fail,20,4000,4100,1,")));
    EXPECT_THAT(content_of(junit), HasSubstr(R"(tests="2" failures="1")"));
    EXPECT_THAT(content_of(page), HasSubstr("b: fail; energy 4100 for 4000"));
  }
}

TEST(Recordings, MayMixTheRowsOfTestsAndNameThemAsFiles) {
  const TempFile bench("bench.csv",
                       "test;time;power\r\nb.csv;0;0\r\n\r\n\"a\";0;0\r\nother;5;9\r\n"
                       "tests/a.csv;20;400\r\nb;20;410\r\n");
  static_cast<void>(bench.beside("tests/a.csv", rising));
  static_cast<void>(bench.beside("tests/b.csv", rising));
  EXPECT_THAT(sosie({"test", bench.folder() + "/tests", "--against", bench.path(), "--csv"}).out,
              AllOf(HasSubstr("\na,pass,"), HasSubstr("\nb,fail,20,4000,4100,1,")));
}

/// It starts at 5, 10, 15 and so on, and costs 1 where `time` is 1, and 10 where it is 2.
Reply against_model(const std::string& test) {
  const TempFile side("model.toml", R"(
    time = { unit = "ms", bound = 20, hold = 20 }
    tests = { samples = 10, threshold = 0.5, power_unit = "W" }
    inputs.time = [0, 2]
    [types.Lone]
    period = 5
    execution = 1
    power = 0
    branches = [{ when = "time == 1", cost = 1 }, { when = "time == 2", cost = 10 }])");
  return sosie({"test", side.beside("case.csv", test), "--against",
                side.beside("model.eaxml", eaxml("Lone :: in time :: in spare"))});
}

TEST(TestFiles, HoldTheirInputsAndMayHaveTheirOwnTimesAndUnits) {
  for (const char* test :
       {"time,input time,energy\n0,1,\n10,2,1\n30,,41\n",
        "Time (s);spare;input time;Energy (J);note\n0;7;1;;go\n0,007;7;2;\n0,02;7;2;0,021\n"}) {
    const Reply reply = against_model(test);
    EXPECT_EQ(reply.status, 0) << test << reply.out << reply.messages;
  }
  EXPECT_EQ(against_model("time,input time,energy\n0,1,\n11,2,2\n20,2,21\n").status, 1);
}

TEST(TestFiles, ThatDoNotFitTheModelAreRefused) {
  for (const auto& [test, message] : std::vector<std::pair<std::string, std::string>>{
           {"time,energy\n0,0\n10,0\n", "case.csv:1:1: error: there is no column `input time`"},
           {"time,input tine,energy\n0,0,0\n", "did you mean `input time`?"},
           {"time,input time,energy\n0,3,0\n",
            "case.csv:2:3: error: `time` must be a whole number from 0 to 2"},
           {"time,input time,energy\n0,0.5,0\n", "must be a whole number"},
           {"time,input time,energy\n5,1,0\n", "must give the inputs at time 0"},
           {"time,input time,energy,energy\n0,1,0,0\n", "already gives this"},
           {"time,input time,energy,format\n0,1,0,2\n", "reads the format 1"},
           {"time,input time,energy\n0,1,0\n900000000,1,0\n", "more than 10,000,000 events"},
           {"time,input time\n0,1\n", "expects no energy"}}) {
    const Reply reply = against_model(test);
    EXPECT_EQ(reply.status, 2) << test;
    EXPECT_THAT(reply.messages, HasSubstr(message));
  }
}

}  // namespace
}  // namespace sosie::test
