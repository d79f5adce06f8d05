"""What a pad's queue sends: entries that leave the turn to the server, and an order for those that have waited."""

import json

import pytest

from events.games.cards import PACKS
from tests.support.access import as_scorer
from tests.support.corrections import result
from tests.support.databases import on_sqlite
from tests.support.pages import Reader, words
from tests.support.records import act, seat

pytestmark = on_sqlite


class Phone:
    """A queue that was begun at the table's present version."""

    def __init__(self, api, table, *, is_director=False):
        self.api, self.table = api, table
        self.reader = Reader(api) if is_director else Reader(as_scorer(api, table), "table")
        self.version, self.fields, self.text = api.get(f"/tables/{table}")["version"], {}, ""

    def post(self, path, status=200, **fields):
        headers = {"Accept": "application/json", "Cardnight-Csrf": self.reader.csrf}
        reply = self.reader.client.post(
            f"{self.reader.prefix}/tables/{self.table}/{path}", data=fields, headers=headers
        )
        assert reply.status_code == status, reply.text
        return reply.json

    def enter(self, kind, status=200, **fields):
        said = self.post(
            "entries", status, version=self.version, action=json.dumps({"type": kind, "by": "due", **fields})
        )
        self.version = said.get("version", self.version)
        return said

    def queues(self, *actions, age=None):
        """None stands for an undo."""
        entries = [
            {"key": f"k{place}", "version": self.version + place, "action": action, "age": age}
            for place, action in enumerate(actions)
        ]
        self.fields = {"entries": json.dumps(entries)}
        return self.moves("")

    def moves(self, move):
        said = self.post("order/preview", **self.fields, move=move)
        self.fields |= {"order": json.dumps(said["order"]), "basis": said["basis"]}
        self.text, self.order = words("<main>" + said["html"]), said["order"]
        return self

    def saves(self, status=200, **instead):
        return self.post("order", status, **{"key": "once", **self.fields, **instead})

    @property
    def lines(self):
        """R is a recorded entry and a figure a waiting one. A minus drops the line."""
        return " ".join(
            "-" * dropped + "R" * bool(recorded) + (key or "")[1:] for recorded, key, dropped, _ in self.order
        )


@pytest.fixture
def people(api):
    return api.players("Ann", "Bob", "Cy", "Di")


@pytest.fixture
def table(api, people):
    table = api.table(api.night(), "bridge", people)
    api.act(table, seat(people))
    return table


@pytest.fixture
def phone(api, table):
    return Phone(api, table)


def contracts(api, table):
    return [hand["contract"] for hand in api.get(f"/tables/{table}")["hands"]]


def test_the_server_says_whose_turn_it_was_and_how_much_all_in_is(api, people):
    table = api.table(api.night(), "picket", people[:3], stack=30)
    phone = Phone(api, table)
    assert phone.enter("deal", 422)["rule"] == "nobody_due"
    phone.enter("deal", by=people[2])
    assert phone.enter("call", 422)["detail"] == "Ann has not bet yet. Bet or fold."
    assert phone.enter("raise", 422, to="most")["rule"] == "no_stake_now"
    phone.enter("bet", chips=5)
    phone.enter("bet", chips="most")
    phone.enter("fold")

    actions = api.get(f"/tables/{table}/replay")["actions"][1:]
    assert actions == [act("bet", people[0], chips=5), act("bet", people[1], chips=30), act("fold", people[2])]


def test_a_hand_put_before_a_recorded_one_scores_as_if_entered_first(api, table, people, phone):
    hands = [result("2H", people[1], 6), result("4S", people[1], 10), result("1C", people[0], 7)]
    twin = api.table(api.night(), "bridge", people)
    api.act(twin, seat(people), *hands)
    api.act(table, hands[1])
    size = api.size()

    assert phone.queues(*hands).lines == "0 R1 2"
    assert "Ann −120 0 Bob 120 0" in phone.text
    assert api.size() == size
    assert phone.saves() == phone.saves() == {"version": 5, "waiting": [], "dropped": []}

    assert api.get(f"/tables/{table}")["hands"] == api.get(f"/tables/{twin}")["hands"]
    [trace] = api.get(f"/tables/{table}/replay")["corrections"]
    assert trace["actor_name"] == "a phone at the table"
    assert api.get("/audit")["ok"]


def test_equal_entries_pair_in_any_order_and_can_be_parted(api, table, people, phone):
    first, second = result("1C", people[0], 7), result("1D", people[0], 7)
    api.act(table, second, first)

    assert phone.queues(first, second, first).lines == "0 R1 R2"
    assert phone.queues(first, second).lines == "R1 R0"
    phone.moves("part 1").saves()
    assert contracts(api, table) == ["1D", "1C", "1C"]


def test_unpaired_entries_start_in_the_order_in_which_they_were_made(api, table, people, phone):
    api.act(table, result("1C", people[0], 7))
    assert phone.queues(result("1D", people[0], 7), age=60_000).lines == "0 R"
    assert phone.queues(result("1D", people[0], 7), age=0).lines == "R 0"


def test_an_order_is_refused_once_more_is_entered_and_keeps_its_drops(api, table, people, phone):
    api.act(table, result("1C", people[0], 7))
    phone.queues(result("1D", people[0], 7), result("1H", people[0], 7)).moves("drop 1")
    api.act(table, result("1H", people[0], 7))

    assert phone.saves(409)["rule"] == "stale_basis"
    assert phone.moves("earlier 2").lines == "R -0 R1"
    assert "Check the order again." in phone.text
    assert phone.saves()["dropped"] == ["k0"]


def test_an_entry_that_does_not_fit_at_the_end_goes_on_waiting(api, table, people, phone):
    api.act(table, result("4H", people[0], 10))
    phone.queues(result("4S", people[0], 10), result("1C", people[0], 7), result("1D", people[0], 7))

    assert "No rubber is being played." in phone.text
    assert phone.saves()["waiting"] == ["k1", "k2"]
    assert contracts(api, table) == ["4H", "4S"]


def test_an_order_that_unseats_a_recorded_entry_cannot_be_saved(api, table, people, phone):
    api.act(table, result("4H", people[0], 10), result("1C", people[1], 7))
    phone.queues(result("4S", people[0], 10)).moves("earlier 2")

    assert "This order does not fit the rules." in phone.text
    assert phone.saves(422)["rule"] == "seat_due"


def test_a_phone_cannot_strike_reorder_or_pass_what_the_director_has_settled(api, table, people, phone):
    api.act(table, result("1C", people[0], 7), result("1D", people[0], 7))
    api.post(
        f"/tables/{table}/corrections", {"reason": "Slip", "changes": [{"step": 1, "with": result("1C", people[0], 8)}]}
    )
    corrected, later, mine = phone.queues(result("1H", people[0], 7)).order

    assert phone.saves(403, order=json.dumps([mine, corrected, later]))["rule"] == "correction_needed"
    assert (
        phone.saves(403, order=json.dumps([corrected, [later[0], None, True, False], mine]))["rule"]
        == "correction_needed"
    )
    assert phone.saves(422, order=json.dumps([later, corrected, mine]))["rule"] == "malformed"
    phone.moves("first").saves()
    assert contracts(api, table) == ["1C", "1H", "1D"]


def test_only_a_director_can_carry_out_an_undo_that_was_overtaken(api, table, people):
    api.act(table, result("1C", people[0], 7))
    scorer, director = Phone(api, table), Phone(api, table, is_director=True)
    api.act(table, result("1D", people[0], 7))

    assert "It is too late to take that entry back." in scorer.queues(None, result("2C", people[0], 8)).text
    director.queues(None, result("2C", people[0], 8), age=60_000).saves()
    assert contracts(api, table) == ["2C", "1D"]


def test_a_phone_cannot_slip_in_someone_who_is_not_free(api, table, people, phone):
    [absent] = api.players("Ed")
    api.act(table, result("1C", people[0], 7))

    assert phone.queues(act("join", player=absent)).moves("earlier 1").saves(422)["rule"] == "not_free"


def test_a_preview_is_the_same_wherever_a_hidden_card_is(api, people):
    def previews(pack):
        hands = {player: list(pack[place::4]) for place, player in enumerate(people)}
        table = api.table(api.night(), "bridge", people)
        api.act(table, seat(people))
        phone = Phone(api, table)
        api.act(table, act("deal", people[0], hands=hands), act("contract", contract="1C", declarer=people[3]))
        guess = act("deal", people[0], hands={people[0]: list(PACKS[52][::4])})
        phone.queues(guess, act("play", "due", card="AS"), act("play", "due", card="KS")).moves("first")
        return phone.lines, phone.text, phone.saves()

    right, wrong = previews(PACKS[52]), previews(PACKS[52][::-1])
    assert right == wrong
    assert (right[0], right[2]["waiting"]) == ("R0 R 1 2", ["k1", "k2"])


def test_a_director_can_strike_the_end_that_closed_the_night(api):
    people, night = api.players("Ann", "Bob", "Cy", "Di", "Ed"), api.night()
    table = api.table(night, "shif-shof-shum", people)
    director = Phone(api, table, is_director=True)
    api.post(f"/nights/{night}/close", {"end_tables": True})

    director.queues(act("result", winner=people[0]), age=60_000).moves("drop 1").saves()

    assert api.balances()[people[0]] == 20
    assert api.items("/standings", night=night)[0]["player"] == people[0]
    assert api.get("/audit")["ok"]


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"entries": "[]"}, 422),
        ({"entries": '[{"key": "a", "version": 0}]'}, 422),
        ({"entries": '[{"key": "a", "version": 1, "action": 3}]'}, 422),
        ({"entries": json.dumps([{"key": "a", "version": 1}] * 501)}, 413),
        ({"entries": '[{"key": "a", "version": 1}]', "order": "[[1]]"}, 422),
        ({"entries": '[{"key": "a", "version": 99, "action": {"type": [], "by": "due"}}]'}, 200),
    ],
)
def test_nonsense_is_refused_or_shown_as_not_fitting(phone, fields, status):
    phone.post("order/preview", status, **fields)
