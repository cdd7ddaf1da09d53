#include "support/diagnostic.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/error.hpp"
#include "support/packing.hpp"

namespace sosie {
namespace {

Diagnostic error_whose_source_is_gone() {
  const Source source{"m.sos", "one\ntwo three\nfo\xC3\xBCr five\n"};
  return error_at({&source, 8, 19}, "wrong", "mend it").with_note("first").with_note("second");
}

TEST(Diagnostic, KeepsItsRangeAndExcerptWithoutItsSource) {
  const Diagnostic error = error_whose_source_is_gone();
  EXPECT_EQ(error.where, (SourceRange{"m.sos", 2, 5, 3, 5, "two three", "    ^^^^^"}));
  EXPECT_EQ(render(error),
            "m.sos:2:5: error: wrong\n"
            "    2 | two three\n"
            "      |     ^^^^^\n"
            "hint: mend it\n"
            "note: first\n"
            "note: second");
}

TEST(Diagnostic, ShowsAsMuchOfItsPlaceAsIsKnown) {
  const Source source{"m.sos", "one\ntwo\n"};
  EXPECT_EQ(render(error_at({}, "wrong")), "sosie: error: wrong");
  EXPECT_EQ(render(error_in({"a.xml"}, "wrong")), "a.xml: error: wrong");
  EXPECT_EQ(render(error_in({"a.xml", 7}, "wrong")), "a.xml:7: error: wrong");
  EXPECT_EQ(render("odd"), "odd");
  EXPECT_EQ(render(located({&source, 5, 6}, "odd")), "m.sos:2: odd");
  EXPECT_EQ(render(Diagnostic("odd:").with_note(error_at({}, "wrong"))),
            "odd:\nsosie: error: wrong");
}

TEST(Diagnostic, SurvivesPacking) {
  const Diagnostic error = error_whose_source_is_gone().with_note(warning_in({"\xFF", 3}, "odd"));
  EXPECT_EQ(unpacked_whole<Diagnostic>(packed(error)), error);
}

TEST(Diagnostic, WarningsThatReadAlikeAreRepeats) {
  const Source source{"m.sos", "a a\na\n"};
  const std::vector<Diagnostic> all = {located({&source, 0, 1}, "odd"),
                                       located({&source, 2, 3}, "odd"),
                                       located({&source, 4, 5}, "odd"), "odd"};
  std::vector<Diagnostic> added;
  for (const Diagnostic& warning : all) {
    add_once(added, warning);
  }
  EXPECT_THAT(render_each(added), testing::ElementsAre("m.sos:1: odd", "m.sos:2: odd", "odd"));
  std::vector<Diagnostic> kept = all;
  remove_repeats(kept);
  EXPECT_EQ(kept, added);
}

TEST(Diagnostic, TheCauseOfAnErrorDoesNotDependOnTheNameOfItsFile) {
  const InputError error = InputError::about_file("error: x.sos", "wrong\nin detail");
  EXPECT_EQ(error.cause(), "wrong");
  EXPECT_EQ(error.diagnostic().cause, "wrong\nin detail");
}

}  // namespace
}  // namespace sosie
