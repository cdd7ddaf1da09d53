"""EAST-ADL architectures of any size, with their tests and recordings."""


def element(tag: str, name: str, *children: str) -> str:
    return f"<{tag}><SHORT-NAME>{name}</SHORT-NAME>{''.join(children)}</{tag}>\n"


def group(tag: str, *children: str) -> str:
    return f"<{tag}>{''.join(children)}</{tag}>"


def pipeline(count: int) -> str:
    """Components of one type, each of which feeds the next."""

    def port(name: str, direction: str) -> str:
        return element("FUNCTION-FLOW-PORT", name, group("DIRECTION", direction))

    def end(part: int, name: str) -> str:
        return group(
            "PORT-IREF",
            group("FUNCTION-PROTOTYPE-REF", f"/Plant/Line/stage{part}"),
            group("FUNCTION-PORT-REF", f"/Plant/Stage/{name}"),
        )

    parts = [
        element("DESIGN-FUNCTION-PROTOTYPE", f"stage{n}", group("TYPE-TREF", "/Plant/Stage"))
        for n in range(count)
    ]
    wires = [
        element("FUNCTION-CONNECTOR", f"wire{n}", group("PORT-IREFS", end(n - 1, "y"), end(n, "x")))
        for n in range(1, count)
    ]
    line = [group("CONNECTORS", *wires), group("PARTS", *parts)]
    types = [
        element("DESIGN-FUNCTION-TYPE", "Stage", group("PORTS", port("x", "IN"), port("y", "OUT"))),
        element("DESIGN-FUNCTION-TYPE", "Line", *line),
    ]
    package = element("EA-PACKAGE", "Plant", group("ELEMENTS", *types))
    packages = group("TOP-LEVEL-PACKAGES", package)
    return f'<EAXML xmlns="http://east-adl.info/2.2.0">{packages}</EAXML>\n'


def side_file(trigger: str) -> str:
    """All stages but the first have this trigger."""
    period = "period = 10" if trigger == "time" else ""
    return f"""format = 1
root = "Line"
[time]
unit = "ms"
file_unit = "ms"
bound = 100
hold = 20
[tests]
samples = 20
threshold = "1%"
[inputs]
x = [0, 100]
[types.Stage]
trigger = "{trigger}"
{period}
execution = 0.1
power = 0.3
branches = [{{ when = "x > 50", cost = 2, set = {{ y = "x - 7" }} }}, {{ set = {{ y = "x + 3" }} }}]
[components.stage0]
trigger = "time"
period = 10
"""


def energy_test() -> str:
    """It expects a steady power of 2."""
    return "time,energy,threshold\n" + "".join(f"{at},{2 * at},1\n" for at in range(0, 101, 20))


def recording(names: list[str]) -> str:
    """One file with a run of each of these tests."""
    return "test,time,power\n" + "".join(f"{name},{at},2\n" for name in names for at in range(101))
