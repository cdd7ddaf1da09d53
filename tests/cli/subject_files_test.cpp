// The files of a subject, when they are pipes and when several ranks read them.

#include <sys/stat.h>

#include <fstream>
#include <sstream>
#include <thread>

#include "cli/ranks.hpp"
#include "harness.hpp"

namespace sosie::test {
namespace {

TEST(SubjectFiles, ANamedPipeThatIsNoMachineIsRefusedAfterOneReading) {
  const TempFile trace("test01.aut", "des (0, 1, 2)\n(0, \"obs a\", 1)\n");
  const std::string pipe = trace.folder() + "/pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const std::jthread writer([&] { std::ofstream(pipe) << "some text\n"; });
  const Reply reply = sosie({"test", trace.path(), "--against", pipe});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.messages, HasSubstr("this is no state machine or action system"));
}

TEST(SubjectFiles, RanksCompareTheSideFileOfAnArchitecture) {
  const TempFile model("brake.eaxml", content_of(project_path("examples/brake/brake.eaxml")));
  const Words words = {"check", model.path()};
  const auto greeting_with = [&](const std::string& side_text) {
    EXPECT_EQ(content_of(model.beside("brake.toml", side_text)), side_text);
    std::ostringstream unseen;
    const std::optional<cli::Arguments> arguments = cli::parse_arguments(words, unseen);
    return arguments ? cli::greeting_of(words, *arguments) : "";
  };
  const std::string first = greeting_with("root = \"A\"\n");
  EXPECT_EQ(greeting_with("root = \"A\"\n"), first);
  EXPECT_NE(greeting_with("root = \"B\"\n"), first);
}

}  // namespace
}  // namespace sosie::test
