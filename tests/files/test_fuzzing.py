import json
from contextlib import suppress
from random import Random

import orjson
import pytest

from events.games.verdict import run_record
from events.refusal import Refusal
from service.formats.bridge.board_sets import board_sets
from service.formats.bridge.pbn import read_pbn
from service.formats.bridge.table import as_table
from service.formats.reading import read_tables
from service.usecases.duplicate.file_ranking import rank_file
from tests.support.bridge_files import LIN, PBN, RANKS, score_table
from tests.support.pbn import simulated_records

SAMPLES = {
    "pbn": PBN + "\n" + PBN,
    "scores": score_table(1, "1 2 4S N 10 420 - 2", '3 4 - - - "A+" "A-" 1.2', "5 6 3N E 9 - 400 0"),
    "lin": f"vg|Cup,,I,2,3,Us,0,Them,0|rs|4SNx+3,PASS|qx|o2|{LIN}\nqx|c2|{LIN}",
    "links": f"https://x.example/handviewer.html?n=s{RANKS}&b=2&a=1sppp&p=ha&c=9\nhandviewer.html?lin={LIN}",
    "records": json.dumps(simulated_records(1, 1, 1)[0]),
}
PIECES = [
    *'"[]{}|\n\\;%#^*+-=?,:.0179 NSEWXxp\x00²ß٣',
    *("\n\n", "^S", "^L ", "AP ", "Pass", "9" * 30, "null", "1e999", "md|", "qx|c9|", "mc|3|", "up|9|", "\\ud800"),
    *('[Result "NS 99"]', '[Score "-1"]', '[Contract "Pass"]', '[Board "0"]', '[Note "x"]'),
    *("\n%HRTitleDate 2", '=1= [Note "1:x"]', "{\n", "^60 ", "A6040", '[OptimumResultTable "Result"] 1'),
]


def mutated(random, text):
    for _ in range(random.randint(1, 4)):
        at, other = random.randrange(len(text) + 1), random.randrange(len(text) + 1)
        insert = random.choice([random.choice(PIECES), text[other : other + random.randint(1, 30)], ""])
        text = text[:at] + insert + text[at + random.choice((0, 0, 1, 2, 20)) :]
    return text.encode(random.choice(["utf-8"] * 5 + ["utf-16", "cp1252"]), errors="replace")


def is_read(content):
    """Whether it gave tables. Any failure but a refusal is a fault."""
    tables = []
    with suppress(Refusal):
        tables = list(read_tables(content))
        for table in tables:
            verdict = table.verdict()
            orjson.dumps(verdict)
            if table.bridge:
                # The record that an import would store is accepted action by action, and gives the same hand.
                play, refusal = run_record(table.record)
                assert refusal is None, refusal
                assert play.game.extras(play.state)["hands"] == verdict["hands"]
        board_sets([table.bridge for table in tables if table.bridge])
        orjson.dumps(rank_file(content, "matchpoints"))
    return bool(tables)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_gives_a_result_or_a_refusal(name):
    read = 0
    for seed in range(250):
        content = mutated(Random(seed), SAMPLES[name])
        try:
            read += is_read(content)
        except Exception as error:
            error.add_note(f"seed {seed}: {content!r}")
            raise
    assert read, "no damaged file got as far as its tables"


def random_play(random):
    """A whole hand, mostly regular, with now and then a revoke or a card from the wrong hand."""
    pack = random.sample([suit + rank for suit in "SHDC" for rank in RANKS], 52)
    hands = [pack[seat::4] for seat in range(4)]
    deal = " ".join(".".join("".join(card[1] for card in hand if card[0] == suit) for suit in "SHDC") for hand in hands)
    rows, leader = [], 0
    for _ in range(13):
        led = random.choice(hands[leader])[0]
        row = [next((c for c in hand if c[0] == led and random.random() > 0.005), hand[0]) for hand in hands]
        for hand, card in zip(hands, row, strict=True):
            hand.remove(card)
        leader = min(range(4), key=lambda seat: (row[seat][0] != row[leader][0], RANKS.index(row[seat][1])))
        rows.append(" ".join(row[::-1] if random.random() < 0.01 else row))
    return f'[Deal "N:{deal}"][Auction "W"] 1NT X XX AP [Play "N"]\n' + "\n".join(rows)


def test_the_shortcuts_reach_the_same_state_as_the_rules_card_by_card():
    kinds = set()
    for seed in range(80):
        table = as_table(next(read_pbn(random_play(Random(seed)))), 0)
        quick, slow = table.bridge_verdict.args[1], run_record(table.record).play
        assert (quick.state, quick.tally, quick.steps) == (slow.state, slow.tally, slow.steps), seed
        kinds |= {finding.rule for finding in slow.tally.findings} or {"regular"}
    assert kinds == {"regular", "revoke", "contradicts_record"}
