#include <fmt/core.h>

#include "subjects/energy/architectures.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// Each draw is a statement of its own, since the order of a call's arguments is open.
class Inventor {
 public:
  Inventor(std::uint64_t seed, bool with_faults)
      : stream_(random::run_key(seed, 0)), with_faults_(with_faults), is_linear_(seed % 2 == 0) {}

  ArchitectureFiles run() {
    const std::int64_t count = 2 + random::below(stream_, 3);
    Words writers = {"u", "v", "u", "v"};
    std::string types;
    std::string system = "Top :: in u :: in v";
    std::string side = fill(
        "[time]\nunit = 'ms'\nbound = 12\nhold = {}\n[inputs]\nu = {}\nv = {}\n"
        "[tests]\nsamples = {}\nthreshold = {}\n",
        {{"6", "7"},
         {"[0, 3]", "[-2, 1]"},
         {"[-1, 1]", "[3, 5]"},
         {"3", "5", "[2.5, 12]"},
         {"0", "0.3", "1", "2.5", "'5%'", "'20%'"}});
    for (std::int64_t at = 0; at < count; ++at) {
      types += fmt::format("T{} :: in a :: in b :: out y\n", at);
      system += fmt::format(" :: part c{0} T{0}", at);
      writers.push_back(fmt::format("c{}.y", at));
      side += fmt::format("[types.T{}]\n", at) + table();
    }
    system += " :: wire u c0.a :: wire v c1.b";
    for (std::int64_t at = 0; at < count; ++at) {
      for (const char* port : {"a", "b"}) {
        system += fmt::format(" :: wire {} c{}.{}", one_of(writers), at, port);
      }
    }
    return {eaxml(types + system), side};
  }

 private:
  std::string one_of(const Words& choices) {
    return choices[random::position(stream_, choices.size())];
  }

  /// Puts one of each list in the place of a `{}`.
  std::string fill(std::string text, const std::vector<Words>& lists) {
    for (const Words& choices : lists) {
      text.replace(text.find("{}"), 2, one_of(choices));
    }
    return text;
  }

  std::string term(int depth) {
    if (depth == 0) {
      return one_of({"a", "b", "a", "b", "s", "1", "2", "-3"});
    }
    Words forms = {"(@ + @)",   "(@ - @)",   "(@ * -2)", "(@ / 2)", "(@ / -3)",    "(@ % 3)",
                   "(@ % -2)",  "(@ < @)",   "(@ <= @)", "(@ > @)", "(@ >= @)",    "(@ == @)",
                   "(@ != @)",  "(@ && @)",  "(@ || @)", "(!@)",    "(@ ? @ : @)", "abs(@)",
                   "min(@, @)", "max(@, @)", "(- @)"};
    if (!is_linear_) {
      forms = forms + Words{"(@ * @)", "(@ * @)", "(@ / (2 * @ + 1))", "(@ % (2 * @ + 1))"};
    }
    if (with_faults_) {
      forms = forms + (is_linear_ ? Words{"(@ * 1000000000)"}
                                  : Words{"(@ / @)", "(@ * 2000000000 * 2000000000)"});
    }
    std::string text = one_of(forms);
    while (text.find('@') != std::string::npos) {
      const std::string operand = term(static_cast<int>(random::below(stream_, depth)));
      text.replace(text.find('@'), 1, operand);
    }
    return text;
  }

  /// Most terms alone would hold always or never.
  std::string condition() {
    const std::string compared = term(2);
    return compared + one_of({" == a", " + a == 2", " < b", " - b == a", " + a + b == 3", ""});
  }

  std::string table() {
    std::string text = one_of({"period = 2\n", "period = 3\n", "period = 4\n",
                               "trigger = 'event'\n", "trigger = 'event'\non = ['a']\n"});
    text += fill("execution = {}\npower = {}\nstate.s = {}\nbranches = [\n",
                 {{"0.5", "1", "2"}, {"0", "0", "0.1", "1"}, {"0", "-1"}});
    const char* kept_small = with_faults_ ? "" : " % 7";
    for (std::int64_t left = random::below(stream_, 3); left >= 0; --left) {
      const bool has_condition = left > 0 || random::below(stream_, 2) == 0;
      text += has_condition ? "{ when = '" + condition() + "', " : "{ ";
      text += fill("cost = {}, set = { {}", {{"0", "0.1", "0.5", "1", "2"},
                                             {"y = '", "s = 's + 1', y = '", "s = 'y', y = '"}});
      text += term(2) + kept_small + "' } },\n";
    }
    return text + "]\n";
  }

  random::Stream stream_;
  bool with_faults_;
  bool is_linear_;
};

}  // namespace

ArchitectureFiles random_architecture(std::uint64_t seed, bool with_faults) {
  return Inventor(seed, with_faults).run();
}

}  // namespace sosie::test
