"""Models of any size, for the time that slicing takes. About half of each is needed."""

from collections.abc import Callable


def systems(lines: int) -> str:
    """Two chains of constituents, each of its own system, that pass messages along."""
    count = lines // 20
    parts = ["record Load { weight: int; note: int; }"]
    for n in range(count):
        source = max(n - 2, n % 2)
        parts.append(f"""message Note{n} {{ load: Load; }}
fn mix{n}(ref load: Load, more: int) {{
  if more > 5 {{ return; }}
  load.weight = (load.weight + more) % 7;
  load.note += 1;
}}
system Stage{n}(rate = 0.5) {{
  var load: Load;
  var turns = 0;
  step {{
    turns += 1;
    for note in received(Note{source}) {{
      mix{n}(load, note.load.weight + 1);
    }}
    if chance(rate) {{ send Note{n}(load); }}
  }}
}}
constituents {{ stage{n}: Stage{n}; }}
links {{ {f"stage{source} -> stage{n};" if source != n else ""} }}
""")
    parts.append(f"goal target: P=? [ F<=9 stage{count - 1}.load.weight > 3 ];")
    return "\n".join(parts)


def statements(lines: int) -> str:
    """One behaviour, with a branch and a way out for each of its many variables."""
    count = lines // 4
    parts = ["environment {", *(f"  var x{n} = 0;" for n in range(count)), "  step {"]
    for n in range(2, count):
        parts.append(f"""    if chance(0.5) {{ x{n} = (x{n - 2} + 1) % 5; }}
    for _ in 0..2 {{ x{n} += 1; }}
    if chance(0.0001) {{ return; }}""")
    parts += ["  }", "}", f"goal target: P=? [ F<=9 x{count - 1} > 3 ];"]
    return "\n".join(parts)


def modules(lines: int) -> str:
    """A CTMC of two chains of modules, each of which synchronises with the next."""
    count = lines // 8
    parts = ["ctmc"]
    for n in range(count):
        parts.append(f"""const double rate{n} = 2;
module stage{n}
  x{n} : [0..3];
  seen{n} : bool;
  [pass{n}] x{n} < 3 -> (x{n}'=x{n}+1) & (seen{n}'=true);
  [pass{n + 2}] x{n} > 0 -> rate{n} : (x{n}'=x{n}-1);
endmodule
""")
    parts.append(f'label "target" = x{count - 1} > 1;')
    return "\n".join(parts)


# For each shape: the model, the ending of its file, and its goal.
SHAPES: dict[str, tuple[Callable[[int], str], str, str]] = {
    "many systems": (systems, ".sos", "target"),
    "one long behaviour": (statements, ".sos", "target"),
    "many PRISM modules": (modules, ".sm", 'P=? [ F<=9 "target" ]'),
}
