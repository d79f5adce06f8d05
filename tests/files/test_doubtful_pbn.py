"""PBN that a reader could misread in silence: each is read right, or comes with a warning that names its line."""

import pytest

from service.formats.bridge.board_sets import board_sets
from service.formats.reading import read_tables
from service.usecases.duplicate.file_ranking import rank_file
from tests.support.bridge_files import DEAL, PBN, RESULT, score_table, settled, verdicts
from tests.support.corrections import audit_errors

AWARDS = "PairId_NS;PairId_EW;Contract;Declarer;Result;Score_NS;Score_EW"
NAMED = "PairId_NS;PairId_EW;Score_NS;Names_NS;Names_EW"


def board(number, tags=""):
    return f'{tags}[Board "{number}"]\n[Deal "{DEAL}"]\n\n'


def read(text):
    sets, warnings = board_sets([table.bridge for table in read_tables(text.encode())])
    return sets, [warning.render() for warning in warnings]


def dates(text):
    return [str(table.date) for table in read_tables(text.encode()) if table.bridge.board]


@pytest.mark.parametrize(
    "text",
    [
        '[Event "Pairs"]\n[Date "2026.05.06"]\n\n' + board(1, '[Event "#"]') + board(2, '[Event "Section B"]'),
        '[Event "Pairs"]\n[EventDate "2026.05.06"]\n\n' + board(1, '[Date "????.??.??"]') + board(2),
        "% PBN 2.1\n%HRTitleDate 2026.05.06\n\n" + board(1, '[Date ""]') + board(2, '[Date "#"]'),
        '%HRTitleDate "2026.05.06"\n[Event "Pairs"]\n\n' + board(1, '[Date "?"]') + board(2),
        "%HRTitleDate 2020.01.01\n" + board(1, '[Date "2026.05.06"]') + board(2),
        "%HRTitleDate 0\n" + board(1, '[EventDate "2026.05.06"]') + board(2),
    ],
)
def test_a_date_is_found_wherever_programs_put_it(text):
    assert (dates(text), read(text)[1]) == (["2026-05-06"] * 2, [])


def test_a_date_does_not_spread_to_another_event_or_over_a_partial_one():
    first = board(1, '[Event "Cup"][Date "2026.05.06"]')
    assert dates(first + board(2, '[Event "Plate"]')) == dates(first + board(2, '[Date "2026.06.??"]'))
    assert dates(first + board(2, '[Event "Plate"]')) == ["2026-05-06", "None"]
    weeks = f"%HRTitleDate 2026.05.06\n{board(1)}%HRTitleDate 2026.05.13\n{board(1)}"
    assert dates(weeks) == ["2026-05-06", "2026-05-13"]


@pytest.mark.parametrize("stated", ['[Date "2026.02.31"]', '[Date "05/06/2026"]', "%HRTitleDate soon"])
def test_a_date_that_cannot_be_read_is_doubted_once(stated):
    text = f'[Event "Pairs"]\n{stated}\n' + board(1) + board(2, '[Date "#"]')
    [warning] = read(text)[1]
    assert dates(text) == ["None", "None"]
    assert warning.startswith("Line 2: ")
    assert "not clearly one date" in warning


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ('[Board "2"]', '[Board "two"]', 3),
        ('[Vulnerable "NS"]', '[Vulnerable "Us"]', 9),
        (DEAL, DEAL.replace(".", "/"), 10),
        ("[Auction", '[Result "12"]\n[Auction', 14),
        ("Pass 4S\nX Pass", "Pass {weak\nPass 4S {long}\nX Pass", 15),
    ],
)
def test_a_part_of_a_game_that_is_not_used_is_a_finding_and_a_warning(old, new, line):
    text = PBN.replace(old, new)
    [warning] = read(text)[1]
    assert warning.startswith(f"Line {line}: ")
    assert warning in [finding["message"] for finding in verdicts(text)[0]["findings"]]


@pytest.mark.parametrize("before", ["[West", "[Declarer", "[Play"])
def test_an_unclosed_brace_swallows_no_tag(before):
    game = PBN.replace(before, "{Makeable: 7 7 7\n" + before)
    found = verdicts(f"{game}\n{game}{{Par: 7S}}")
    assert list(map(settled, found)) == [RESULT, RESULT]
    assert list(found[0]["points"]) == ["Ann", "Bob", "Cy", "Di"]
    assert all("closing brace" in verdict["findings"][0]["message"] for verdict in found)


def test_a_comment_may_quote_tags_and_hold_an_opening_brace():
    [verdict] = verdicts(PBN.replace("[Declarer", '{Was\n[Result "7"]\n} {sad :-{ }\n[Declarer'))
    assert (settled(verdict), verdict["findings"]) == (RESULT, [])


def ranked(row, more="", awards=("", "")):
    rows = f"1 2 4S N 10 420 - {awards[0]}", row, f"5 6 4S N 9 - 50 {awards[1]}"
    return rank_file(score_table(1, *rows, columns=AWARDS + more).encode(), "matchpoints")


@pytest.mark.parametrize(
    ("row", "more", "awards", "shares"),
    [
        ("- - - - - 60 40", ";Percentage_NS;Percentage_EW", ("88 12", "12 88"), [60, 40]),
        ('- - - - - "60,0%" "60,0%"', ";Percentage_NS;Percentage_EW", ("88 12", "12 88"), [60, 60]),
        ("4S N 10 420 - ^40 ^60", ";Percentage_NS;Percentage_EW", ("88 12", "12 88"), [40, 60]),
        ("AVE - - - - 40 50", ";Percentage_NS;Percentage_EW", ("88 12", "12 88"), [40, 50]),
        ("- - - ADJ ADJ 2.4 2.4", ";MP_NS;MP_EW", ("3.5 0.5", "0.5 3.5"), [60, 60]),
        ("- - - - - 1.2 0.8", ";MP_NS;MP_EW", ("1.75 0.25", "0.25 1.75"), [60, 40]),
        ("- - - - - -3 +3", ";IMP_NS;IMP_EW", ("6 -6", "-6 6"), [40, 60]),
        ("- - - A6040 -", "", ("", ""), [60, 40]),
        ("- - - Ave- Ave-", "", ("", ""), [40, 40]),
        ('"A+/A=" - - - -', "", ("", ""), [60, 50]),
        ("- - - 60 40", "", ("", ""), [60, 40]),
        ("- - - 60% 40%", "", ("", ""), [60, 40]),
        ("- - - 50%-60% -", "", ("", ""), [50, 60]),
    ],
)
def test_an_artificial_score_is_read_however_it_is_written(row, more, awards, shares):
    ranking = ranked(f"3 4 {row}", more, awards)
    assert (ranking["results"][1]["percentages"], ranking["warnings"]) == (shares, [])
    # Neuberg gives the better of two scores (2 + 1) × 3 ÷ 2 − 1 of a top of 4.
    assert ranking["pairs"][0]["percentage"] == 87.5


@pytest.mark.parametrize(
    ("row", "kept", "words"),
    [
        ("3 4 - - - - - 62.5 37.5", 3, "62 and 38 per cent"),
        ("3 4 - - - - - - -", 2, "left out"),
        ("3 4 - - - 0 0 60 40", 3, "counts as passed out"),
        ("3 4 4S N - - - 0 0", 2, "left out"),
        ("3 4 4S N 10 420 A- - -", 3, "'A-' is no score"),
        ("3 4 4S N 10 420 70 30", 3, "do not fit"),
        ("1 4 4S N 10 420 - - -", 3, "already"),
    ],
)
def test_a_row_that_is_unsure_is_named_by_its_line(row, kept, words):
    ranking = ranked(row, ";Percentage_NS;Percentage_EW")
    assert len(ranking["results"]) == kept
    assert ranking["warnings"][0].startswith("Line 5, row 2")
    assert words in ranking["warnings"][0]


@pytest.mark.parametrize("row", ["3 4 NP - - - -", "3 - - - - - -", "3 4 - - - Bye -"])
def test_a_board_that_a_pair_did_not_play_is_no_result_and_no_doubt(row):
    ranking = ranked(row)
    assert (len(ranking["results"]), ranking["warnings"]) == (2, [])


@pytest.mark.parametrize("between", ["\n", "{a\nremark}\n", "% aside\n", f'[ScoreTable "{AWARDS}"]\n'])
def test_the_rows_after_a_break_in_a_table_are_read(between):
    assert [result["score_ns"] for result in ranked(f"{between}3 4 PO - - - -")["results"]] == [420, 0, -50]


def test_sections_with_a_table_each_keep_their_pairs_apart():
    text = "".join(score_table(1, "1 2 - - - 420 - 1", more=f'[Section "{name}"]\n') for name in "AB")
    assert [(line.ns, line.ew) for line in read(text)[0][0].travellers[1]] == [("A1", "A2"), ("B1", "B2")]


@pytest.mark.parametrize(
    ("names", "players", "words"),
    [
        ("Ash-Oak - Elm", ["Ash-Oak", "Elm"], None),
        ("Jo Ash – Al Oak-Elm", ["Jo Ash", "Al Oak-Elm"], None),
        ("Ash & Co;Elm", ["Ash & Co", "Elm"], None),
        ("Ash-Oak-Elm", None, "not clearly two players"),
        ("Ash", None, "not clearly two players"),
        ("Ash-Ash", ["Ash", "Ash"], "two people"),
        ("Ash-YEW", ["Ash", "YEW"], "two people"),
        ("Jo & Al Ash", ["Jo", "Al Ash"], "surname"),
    ],
)
def test_a_pair_has_its_two_players_or_a_warning(names, players, words):
    [boards], warnings = read(score_table(1, "1 2 90 Fir-Yew Box-Bay", f'3 4 50 "{names}" Fig-Gum', columns=NAMED))
    assert boards.pairs.get("3") == players
    assert [warning.startswith("Line 5, pair 3") and words in warning for warning in warnings] == [True] * bool(words)


def import_session(api, winners):
    rows = f"1 2 420 {winners} Box-Bay", "3 4 170 Fir-Yew Fig-Gum", "5 6 50 Fir-Haw Ivy-May"
    return api.send("POST", "/imports", 201, data=score_table(1, *rows, columns=NAMED).encode())


def figures(api):
    names = {player["id"]: player["name"] for player in api.items("/players")}
    return sorted((names[row["player"]], row["wins"], row["margin"]) for row in api.items("/standings"))


def test_namesakes_are_two_people_and_an_unnamed_pair_keeps_its_place(api):
    assert len(import_session(api, "Ash-Oak-Elm")["warnings"]) == 2

    # Of twelve seats, four have 100%, four 50% and four nothing.
    before = figures(api)
    assert [row[1:] for row in before if row[0].startswith("Fir")] in ([(0, -8), (0, 0)], [(0, 0), (0, -8)])
    assert sorted(row[1:] for row in before) == [(0, -8)] * 4 + [(0, 0)] * 4 + [(1, 8)] * 2
    [night] = api.items("/nights")
    assert api.get(f"/nights/{night['id']}/duplicate")["posted"] == "current"

    api.post(f"/nights/{night['id']}/duplicate/pairs", {"pair": "1", "players": api.players("Ash-Oak", "Elm")})

    assert figures(api) == sorted([*before, ("Ash-Oak", 1, 8), ("Elm", 1, 8)])
    assert audit_errors(api) == []
