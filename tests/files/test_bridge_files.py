import csv
import json
from urllib.parse import quote, quote_plus

import pytest

from events.refusal import Unreadable
from service.formats.reading import read_tables
from tests.support.bridge_files import DEAL, LIN, PBN, RANKS, RESULT, settled, verdicts
from tests.support.needs import shared

VIEWER = "https://www.bridgebase.com/tools/handviewer.html?"
SPELLINGS = {
    "plain": PBN,
    "windows": PBN.replace("\n", "\r\n").encode("utf-16"),
    "comments": "{ a\n\nb }\n" + PBN.replace("4S\n", "4S! =1= $3 {why\n\nnot} ; [x]\n% aside\n"),
    "loose tags": PBN.replace('[Board "2"]', "[Board 2]").replace("Tuesday", 'The "Big" One').replace('r "N', 'r"N'),
    "lower case": PBN.lower(),
    "padded auction": PBN.replace('"E"]\nPass', '"W"]\n- - Pass').replace("X Pass Pass Pass", "Dbl AP"),
    "only the auction": PBN.replace('[Declarer "N"]\n[Contract "4SX"]\n', "").replace('"13"', '"EW 0"'),
    "overtricks": PBN.replace('"13"', '"+3"').replace('"NS"', '"N-S "').replace("JT9", "J109"),
    "by the board": PBN.replace('[Dealer "E"]\n[Vulnerable "NS"]\n', ""),
    "calls after a note": PBN.replace("4S\n", '4S =1=\n[Note "1:long"]\n'),
    "lin": LIN,
    "lin with a stray pipe": LIN.replace("mb|4S|", "mb|4S!|an|a|b|nt|x||\n"),
    "lin with a lost pipe": LIN.replace("pg||pc", "pg|pc").replace("|mb|d|", "\nmb|X|"),
    "lin with an undo": LIN.replace("mb|4S|", "mb|3S|ub|1|mb|4S|").replace("mb|p|mb|p|mb|p|", "mb|ppp|"),
    "all pass in capitals": PBN.replace("X Pass Pass Pass", "X ALL PASS"),
    "lin with dashes for passes": LIN.replace("mb|p|", "mb|-|"),
    "lin with a polish title": LIN.replace("Board 2", "Rozdanie 2"),
    "link in a web page": f'<iframe src="{VIEWER}n=s{RANKS}&amp;e=h{RANKS}&amp;s=d{RANKS}&amp;b=2'
    '&amp;a=ppp4s(long (7 or more))dppp&amp;p=hadacas2sahkdkck&amp;c=13" width="400"></iframe>',
    "link": f"My hands\n{VIEWER}bbo=y&lin={quote_plus(LIN)}",
    "link encoded twice": f"{VIEWER}lin={quote(quote(LIN))}",
    "link with parameters": f"{VIEWER}n=s{RANKS}&e=h{RANKS}&s=d{RANKS}&b=2&a=ppp4s(long)dppp&p=hadacas2sahkdkck&c=13",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_of_a_game_reads_the_same(name):
    [verdict] = verdicts(SPELLINGS[name])
    assert (settled(verdict), verdict["findings"]) == (RESULT, [])
    [table] = read_tables(SPELLINGS[name] if isinstance(SPELLINGS[name], bytes) else SPELLINGS[name].encode())
    assert [action["card"] for action in table.record["actions"] if "card" in action][3:5] == ["2S", "AS"]


@pytest.mark.parametrize(
    ("old", "new", "stated", "words"),
    [
        ('"13"', '"1"', {"tricks": 1}, "the play leaves declarer 2 to 13"),
        ('"4SX"', '"5SX"', {"contract": "5SX"}, "the auction gives 4SX"),
        ('[Declarer "N"]', '[Declarer "S"]', {"declarer": "S"}, "the auction gives N"),
        ("[Result", '[Score "EW 1390"]\n[Result', {"score_ns": -1390}, "the result gives 1390"),
        ("HK DK", "DK HK", {"score_ns": 1390}, "in trick 2"),
        ("Pass Pass Pass 4S", "X Pass Pass 4S", {"score_ns": 1390}, "auction breaks the rules"),
        (f"N:{RANKS}...", f"N:{RANKS[1:]}.A..", {"score_ns": 1390}, "deal is impossible"),
        ('"13"', '"14"', {"tricks": None}, "cannot be read"),
    ],
)
def test_a_contradiction_keeps_the_stated_result_and_leaves_a_finding(old, new, stated, words):
    [verdict] = verdicts(PBN.replace(old, new))
    assert {field: verdict[field] for field in stated} == stated
    assert any(words in found["message"] for found in verdict["findings"] if found["rule"] == "contradicts_record")


def test_names_in_a_link_may_be_escaped_as_older_pages_did():
    [table] = read_tables(f"{VIEWER}n=s{RANKS}&a=pppp&nn=Zo%E9&en=%u0141ucja&sn=Ren%C3%A9&wn=%uD800".encode())
    assert table.record["players"] == ["Zoé", "Łucja", "René", "%uD800"]


def test_an_unplayed_board_is_not_a_passed_out_one():
    games = verdicts(f'[Deal "{DEAL}"]\n[Contract ""]\n\n[Deal "{DEAL}"]\n[Contract "Pass"]\n[Result "0"]')
    assert [(game["contract"], game["score_ns"]) for game in games] == [(None, None), ("Pass", 0)]


def test_a_score_that_depends_on_an_unknown_vulnerability_is_not_settled():
    games = verdicts("\n\n".join(f'[Declarer "S"][Contract "{bid}"][Result "10"]' for bid in ("4S", "3S")))
    assert [game["score_ns"] for game in games] == [None, 170]


def test_tags_are_inherited_and_a_second_table_shares_its_board():
    text = PBN.replace('"Ann"', '"##Ann"') + '\n[West "#"]\n[Declarer "E"]\n[Contract "1H"]\n[Result "13"]\n'
    second = verdicts(text)[1]
    assert (second["board"], second["deal"]) == (2, DEAL)
    assert (second["points"]["Ann"], second["points"]["Di"]) == (-260, 260)


def test_games_need_no_blank_line_between_them():
    assert [(game["board"], game["line"]) for game in verdicts(PBN + PBN.replace('"2"', '"18"'))] == [(2, 1), (18, 21)]


def test_a_comment_that_lacks_its_brace_swallows_no_game():
    assert list(map(settled, verdicts(PBN + "{ oops\n\n" + PBN + "{ fine }"))) == [RESULT, RESULT]


def test_an_endless_auction_is_cut_with_a_finding():
    [verdict] = verdicts('[Auction "N"]\n' + "1C " * 30_000)
    assert verdict["notes"] == ["An auction may have at most 400 calls."]


def test_a_vugraph_list_of_results_outranks_the_claim_and_each_room_has_its_players():
    board = LIN.partition("st||")[2]
    heading = "vg|Cup,,I,2,3,Us,0,Them,0|rs|4SNx+3,4SNx+2,,|pn|a,b,c,d,e,f,g,h|"
    first, second = verdicts(f"{heading}\nqx|o2|{board}\nqx|c2|{board}")
    assert (list(first["points"]), first["findings"]) == (list("cdab"), [])
    assert (list(second["points"]), second["tricks"], len(second["findings"])) == (list("ghef"), 12, 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PBN + '\n[Deal "N:AK', "Line 22: a tag is not closed"),
        (PBN + "{ oops\n\n" + PBN, "Line 21: a comment is opened"),
        (f"\n{VIEWER}myhand=M-1", "Line 2: the link holds no game"),
        ("Dear all", "not a table record"),
        (" \n", "empty"),
        ('[Event "x"]\n' + "x" * 5_000_000, "Line 2 is longer"),
        ('[A "b"]\n' * 20_002, "Line 1: a game may have at most"),
        ("md|1SA|" + "mb|p|" * 20_000, "Line 1: a board may have at most"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unreadable_file_gets_its_line_and_cause(text, words):
    with pytest.raises(Unreadable) as refused:
        verdicts(text)
    assert words in str(refused.value)


def test_real_files_give_their_known_answers():
    expected = list(map(json.loads, shared("bridge/expected.jsonl").read_bytes().splitlines()))
    found = {name: verdicts(shared(f"bridge/{name}").read_bytes()) for name in {game["file"] for game in expected}}
    assert expected
    for game in expected:
        verdict = found[game["file"]][game["index"]]
        assert game == game | {field: verdict[field] for field in game if field in RESULT}
    with shared("bridge/disagreements.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            assert row["file"] not in found or found[row["file"]][int(row["index"])]["findings"], row
