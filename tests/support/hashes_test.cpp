#include <gtest/gtest.h>

#include "support/fingerprint.hpp"
#include "support/stable_hash.hpp"

namespace sosie {
namespace {

// These are the values of the first release. Users' stores, ids and checksums depend on them.
TEST(StableHash, HasTheReleasedValues) {
  EXPECT_EQ(StableHash().text(), "00000000000000010000000000000000");
  EXPECT_EQ(stable_hash_of(""), "ca93cf4bbd781bbae220a8397b1dcdaf");
  EXPECT_EQ(stable_hash_of("ab", "c"), "c6adf3bc878222a59dd9a65ffc69dc9a");
  EXPECT_EQ(stable_hash_of(std::vector<std::string>{"a", "bc"}),
            "8eed4f038fffe5e93bbeda0b128589d0");
  EXPECT_EQ(stable_hash_of("more than eight bytes: \xC3\xA9\xFF"),
            "a378862ef803fc88581e9743d26ba429");
}

// From libxxhash's `XXH3_128bits`, called on the parts in one buffer, each after its length as
// eight big-endian bytes.
TEST(Fingerprint, IsXxh3OfThePartsWithTheirLengths) {
  EXPECT_EQ(Fingerprint().text(), "99aa06d3014798d86001c324468d497f");
  EXPECT_EQ(fingerprint_of("ab", "c"), "3790745c4a3aeead2237f1c25d58d01b");
  EXPECT_EQ(fingerprint_of(std::vector<std::string>{std::string(1000, 'x'), ""}),
            "be8db60bcafb0af4b682ca34a4227f69");
  EXPECT_NE(fingerprint_of("a", "bc"), fingerprint_of("ab", "c"));
}

}  // namespace
}  // namespace sosie
