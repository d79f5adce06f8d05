"""A bridge table's sheet, with its rubbers apart and a total for each player. The figures are worked by hand."""

import pytest

from tests.browser.pad_states import two_rubbers
from tests.support.corrections import result
from tests.support.pages import Reader
from tests.support.records import act

HEADINGS = "Hand Contract N–S E–W"


@pytest.fixture
def people(api):
    return api.players("Anna", "Boris", "Eve", "Dmitri", "Marie", "Farid")


@pytest.fixture
def table(api, people):
    table = api.table(api.night(), "bridge", people[:5])
    api.act(table, *two_rubbers(people))
    return table


@pytest.mark.parametrize("page", ["", "/replay"])
def test_a_table_of_five_has_each_total_and_keeps_its_rubbers_apart(api, table, page):
    shown = Reader(api).read(f"/tables/{table}{page}")

    assert "Each player's total so far Anna +890 Eve +890 Marie +120 Boris −890 Dmitri −1,010" in shown
    assert (
        f"Rubber 1 N–S: Anna, Eve E–W: Boris, Dmitri {HEADINGS} "
        "1 4♥ Anna 10 tricks 120 2 2♠ Boris 8 tricks 60 3 3NT Eve 9 tricks 950 Total 1,070 60 "
        f"Rubber 2 N–S: Anna, Eve E–W: Boris, Marie {HEADINGS} 4 4♠ Marie 10 tricks 120 Total 0 120"
    ) in shown


def test_the_sheet_follows_a_redeal_a_substitute_and_a_rubber_cut_short(api, people, table):
    anna, boris, _, _, _, farid = people
    api.act(table, act("deal", boris), act("redeal"), act("substitute", player=farid, **{"for": anna}))
    api.act(table, {"type": "result", "contract": "Pass"}, result("2C", farid, 8), act("close_rubber"))

    assert (
        f"Rubber 2 N–S: Anna, Farid, Eve E–W: Boris, Marie {HEADINGS} 4 4♠ Marie 10 tricks 120 5 Passed out "
        "6 2♣ Farid 8 tricks 40 Unfinished 100 300 Total 140 420"
    ) in Reader(api).read(f"/tables/{table}")


def test_the_sheet_and_the_totals_follow_a_void_hand(api, table):
    case = api.post(f"/tables/{table}/disputes", {"step": 1, "text": "The wrong cards."})["id"]
    api.post(f"/disputes/{case}/rulings", {"kind": "void", "reason": "The wrong cards."})

    shown = Reader(api).read(f"/tables/{table}")

    assert "1 4♥ Anna 10 tricks Void 2 2♠ Boris 8 tricks 60 3 3NT Eve 9 tricks 250 Unfinished 300 Total 550 60" in shown
    assert "Each player's total so far Anna +370 Eve +370 Marie +120 Boris −370 Dmitri −490" in shown
