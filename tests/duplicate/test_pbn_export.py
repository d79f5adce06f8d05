import pytest
from endplay.parsers import pbn
from endplay.types import Player

from events.games.verdict import check_record
from service.usecases.files.checking import check_file
from service.usecases.files.importing import import_file
from tests.support.needs import shared
from tests.support.pbn import NAMES, exported, import_records, simulated_records

SETTLED = ("board", "dealer", "vulnerable", "deal", "contract", "declarer", "tricks", "score_ns")


def result(verdict):
    return verdict["contract"], verdict["declarer"], verdict["tricks"]


def endplay_result(board):
    contract = board.contract
    if contract is None:
        return None, None, None
    if contract.is_passout():
        return "Pass", None, None
    strain = "NT" if contract.denom.name == "nt" else contract.denom.name[0].upper()
    doubles = {"passed": "", "doubled": "X", "redoubled": "XX"}[contract.penalty.name]
    return f"{contract.level}{strain}{doubles}", contract.declarer.abbr, 6 + contract.level + contract.result


def test_simulated_games_read_back_the_same_here_and_in_endplay(club):
    records = simulated_records(seed=3, tables=4, hands=3)
    import_records(club, records)

    content = exported(club)

    hands = [result(hand) for record in records for hand in check_record(record)["hands"]]
    ours, theirs = list(check_file(content)), pbn.loads(content.decode())
    assert len(hands) == 4 * 3
    assert list(map(result, ours)) == list(map(endplay_result, theirs)) == hands
    assert [verdict["findings"] for verdict in ours] == [[]] * len(hands)
    assert [board.deal.to_pbn() for board in theirs] == [verdict["deal"] for verdict in ours]
    played = [action["card"] for record in records for action in record["actions"] if action["type"] == "play"]
    assert [card.rank.abbr + card.suit.name[0].upper() for board in theirs for card in board.play] == played


def test_an_irregular_hand_keeps_its_result_in_both_readers(club):
    north, east, south, west = NAMES
    calls = [(east, "1S"), (south, "pass"), (west, "pass"), (north, "pass")]
    actions = [
        {"type": "deal", "board": 1},
        *({"type": "call", "by": by, "call": call, "irregular": True} for by, call in calls),
        {"type": "play", "by": north, "card": "AS", "irregular": True},
        {"type": "claim", "by": east, "tricks": 8},
    ]
    import_records(
        club, [{"game": "bridge", "players": NAMES, "options": {"scoring": "duplicate"}, "actions": actions}]
    )

    content = exported(club)

    assert result(next(check_file(content))) == endplay_result(*pbn.loads(content.decode())) == ("1S", "E", 8)


@pytest.mark.parametrize("name", ["olympiad_1996_f7.pbn", "bbo_myhands_robots.lin", "club_dealmaster_pro.pbn"])
def test_real_games_read_back_the_same(club, name):
    original = shared(f"bridge/{name}").read_bytes()
    import_file(club, original)

    content = exported(club)

    before, after = ([[verdict[field] for field in SETTLED] for verdict in check_file(x)] for x in (original, content))
    assert after == before != []
    for board, verdict in zip(pbn.loads(content.decode()), check_file(original), strict=True):
        assert (board.board_num, board.deal.to_pbn()) == (verdict["board"], verdict["deal"])
        assert board.dealer == Player.find(verdict["dealer"])
        assert endplay_result(board) == result(verdict) or verdict["contract"] is None
