#include "analyses/slicing/loose_models.hpp"

#include "support/text.hpp"

namespace sosie::test {
namespace {

void extend(std::vector<std::string>& options, const std::vector<std::string>& more) {
  options.insert(options.end(), more.begin(), more.end());
}

/// What any code may do. Each body starts with `var t`. The symbols are for a variable, an int, a
/// bool, a pair, a zone and a statement.
Grammar shared_grammar() {
  return {
      {'k', {{"0", "1", "2"}}},
      {'j', {{"0", "1", "side"}, {"$i % 2"}}},
      {'v',
       {{"t", "t", "g0", "g1", "g2", "g3", "g4", "g5", "$z.load", "$z.cap", "$z.at.x", "$z.at.y",
         "wide[$k]"}}},
      {'z', {{"zones[$j]", "solo"}}},
      {'i',
       {{"$k", "$v", "$v", "tick", "level", "random(0..3)", "random(1..4)"},
        {"($i + $i)", "$v", "random(0..2 + $i)", "($b ? $i : $i)", "$p.y", "$p.x", "seen.size",
         "sum(j in 0..2: $i)", "argmax(j in 0..3: $i * j)", "weighted(j in 0..3: 1 + $i)",
         "(line.empty ? $i : line.pop().x)", "random(zones).cap", "table[$j].y", "count(o in a)"}}},
      {'b',
       {{"chance(0.5)", "chance(0.7)", "is_on", "(side == 0)", "($v > 1)"},
        {"($b and $b)", "($b or $b)", "(not $b)", "($i < $i)", "chance(0.5)", "($p == $p)",
         "($i in seen)", "present(a[$k])"}}},
      {'p', {{"$z.at", "Pair($v, $k)"}, {"Pair($i, $i)", "($b ? $p : $p)"}}},
      {'s',
       {{"$v = $i % 5;", "$v += 1;", "$v = $v;", "$v = $k;"},
        {"$v = $i % 5;", "$v += 1;", "$v += $i % 3;", "for r in 0..2 { zones[r].load += 1; }",
         "$z.at = $p;", "$z = $z;", "seen.insert($i % 4);", "seen.remove($i);",
         "if line.size < 3 { line.push($p); }", "if $b { $s }",
         "if $b { $s } else if $b { $s $s } else { $s }",
         "if $b { let copy = $p; $s $v = copy.x % 5; }", "for j in 0..2 { $s if $b { break; } $s }",
         "for j in seen { if $b { continue; } $s }", "while chance(0.4) and $b { $s $s }",
         "for zone in zones { $v = zone.load % 5; }",
         "decide { action go when $b benefit $i { $s } action wait cost $i { $s } }",
         "if $b { $s return$r; }"}}},
      {'r', {{""}}},
  };
}

Grammar function_grammar(const std::string& result) {
  Grammar grammar = shared_grammar();
  extend(grammar['v'].simple, {"mine.load", "mine.cap", "mine.at.x", "mine.load"});
  extend(grammar['p'].simple, {"given", "given"});
  grammar['r'] = {{result}};
  return grammar;
}

Grammar calling_grammar() {
  Grammar grammar = shared_grammar();
  extend(grammar['p'].compound, {"flip($p)", "survey($z, $p)"});
  extend(grammar['i'].compound, {"bump($v)", "roll($i)"});
  extend(grammar['s'].compound, {"work($z, $p);", "work($z, $p);", "bump($v);"});
  return grammar;
}

Grammar system_grammar() {
  Grammar grammar = calling_grammar();
  extend(grammar['v'].simple, {"u0", "u1", "u2", "u0", "u1", "u2", "u0", "u1", "u2", "home.load"});
  extend(grammar['z'].simple, {"home"});
  extend(grammar['i'].simple, {"pace", "index"});
  extend(grammar['i'].compound, {"count(peer in peers)"});
  extend(grammar['b'].compound, {"linked(hub)", "(index == $k)"});
  extend(
      grammar['s'].compound,
      {"send Note($i % 5, $i);", "send Ask($p);", "if linked(a[1]) { send Note($v, $k) to a[1]; }",
       "for peer in peers { if $b { send Ask($p) to peer; } }",
       "for note in received(Note) { $v = note.$f % 5; $s }",
       "for note in received(Note) { $v = note.$f % 5; if $b { break; } }",
       "for ask in received(Ask) { if linked(ask.sender) { reply Note(ask.at.x, $v); } }"});
  grammar['f'] = {{"a", "b"}};
  return grammar;
}

/// Others' variables can be read only once they have their first values.
Grammar step_grammar() {
  Grammar grammar = system_grammar();
  extend(grammar['i'].compound,
         {"a[$k].u0", "b.u1", "sum(o in a: o.u1)", "many[7].u0", "a[index % 3].u1", "b.pace"});
  extend(grammar['s'].compound, {"tell();"});
  return grammar;
}

Grammar frame_grammar() {
  Grammar grammar = calling_grammar();
  extend(grammar['s'].compound,
         {"disable a[$k];", "disable random(0..2) == 0 ? a[0] : b;", "enable a[*];", "disable hub;",
          "a[*].pace += 1;", "b.side = $i % 2;", "disable a[*]->hub;", "hub->a[*].delay = $i % 3;",
          "a[*]->a[*].loss = 0.5;"});
  grammar['d'] = {{";", " { delay = $k; }", " { loss = 0.3; }"}};
  grammar['1'] = {{"", "a[*] <-> hub$d", "a[*] -> hub$d", "a[0] <-> hub$d hub -> a[2]$d"}};
  grammar['2'] = {{"", "b <-> hub$d", "b -> a[*]$d"}};
  grammar['3'] = {{"", "for i in 0..level { a[i] -> a[i + 1]$d }", "a[*] <-> a[*]$d"}};
  grammar['4'] = {{"", "", "many[3] -> hub$d", "b -> many[*]$d"}};
  grammar['T'] = {{"", "team { 2 of a; }", "team { 2 of a; 2 of many; links one_to_one; }"}};
  grammar['M'] = {{"message", "kept message"}};
  grammar['O'] = {{"", "order shuffled;"}};
  grammar['B'] = {{"false", "true"}};
  grammar['A'] = {{";", " { side = index % 2; }", " { pace = level; }"}};
  grammar['E'] = {
      {"", "at random(1..4) {\n var t = 0;\n $s }", "every 2 {\n var t = 0;\n $s\n $s }"}};
  return grammar;
}

const Grammar& prism_grammar() {
  static const Grammar grammar = {
      {'k', {{"0", "1", "2"}}},
      {'v', {{"x", "x2", "y", "y2", "z", "w", "g"}}},
      {'i', {{"$k", "@", "@", "@", "@", "top"}, {"$v", "@ + 1", "@ + 1", "@ + 1", "sum"}}},
      {'b',
       {{"true", "@ < 2", "@ != $k", "@ = $k"}, {"$v < 2", "@ < top", "true", "@ > 0", "@ < 2"}}},
      {'a', {{"", "", "", "s", "t"}}},
      {'u',
       {{"(@'=mod($i, 3))", "(@'=mod($i, 3)) & (#'=mod($i, 3))", "(#'=mod(# + 1, 3))", "true"}}},
      {'w', {{"$u", "0.25 : $u + 0.75 : $u", "(1 + @)/4 : $u + (3 - @)/4 : $u"}}},
      {'c', {{"[$a] $b -> $w;", "[$a] $b -> $w;", "[tick] @ < top -> $w; [tick] @ >= top -> $w;"}}},
      {'T', {{"dtmc", "ctmc"}}},
      {'o', {{"x = 2", "x2 = 1", "y = 2", "y2 = 2", "z = 2", "w = 1", "g = 1", "\"high\""}}},
      {'P',
       {{"P=? [ F $o ]", "P=? [ F<=4 $o ]", "P=? [ !($o) U $o ]", "P=? [ X $o ]",
         "P=? [ F<=3 \"deadlock\" ]", "P=? [ F[2,3] \"init\" ]", "R{\"moves\"}=? [ C<=4 ]",
         "R{2}=? [ I=3 ]", "R=? [ C<=3 ]", "P=? [ F ($o & (G $o)) ]"}}},
  };
  return grammar;
}

}  // namespace

LooseModel loose_sos_model(const Chooser& choose) {
  const auto body = [&](const Grammar& grammar, int statements) {
    std::string text = "\n  var t = 0;\n";
    for (int count = 0; count < statements; ++count) {
      text += grow(grammar, "  $s\n", 3, choose);
    }
    return text;
  };
  const auto system = [&](const std::string& name) {
    std::string text = "system " + name + R"((side = 0, pace = 1) {
      public var u0 = 0; public var u1 = random(0..3); var u2 = pace; var home: Zone;)";
    text += "\n fn tell() {" + body(system_grammar(), 1) + "}\n";
    text += " init {" + body(system_grammar(), 1) + "}\n";
    return text + " step {" + body(step_grammar(), 3) + "}\n}\n";
  };
  LooseModel model;
  const std::vector<std::string> observed = {"g0",
                                             "g1",
                                             "g2",
                                             "g3",
                                             "g4",
                                             "g5",
                                             "zones[0].load",
                                             "zones[1].load",
                                             "zones[side].at.x",
                                             "solo.cap",
                                             "flip(solo.at).x",
                                             "flip(solo.at).y",
                                             "wide[1]",
                                             "seen.size",
                                             "line.size",
                                             "a[0].u0",
                                             "a[1].u1",
                                             "a[2].u2",
                                             "b.u0",
                                             "b.home.load",
                                             "hub.u0",
                                             "hub.u2",
                                             "many[7].u0",
                                             "many[8].u0",
                                             "sum(o in a: o.u0)",
                                             "count(o in a)",
                                             "a[1].pace",
                                             "(solo.at == zones[0].at ? 1 : 0)"};
  for (int count = 0; count < 5; ++count) {
    // The first goal is the criterion, and more must stay if it looks at more.
    std::string sum = observed[choose(observed.size())];
    if (count == 0) {
      sum += " + 7 * " + observed[choose(observed.size())];
    }
    model.goals.push_back("E=? [ total((1 + tick * tick) * (" + sum + ")) ]");
  }

  std::string& text = model.text = grow(frame_grammar(), R"(
const level = $k; const is_on = $B; const side = 1;
record Pair { x: int; y: int; }
record Zone { load: int; cap: int; at: Pair; }
const table = [Pair(1, 2), flip(Pair(0, 3))];
$M Note { a: int; b: int; }
$M Ask { at: Pair; }
fn flip(p: Pair) -> Pair { var q: Pair; q.x = p.y; q.y = p.x; return q; }
fn bump(ref x: int) -> int { x = (x + 1) % 7; return x; }
fn roll(most: int) -> int { while true { let n = random(0..4); if n <= most { return n; } } }
constituents { a: Unit[3]$A hub: Hub; b: Unit { side = 1; } many: Hub[34]; }
links { $1 $2 $3 $4 }
$T $O ticks 5;
events { $E $E $E }
)",
                                        3, choose);
  text += "fn work(ref mine: Zone, given: Pair) {" + body(function_grammar(""), 2) + "}\n";
  text += "fn survey(ref mine: Zone, given: Pair) -> Pair {";
  text += body(function_grammar(" $p"), 1) + "  return Pair(t, mine.cap);\n}\n";
  text += R"(environment {
    var g0 = 0; var g1 = 1; var g2 = random(0..3); var g3 = g2; var g4 = 0; var g5 = random(0..2);
    var zones: Zone[2]; var solo: Zone; var wide: int[100];
    var seen: set<int, 4>; var line: queue<Pair, 3>;)";
  for (const char* behaviour : {"init", "step", "after"}) {
    text += std::string("\n ") + behaviour + " {" + body(calling_grammar(), 2) + "}";
  }
  text += "\n}\n" + system("Unit");
  text += system("Hub");
  return model;
}

LooseModel loose_prism_model(const Chooser& choose) {
  const auto commands = [&](const char* first, const char* second) {
    const std::string text = grow(prism_grammar(), "\n $c\n $c\n $c\n", 4, choose);
    return replace_all(replace_all(text, '@', first), '#', second);
  };
  LooseModel model;
  for (int count = 0; count < 3; ++count) {
    model.goals.push_back(grow(prism_grammar(), "$P", 2, choose));
  }
  std::string& text = model.text = grow(prism_grammar(), R"($T
const int top = 2; const int low = 1;
global g : [0..2];
formula sum = z + w;
label "high" = sum > 2;
rewards "moves" [s] true : 1; [] x = 1 : 2; endrewards
rewards "time" y > 0 : y; [t] true : 1; endrewards
module last [s] g < 2 -> true; [t] true -> true; [] $o -> (g'=mod(g + 1, 3)); endmodule
module copy = first [ x=y, x2=y2, top=low, s=r ] endmodule
)",
                                        2, choose);
  text = replace_all(text, "[] \"high\"", "[] true");
  text += "module first x : [0..2]; x2 : [0..2];" + commands("x", "x2") + "endmodule\n";
  text += "module other z : [0..2] init 1; w : [0..2];" + commands("z", "w") + "endmodule\n";
  return model;
}

}  // namespace sosie::test
