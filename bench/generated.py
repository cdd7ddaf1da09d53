"""Models of any size, for the time that commands take. Slices keep about half of `SHAPES`."""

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


def queues(count: int) -> str:
    """A CTMC of modules that do not synchronise."""
    parts = ["ctmc"]
    for n in range(count):
        parts.append(f"""module queue{n}
  x{n} : [0..5];
  [] x{n} < 5 -> {1 + n % 7 / 10} : (x{n}'=x{n}+1);
  [] x{n} > 0 -> 1.5 * x{n} : (x{n}'=x{n}-1);
endmodule""")
    return "\n".join([*parts, 'label "target" = x0 = 5;'])


def events(count: int) -> str:
    """Events at random ticks, which add to one sum."""
    rows = [f"  at random(1..100) {{ total += {n % 3}; }}" for n in range(count)]
    goal = f"goal target: P=? [ F<=50 total > {count // 2} ];"
    return "\n".join(["environment { var total = 0; }", "events {", *rows, "}", goal])


def fields(count: int) -> str:
    """A record, each of whose fields gets its own value of an enumeration."""
    values = ", ".join(f"value{n}" for n in range(count))
    return "\n".join([
        f"enum Kind {{ {values} }}",
        "record Wide {", *(f"  field{n}: Kind;" for n in range(count)), "}",
        "environment { var wide: Wide; step {",
        *(f"  wide.field{n} = value{n};" for n in range(count)),
        "} }",
        "goal target: P=? [ F<=3 wide.field1 == value1 ];",
    ])


def goals(count: int) -> str:
    """One counter, with many goals."""
    return "\n".join([
        "environment { var x = 0; step { if chance(0.5) { x += 1; } if x > 20 { x = 0; } } }",
        *(f"goal g{n}: P=? [ F<={5 + n % 15} x > {n % 11} ];" for n in range(count)),
    ])


def message_types(count: int) -> str:
    """One system, which sends and reads each of many types of message."""
    return "\n".join([
        "environment { var total = 0; }",
        *(f"message Note{n} {{ value: int; }}" for n in range(count)),
        "system Peer { step {",
        *(f"  for note in received(Note{n}) {{ total += note.value; }}" for n in range(count)),
        *(f"  if chance(0.1) {{ send Note{n}(1); }}" for n in range(count)),
        "} }",
        "constituents { peer: Peer[2]; }",
        "links { peer[0] -> peer[1]; }",
        "goal target: P=? [ F<=3 total > 1 ];",
    ])


def rewarded_actions(count: int) -> str:
    """A DTMC, each of whose actions has its own reward."""
    return "\n".join([
        "dtmc", "module walk", f"  x : [0..{count}];",
        *(f"  [go{n}] x = {n} -> (x'={n + 1});" for n in range(count)),
        "endmodule", "rewards",
        *(f"  [go{n}] true : {n % 3};" for n in range(count)),
        "endrewards",
    ])


def ring_of_locations(count: int) -> str:
    """A timed automaton that counts its steps round a ring."""
    locations = [
        f'<location id="l{n}"><label kind="invariant">c &lt;= 2</label></location>'
        for n in range(count)
    ]
    edges = [
        f'<transition><source ref="l{n}"/><target ref="l{(n + 1) % count}"/>'
        '<label kind="guard">c &gt;= 1</label><label kind="assignment">c = 0, steps++</label>'
        "</transition>"
        for n in range(count)
    ]
    return "\n".join([
        "<nta><declaration>clock c; int steps;</declaration><template><name>Ring</name>",
        *locations, '<init ref="l0"/>', *edges,
        "</template><system>system Ring;</system></nta>",
    ])


def ring_of_states(count: int, signals: int) -> str:
    """An SCXML machine that goes round, or halfway back. Its states share so many signals."""
    states = [
        f'<state id="s{n}"><onentry><send event="Show{n % signals}" target="#_parent"/></onentry>\n'
        f'<transition event="Next{n % signals}" target="s{(n + 1) % count}"/>\n'
        f'<transition event="Back" target="s{n // 2}"/></state>\n'
        for n in range(count)
    ]
    head = '<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">'
    return f"{head}\n{''.join(states)}</scxml>\n"


# For each shape: the model, the ending of its file, and its goal.
SHAPES: dict[str, tuple[Callable[[int], str], str, str]] = {
    "many systems": (systems, ".sos", "target"),
    "one long behaviour": (statements, ".sos", "target"),
    "many PRISM modules": (modules, ".sm", 'P=? [ F<=9 "target" ]'),
}
