// The search for declarations in scope, against a look at each.

#include "analyses/mutation/models/reach_index.hpp"

#include <gtest/gtest.h>

#include <random>

namespace sosie::test {
namespace {

const MutationSites::Declared* first_mutable_in(const std::vector<MutationSites::Declared>& all,
                                                const mutation::ReachIndex::Search& search) {
  const MutationSites::Declared* found = nullptr;
  for (std::size_t at = search.begin; at < search.end; ++at) {
    const Span& reach = all[at].reach;
    if (all[at].is_mutable && reach.begin <= search.offset && search.offset < reach.end &&
        (found == nullptr || search.is_backwards)) {
      found = &all[at];
    }
  }
  return found;
}

TEST(ReachIndex, FindsTheFirstOrLastDeclarationInScope) {
  std::mt19937 generator(1);
  const auto below = [&](std::size_t end) { return static_cast<std::uint32_t>(generator() % end); };
  for (std::size_t count = 0; count < 20; ++count) {
    std::vector<MutationSites::Declared> all(count);
    std::vector<const MutationSites::Declared*> listed;
    for (MutationSites::Declared& declared : all) {
      declared.reach.begin = below(20);
      declared.reach.end = declared.reach.begin + below(10);
      declared.is_mutable = below(3) > 0;
      listed.push_back(&declared);
    }
    const mutation::ReachIndex index(listed);
    for (int round = 0; round < 200; ++round) {
      const mutation::ReachIndex::Search search{below(count + 1), below(count + 1), below(30),
                                                below(2) == 0};
      ASSERT_EQ(index.first(search, &MutationSites::Declared::is_mutable),
                first_mutable_in(all, search));
    }
  }
}

}  // namespace
}  // namespace sosie::test
