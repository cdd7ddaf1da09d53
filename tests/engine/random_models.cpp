#include "engine/random_models.hpp"

#include <random>

namespace sosie::test {
namespace {

const Grammar& sos_grammar() {
  static const Grammar grammar = {
      {'k', {{"0", "1", "2", "3"}}},
      {'i',
       {{"$k", "n", "m", "tick", "at.x", "index", "grid[1][2]", "seen.size", "line.size", "pace",
         "-7"},
        {"($i + $i)",
         "($i - $i)",
         "($i * $i % 1000)",
         "div($i, 1 + abs($i))",
         "min($i, $i)",
         "max($i, $i)",
         "-$i",
         "($b ? $i : $i)",
         "floor($r)",
         "ceil($r)",
         "round($r)",
         "random(0..2 + abs($i))",
         "grid[$i % 3][$i % 4]",
         "$c.y",
         "fold($i, $b)",
         "bump(m)",
         "count(j in 0..4: $b)",
         "sum(j in seen: j + $i)",
         "argmax(j in 0..3: $r * j)",
         "weighted(j in 0..3: j + abs($r))",
         "sum(o in unit: o.n)",
         "(($i % 4) ^ $k)",
         "count(p in peers)",
         "(line.empty ? $i : line.pop())"}}},
      {'r',
       {{"0.5", "-1.25", "level", "heat", "1e-3", "uniform(-1, 2)", "normal(0, 3)",
         "exponential(2)"},
        {"($r + $r)", "($r - $i)", "($r * $r)", "($i / (0.5 + abs($r)))", "sqrt(abs($r))",
         "sin($r)", "cos($r)", "log(1 + abs($r))", "exp(min($r, 3))", "max($r, $r)", "-$r",
         "($b ? $r : 0)", "(abs($r) ^ 0.3)", "($r / $i)"}}},
      {'b',
       {{"flag", "true", "false", "chance(0.4)", "(mode == busy)", "present(unit[1])"},
        {"($b and $b)", "($b or $b)", "(not $b)", "($b => $b)", "($i < $i)", "($i == $i)",
         "($r >= $r)", "($r != $i)", "($c == $c)", "($i in seen)", "($i in line)", "($i in 1..4)",
         "any(j in 0..3: $b)", "all(o in unit: o.n > $i)", "(grid[0] == grid[$i % 3])"}}},
      {'c', {{"at", "Cell(1, 2)"}, {"Cell($i, $i)", "($b ? $c : $c)", "flip($c)"}}},
      {'s',
       {{"n += 1;", "flag = not flag;", "send Note(n, heat);", "mode = random(Mode);"},
        {"n = $i % 50;", "m = $i % 50;", "level = $r / 9;", "heat = sin($r);", "flag = $b;",
         "at = $c;", "grid[$i % 3][$i % 4] = $i % 99;", "grid[$i % 3] = grid[$i % 3];",
         "seen.insert($i % 5);", "seen.remove($i);", "if line.size < 3 { line.push($i % 9); }",
         "send Note($i, $r);", "if $b { $s } else if $b { $s $s } else { $s }",
         "for j in 0..$i % 4 { $s if $b { break; } }", "for j in seen { if $b { continue; } $s }",
         "while chance(0.5) and $b { $s }",
         "for note in received(Note) { heat = note.heat; $s if $b { reply Note(note.count, 0); } }",
         "decide { action a when $b benefit $r { $s } action b cost $r { $s } }",
         "if $b { return; }"}}},
      {'o', {{"declared", "shuffled"}}},
      {'m', {{"message", "kept message"}}},
  };
  return grammar;
}

const Grammar& prism_grammar() {
  static const Grammar grammar = {
      {'k', {{"0", "1", "2", "3"}}},
      {'i',
       {{"$k", "x", "y", "z", "g"},
        {"($i + $i)", "($i - $i)", "($i * $i)", "min($i, $i)", "max($i, $i, $i)", "mod($i, 3)",
         "($b ? $i : $i)", "floor($i / 2)", "pow($i, 2)", "-$i", "mod($i, 1 + x)"}}},
      {'b',
       {{"b", "true", "(x < 3)", "(y != $k)", "(z >= 0)"},
        {"($b & $b)", "($b | $b)", "($b | $b)", "(!$b)", "($b <=> $b)", "($i <= $i)",
         "($i / 3 != $i)"}}},
      {'a', {{"", "", "s", "t"}}},
      {'p', {{"0.25 : $u + 0.75 :", "x/4 : $u + 1-x/4 :", "1 :", "1/3 : true + 2/3 :"}}},
      {'u', {{"(x'=mod($i, 5))", "(b'=$b)", "(x'=mod($i, 5)) & (b'=$b)"}}},
      {'t', {{"dtmc", "ctmc"}}},
  };
  return grammar;
}

}  // namespace

Chooser seeded(unsigned seed) {
  return [random = std::mt19937(seed)](std::size_t bound) mutable { return random() % bound; };
}

RandomModel random_sos_model(const Chooser& choose) {
  const std::string pattern = R"(
    enum Mode { idle, busy }
    record Cell { x: int; y: int; }
    $m Note { count: int; heat: real; }
    fn flip(c: Cell) -> Cell { return Cell(c.y, c.x); }
    fn fold(x: int, far: bool) -> int { if far { return x % 7; } return random(0..3) - x; }
    fn bump(ref x: int) -> int { x += 1; return x; }
    environment { var m = 1; var level = 0.5; var grid: int[3][4]; }
    system Unit(pace = 2) {
      public var n = $k; var heat = 0.0; var flag = false; var mode = idle; var at: Cell;
      var seen: set<int, 5>; var line: queue<int, 3>;
      init { $s }
      step { $s $s $s $s }
    }
    constituents { unit: Unit[4]; }
    links { unit[*] <-> unit[*] { delay = $k; loss = 0.2; } }
    team { 3 of unit; }
    order $o;
    events { at random(0..6) { disable random(unit); } every 1 + $k { unit[*].pace += 1; } }
    ticks 8;)";
  RandomModel model{grow(sos_grammar(), pattern, 4, choose),
                    {"m", "level", "grid"},
                    {"P=? [ G (m > 3 => F<=2 level < previous(level)) ]", "E=? [ total(level) ]"}};
  for (const std::string unit : {"unit[0].", "unit[1].", "unit[3]."}) {
    for (const char* variable : {"n", "heat", "flag", "mode", "at", "seen", "line"}) {
      model.watches.push_back(unit + variable);
    }
  }
  return model;
}

RandomModel random_messengers(const Chooser& choose) {
  static const Grammar grammar = {
      {'k', {{"0", "1", "2", "3"}}},
      {'p', {{"0", "0.2", "0.5", "0.8", "1"}}},
      {'m', {{"message", "kept message"}}},
      {'o', {{"declared", "shuffled", "shuffled"}}},
      {'b', {{"true", "chance(0.6)", "tick % 2 == 0", "heard % 3 != index", "last != index"}}},
      {'e',
       {{"heard += 1;", "disable random(unit);", "enable unit[$k];", "unit[0]->unit[1].loss = $p;",
         "unit[2]->unit[1].delay = $k;", "disable unit[1] -> unit[3];"}}},
  };
  const std::string pattern = R"(
    $m Note { n: int; }
    environment { var heard = 0; var last = 0; }
    system Unit {
      public var digits = 0;
      step {
        if $b { for note in received(Note) { heard += 1; digits = (3 * digits + note.n) % 7; } }
        if $b { send Note(tick + index); }
        if $b { send Note(last); }
        last = index;
      }
    }
    constituents { unit: Unit[4]; }
    links { unit[*] <-> unit[*] { delay = $k; loss = $p; } }
    team { 3 of unit; }
    order $o;
    events { at $k { $e } every 1 + $k { $e } at random(1..5) { $e } }
    ticks 8;)";
  return {grow(grammar, pattern, 2, choose),
          {"heard", "last", "unit[0].digits", "unit[1].digits"},
          {"P=? [ G<=3 (last == 0 => F<=1 heard > previous(heard)) ]", "E=? [ heard / 10 at 4 ]"}};
}

RandomModel random_prism_model(const Chooser& choose) {
  const std::string pattern = R"($t
    global g : [-2..2];
    module one x : [0..4] init $k; b : bool;
      [$a] $b -> $p $u; [$a] $b -> $p $u; [$a] $b -> $p $u; [s] $b -> $p $u; [t] $b -> $u;
      [] $b -> (g'=mod($i, 5) - 2);
    endmodule
    module two = one [ x=y, y=x, b=c ] endmodule
    module three z : [-1..3]; [t] $b -> (z'=mod($i, 4)); [t] $b -> (z'=z-1); endmodule
    rewards $b : $i / 3; [s] $b : $i; endrewards)";
  const auto grown = [&](const std::string& text, int depth) {
    return grow(prism_grammar(), text, depth, choose);
  };
  return {grown(pattern, 3),
          {"x", "y", "z", "g", "b", "c", grown("$i", 3)},
          {grown("P=? [ $b U[1,6] $b ]", 2), "R=? [ C<=5 ]"}};
}

RandomModel random_protocol(const Chooser& choose) {
  static const Grammar grammar = {
      {'k', {{"0", "1", "2", "3"}}},
      {'g', {{"true", "n<5", "n>$k", "n=$k", "up", "!up", "n!=m", "m<3 & n>0", "m<=$k | up"}}},
      {'a', {{"", "", "", "go", "stop"}}},
      {'n', {{"n", "min(n+1, 5)", "max(n-1, 0)", "$k", "m", "mod(n+m, 6)", "mod(n*m+2, 7)"}}},
      {'u', {{"(s'=$k)", "(s'=mod(s+1, 4)) & (n'=$n)", "(n'=$n)", "(s'=$k) & (up'=!up)", "true"}}},
      {'p', {{"$u", "$u", "0.3 : $u + 0.7 : $u", "n/5 : $u + 1-n/5 : $u"}}},
      {'c', {{"[$a] s=$k & ($g) -> $p;", "[$a] s>=$k & ($g) -> $p;"}}},
      {'t', {{"dtmc", "ctmc"}}},
  };
  const std::string pattern = R"($t
    module one s : [0..3]; n : [0..5] init $k; up : bool;
      [] s=0 -> $p; [] s=1 & ($g) -> $p; [] s=2 -> $p; [] s=3 -> (s'=0); [go] s=$k -> $p; $c $c $c $c $c $c
    endmodule
    module two = one [ s=r, n=m, m=n, up=on ] endmodule
    rewards s=$k : n; [go] $g : m + 1; [] r=0 : 0.5; endrewards)";
  return {grow(grammar, pattern, 4, choose),
          {"s", "n", "up", "r", "m", "on"},
          {"R=? [ C<=40 ]", "P=? [ F n=5 & r=3 ]", "P=? [ G<=9 (s=1 => F<=3 m>1) ]"}};
}

}  // namespace sosie::test
