#include "engine/random_networks.hpp"

#include <fmt/core.h>

#include "networks.hpp"

namespace sosie::test {
namespace {

class NetworkMaker {
 public:
  explicit NetworkMaker(const Chooser& choose) : choose_(choose) {}

  RandomModel make() {
    std::string text = R"(
      int[0,3] a, b, c, d, list[2]; double level; clock cost, wave = 1;
      broadcast chan news[2]; chan pair; urgent broadcast chan rush;
      void turn(int[0,3] &n, int by) { int next = n + by; while (next > 3) next -= 4; n = next; }
      int mixed() { if (a > b) return a - b; d = (d + 1) % 4; return c; }
      )";
    for (int shape = 0; shape < 4; ++shape) {
      text += fmt::format("template T{}(const int[0,{}] id)\nclock x;\n", shape, below(2));
      for (int location = 0; location < 3; ++location) {
        text += location_at(location);
      }
    }
    RandomModel model;
    model.text = network(text);
    model.watches = {"a", "list", "level", "cost", "wave", "T0(0)"};
    model.goals = {fmt::format("Pr[<=4](<> {} == 2)", variable()),
                   fmt::format("E[<=4](max: {})", one_of({"cost", "level", "T1(0).x", "wave"})),
                   "Pr(<>[0,3] ([][0,1] T0(0).L1))"};
    return model;
  }

 private:
  unsigned below(std::size_t count) { return static_cast<unsigned>(choose_(count)); }
  std::string one_of(const Words& words) { return words[below(words.size())]; }
  std::string variable() { return one_of({"a", "b", "c", "d", "list[1]"}); }

  std::string update() {
    const std::string target = variable();
    const std::string source = variable();
    return one_of({target + " = (" + source + " + 1) % 4", "turn(" + target + ", id + 1)",
                   target + " = mixed()", "level += random(1) * " + source, "list[id] = " + source,
                   "cost = x", "x = 0"});
  }

  std::string condition() {
    const std::string first = variable();
    return one_of({first + " > 0", first + " != id", "x > 0.5", "x <= 1 || " + first + " == 0",
                   "wave < 0.8", "list[id] < 2"});
  }

  std::string edge(int from, int to, const std::string& labels) {
    return fmt::format("L{} -> L{}{} :: update {}, x = 0\n", from, to, labels, update());
  }

  /// Each has a way on, but rarely one that may be shut. Only the last may take no time.
  std::string location_at(int number) {
    const int next = (number + 1) % 3;
    const std::string name = "location L" + std::to_string(number);
    const std::string rate =
        one_of({"", "", "", " && cost' == " + variable(), " && wave' == -wave"});
    const std::string sent = one_of({"", "", " :: sync news[id]!", " :: sync news[1]!"});
    std::string text;
    switch (below(number == 2 ? 5 : 3)) {
      case 0:
        text = name + " :: invariant x <= 2" + rate + "\n" +
               edge(number, next, " :: guard x >= " + one_of({"1", "2", "0.5"}) + sent);
        break;
      case 1:
        text = name + " :: invariant true" + rate + " :: rate 1 + " + variable() + "\n" +
               edge(number, next, " :: guard " + condition() + sent);
        break;
      case 2:
        text = name + " :: invariant x <= 1\n" +
               edge(number, next, (below(12) == 0 ? " :: guard " + condition() : "") + sent);
        break;
      default:
        return name + one_of({" :: urgent\n", " :: committed\n"}) + edge(number, next, sent) +
               (below(3) == 0 ? edge(number, next, " :: sync news[0]?") : "");
    }
    const std::string guard = " :: guard " + condition();
    const std::string other =
        one_of({guard + " :: sync news[id]?", " :: select i : int[0,1] :: sync news[i]?",
                guard + " :: sync pair?", " :: sync pair!", " :: guard x >= 0.75 :: sync rush!",
                " :: sync rush?", guard});
    return text + (below(3) > 0 ? edge(number, static_cast<int>(below(2)), other) : "");
  }

  const Chooser& choose_;
};

}  // namespace

RandomModel random_network(const Chooser& choose) {
  return NetworkMaker(choose).make();
}

}  // namespace sosie::test
