"""Every game's pad in its main states, each with the choices that a scorer has made so far."""

from collections.abc import Callable
from typing import NamedTuple

from tests.support.corrections import result
from tests.support.records import act, seat, tricks

NAMES = ("Anna", "Boris", "Evgenia Konstantinopolskaya", "Dmitri", "Marie-Françoise", "Farid")


class PadState(NamedTuple):
    game: str
    seats: int
    actions: Callable = lambda _people: ()
    by_action: bool = True
    chosen: tuple[str, ...] = ()  # selectors of what is tapped


def two_rubbers(people):
    """Anna and Evgenia win 1,070 to 60. Then Dmitri sits out, and Boris and Marie-Françoise lead by 120."""
    anna, boris, evgenia, _, marie = people[:5]
    first = [seat(people[:4]), result("4H", anna, 10), result("2S", boris, 8), result("3NT", evgenia, 9)]
    return [*first, act("honours", anna, points=150), seat([anna, boris, evgenia, marie]), result("4S", marie, 10)]


def hearts_by_south(people, *written):
    start = [seat(people[:4]), act("deal", people[0]), act("contract", contract="4H", declarer=people[2])]
    return start + tricks(*written, players=people)


def _members_round(people):
    plays = (["hat", "no-hat"], ["hat", "no-tea"], ["hat", "umbrella"], ["tea", "tea"])
    deal = act("deal", people[4], up=["no-umbrella", "no-newspaper"])
    return [deal, *(act("play", by, cards=cards) for by, cards in zip(people, plays, strict=False))]


def _lotto_deal(people):
    return [act("deal", people[-1])]


def _lotto_calls(people):
    return [*_lotto_deal(people), act("basta", people[-1], piles=[21, 14, 8, 4]), act("call", people[-1], card="AS")]


def _key(form, name, value=None):
    return f'#{form} [name="{name}"]' + (f'[value="{value}"]' if value else "")


_CONTRACT = (_key("result", "contract+level", 4), _key("result", "contract+strain", "H"), _key("result", "declarer"))
_RESULT = (*_CONTRACT, _key("result", "tricks#", 6))

STATES = {
    "bridge-seating": PadState("bridge", 5, by_action=False),
    "bridge-draw": PadState("bridge", 5, lambda people: [act("draw", people[0], cards=["QS"])]),
    "bridge-result": PadState("bridge", 5, two_rubbers, False, _RESULT),
    "bridge-board": PadState("bridge", 4, by_action=False, chosen=_RESULT),
    "bridge-deal": PadState("bridge", 5, two_rubbers),
    "bridge-auction": PadState("bridge", 4, lambda people: hearts_by_south(people)[:2]),
    "bridge-revoke": PadState("bridge", 4, lambda people: hearts_by_south(people, "W:KC 3C 5C 2H", "S:4C QC")),
    "shif-result": PadState("shif-shof-shum", 6, by_action=False, chosen=(_key("result", "winner"),)),
    "shif-lead": PadState("shif-shof-shum", 5, lambda people: [act("deal", people[0])]),
    "lotto-result": PadState("card-lotto", 4, _lotto_deal, False),
    "lotto-trade": PadState("card-lotto", 4, _lotto_deal),
    "lotto-calls": PadState("card-lotto", 4, _lotto_calls),
    "picket-result": PadState("picket", 5, by_action=False, chosen=(_key("result", "winner"),)),
    "picket-betting": PadState("picket", 4, lambda people: [act("deal", people[3])]),
    "members-result": PadState("members-only", 5, by_action=False),
    "members-deal": PadState("members-only", 5, chosen=tuple(_key("deal", name) for name in ("by", "first", "second"))),
    "members-betting": PadState("members-only", 5, _members_round, chosen=("#betting > summary",)),
}


def open_table(club, people, name):
    """Open a table in the named state. `people` are the ids of NAMES."""
    state = STATES[name]
    options = {"card-lotto": {"caller": people[-1]}, "bridge": {"scoring": "duplicate"} if "board" in name else {}}
    table = club.table(club.night(), state.game, people[: state.seats], **options.get(state.game, {}))
    for action in state.actions(people):
        club.act(table, action)
    return table


def choose(phone, name):
    """Put a table's page into the named state, in any language."""
    phone.page.locator("#mode").set_checked(STATES[name].by_action)
    for selector in STATES[name].chosen:
        phone.page.locator(selector).first.click()
    return phone
