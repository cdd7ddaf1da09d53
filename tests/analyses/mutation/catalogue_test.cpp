// Mutants that are listed without being written out, and their ids.

#include "analyses/mutation/catalogue.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/stable_hash.hpp"

namespace sosie::test {
namespace {

class MutantCatalogue : public testing::Test {
 protected:
  /// It stands for mutants that change one letter of the source.
  [[nodiscard]] mutation::Mutant pattern_at(std::uint32_t offset, const std::string& scope) const {
    return {
        .op = "CS", .scopes = {scope}, .span = {&source_, offset, offset + 1}, .replacement = ""};
  }

  static std::shared_ptr<const mutation::Alternatives> alternatives_of(
      const std::set<std::string>& names) {
    auto alternatives = std::make_shared<mutation::Alternatives>();
    for (const std::string& name : names) {
      alternatives->push_back({name, "#" + name});
    }
    return alternatives;
  }

  static std::vector<std::string> texts_in(const mutation::Catalogue& catalogue) {
    std::vector<std::string> texts;
    for (const mutation::Mutant& mutant : catalogue.all()) {
      texts.push_back(text_of_edit(mutant));
    }
    return texts;
  }

 private:
  static std::string text_of_edit(const mutation::Mutant& mutant) {
    return mutant.before() + ">" +
           (mutant.repairs.empty() ? mutant.replacement : mutant.repairs[0].text);
  }

  Source source_{"subject", "abaa"};
};

TEST_F(MutantCatalogue, ListsEachOtherAlternativeOnceInTheOrderOfTheText) {
  mutation::MutantList list;
  list.add_each(pattern_at(1, "S"), alternatives_of({"a", "b", "c"}));
  list.add_each(pattern_at(0, "S"), alternatives_of({"a", "b", "d"}));
  list.add_each(pattern_at(0, "S"), alternatives_of({"c", "d"}));
  mutation::Mutant single = pattern_at(1, "S");
  single.replacement = "bb";
  list.add(single);
  EXPECT_EQ(texts_in(list.catalogue()),
            (std::vector<std::string>{"a>#b", "a>#c", "a>#d", "b>#a", "b>bb", "b>#c"}));
}

TEST_F(MutantCatalogue, KeepsIdsWhenMutantsAreRemovedAndAdded) {
  mutation::MutantList list;
  list.add_each(pattern_at(0, "S"), alternatives_of({"x", "y"}));
  list.add_each(pattern_at(1, "T"), alternatives_of({"x", "y"}));
  mutation::Catalogue catalogue = list.catalogue();
  const std::string first = catalogue.id(0);
  const std::string last = catalogue.id(3);
  catalogue.erase_if([](const mutation::Mutant& mutant) { return mutant.scopes[0] == "S"; });
  mutation::Mutant own = pattern_at(0, "S");
  own.replacement = own.id = "own";
  catalogue.prepend({own});
  EXPECT_EQ(texts_in(catalogue), (std::vector<std::string>{"a>own", "b>#x", "b>#y"}));
  EXPECT_EQ(catalogue.find("own"), 0U);
  EXPECT_EQ(catalogue.find(last), 2U);
  EXPECT_EQ(catalogue.find(first), std::nullopt);
}

// Among 16,000 ids of six digits, about eight pairs are equal. Three places make the same changes.
TEST_F(MutantCatalogue, GivesTheIdsOfTheirDefinitionAlsoToRepeatsAndCollisions) {
  std::set<std::string> names;
  for (int number = 0; number < 4'000; ++number) {
    names.insert(std::to_string(number));
  }
  mutation::MutantList list;
  for (std::uint32_t offset = 0; offset < 4; ++offset) {
    list.add_each(pattern_at(offset, "S"), alternatives_of(names));
  }
  std::map<std::string, int> repeats;
  std::set<std::string> ids;
  for (const mutation::Mutant& mutant : list.finish()) {
    const std::string change = stable_hash_of("S", "", "CS", mutant.before(), mutant.replacement);
    const std::string digest = stable_hash_of(change, std::to_string(repeats[change]++));
    std::string id = "CS-" + digest.substr(0, 6);
    while (!ids.insert(id).second) {
      id += digest[id.size() - 3];
    }
    ASSERT_EQ(mutant.id, id);
  }
  EXPECT_EQ(ids.size(), 16'000U);
  EXPECT_TRUE(std::ranges::any_of(ids, [](const std::string& id) { return id.size() > 9; }));
}

}  // namespace
}  // namespace sosie::test
