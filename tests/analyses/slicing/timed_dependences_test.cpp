// Slices of UPPAAL files keep what acts on a process without a channel or a shared value.

#include "networks.hpp"

namespace sosie::test {
namespace {

/// The text of the slice, which stores the query.
std::string sliced_network(const std::string& text, const std::string& query,
                           const std::string& method = "static") {
  const TempFile model("model.xml", network(text));
  const std::string path = model.folder() + "/slice.xml";
  const Reply reply = sosie({"slice", model.path(), "-p", query, "--method", method, "-o", path});
  EXPECT_EQ(reply.status, 0) << reply.messages;
  return content_of(path);
}

TEST(TimedDependences, IncludeAProcessWhoseChannelBlocksOrIsBlocked) {
  const std::string model = R"(
    broadcast chan high; chan priority default < high; clock x;
    template Low
    location A :: invariant x <= 1
    location B
    A -> B
    template High
    location A :: rate 1
    location B
    A -> B :: sync high!)";
  for (const char* method : {"static", "dynamic"}) {
    EXPECT_THAT(sliced_network(model, "Pr[<=1](<> Low.B)", method), HasSubstr("system Low, High;"));
    EXPECT_EQ(outcome(sliced_network(model, "Pr[<=1; 300](<> High.B)", method), "1"), 1);
  }
}

TEST(TimedDependences, IncludeAProcessWhoseInvariantAnUpdateMayBreak) {
  const std::string slice = sliced_network(R"(
    int n, other;
    template Writer
    location A :: urgent
    location B
    A -> B :: update n = 1
    template Guardian
    location A :: invariant n == 0
    template Bystander
    location A :: invariant other == 0)",
                                           "Pr[<=1](<> Writer.B)");
  EXPECT_THAT(slice, HasSubstr("system Writer, Guardian;"));
  EXPECT_THAT(sosie_on("check", slice).messages, HasSubstr("the invariant of `A` does not hold"));
}

TEST(TimedDependences, IncludeHooksAndTheTransitionsThatRunThem) {
  const std::string model = R"(
    int begun, built, steps, spare;
    void __ON_BEGIN__() { begun = built + 1; spare = 1; }
    after_update { spare = 2, steps++ }
    template Builder
    void __ON_CONSTRUCT__() { built = 6; }
    location A
    template Mover
    location A :: urgent
    location B
    A -> B)";
  for (const char* method : {"static", "dynamic"}) {
    const std::string start = sliced_network(model, "E[<=1; 2](max: begun)", method);
    EXPECT_THAT(start, AllOf(Not(HasSubstr("spare")), Not(HasSubstr("after_update")),
                             HasSubstr("system Builder;")));
    EXPECT_EQ(outcome(start, "1"), 7);
    const std::string counted = sliced_network(model, "E[<=1; 2](max: steps)", method);
    EXPECT_THAT(counted, AllOf(HasSubstr("after_update { steps++ }"), Not(HasSubstr("__ON_"))));
    EXPECT_EQ(outcome(counted, "1"), 1);
  }
}

}  // namespace
}  // namespace sosie::test
