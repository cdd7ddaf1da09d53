// What all kinds of subject have in common: recognition, options, and the folders of their suites.

#include <unistd.h>
#include <array>
#include <filesystem>
#include "harness.hpp"
#include "subjects/all_subjects.hpp"
#include "subjects/suite_folder.hpp"
#include "support/error.hpp"
#include "support/stable_hash.hpp"

namespace sosie::test {

namespace {

using subjects::Command;

std::string example_at(const std::string& name) {
  return project_path("examples/" + name);
}

TEST(Subjects, AnOptionOfAnotherSubjectIsRefusedByName) {
  const std::string model = example_at("tutorial/flood.sos");
  const std::string policies = example_at("traffic/policy.xml");
  const std::string brake = example_at("brake/brake.eaxml");
  const std::string machine = example_at("car-alarm/car_alarm.scxml");
  const std::string system = example_at("car-alarm/alarm.aut");
  const std::vector<std::pair<Words, std::string>> cases = {
      {{"mutate", model, "--amber", "2"}, "--amber is for traffic policies, and not for a model"},
      {{"mutate", model, "--no-solver"}, "--no-solver is for an EAST-ADL model"},
      {{"mutate", policies, "-p", "x"}, "--property is for a model, and not for traffic policies"},
      {{"mutate", policies, "--swallow"}, "--swallow is for a state machine"},
      {{"mutate", brake, "--paired"}, "--paired does not go with tests of an EAST-ADL model"},
      {{"mutate", machine, "--runs", "3"}, "--runs does not go with a state machine"},
      {{"simulate", model, "--tests", "t"}, "--tests is for traffic policies and EAST-ADL models"},
      {{"slice", model, "--window", "2"}, "--window is for a program model"},
      {{"convert", brake, "-o", "b.xml", "--tau"}, "--tau is for a transition system"},
      {{"generate", system, "-o", "d", "--budget", "9"}, "--budget is not for a transition system"},
      {{"generate", system, "-o", "d", "--tick", "1"}, "--tick is for a state machine"}};
  for (const auto& [words, message] : cases) {
    const Reply reply = sosie(words);
    EXPECT_EQ(reply.status, 2) << message;
    EXPECT_THAT(reply.messages, HasSubstr(message));
  }
}

TEST(Subjects, TheHelpHasTheFilesAndOptionsOfEach) {
  for (const Command command :
       {Command::check, Command::simulate, Command::localize, Command::explain, Command::slice,
        Command::mutate, Command::generate, Command::test, Command::convert}) {
    const std::string help = sosie({std::string(name_of(command)), "--help"}).out;
    for (const auto& subject : subjects::all_subjects()) {
      const std::string files = subject->files_for(command);
      if (files.empty()) {
        continue;
      }
      EXPECT_THAT(help, HasSubstr(files.substr(1)));
      subjects::Options options;
      subject->declare(command, options);
      for (const subjects::Option& option : options.all()) {
        EXPECT_THAT(help, HasSubstr(option.names));
      }
    }
  }
}

TEST(Subjects, APipeIsRecognisedByItsContentAndReadOnce) {
  const std::string model = "environment { var x = 3; } ticks 1; goal three: P=? [ G x == 3 ];";
  const auto reply_to = [](const std::string& text, const Words& command) {
    std::array<int, 2> ends{};
    EXPECT_EQ(pipe(ends.data()), 0);
    EXPECT_EQ(write(ends[1], text.data(), text.size()), std::ssize(text));
    close(ends[1]);
    Reply reply = sosie(command + Words{"/dev/fd/" + std::to_string(ends[0])});
    close(ends[0]);
    return reply;
  };
  EXPECT_THAT(reply_to(model, {"check", "--runs", "5"}).out, HasSubstr("three"));
  EXPECT_THAT(reply_to("<EAXML/>", {"localize"}).messages, HasSubstr("take no EAST-ADL model"));
}

TEST(SuiteFolder, ATestThatIsEditedDuringTheWorkStopsTheWholeChange) {
  const TempFile first("test01.txt", "as generated");
  const std::string second = first.beside("test02.txt", "edited");
  const auto read_checksum = [](const std::string& path) {
    return StoredChecksum{stable_hash_of("as generated"), {content_of(path)}};
  };
  const subjects::SuiteChange change{{{first.path(), "new"}}, {second}};
  EXPECT_THROW(write_suite(first.folder(), change, read_checksum), InputError);
  EXPECT_EQ(first.content(), "as generated");
  EXPECT_EQ(content_of(second), "edited");

  static_cast<void>(first.beside("test02.txt", "as generated"));
  write_suite(first.folder(), change, read_checksum);
  EXPECT_EQ(first.content(), "new");
  EXPECT_FALSE(std::filesystem::exists(second));
}

}  // namespace

}  // namespace sosie::test
