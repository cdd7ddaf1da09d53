// Routines that are compiled in parts give the runs that the interpreter gives. Each model is just
// large enough to pass the sizes in jit/partition.cpp.

#include <fmt/core.h>

#include <numeric>

#include "engine/engine.hpp"
#include "engine/jit/native_code.hpp"
#include "engine/jit/partition.hpp"
#include "engine/jit/translate.hpp"
#include "harness.hpp"
#include "subjects/model/loaded_model.hpp"

namespace sosie::test {
namespace {

/// `{0}` in the pattern counts from 0, and `{1}` from 1.
std::string numbered_copies(const std::string& pattern, int count) {
  std::string text;
  for (int number = 0; number < count; ++number) {
    text += fmt::format(fmt::runtime(pattern), number, number + 1);
  }
  return text;
}

/// The number of parts into which the routines of the model are cut, even without any goal.
std::size_t parts_of_routines(const TempFile& file) {
  const subjects::ModelOptions options{.path = file.path()};
  subjects::Inputs inputs(options);
  const subjects::LoadedModel model(options, inputs, {});
  const engine::Engine lowered(model.entity_table(), {}, engine::Executor::interpret);
  std::vector<std::size_t> routines(lowered.program().routines.size());
  std::iota(routines.begin(), routines.end(), 0);
  std::size_t parts = 0;
  const auto write = [&](llvm::Module& module) {
    std::string symbol = engine::translate(lowered.program(), routines, module);
    parts = engine::partition_large_functions(module);
    return symbol;
  };
  engine::compile_module(write, /*optimises=*/false, /*partitions=*/false);
  return parts;
}

Reply same_in_both_executors(const std::string& model, const Words& options) {
  const TempFile file("model", model);
  EXPECT_GT(parts_of_routines(file), 1U);
  const Words words = Words{"simulate", file.path(), "--json", "--runs", "3"} + options;
  Reply interpreted = sosie(words + Words{"--engine", "interpret"});
  const Reply compiled = sosie(words + Words{"--engine", "compile"});
  EXPECT_EQ(compiled.status, interpreted.status);
  EXPECT_EQ(compiled.messages, interpreted.messages);
  EXPECT_EQ(compiled.out, interpreted.out);
  return interpreted;
}

TEST(LargeRoutines, KeepValuesAndLoopsAcrossTheirParts) {
  const std::string model =
      "environment { var total = 0; var level = 0.0; step { let first = random(0..9); var a0 = 1;"
      "for turn in 0..3 { var within = turn;" +
      numbered_copies(
          "var a{1} = a{0} % 7 + first; if chance(0.5) {{ within += a{1}; level += 0.1; }}"
          "for _ in 0..a{1} {{ total += 1; }} if chance(0.002) {{ continue; }}\n",
          300) +
      "a0 = a300; total += within + a1; } } } ticks 4;";
  EXPECT_EQ(same_in_both_executors(model, {}).status, 0);
}

TEST(LargeRoutines, ReportAFaultInALatePart) {
  const std::string model = "environment { var x = 0; var ticks_seen = 0; step {" +
                            numbered_copies("x += random(0..{1});\n", 1200) +
                            "ticks_seen += 1; x = x % (3 - ticks_seen); } } ticks 5;";
  const Reply reply = same_in_both_executors(model, {});
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.messages, HasSubstr(":1201:"));
}

TEST(LargeRoutines, ChooseAmongTheCommandsOfManyModules) {
  const std::string model =
      "ctmc\n" + numbered_copies(
                     "module m{0} x{0} : [0..3]; [] x{0} < 3 -> {1} : (x{0}' = x{0} + 1);"
                     "[] x{0} > 0 -> 50 * x{0} : (x{0}' = 0); endmodule\n",
                     120);
  EXPECT_EQ(same_in_both_executors(model, {"--watch", "x0 + x119", "--until", "0.05"}).status, 0);
}

}  // namespace
}  // namespace sosie::test
