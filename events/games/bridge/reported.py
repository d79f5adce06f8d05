"""Closing a duplicate hand with whatever an outside file says of it."""

from collections.abc import Iterator

from events.games.bridge.auction import Auction
from events.games.bridge.calls import FINAL_CONTRACT, PASSED_OUT, SEATS
from events.games.bridge.duplicate import board_for, points_for, score_hand, score_ns
from events.games.bridge.state import Board, Bridge, Hand
from events.games.fields import PLAYER, Choice, Integer, ListOf
from events.games.game import Action, Finding, Move, Outcome, always
from events.games.play import summed
from events.wording import Sentence, say


def apply_reported(game: Bridge, report: Action, step: int) -> tuple[Bridge, Outcome]:
    """Score a hand as a file states it, even where the recorded play disagrees.

    Straight after a scored hand, it replaces that hand's result.
    """
    board, contract, declarer, possible, earlier = _on_record(game, step)
    stated_faults = _stated_faults(report, game.hand or (None if earlier is None else game.last_hand))
    if earlier is not None:
        game = game._replace(hand=game.last_hand, scored=game.scored[:-1])
    stated_declarer = game.seats.index(report["declarer"]) if "declarer" in report else declarer
    settled_tricks = possible[0] if possible and possible[0] == possible[1] else None
    result = report.get("contract", contract), stated_declarer, report.get("tricks", settled_tricks)
    if result[0] == PASSED_OUT:
        result = PASSED_OUT, None, None
    faults = [*_contradictions(report, contract, declarer, stated_declarer, possible), *stated_faults]
    computed = score_ns(board, *result)
    if computed is not None and report.get("score_ns", computed) != computed:
        faults.append(
            say(
                "The stated score is {stated} for N-S, but the result gives {computed}.",
                stated=report["score_ns"],
                computed=computed,
            )
        )
    game, outcome = score_hand(game, board, *result, step, report.get("score_ns"))
    points = summed(outcome.points, points_for(game, -earlier)) if earlier else outcome.points
    findings = [Finding("contradicts_record", None, fault) for fault in faults]
    return game._replace(scored_at=None), Outcome(points=points, findings=findings, ends_round=True)


def _on_record(game: Bridge, step: int) -> tuple[Board, str | None, int | None, tuple[int, int] | None, int | None]:
    """The board, contract, declarer and possible tricks so far, and the score if the hand already has one."""
    if game.hand:
        play = game.hand.tricks
        if play is None:
            return game.hand.board, None, None, None, None
        return game.hand.board, play.contract, play.declarer, play.possible, None
    if game.scored_at != step - 1:
        return board_for(game, {}), None, None, None, None
    board, contract, declarer, tricks, ns, ew = game.scored[-1]
    return board, contract, declarer, None if tricks is None else (tricks, tricks), (ns or 0) - (ew or 0)


def _contradictions(
    report: Action,
    contract: str | None,
    declarer: int | None,
    stated_declarer: int | None,
    possible: tuple[int, int] | None,
) -> Iterator[Sentence]:
    if contract and report.get("contract", contract) != contract:
        yield say(
            "The stated contract is {stated}, but the record gives {found}.", stated=report["contract"], found=contract
        )
    if declarer is not None and stated_declarer is not None and stated_declarer != declarer:
        yield say(
            "The stated declarer is {stated}, but the record gives {found}.",
            stated=SEATS[stated_declarer],
            found=SEATS[declarer],
        )
    if possible and not possible[0] <= report.get("tricks", possible[0]) <= possible[1]:
        yield say(
            "The stated result is {stated} tricks, but the play leaves declarer {least} to {most}.",
            stated=report["tricks"],
            least=possible[0],
            most=possible[1],
        )


FAULTS = ("deal", "auction", "contract", "declarer", "play", "claim", "result")
IMPOSSIBLE_DEAL = say("The file's deal is impossible: a card is repeated, missing or unknown. Its hands are not used.")


def _stated_faults(report: Action, hand: Hand | None) -> list[Sentence]:
    """Put into words the faults that an importer found in the parts that it could not record."""
    if "faults" not in report:
        return []
    auction = hand.auction if hand else Auction(0)
    play = hand.tricks if hand else None
    sentences = {
        "deal": IMPOSSIBLE_DEAL,
        "auction": say(
            "The file's auction breaks the rules. Calls kept, up to the fault: {count}.", count=len(auction.calls)
        ),
        "contract": say(
            "The stated contract is {stated}, but the auction gives {found}.",
            stated=report.get("contract", "?"),
            found=auction.contract,
        ),
        "declarer": say(
            "The stated declarer is {stated}, but the auction gives {found}.",
            stated=SEATS[play.declarer] if play else "?",
            found="?" if auction.declarer is None else SEATS[auction.declarer],
        ),
        "play": say(
            "The file's play breaks the rules in trick {trick}, and is kept up to there.",
            trick=len(play.completed) + 1 if play else 1,
        ),
        "claim": say("The file's claim differs from its stated result."),
        "result": say("Part of the file's result cannot be read."),
    }
    return [sentences[fault] for fault in report["faults"]]


REPORTED = Move(
    always,
    apply_reported,
    optional={
        "contract": FINAL_CONTRACT,
        "declarer": PLAYER,
        "tricks": Integer(0, 13),
        "score_ns": Integer(-100_000, 100_000),
        "faults": ListOf(Choice(*FAULTS), most=len(FAULTS)),
    },
)
