"""Running a duplicate night: its method, pairs and travellers, and posting its ranking."""

from collections.abc import Sequence
from typing import Required, TypedDict, Unpack, cast

from events.duplicate.events import (
    BOARD_SCORED,
    BOARDS_RELEASED,
    METHOD_PINNED,
    PAIRS_NAMED,
    RANKING_POSTED,
    BoardScored,
    BoardsReleased,
    MethodPinned,
    PairsNamed,
    RankingPosted,
)
from events.duplicate.formula import Formula, usual_formula
from events.duplicate.lines import Line
from events.duplicate.projections import DuplicateNight, NightBoard, Pair, board_of
from events.duplicate.travellers import (
    BOARD_NUMBER,
    LARGEST_SCORE,
    MOST_BOARDS,
    MOST_LINES,
    conditions_of,
    pair_number,
    stored_line,
    traveller,
)
from events.games.bridge.calls import PASSED_OUT, SEATS, read_final_contract
from events.games.bridge.duplicate import score_ns, standard_board
from events.games.cards import read_card
from events.games.fields import Choice, Integer, ListOf, Shape
from events.nights.nights import find_night, find_open_night
from events.refusal import Refusal
from events.roster.players import current_id, current_player
from events.texts import clean_note
from service.storage.append import Write
from service.usecases.callers import DIRECTOR
from service.usecases.context import Context, command
from service.usecases.doubts import WarnedAppended, heed
from service.usecases.duplicate.counting import book, difference
from service.usecases.duplicate.embargo import is_released
from service.usecases.duplicate.line_doubts import number_taken, shown_too_soon, strange_pairs, struck_by_the_way
from service.usecases.duplicate.pair_ranking import formula_of, pinned_or_usual, ranked_night
from service.usecases.duplicate.replies import LineScored, Posted
from service.usecases.replies import Appended

MOST_OUTCOMES = 6
_SCORE = Integer(-LARGEST_SCORE, LARGEST_SCORE)
_LIMITS = Shape(
    optional={
        "fields": Integer(1, 2),
        "board": BOARD_NUMBER,
        "declarer": Choice(*SEATS),
        "tricks": Integer(0, 13),
        "score_ns": _SCORE,
        "score_ew": _SCORE,
        "percentages": ListOf(Integer(0, 100), 2, 2),
    }
)


class Outcome(TypedDict, total=False):
    """One part of a weighted score: its weight in per cent, and a contract's result, Pass or a score."""

    weight: Required[int]
    contract: str
    declarer: str
    tricks: int
    score_ns: int


class BoardResult(TypedDict, total=False):
    """A line's result, which may come with the opening `lead`.

    It is one of: a contract with declarer and tricks; Pass alone; a score, which may be split; two percentages; a
    weighted score; or that the board was not played.
    """

    contract: str
    declarer: str
    tricks: int
    lead: str
    score_ns: int
    score_ew: int
    percentages: list[int]
    weighted: list[Outcome]
    not_played: bool


class FormulaChoices(TypedDict, total=False):
    version: int
    convention: str
    rounding: str
    ties: str


@command(DIRECTOR)
def set_method(
    _context: Context,
    log: Write,
    /,
    night_id: str,
    method: str,
    field_count: int = 1,
    **choices: Unpack[FormulaChoices],
) -> Appended:
    """Pin how a night is scored. Whatever is not chosen stays, but another method starts from its usual convention."""
    find_open_night(log, night_id)
    _LIMITS.read({"fields": field_count})
    formula = formula_for(log, night_id, method)._replace(**choices).checked()
    return {"position": pin_formula(log, night_id, formula, field_count)}


def formula_for(log: Write, night_id: str, method: str | None = None) -> Formula:
    """Give a night's formula, or the usual one of another method in the night's version."""
    formula = formula_of(pinned_or_usual(log, night_id))
    return formula if method is None or method == formula.method else usual_formula(method, formula.version)


def pin_formula(log: Write, night_id: str, formula: Formula, fields: int = 1) -> int:
    method, version, convention, rounding, ties = formula
    pinned = MethodPinned(
        method=method, version=version, convention=convention, rounding=rounding, ties=ties, fields=fields
    )
    return log.append(night_id, METHOD_PINNED, pinned).position


@command(DIRECTOR)
def name_pair(context: Context, log: Write, night_id: str, pair: str, players: Sequence[str]) -> WarnedAppended:
    """Say which two players a pair number stands for. An empty list frees the number."""
    open_for_entries(log, night_id)
    pair, players = pair_number(pair, "pair"), [current_player(log, player).id for player in players]
    must_be_a_pair(players, "players")
    for other in log.find(Pair, night=night_id):
        for player in (current_id(log, player) for player in other.players):
            if other.pair != pair and player in players:
                raise Refusal("already_paired", "{player} is in pair {pair}.", player=player, pair=other.pair)
    warned = heed(context, number_taken(log, night_id, pair, players))
    named = log.append(night_id, PAIRS_NAMED, PairsNamed(pairs=[[pair, players]]))
    return WarnedAppended(position=named.position, **warned)


def must_be_a_pair(players: Sequence[str], field: str) -> None:
    """Allow two different players, or none."""
    if players and not len(players) == len(set(players)) == 2:
        raise Refusal("not_a_pair", "A pair is two different players.").adding(field=field)


@command(DIRECTOR)
def score_board(
    context: Context,
    log: Write,
    /,
    night_id: str,
    board: int,
    ns: str,
    ew: str,
    reason: str | None = None,
    **result: Unpack[BoardResult],
) -> LineScored:
    """Write one line of a traveller. Replacing a line needs a reason, and with no result it is only struck."""
    _LIMITS.read({"board": board})
    open_for_entries(log, night_id)
    ns, ew, stored = pair_number(ns, "ns"), pair_number(ew, "ew"), board_of(log, night_id, board)
    if ns == ew:
        raise same_pair()
    replaced = [old for old in traveller(stored) if {old.ns, old.ew} & {ns, ew}]
    struck = [[old.ns, old.ew] for old in replaced]
    line = read_line(stored, ns, ew, result) if result else None
    if struck and reason is None:
        raise Refusal(
            "already_scored",
            "One of these pairs has a score on board {board}. Give a reason to replace it.",
            board=board,
        ).adding(field="reason")
    if not (line or struck):
        raise Refusal("no_result", "Give a contract, a score or the two percentages.")
    must_fit_a_board(len(stored.lines) - len(struck) + 1)
    warned = heed(context, [*strange_pairs(log, night_id, [ns, ew]), *struck_by_the_way(replaced, ns, ew)])
    data = BoardScored(board=board, struck=struck, lines=[stored_line(line)] if line else [])
    position = log.append(
        night_id, BOARD_SCORED, data, {"reason": None if reason is None else clean_note(reason)}
    ).position
    return {"position": position, "score_ns": line.score_ns if line else None, **warned}


def same_pair() -> Refusal:
    return Refusal("same_pair", "A pair cannot play itself. Number the two directions apart, as 7 NS and 7 EW.")


def must_fit_a_board(lines: int) -> None:
    if lines > MOST_LINES:
        raise Refusal("too_many_scores", "A board may have at most {most} scores.", most=MOST_LINES)


def read_line(board: NightBoard, ns: str, ew: str, result: BoardResult) -> Line:
    """Check a result, and make a line of it."""
    _LIMITS.read({name: value for name, value in result.items() if name in _LIMITS.optional})
    blank = Line(board.number, ns, ew, None, lead=read_card(result["lead"]) if "lead" in result else None)
    given = set(result) - {"lead"} - (set() if result.get("not_played") else {"not_played"})
    if given == {"not_played"}:
        return Line(board.number, ns, ew, None, not_played=True)
    if given == {"percentages"}:
        for_ns, for_ew = result["percentages"]
        return blank._replace(percentages=(for_ns, for_ew))
    if given == {"weighted"}:
        return blank._replace(weighted=_read_outcomes(board, result["weighted"]))
    if given in ({"score_ns"}, {"score_ns", "score_ew"}):
        return blank._replace(score_ns=result["score_ns"], score_ew=result.get("score_ew"))
    contract = read_final_contract(result["contract"]) if "contract" in result else None
    if given != ({"contract"} if contract == PASSED_OUT else {"contract", "declarer", "tricks"}):
        raise Refusal(
            "unclear_result", "Give one of: a contract with declarer and tricks; Pass; a score; two percentages."
        )
    played, declarer, tricks = standard_board(board.number), result.get("declarer"), result.get("tricks")
    played = played._replace(vulnerable=conditions_of(board).vulnerable)
    score = score_ns(played, contract, None if declarer is None else SEATS.index(declarer), tricks)
    lead = None if contract == PASSED_OUT else blank.lead
    return blank._replace(score_ns=score, contract=contract, declarer=declarer, tricks=tricks, lead=lead)


def _read_outcomes(board: NightBoard, outcomes: Sequence[Outcome]) -> list[list[int]]:
    """Score the outcomes of a weighted score, each as its weight and North-South's score."""
    weights = [outcome["weight"] for outcome in outcomes]
    if not 2 <= len(weights) <= MOST_OUTCOMES or min(weights) < 1 or sum(weights) != 100:
        raise Refusal(
            "bad_weights",
            "A weighted score has 2 to {most} outcomes, whose weights add up to 100 per cent.",
            most=MOST_OUTCOMES,
        ).adding(field="weighted")
    results = ({name: part for name, part in outcome.items() if name != "weight"} for outcome in outcomes)
    scores = (read_line(board, "", "", cast(BoardResult, result)).score_ns or 0 for result in results)
    return [[weight, score] for weight, score in zip(weights, scores, strict=True)]


def open_for_entries(log: Write, night_id: str) -> None:
    """Check that a night is open, and make it a duplicate night if it is not one yet."""
    find_open_night(log, night_id)
    if log.get(DuplicateNight, night_id) is None:
        pin_formula(log, night_id, formula_for(log, night_id))


@command(DIRECTOR)
def post_ranking(context: Context, log: Write, night_id: str) -> Posted:
    """Count the night's ranking from now on, even if it would not count by itself, and release the scored boards."""
    open_for_entries(log, night_id)
    night = ranked_night(log, context.installation.tables, night_id)
    found = difference(log, night, by_hand=True)
    results = book(log, night_id, found)
    if not results:
        raise Refusal("nothing_to_post", "No pair with a score has its players named.")
    if found.counts and not night.pinned.is_posted:
        log.append(night_id, RANKING_POSTED, RankingPosted(results=results, tables=[]))
    scored = {line.board for line, _ in night.lines if line.counts}
    hidden = [number for number in sorted(scored) if not is_released(log, night_id, number)]
    warned = heed(context, shown_too_soon(log, night_id, hidden))
    if hidden:
        log.append(night_id, BOARDS_RELEASED, BoardsReleased(boards=hidden))
    return {"results": list(results.values()), **warned}


@command(DIRECTOR)
def release_boards(context: Context, log: Write, night_id: str, boards: Sequence[int]) -> WarnedAppended:
    if log.get(DuplicateNight, find_night(log, night_id).id) is None:
        raise Refusal("not_duplicate", "This night has no duplicate boards.")
    ListOf(BOARD_NUMBER, 1, MOST_BOARDS).read(list(boards))
    warned = heed(context, shown_too_soon(log, night_id, boards))
    released = log.append(night_id, BOARDS_RELEASED, BoardsReleased(boards=sorted(set(boards))))
    return WarnedAppended(position=released.position, **warned)
