// Other people's PRISM and JANI models against their published values. SOSIE_DATA names the folder
// that holds markov/cases.tsv. A case that needs more than a few seconds gets fewer runs and says
// so, unless SOSIE_THOROUGH is set.

#include <cstdlib>
#include <fstream>

#include "harness.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

struct Case {
  std::string model;
  std::string constants;
  std::string property;
  double expected = 0;
};

std::ostream& operator<<(std::ostream& out, const Case& row) {
  return out << row.model << ' ' << row.constants << ' ' << row.property;
}

std::string folder() {
  const char* data = std::getenv("SOSIE_DATA");
  return std::string(data == nullptr ? "." : data) + "/markov/";
}

std::vector<Case> cases_in(bool is_jani) {
  std::vector<Case> cases;
  std::ifstream table(folder() + "cases.tsv");
  std::string line;
  std::getline(table, line);
  while (std::getline(table, line)) {
    const Words cells = split(line, '\t');
    if (cells.size() >= 4 && cells[0].ends_with(".jani") == is_jani) {
      cases.push_back({cells[0], cells[1], cells[2], parse_real(cells[3]).value()});
    }
  }
  return cases;
}

TEST(Conformance, TheCasesAreThere) {
  EXPECT_FALSE(cases_in(false).empty() || cases_in(true).empty())
      << "no cases in " << folder() << "cases.tsv";
}

class MarkovCase : public testing::TestWithParam<Case> {};
class PrismCase : public testing::TestWithParam<Case> {};

Words options_of(const Case& row) {
  return Words{"-p", row.property} +
         (row.constants == "-" ? Words{} : Words{"--set", row.constants});
}

double most_steps() {
  return std::getenv("SOSIE_THOROUGH") == nullptr ? 2e8 : infinity;
}

TEST_P(MarkovCase, AgreesWithItsReference) {
  const Case& row = GetParam();
  EXPECT_TRUE(
      agrees(check_closely(folder() + row.model, options_of(row), row.expected, most_steps()),
             row.expected));
}

// The slice is given neither the property nor the constants, which it must have recorded.
TEST_P(PrismCase, ItsWrittenSliceAgreesToo) {
  const Case& row = GetParam();
  const TempFile slice("slice.prism", "");
  const Reply reply =
      sosie(Words{"slice", folder() + row.model, "-o", slice.path()} + options_of(row));
  ASSERT_EQ(reply.status, 0) << reply.messages;
  EXPECT_TRUE(agrees(check_closely(slice.path(), {}, row.expected, most_steps()), row.expected));
}

// A JANI row that follows the PRISM row of the same model and value asks the same of it.
TEST(Conformance, AModelInBothLanguagesHasOneAnswer) {
  const std::vector<Case> in_prism = cases_in(false);
  int pairs = 0;
  for (const Case& jani : cases_in(true)) {
    const std::string stem = jani.model.substr(0, jani.model.rfind('.'));
    const auto twin = std::ranges::find_if(in_prism, [&](const Case& row) {
      return row.model == stem + ".prism" && row.expected == jani.expected;
    });
    if (twin == in_prism.end()) {
      continue;
    }
    // Few steps are enough here, since each side has been checked closely on its own.
    constexpr double steps = 3e6;
    const auto answer = [](const Case& row) {
      return check_closely(folder() + row.model, options_of(row), row.expected, steps);
    };
    const estimation::GoalResult first = answer(*twin);
    EXPECT_TRUE(agrees(answer(jani), first.estimate.value(), first.standard_error.value())) << jani;
    ++pairs;
  }
  EXPECT_GT(pairs, 25);
}

INSTANTIATE_TEST_SUITE_P(Prism, MarkovCase, testing::ValuesIn(cases_in(false)));
INSTANTIATE_TEST_SUITE_P(Jani, MarkovCase, testing::ValuesIn(cases_in(true)));
INSTANTIATE_TEST_SUITE_P(Conformance, PrismCase, testing::ValuesIn(cases_in(false)));

}  // namespace
}  // namespace sosie::test
