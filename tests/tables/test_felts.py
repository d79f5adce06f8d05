"""The drawings of card lotto, picket and Members Only."""

import re
from html import unescape

import pytest
from flask import render_template_string

from events.games.cards import PACKS
from events.games.picket.names import NAMES
from events.games.picket.pack import PICKET, VALUES
from tests.support.databases import on_sqlite
from tests.support.pages import AWKWARD_NAME

pytestmark = on_sqlite
LOW_CARDS = ["candle", "book", "spyglass", "pestle", "quill", "grey-ship"]


@pytest.fixture
def company(api):
    return api.players("Ann", "Bob", AWKWARD_NAME)


def drawn(api, table, **query):
    """The words on the felt, with each picture as its label in brackets."""
    described = api.get(f"/tables/{table}/replay", **query)
    with api.app.test_request_context():
        html = render_template_string(
            '{% from "games/" ~ t.game ~ "/table.html" import table %}{{ table(t) }}', t=described
        )
    assert AWKWARD_NAME not in html
    labelled = re.sub(r'<[^>]*aria-label="([^"]*)"[^>]*>', r" [\1] ", html)
    return " ".join(unescape(re.sub("<[^>]*>", " ", labelled)).split())


def test_lotto_keeps_prize_cards_face_down_until_they_are_revealed(api, company):
    ann, bob, caller = company
    pack = PACKS[32]
    table = api.table(api.night(), "card-lotto", [ann, bob], caller=caller, pack=32)
    api.act(
        table,
        {"type": "deal", "by": caller, "hands": {ann: pack[:16], bob: pack[16:]}},
        {"type": "basta", "by": caller, "piles": [12, 8, 4, 3]},
        *({"type": "call", "by": caller, "card": card} for card in pack[7:]),
        {"type": "reveal", "by": caller, "cards": pack[:4]},
    )
    assert "[Prizes] [An unknown card] [12 chips]" in drawn(api, table, step=4)
    assert "[Called so far: 7♠, A♥]" in drawn(api, table, step=4)
    assert "23 cards still to call" in drawn(api, table, step=4)
    assert "[Prizes] [A♠] A [12 chips] 12 Ann Forfeited" in drawn(api, table)
    assert f"{AWKWARD_NAME} 0 Caller" in drawn(api, table, step=0)


def test_picket_names_its_cards_and_marks_those_deduced(api, company):
    ann, bob, _ = company
    table = api.table(api.night(), "picket", [ann, bob])
    api.act(
        table,
        {"type": "deal", "by": bob},
        *({"type": "bet", "by": by, "chips": 5} for by in (ann, bob)),
        *({"type": "call", "by": by} for by in (ann, bob)),
        {"type": "show", "by": ann, "cards": PICKET},
        {"type": "show", "by": bob, "cards": LOW_CARDS},
    )
    assert "[Lord of Blades, deduced] 9" in drawn(api, table, step=1)
    assert "The picket Took 10 from the pot" in drawn(api, table)
    assert "[Grey Ship] 1 Grey Ship Total 11" in drawn(api, table)
    read_back = api.get(f"/tables/{table}/replay")["steps"][-1]["words"]
    assert read_back == "Bob shows Candle, Book, Spyglass, Pestle, Quill, Grey Ship."
    assert list(NAMES) == list(VALUES)


def test_picket_draws_a_clubs_own_pack(api, company):
    ann, bob, _ = company
    cards = [f"серый-волк-{number}" for number in range(16)]
    pack = [{"card": card, "value": 90 - place} for place, card in enumerate(cards)]
    table = api.table(api.night(), "picket", [ann, bob], pack=pack, picket=cards[:6])
    api.act(table, {"type": "deal", "by": bob, "hands": {ann: cards[1:7]}})
    assert "[Серый волк 1] 89" in drawn(api, table)
    assert drawn(api, table, seat=bob).count("[An unknown card]") == 12


def test_members_only_puts_each_bet_on_its_space(api, company):
    ann, _, odd = company
    table = api.table(api.night(), "members-only", company)
    api.act(
        table,
        {"type": "deal", "by": odd, "up": ["hat", "no-hat"]},
        {"type": "play", "by": ann, "cards": ["hat", "hat"]},
        {"type": "bet", "by": ann, "category": "hat", "space": 2, "token": "double", "white": True},
    )
    felt = drawn(api, table)
    assert "Cards 2 3 − 1 0 0 0 0" in felt
    assert "[At most 2] ≤2 ×4 [Ann: the double] 1 [Ann: the white] 1 [Wins on this count]" in felt
    assert "Ann [Tokens in hand. Singles: 4, double: 0, white: 0.]" in felt
    assert drawn(api, table, step=1).count("[hat, deduced]") == 2
    assert "At most" not in drawn(api, table, step=0)


def test_a_hand_is_sorted_whatever_order_its_cards_were_played_in(api):
    with api.app.test_request_context():
        html = render_template_string(
            '{% from "parts/cards.html" import hand %}{{ hand(cards, 5, cards) }}', cards=["2C", "TH", "3S", "AH"]
        )

    assert re.findall('aria-label="([^",]*)', html) == ["3♠", "A♥", "10♥", "2♣", "An unknown card"]
