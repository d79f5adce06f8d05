import pytest
from endplay.parsers import pbn
from endplay.types import Player

from events.games.verdict import check_record
from service.usecases.context import operator_of
from service.usecases.files.checking import check_file
from service.usecases.files.importing import import_file
from tests.support.bridge_files import DEAL, HAND_RECORD, LIN, PBN, RANKS, score_table
from tests.support.needs import shared
from tests.support.pbn import exported, import_records, simulated_records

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


def lines_of(club, text):
    """Import a file, and give the lines of the export. It must read back with the same findings."""
    import_file(club, text.encode())
    content = exported(club)
    before, after = ([verdict["findings"] for verdict in check_file(file)] for file in (text.encode(), content))
    assert after == before
    assert content.count(b"\n") == content.count(b"\r\n")
    return content.decode().split("\r\n")


def test_a_game_is_written_as_the_standard_has_it(club):
    lines = lines_of(club, PBN.replace('[West "Di"]\n', ""))

    assert lines[3:] == [
        *('[Event "?"]', '[Site "?"]', '[Date "2026.03.14"]', '[Board "2"]'),
        *('[West "?"]', '[North "Ann"]', '[East "Bob"]', '[South "Cy"]', '[Dealer "E"]', '[Vulnerable "NS"]'),
        f'[Deal "E:.{RANKS}.. ..{RANKS}. ...{RANKS} {RANKS}..."]',
        *('[Scoring "?"]', '[Declarer "N"]', '[Contract "4SX"]', '[Result "13"]', '[Score "NS 1390"]'),
        *('[Auction "E"]', "Pass Pass Pass 4S", "X Pass Pass Pass"),
        *('[Play "E"]', "HA DA CA S2", "HK DK CK SA", "*", "", ""),
    ]


def test_irregular_calls_and_cards_have_their_marks(club):
    deal = "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"
    # East ruffs the first trick with hearts in hand, and West leads to the second.
    auction, play = ["^S 2H ^I 1S Pass", "Pass Pass"], ["HA H8 ^R S8 H2", "^L HK H9 H5 H3", "*"]
    text = f'[Date "2026.03.14"][Board "1"][Deal "{deal}"][Declarer "S"][Contract "1S"][Result "7"]'
    sections = ['[Auction "N"]', *auction, '[Play "W"]', *play]

    assert lines_of(club, "\n".join([text, *sections]))[-9:-2] == sections


@pytest.mark.parametrize(
    "text",
    [
        PBN.replace("4S\nX Pass Pass Pass", '4S =7=\nX! =2= Pass Pass Pass\n[Note "2:values"]\n[Note "7: to play"]')
        + '[Note "2:a note on the play"]',
        LIN.replace("mb|4S|mb|d|", "mb|4S!|an|to play|mb|d|an|values|"),
    ],
)
def test_notes_on_calls_go_out_with_their_calls(club, text):
    import_file(club, text.encode())

    [board] = pbn.loads(exported(club).decode())

    assert [call.announcement or "" for call in board.auction] == ["", "", "", "to play", "values", "", "", ""]


ANALYSIS = """[OptimumScore "NS 1510"]
[DoubleDummyTricks "0d0d00d0d000d0d00d0d"]
[OptimumResultTable "Result\\\\2R;Declarer;Denomination\\\\2R"]
13 N  S
 0 E NT
"""


@pytest.mark.parametrize("game", [PBN, HAND_RECORD, score_table(1, "1 2 4S N 13 510 -", more=f'[Deal "{DEAL}"]')])
def test_a_double_dummy_table_goes_out_with_its_deal(club, game):
    import_file(club, (ANALYSIS + game).encode())

    [board] = pbn.loads(exported(club).decode())

    assert (board.info["DoubleDummyTricks"], board.info["OptimumScore"]) == ("0d0d00d0d000d0d00d0d", "NS 1510")
    assert board.info["OptimumResultTable"]["rows"] == [["N", "S", "13"], ["E", "NT", "0"]]


@pytest.mark.parametrize(("scoring", "written"), [("IMP;Butler", "IMP;Butler-2"), ("IMP;Cross", "IMP;Cross2")])
def test_a_traveller_of_the_first_release_goes_out_in_the_standard_form(club, scoring, written):
    rows = '"1 NS" "1 EW" - - - 60% 40%', '"2 NS" "2 EW" 4S N 9 -50 -', '"3 NS" "3 EW" - - - ^0 ^-100'
    columns = "PairId_NS;PairId_EW;Contract;Declarer;Result;Score_NS;Score_EW"
    tags = f'[Event ""]\n[Dealer ""]\n[Vulnerable ""]\n[Deal "N:- - - -"]\n[Scoring "{scoring}"]\n[Contract "?"]\n'

    lines = lines_of(club, score_table(1, *rows, columns=columns, more=tags))

    assert f'[Scoring "{written}"]' in lines
    assert lines[-6:-2] == [
        f'[ScoreTable "{columns};Percentage_NS;Percentage_EW"]',
        '"1 NS" "1 EW" - - - - - ^60 ^40',
        '"2 NS" "2 EW" 4S N 9 -50 - - -',
        '"3 NS" "3 EW" - - - ^0 ^-100 - -',
    ]
    assert import_file(club, exported(club))["events"] == 0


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


def test_a_corrected_call_loses_its_note_and_corrected_cards_their_analysis(api):
    noted = PBN.replace(
        "Pass Pass Pass 4S\nX Pass Pass Pass", '1H =1= Pass Pass 4S\nX =2= AP\n[Note "1:a"][Note "2:b"]'
    )
    [table] = api.send("POST", "/imports", 201, data=(ANALYSIS + noted).encode())["tables"]
    deal, opening = api.get(f"/tables/{table}/replay")["actions"][:2]
    without_cards = {field: value for field, value in deal.items() if field != "hands"}
    changes = [{"step": 0, "with": without_cards}, {"step": 1, "with": opening | {"call": "4H"}}]

    api.post(f"/tables/{table}/corrections", {"reason": "Misread", "changes": changes})

    [board] = pbn.loads(exported(operator_of(api.installation, api.club)).decode())
    assert [call.announcement or "" for call in board.auction[:5]] == ["", "", "", "", "b"]
    assert "OptimumResultTable" not in board.info
