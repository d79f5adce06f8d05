import re

import pytest

from events.games.picket.pack import PICKET
from tests.support.access import as_scorer, with_roles
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.records import seat

pytestmark = on_sqlite
NAMES = ("Anna", "Boris", "Clara", "Dmitri", "<b>&=1+1")


@pytest.fixture
def people(api):
    return api.players(*NAMES)


def test_a_name_stays_text(api, people):
    table = api.table(api.night(), "bridge", people)
    api.act(table, seat(people[:4]))

    assert "<b>" not in Reader(api).html(f"/tables/{table}")
    assert "Sitting out: <b>&=1+1" in Reader(api).read(f"/tables/{table}")


def test_shif_shows_the_chain_and_the_chips(api, people):
    table = api.table(api.night(), "shif-shof-shum", people)
    plays = [{"type": "play", "by": by, "card": card} for by, card in ((people[1], "7S"), (people[2], "7H"))]
    api.act(table, {"type": "deal", "by": people[0]}, *plays)

    shown = Reader(api).read(f"/tables/{table}")

    assert "Clara plays 7♥. Boris −1" in shown
    assert "Bank 6 7 Boris 7 Clara Anna 4 Dealer Boris 3" in shown


@pytest.fixture
def table(api, people):
    table = api.table(api.night(), "bridge", people[:4])
    api.act(table, seat(people[:4]))
    return table


def send(reader, table, status, kind="entries", **fields):
    headers = {"Accept": "application/json", "Cardnight-Csrf": reader.csrf}
    reply = reader.client.post(f"{reader.prefix}/tables/{table}/{kind}", data=fields, headers=headers)
    assert reply.status_code == status, reply.text
    return reply.json


def test_a_key_stores_once_and_a_stale_version_is_told_what_it_missed(api, table):
    phone, entry = Reader(as_scorer(api, table), "table"), {"action": '{"type": "result", "contract": "Pass"}'}

    assert send(phone, table, 200, key="a", version=2, **entry) == send(phone, table, 200, key="a", version=2, **entry)
    send(phone, table, 200, "undo", key="b", version=3)

    missed = send(phone, table, 409, key="c", version=2, **entry)
    assert missed == {"ask": "conflict", "version": 4, "entries": ["Passed out.", "An entry is taken back."]}


@pytest.mark.parametrize(
    "fields", [{}, {"action": "{", "version": 2}, {"action": "[]", "version": 2}, {"action": '{"type": "end"}'}]
)
def test_a_malformed_entry_is_refused_in_words(api, table, fields):
    size = api.size()

    assert send(Reader(api), table, 422, **fields)["detail"]
    assert api.size() == size


def test_only_its_own_phone_and_the_director_record_at_a_table(api, people, table):
    elsewhere = as_scorer(api, api.table(api.night("2026-03-21"), "bridge", people))
    treasurer, ending = Reader(with_roles(api, "treasurer")), {"action": '{"type": "end"}', "version": 2}

    assert "Table PIN" in Reader(api, None).read(f"/tables/{table}")
    assert "another table" in Reader(elsewhere, "table").read(f"/tables/{table}", 403)
    assert "data-entry" in Reader(api).html(f"/tables/{table}")
    assert "data-entry" not in treasurer.html(f"/tables/{table}")
    for reader in (Reader(api, None), Reader(elsewhere, "table"), treasurer):
        send(reader, table, 403, **ending)

    treasurer.client.set_cookie("table", as_scorer(api, table).token, path=treasurer.prefix)
    send(treasurer, table, 200, **ending)


def test_a_phone_learns_no_card_of_a_live_hand(api, people, table):
    spades = [rank + "S" for rank in "AKQJT98765432"]
    api.act(table, {"type": "deal", "by": people[0], "hands": {people[1]: spades}})
    api.act(table, {"type": "contract", "contract": "3NT", "declarer": people[0]})

    page = Reader(as_scorer(api, table), "table").html(f"/tables/{table}")

    assert 'class="card S' in Reader(api).html(f"/tables/{table}")
    assert 'class="card S' not in page
    keys = page.partition('id="play"')[2].partition("</form")[0]
    assert len(re.findall('<button name="card" value="..">', keys)) == 52


def test_a_ruling_shows_with_its_effect(api, people, table):
    api.act(table, {"type": "result", "contract": "Pass"})
    dispute = api.post(f"/tables/{table}/disputes", {"step": 1, "text": "Late"})["id"]
    phone = Reader(as_scorer(api, table), "table")
    assert "A dispute is waiting for a ruling." in phone.read(f"/tables/{table}")

    fine = {"kind": "fine", "reason": "<i>Slow</i>", "player": people[1], "amount": 2}
    api.post(f"/disputes/{dispute}/rulings", fine)

    shown = phone.read(f"/tables/{table}")
    assert "1 ruling A fine Boris pays 2 chips. <i>Slow</i>" in shown
    assert "waiting for a ruling" not in shown


def test_a_picket_pad_is_the_same_whatever_a_hidden_hand_holds(api, people):
    players, night = people[-2:], api.night()

    def pads(hand):
        table = api.table(night, "picket", players)
        reader, drawn = Reader(as_scorer(api, table), "table"), []
        for actions in (
            [{"type": "deal", "by": players[1], "hands": {players[0]: hand}}],
            [{"type": "bet", "by": by, "chips": 100} for by in players],
        ):
            api.act(table, *actions)
            drawn.append(reader.html(f"/tables/{table}").partition("</data>")[2].partition('id="more"')[0])
        api.act(table, {"type": "end"})
        return drawn

    exchange, showdown = pads(PICKET)
    assert "Discards" in exchange
    assert "The six cards" in showdown
    assert [exchange, showdown] == pads(["candle", "book", "spyglass", "pestle", "quill", "grey-ship"])
