"""Eighteen faults in the traffic example that no operator makes. A language model wrote them."""

import re
from collections.abc import Callable

Fault = Callable[[str], str]
ENTRIES = "jam_(WA|NB|EC|SD)"
RING = "jam_[A-D][A-D]"


def within(ids: str, *changes: tuple[str, str]) -> Fault:
    """Replaces patterns in each policy whose id matches."""

    def change(policy: re.Match[str]) -> str:
        text = policy.group()
        for pattern, replacement in changes:
            text = re.sub(pattern, replacement, text, flags=re.DOTALL)
        return text

    return lambda text: re.sub(f'<policy id="({ids})".*?</policy>', change, text, flags=re.DOTALL)


def without(ids: str) -> Fault:
    return within(ids, (".+", ""))


FAULTS: dict[str, Fault] = {
    "entry_forgotten": without("jam_WA"),
    "ring_forgotten": without(RING),
    "ambulance_forgotten": without("ambulance"),
    "low_traffic_forgotten": without("low_traffic"),
    "copy_watches_its_model": within("jam_NB", (r"NV\(NB\)", "NV(WA)")),
    "opposite_direction": within("jam_BC", (r"\(BC\)", "(CB)"), (">BC<", ">CB<")),
    "time_in_minutes": within("jam_EC", (r"2\*NV", "120*NV")),
    "ring_reacts_late": within(RING, ("<time>5<", "<time>60<")),
    "entries_need_two_lanes": within(ENTRIES, ('"right">7<', '"right">15<')),
    "priorities_upside_down": within(r"\w+", ('priority="', 'priority="-')),
    "crossing_greens": within("jam_WA", ("<edge>WA</edge>", "<edge>WA</edge><edge>DA</edge>")),
    "both_directions_counted": within("jam_SD", (r'"left">NV\(SD\)', '"left">NV(SD)+NV(DS)')),
    "low_traffic_digit_slip": within("low_traffic", ('"right">10<', '"right">100<')),
    "low_traffic_at_one_road": within(
        "low_traffic", (r"NV\(ALL\)", "NV(WA)"), ('"right">10<', '"right">1<')
    ),
    "trucks_for_ambulances": within("ambulance", ('target="ambulance"', 'target="truck"')),
    "fixed_short_green": within(ENTRIES, (r"2\*NV\(\w+\)", "4")),
    "waiting_for_number": within("jam_DA", ("NV", "AW")),
    "amber_for_green": within(RING, ("<light>g", "<light>y")),
}
