"""The competition pages that the cup in the browser does not reach."""

from html.parser import HTMLParser

import pytest

from events.games.registry import PACKAGES
from tests.competitions.test_plans import END, FINAL, rounds
from tests.support.cup import Cup
from tests.support.databases import on_sqlite
from tests.support.pages import AWKWARD_NAME, Reader

pytestmark = on_sqlite


class FormAsShown(HTMLParser):
    """What a browser would send if nothing on a form were changed."""

    def __init__(self, html, form="competition"):
        super().__init__()
        self.fields, self._select = {}, None
        self.feed(html.partition(f'<form id="{form}"')[2].partition("</form>")[0])
        del self.fields["csrf"], self.fields["back"], self.fields["key"]

    def handle_starttag(self, tag, attrs):
        own = dict(attrs)
        if tag == "select":
            self._select = own["name"]
        elif tag == "option" and ("selected" in own or self._select not in self.fields):
            self.fields[self._select] = [own["value"]]
        elif tag == "input" and ("checked" in own or own.get("type") not in ("radio", "checkbox")):
            self.fields.setdefault(own["name"], []).append(own["value"])


@pytest.mark.parametrize(
    ("game", "preset"), list(zip(PACKAGES, ("cup", "knockout", "mixed", "swiss", "cup"), strict=True))
)
def test_the_form_saves_a_preset_as_it_is_and_then_finds_nothing_to_change(api, game, preset):
    reader = Reader(api)
    fields = FormAsShown(reader.html("/competitions/new", game=game, preset=preset)).fields

    assert AWKWARD_NAME in reader.send("/competitions", **fields | {"name": AWKWARD_NAME})

    [opened] = api.items("/competitions")
    presets = {one["name"]: one["stages"] for one in api.get("/competition-choices", game=game)["presets"]}
    assert opened["plan"]["stages"] == presets[preset]
    settings = f"/competitions/{opened['id']}/settings"
    assert "Say what should change" in reader.send(settings, 422, settings, **FormAsShown(reader.html(settings)).fields)


def test_a_league_is_opened_drawn_by_its_own_standings_and_published(api):
    reader, night, players = (
        Reader(api),
        api.night(settings={"games": [{"game": "picket"}]}),
        api.players("Ann", "Bob", "Cy", "Di"),
    )
    fields = FormAsShown(reader.html("/competitions/new", preset="league")).fields
    reader.send(
        "/competitions", **fields | {"name": "Tuesdays", "nights": night, "formula": "ladder", "ladder": "5, 2"}
    )
    league = api.items("/competitions")[0]["id"]
    for (winner, loser), chips in ((players[:2], 9), (players[2:], 1)):
        api.act(
            api.table(night, "picket", [winner, loser]),
            {"type": "result", "chips": {winner: chips, loser: -chips}},
            END,
        )

    seating = f"/nights/{night}/seating"
    assert "This night Tuesdays" in reader.read(seating)
    reader.send(seating, tables="picket:2 picket:2", method="standing", competition=league, no_rematches="yes")

    [drawn] = api.items(f"/nights/{night}/seatings")
    assert (drawn["competition"], {one["name"] for one in drawn["tables"][0]["players"]}) == (league, {"Ann", "Cy"})
    assert "1 Ann 5" in reader.read(f"/competitions/{league}")
    reader.send(f"/competitions/{league}/publish", back="/competitions")
    assert "1 Ann 5 1 Cy 5" in Reader(api, None).read(f"/results/competitions/{league}")


def test_the_desk_enters_those_who_are_here_and_mends_a_round(api):
    cup = Cup(api, "ABCD", rounds(1), FINAL, entered=["A"])
    reader, desk = Reader(api), f"/nights/{cup.night}"
    assert "Enter all who are here: 3" in reader.read(desk)
    assert "Draw round 1" in reader.send(f"{cup.path}/entrants", back=desk, players=[cup.ids[name] for name in "BCD"])
    cup.open_round()
    assert "Draw round 1" in reader.send(f"{cup.path}/rounds/1/strike", reason="Too early")

    spoilt, _ = cup.play("AB CD", A=1, B=-1, C=2, D=-2)
    again = api.table(cup.night, "picket", [cup.ids["A"], cup.ids["B"]])
    api.act(again, cup.chips({"A": -6, "B": 6}), END)
    page = f"{cup.path}/rounds"
    assert "already plays in round 1" in reader.send(f"{cup.path}/tables", 422, page, table=again, place="1")
    reader.send(f"{cup.path}/tables", back=page, table=again, place=f"1 {spoilt}")

    assert cup.next == ("draw", "BC")


def test_a_partnership_is_entered_mended_and_given_a_substitute(api):
    cup = Cup(api, "ABCDEF", {"kind": "rounds"}, game="bridge", partners=True, entered=["AB"])
    reader, page, ids = Reader(api), f"{cup.path}/entrants", cup.ids
    assert "A is in this competition already" in reader.send(page, 422, page, player=ids["A"], partner=ids["C"])
    reader.send(page, back=page, player=ids["C"], partner=ids["E"])
    entrant = f"{page}/{api.items(page)[1]['id']}"

    assert "C & D" in reader.send(f"{entrant}/changes", player=ids["C"], partner=ids["D"])
    too_early = reader.send(f"{entrant}/substitutes", 422, entrant, player=ids["F"], instead_of=ids["D"], first="-1")
    assert "Rounds are counted from 1." in too_early
    named = reader.send(f"{entrant}/substitutes", back=entrant, player=ids["F"], instead_of=ids["D"], first="1")

    assert "F plays for D. From round 1." in named
    assert sorted(*cup.open_round().values()) == list("ABCF")


def test_lots_settle_a_tie_and_the_order_can_be_changed_until_the_final_opens(api):
    cup = Cup(api, "ABCDEF", rounds(1), FINAL)
    cup.play("AB CD EF", A=9, B=-9, C=4, D=-4, E=4, F=-4)
    reader, ties, twice = Reader(api), f"{cup.path}/ties", dict.fromkeys(("order-1", "order-2"), cup.entrants["C"])
    assert "named twice" in reader.send(ties, 422, cup.path, **twice)

    assert "Change the order of:" in reader.send(ties, back=cup.path, by_lot="yes")
    assert "Draw the final, for A, E." in reader.send(ties, back=cup.path, **{"order-1": cup.entrants["E"]})


@pytest.mark.parametrize(("minutes", "warning"), [(40, 5), (4, 2)])
def test_a_clock_started_from_the_next_step_gives_a_warning(api, minutes, warning):
    cup, reader = Cup(api, "AB", rounds(1), minutes=minutes), Reader(api)
    cup.open_round()
    fields = FormAsShown(reader.html(cup.path), f"clock-{cup.id}").fields

    reader.send(f"/nights/{cup.night}/clock/start", 200, cup.path, **fields, minutes=minutes)

    assert api.get(f"/nights/{cup.night}/clock")["warning_minutes"] == warning


def test_a_side_game_lends_a_round_neither_its_number_nor_the_last_rounds_clock(api):
    cup, reader = Cup(api, "ABYZ", rounds(2), entered="AB", minutes=40), Reader(api)
    sides = [cup.ids["Y"], cup.ids["Z"]]
    [first] = cup.open_round()
    api.post(f"/nights/{cup.night}/clock/start", {"minutes": 40})
    api.act(api.table(cup.night, "picket", sides), END)
    api.table(cup.night, "picket", sides)  # in the night's second round
    assert "Round 1 Tables in play 2" in reader.read(f"/nights/{cup.night}")
    api.act(first, cup.chips({"A": 1, "B": -1}), END)

    cup.open_round()

    assert "Start the clock at 40 min" in reader.read(f"/nights/{cup.night}")
