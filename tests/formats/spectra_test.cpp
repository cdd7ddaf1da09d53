#include <fmt/core.h>

#include "formats/spectra/reader.hpp"
#include "harness.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using testing::IsEmpty;

struct Reading {
  /// Each team as `a b: 0.25`, with its members in lower case and in order.
  Words teams;
  std::vector<double> runs;
  Words warnings;
};

Reading read(const std::string& table, const Words& columns = {}) {
  spectra::GivenRoles roles;
  for (const std::string& column : columns) {
    spectra::add_given_role(column, roles);
  }
  const TempFile file("teams.csv", table);
  Sources sources;
  Reading reading;
  std::vector<Diagnostic> warnings;
  const Spectra spectra = read_spectra(sources.load_table(file.path()), warnings, roles);
  reading.warnings = render_each(warnings);
  for (const Record& record : spectra.records) {
    Words names = names_of(spectra.graph, record.members);
    std::ranges::transform(names, names.begin(), lower_case);
    std::ranges::sort(names);
    reading.teams.push_back(fmt::format("{}: {:.6g}", join(names, " "), record.probability()));
    reading.runs.push_back(record.runs);
  }
  return reading;
}

std::string refusal_of_table(const std::string& table) {
  try {
    read(table);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

/// Test names would otherwise spell out the whole table.
struct Variant {
  Variant(const char* text) : table(text) {}

  const char* table;
};

std::ostream& operator<<(std::ostream& out, const Variant& variant) {
  return out << std::string_view(variant.table).size() << " bytes";
}

class SameTable : public testing::TestWithParam<Variant> {};

TEST_P(SameTable, IsReadAlike) {
  const Reading reading = read(GetParam().table);
  EXPECT_THAT(reading.teams, ElementsAre("a a-b b: 0.25", "a c: 0.9"));
  EXPECT_THAT(reading.warnings, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(
    Spectra, SameTable,
    testing::Values(
        "A,B,C,A-B,probability\n1,1,0,1,0.25\n1,0,1,0,0.9",
        "\xEF\xBB\xBFTeam;A;B;C;A-B;Probability\r\nT1;1;1;0;1;0,25\r\nT2;1;0;1;0;0,9\r\n",
        "sep=;\nGoal probability, by team;;;;\n\nP(goal);A;B;C;A-B\n25 %;x;X;;x\n;;;;\n90%;x;;x;\n",
        ",A,B,C,A-B,B-A,pass_rate\n0,True,True,False,False,True,.25\n1,True,False,True,False,False,"
        "9E-1\n",
        "A\tB\tC\tA-B\tSuccess (%)\r1.0\t1.0\t0.0\t1.0\t25\r1.0\t0.0\t1.0\t0.0\t90\r",
        "A,B,C,A-B,Failure rate\nyes,yes,no,yes,0.75\nyes,no,yes,no,0.1\n",
        "Trials, 2026\nMEMBERS,PASSES,RUNS\n\"A, B, A-B\",1,4\n\"a,C\",9,10\n",
        "team,passed,failed\nA B A-B b-a,1,3\nteam,passed,failed\n# second day\nC A,9,1\n",
        "id;Members;Number of runs;Failures;Notes\n1;\"A;B;A-B;B – "
        "A\";4;3;\n2;A,C;10;1;\"wet\nday\"\n",
        "constituents,links,p\n\"['A', 'B']\",['A-B'],0.25\n\"['A', 'C']\",[],0.9\n",
        "Member 1,Member 2,Member 3,probability,runs\nA,B,A-B,0.25,4\nA,C,,0.9,10\n",
        "Unnamed: 0,A,B,C,links,chance of success\n0,1,1,0,A-B,1/4\n1,1,0,1,,9/10\n",
        "team,links,ok,nok\nA;B,A-B,1,3\nA;C,,9,1\n",
        "members;p\nA, B and A\x96"
        "B, B-A;25\xA0%\nc(\"A\", \"C\");0,9\n",
        "members,p\nA + B + A-B,0.25\nA + C,0.9\n",
        "\"members\" \"p\"\n\"1\" \"A, B, A-B\" 0.25\n\"2\" \"A, C\" 0.9\n",
        "A\tB\tC\tA-B\tp\n1\t1\t1\tNA\t1\t0.25\n2\t1\tNA\t1\tNA\t0.9\n",
        "member1,member2,member3,p\nA,B,A-B,0.25\nA,#N/A,C,0.9\n",
        "members,p\n\"['A', 'B', 'A-B']\",0.25\n\"['A', None, 'C', nan]\",0.9\n",
        "members,k,n\nA|B|A-B,250,\"1,000\"\nA|C,9,10\n"));

TEST(Spectra, TakesShortHeadingsForEntitiesBesideAnOutcome) {
  EXPECT_THAT(read("N,P,K,probability\n1,0,1,0.5\n0,1,0,1\n").teams,
              ElementsAre("k n: 0.5", "p: 1"));
}

TEST(Spectra, LetsTheCellsCorrectAHeading) {
  EXPECT_THAT(read("J,K,outcome\n1,1,1\n0,1,0\n").teams, ElementsAre("j k: 1", "k: 0"));
  EXPECT_THAT(read("Member 1,Time,members,p\n1,0,1,0.5\n1,1,2,1\n1,1,2,0\n").teams,
              ElementsAre("member 1: 0.5", "member 1 time: 1", "member 1 time: 0"));
  EXPECT_THAT(
      read("team,robots,outcome,packet error rate\nT1,A;B,pass,0.1\nT2,A;I/O,fail,0.2\n").teams,
      ElementsAre("a b: 1", "a i/o: 0"));
  const Reading crashes = read("members,crash probability\nA,0.1\n");
  EXPECT_THAT(crashes.teams, ElementsAre("a: 0.9"));
  EXPECT_THAT(crashes.warnings, ElementsAre(HasSubstr("the probability of a failure")));
  EXPECT_EQ(read("members,passes,runs\nA,9,10\nB,3,10\n,12,20\n").teams.size(), 2);
}

TEST(Spectra, ReadsVerdictsAndGroupedCounts) {
  EXPECT_THAT(read("members,Result\nA,PASS\nB,failed\n").teams, ElementsAre("a: 1", "b: 0"));
  EXPECT_THAT(read("members,failed\nA,yes\nB,no\n").teams, ElementsAre("a: 0", "b: 1"));
  EXPECT_THAT(read("members;passes;runs\nA;5;1.200\nB;7;12 000\nC;1,00;2,00\n").runs,
              ElementsAre(1200, 12000, 2));
}

TEST(Spectra, TellsLinksFromNamesWithDashes) {
  EXPECT_THAT(read("members,p\nr-1 d-2 r-1-d-2,0.5\nr-1 d-2 d-2-r-1,1\n").teams,
              ElementsAre("d-2 r-1 r-1-d-2: 0.5", "d-2 r-1 r-1-d-2: 1"));
  EXPECT_THAT(read("members,p\nA-B,0.5\nB-A,1\n").teams, ElementsAre("a-b: 0.5", "a-b: 1"));
  EXPECT_THAT(read("members,p\nA->B,0.5\nB->A,1\n").teams, ElementsAre("a->b: 0.5", "b->a: 1"));
  EXPECT_THAT(read("members,p\nA B A->B,0.5\nA B B-A,1\n").teams,
              ElementsAre("a a->b b: 0.5", "a a->b b: 1"));
  EXPECT_THAT(read("members,p\n\"Robot 1, Drone 2\",0.5\nrobot 1,1\n").teams,
              ElementsAre("drone 2 robot 1: 0.5", "robot 1: 1"));
}

TEST(Spectra, OpensFormat1) {
  const std::string table =
      "members,passes,runs,margin,time_margin,sosie_format\n"
      "a[0] A a[0]->A,1,1,11,-115,1\n"
      "a[0] a A<->a A,0,1,-2.5,0,1\n";
  const Source source{"saved.csv", table};
  std::vector<Diagnostic> warnings;
  const Spectra spectra = read_spectra(source, warnings);
  EXPECT_EQ(spectra.graph.entities.size(), 5);
  EXPECT_EQ(spectra.records.at(0).time_margin, -115);
  EXPECT_EQ(spectra.records.at(1).margin, -2.5);
  EXPECT_THAT(refusal_of_table("members,passes,runs,sosie_format\na,1,1,2\n"),
              HasSubstr("have format 2"));
}

TEST(Spectra, WarnsOfWhatItLeavesOut) {
  EXPECT_THAT(read("A,B,weather,p\n1,0,rain,0.5\n0,1,sun,1\n").warnings,
              ElementsAre(HasSubstr("column `weather`")));
  const Reading totalled = read("members,passes,runs\nA,1,2\nB,2,2\nTotal,3,4\n\nSource: trials\n");
  EXPECT_EQ(totalled.teams.size(), 2);
  EXPECT_THAT(totalled.warnings, ElementsAre(HasSubstr(":4: this row sums up"), HasSubstr(":6:")));
  EXPECT_THAT(read("A,B,p\n1,0,0.5\n0,,1\n1,1,0\n").warnings,
              ElementsAre(HasSubstr(":3: `B` has empty")));
  EXPECT_THAT(read("members,p\nA B,0.5\nA A-B,1\n").warnings,
              ElementsAre(HasSubstr(":3: this team has the link `A-B` without")));
}

TEST(Spectra, TellsAnAndInANameFromOneBetweenNames) {
  EXPECT_THAT(read("members;p\nAir, Sea and Coast;0\nAir, Land;1\nSea and Coast;1\n").teams,
              ElementsAre("air sea and coast: 0", "air land: 1", "sea and coast: 1"));
  EXPECT_THAT(read("members;p\nAir, Sea and Land;0\nSea and Air;1\nAir, Sea, and Land;1\n").teams,
              ElementsAre("air land sea: 0", "air sea: 1", "air land sea: 1"));
}

TEST(Spectra, KeepsASignThatIsPartOfAName) {
  EXPECT_THAT(read("members,p\ncpu ram,0\nram i/o,1\ncpu gpu,1\n").teams,
              ElementsAre("cpu ram: 0", "i/o ram: 1", "cpu gpu: 1"));
}

TEST(Spectra, ReadsAMarginWithThousands) {
  const Source source{"teams.csv", "members;margin\nA;1.234,5\nB;-2.000\n"};
  std::vector<Diagnostic> warnings;
  const Spectra spectra = read_spectra(source, warnings);
  EXPECT_EQ(spectra.records.at(0).margin, 1234.5);
  EXPECT_EQ(spectra.records.at(1).margin, -2000);
}

TEST(Spectra, AsksAboutAColumnThatCouldBeReadInTwoWaysAndTakesTheAnswer) {
  for (const auto& [table, answer, first_team] : std::vector<std::array<std::string, 3>>{
           {"r1,r2,timed out,p\n1,0,1,0\n0,1,0,1\n", "'timed out=ignore'", "r1: 0"},
           {"r1,r2,night,p\n1,0,yes,0\n0,1,no,1\n", "night=ignore", "r1: 0"},
           {"r1,r2,r3,lost,p\n1,0,0,1,0\n1,1,0,1,0\n1,0,1,1,0\n1,1,1,1,0\n0,1,0,0,1\n0,0,1,0,1\n0,"
            "1,1,0,0\n1,0,0,0,1\n",
            "lost=ignore", "r1: 0"},
           {"members,passes,runs,comment\n1,2,48,50\n", "comment=ignore", "1: 0.0416667"},
           {"r1,r2,p,base\n1,0,0,1\n0,1,1,0\n", "base=entity", "base r1: 0"},
           {"p,members,remark\n0,A,B\n1,C,D\n", "remark=member", "a b: 0"},
           {"p,members,notes\n0,A,B\n1,\"B,C\",\n", "notes=ignore", "a: 0"},
           {"members,score\nA,0.25\n", "score=failure-probability", "a: 0.75"},
           {"members,alarm probability\nA,0.25\n", "'alarm probability=probability'", "a: 0.25"},
           {"members,status\nA,0\nB,1\n", "status=failure-probability", "a: 1"},
           {"members,p\nRobot A,0\nRobot B,1\n", "members=member", "robot a: 0"},
           {"members,p\nR&D,0\nSales,1\n", "members=member", "r&d: 0"},
           {"members;p\nA, Sea and Air;0\nAir, B;1\n", "members=members", "a sea and air: 0"},
           {"excluded members,p\nA;B,0\n", "'excluded members=members'", "a b: 0"},
           {"absent,p\nA;B,0\n", "absent=members", "a b: 0"},
           {"dropped robots,p\nA;B,0\n", "'dropped robots=members'", "a b: 0"},
           {"team members,late members,p\nA;B,C,0\n", "'late members=ignore'", "a b: 0"},
           {"members,passed,failed,skipped,total\nA,1,3,2,6\n", "total=ignore", "a: 0.25"},
           {"crew,night,p\nA+B,1,0\nA+C,0,1\n", "crew=members", "a b: 0"},
           {"crew;sky;p\nA,B;rain, fog;0\nA,C;sun, wind;1\n", "sky=ignore", "a b: 0"}}) {
    EXPECT_THAT(refusal_of_table(table), HasSubstr("--column " + answer)) << table;
    EXPECT_EQ(read(table, {replace_all(answer, '\'', "")}).teams.at(0), first_team) << table;
  }
  EXPECT_THAT(read("crew,gut,alle\nA,1,4\n", {"crew=member", "gut=passes", "alle=runs"}).teams,
              ElementsAre("a: 0.25"));
}

TEST(Spectra, SeesNoSpillInRowsThatEndInTheirOutcome) {
  EXPECT_THAT(read("members,site,probability\nA,north,0.25\nB,south,1\n").teams,
              ElementsAre("a: 0.25", "b: 1"));
  EXPECT_THAT(refusal_of_table("members,site,probability\nA,B,north,0.25\nB,south,1\n"),
              HasSubstr("has no column"));
}

struct Mistake {
  const char* table;
  const char* message;
};

std::ostream& operator<<(std::ostream& out, const Mistake& mistake) {
  return out << mistake.message;
}

class BadTable : public testing::TestWithParam<Mistake> {};

TEST_P(BadTable, IsRefusedWithItsPlaceAndCause) {
  EXPECT_THAT(refusal_of_table(GetParam().table), HasSubstr(GetParam().message));
}

INSTANTIATE_TEST_SUITE_P(
    Spectra, BadTable,
    testing::Values(
        Mistake{"\n", "the file is empty"}, Mistake{"A,B\n1,0\n", ":1:1: error: no header row"},
        Mistake{"members,probability\n", "no team below"},
        Mistake{"members,probability\nA,85\n", ":2:3: error: `85` is not a probability"},
        Mistake{"members,probability\nA,0,85\n", ":2:5: error: this value has no column"},
        Mistake{"members,probability\nA,0.5\nB,\n", ":3:3: error: this team has no `probability`"},
        Mistake{"members,success %\nA,0.85\n", ":2:3: error: the heading says percent"},
        Mistake{"members,passes\nA,7\n", "a count needs a column `runs`"},
        Mistake{"members,passes,runs\nA,7,5\n", ":2:1: error: this team has more passes"},
        Mistake{"members,passes,runs\nA,0,0\n", "has no runs"},
        Mistake{"members,passes,runs\nA,1.5,3\n", "must be a whole number"},
        Mistake{"members,passes,runs\nA,1.000,2.000\n", "thousands or decimals"},
        Mistake{"members,passes,failures,runs\nA,1,1,3\n", "do not add up"},
        Mistake{"members,passes,runs,probability\nA,1,4,0.75\n", "does not agree"},
        Mistake{"members,probability,pass rate\nA,0.5,0.6\n", "seem to say the same"},
        Mistake{"A,B,p\n1,0,0.5\n2,1,0.5\n1,1,0.5\n", ":3:1: error: `2` does not say whether `A`"},
        Mistake{"A,B,p\n1,0,0.5\n0,NA,0.5\n1,1,1\n", ":3:3: error: `NA` does not say whether `B`"},
        Mistake{"member 1,member 2,p\nA,#REF!,0.5\n", "unclear whom `#REF!` means"},
        Mistake{"A\tB\tp\tnotes\n1\t0\t1\t1\t\n2\t1\t0\t0\t\n", "`A` may head the second"},
        Mistake{"A,a,p\n1,0,0.5\n", "heads two columns"},
        Mistake{"team,night,p\nA+B,1,0.5\nA+C,0,0.5\n", "both `team` and 0/1 columns"},
        Mistake{"members,p\nRobot 1 Robot 2,0.5\n", "which of these spaces"},
        Mistake{"members,p\nA B A->B B->A A-B,0.5\n", "either of two links"},
        Mistake{"members,p\n\"A,0.5\n", "never closed"},
        Mistake{"members,p,notes\nA,0.9,\"storm\nB,0.3,\"fine\"\n",
                ":2:7: error: this quote is not closed"},
        Mistake{"A,B,p,notes\n1,0,0,9\n0,1,0,35\n", "seem to be the decimals"},
        Mistake{"members,probability of no failure\nA,0.9\n", "about passing or failing"},
        Mistake{"members,passes,runs,margin\nA,1,2,3\n", "a margin belongs to one run"}));

}  // namespace
}  // namespace sosie::test
