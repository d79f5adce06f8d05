"""Every page and list by CPU time: at a usual size, in a club ten times as old, and on a night ten times as large."""

import gc
import time
from functools import partial
from typing import NamedTuple

from service.usecases.installation import Installation
from tests.benchmarks import busy_club
from tests.benchmarks.addresses import every_address
from tests.benchmarks.measuring import Figure, seconds

TIMES = 10
LONG_SECONDS = 0.2  # such a page is timed only once
MOST_MS = 100
NOISE, NOISE_MS = 1.5, 10  # what two timings of the same work can differ by
SHOWN = 3  # the worst pages of a comparison, which are listed even if they meet the target


class Cost(NamedTuple):
    ms: float
    size: int  # in bytes, which stand for how much the page shows


def run(bench):
    demo = bench.kept("pages-demo", busy_club.found)
    young = bench.kept("pages-young", partial(busy_club.play_years, years=1), demo)
    old = bench.kept("pages-old", partial(busy_club.play_years, years=TIMES - 1), young)
    usual, older, larger = (
        _costs(bench.kept(f"pages-{name}", partial(busy_club.begin_tonight, times=times), start))
        for name, start, times in (("usual", young, 1), ("older", old, 1), ("larger", young, TIMES))
    )
    unopened = sorted({name for costs in (usual, older, larger) for name, cost in costs.items() if cost is None})
    yield Figure(
        f"Of {len(usual)} addresses, those that do not open", len(unopened), "", most=0, detail=" ".join(unopened)
    )
    names = [name for name in usual if name not in unopened]
    yield from _worst(Figure(name, usual[name].ms, "ms", most=MOST_MS) for name in names)
    yield from _worst(_growth(f"Older: {name}", usual[name], older[name], 1) for name in names)
    # A page about tonight may sum up the whole night in a few figures, so it is allowed to grow with the night.
    yield from _worst(_growth(f"Larger: {name}", usual[name], larger[name], TIMES) for name in names)


def _growth(name, usual, grown, least_allowed):
    """Compare a page's time with its usual time multiplied by the growth of what it shows."""
    allowed = max(least_allowed, grown.size / usual.size)
    detail = f"{usual.ms:.0f} ms, then {grown.ms:.0f} ms for {grown.size / usual.size:.1f} times the bytes"
    return Figure(name, grown.ms / (allowed * usual.ms + NOISE_MS), "x", most=NOISE, detail=detail)


def _worst(figures):
    ranked = sorted(figures, key=lambda figure: figure.value, reverse=True)
    return [figure for place, figure in enumerate(ranked) if place < SHOWN or figure.is_missed]


def _costs(folder):
    with Installation(folder) as installation:
        busy_club.set_clock_to_tonight(installation)
        app, addresses = every_address(installation)
        client = app.test_client(use_cookies=False)
        return {one.name: _cost(partial(client.get, one.path, headers=one.headers)) for one in addresses}


def _cost(get):
    """Time the quicker of two requests, after one that compiles the templates. None if the page does not open."""
    reply = get()
    if reply.status_code != 200:
        return None
    gc.freeze()  # or one page would pay for collecting what all the others left
    taken = partial(seconds, get, clock=time.process_time)
    first = taken()
    return Cost(1000 * (first if first > LONG_SECONDS else min(first, taken())), len(reply.data))
