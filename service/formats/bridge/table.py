"""Turning a file's bridge game into a table record of its legal part, with a verdict."""

from collections.abc import Sequence
from functools import lru_cache, partial

from events.games.bridge.calls import SEATS
from events.games.bridge.duplicate import score_ns
from events.games.bridge.reported import IMPOSSIBLE_DEAL
from events.games.bridge.state import Bridge, Scored
from events.games.play import Play, start
from events.games.registry import find_game
from events.games.verdict import verdict
from events.texts import LONGEST_NOTE
from service.formats.bridge.annotations import annotations_text
from service.formats.bridge.game import BridgeGame, BridgeVerdict
from service.formats.bridge.score_tables import contradictions
from service.formats.bridge.scribe import Scribe
from service.formats.bridge.words import deal_text, is_impossible, name_of
from service.formats.file_table import FileTable

OPTIONS = {"scoring": "duplicate"}


def as_table(game: BridgeGame, number: int) -> FileTable:
    players, blanks, opening = _seated(tuple(game.names))
    scribe = Scribe(game, players, opening)
    if game.is_played:
        scribe.write_hand()
    table = {"game": "bridge", "players": list(players), "options": OPTIONS, "actions": scribe.actions}
    causes = [cause.render(dict(zip(players, SEATS, strict=True))) for cause in scribe.causes]
    kept = [*causes, *scribe.left_over(), *game.remarks]
    notes = (annotations_text(game) + "\n".join(filter(None, map(name_of, kept)))).strip()[:LONGEST_NOTE]
    judge = partial(_verdict, game, scribe.play, causes)
    return FileTable(number, game.line, table, game.date, blanks, notes, game.is_played, judge, game)


@lru_cache(maxsize=256)  # the same four play board after board
def _seated(names: tuple[str, ...]) -> tuple[Sequence[str], frozenset[str], Play]:
    """Name the four players and open their table. Also returns the names that stand in for blank seats.

    Players must be distinct, so a blank seat or a repeated name gets its seat's letter.
    """
    given = [name if name.strip("?-") else "" for name in map(name_of, names)]
    players = [
        name if name and given.count(name) == 1 else f"{name or '?'} ({seat})"
        for name, seat in zip(given, SEATS, strict=True)
    ]
    if len(set(players)) < len(players):
        players = [f"{name or '?'} ({seat})" for name, seat in zip(given, SEATS, strict=True)]
    blanks = frozenset(player for player, name in zip(players, given, strict=True) if not name)
    return players, blanks, start(find_game("bridge"), players, OPTIONS)


def _verdict(game: BridgeGame, play: Play, causes: list[str]) -> BridgeVerdict:
    found = verdict(play)
    faults = list(contradictions(game))
    if not game.is_played and is_impossible(game.hands):
        faults.append(IMPOSSIBLE_DEAL)
    at = max(0, play.steps - 2)
    found["findings"] += [{"at": at, "rule": "contradicts_record", "by": None, "message": f.render()} for f in faults]
    scored = play.state_as(Bridge).scored
    hand = scored[-1] if scored else None
    return {
        **found,
        "board": game.board,
        "dealer": None if game.dealer is None else SEATS[game.dealer],
        "vulnerable": game.vulnerable,
        "deal": deal_text(game.hands),
        "contract": hand.contract if hand else None,
        "declarer": None if hand is None or hand.declarer is None else SEATS[hand.declarer],
        "tricks": hand.tricks if hand else None,
        "score_ns": _settled_score(game, hand) if hand else None,
        "line": game.line,
        "notes": causes,
    }


def _settled_score(game: BridgeGame, hand: Scored) -> int | None:
    """Return North-South's score, or None if there is none or it depends on a vulnerability that the file omits."""
    board, contract, declarer, tricks, ns, ew = hand
    if ns is None or ew is None:
        return None
    is_guessed = game.vulnerable is None and game.score_ns is None
    if is_guessed and score_ns(board._replace(vulnerable="All"), contract, declarer, tricks) != ns - ew:
        return None
    return ns - ew
