"""Setting a phone's waiting entries beside those recorded meanwhile, and moving them about."""

from collections import defaultdict, deque
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import orjson

from events.games.game import Action, Game
from events.games.play import Play
from events.refusal import Forbidden
from events.tables.rounds import secret_fields
from service.usecases.tables.due_player import DUE
from service.usecases.tables.meanwhile import Meanwhile, Recorded, Waiting, unreadable


class Line(NamedTuple):
    """One line of an order: a recorded entry, a waiting one, or both if they are the same or one undoes the other."""

    recorded: str | None  # an id
    waiting: str | None  # a key
    is_dropped: bool = False
    stands: bool = False  # as an irregularity

    @property
    def is_added(self) -> bool:
        return self.recorded is None and not self.is_dropped


Order = list[Line]


def likeliest_order(play: Play, meanwhile: Meanwhile, dropped: Sequence[str | None]) -> Order:
    """Pair the equal entries, and place the rest by when they were made. `dropped` are keys to leave out.

    It never looks for an order that fits the rules, since a wrong one that fits would be saved unnoticed.
    """
    order = _paired(play.game, meanwhile, set(dropped))
    end = end_of_recorded(order)
    if play.finished and end:
        order.append(order.pop(end - 1))
    return _after_fixed(meanwhile, order)


def end_of_recorded(order: Order) -> int:
    """Count the lines up to the last recorded entry that is kept."""
    return max((place + 1 for place, line in enumerate(order) if line.recorded and not line.is_dropped), default=0)


def _gathered(order: Order, *, first: bool) -> Order:
    """Put every unpaired waiting entry before all that is recorded, or after it."""
    return sorted(order, key=lambda line: (line.recorded is None) != first)


def moved(meanwhile: Meanwhile, order: Order, move: str) -> Order:
    """Apply one tap of the scorer's: `first` or `last`, or a word and the number of a line."""
    if move in ("first", "last"):
        return _after_fixed(meanwhile, _gathered(order, first=move == "first"))
    verb, _, number = move.partition(" ")
    place = next((place for place in range(len(order)) if str(place) == number), None)
    if place is None or verb not in moves_of(meanwhile, order, place):
        raise unreadable()
    line, before, after = order[place], order[:place], order[place + 1 :]
    if verb in ("earlier", "later"):
        others, step = before + after, -1 if verb == "earlier" else 1
        others.insert(_neighbour(order, place, step) or 0, line)
        return others
    changed = {
        "drop": [line._replace(is_dropped=True)],
        "keep": [line._replace(is_dropped=False)],
        "stand": [line._replace(stands=True)],
        "part": [Line(line.recorded, None), Line(None, line.waiting)],
    }
    return _after_fixed(meanwhile, before + changed[verb] + after)


def moves_of(meanwhile: Meanwhile, order: Order, place: int) -> list[str]:
    """List what the caller can do with a line."""
    line = order[place]
    if line.recorded:
        if line.is_dropped:
            return ["keep"]
        if line.waiting and line.waiting not in meanwhile.undone:
            return ["part"]
        return ["drop"] if meanwhile.may_strike and not is_fixed(meanwhile, line) else []
    if line.waiting in meanwhile.undone:
        return []
    if line.is_dropped:
        return ["keep"]
    earlier, later = _neighbour(order, place, -1), _neighbour(order, place, 1)
    can = {"earlier": earlier is not None and not is_fixed(meanwhile, order[earlier]), "later": later is not None}
    return [*filter(can.get, can), "drop", "stand"]


def is_fixed(meanwhile: Meanwhile, line: Line) -> bool:
    return line.recorded is not None and meanwhile.recorded[line.recorded].step < meanwhile.fixed


def read_order(given: object) -> Order:
    kinds = (str | None, str | None, bool, bool)
    if type(given) is not list or not all(
        type(line) is list and len(line) == len(kinds) and all(map(isinstance, line, kinds)) for line in given
    ):
        raise unreadable()
    return [Line(*line) for line in given]


def must_be_allowed(meanwhile: Meanwhile, order: Order) -> None:
    """Refuse an order unless it has every entry once, keeps the recorded ones in order, and changes nothing fixed."""
    ids, keys = [line.recorded for line in order if line.recorded], [line.waiting for line in order if line.waiting]
    if ids != list(meanwhile.recorded) or sorted(keys) != sorted(meanwhile.waiting):
        raise unreadable()
    if any(line.is_added and (not line.waiting or line.waiting in meanwhile.undone) for line in order):
        raise unreadable()
    struck = [line for line in order if line.recorded and line.is_dropped]
    kept = [line for line in order if line.recorded or line.is_added]
    if kept != _after_fixed(meanwhile, kept) or any(
        is_fixed(meanwhile, line) or not meanwhile.may_strike for line in struck
    ):
        raise Forbidden("correction_needed", "This needs a correction, which only a director can make.")


def _neighbour(order: Order, place: int, step: int) -> int | None:
    """Find the next line up or down that is not a dropped waiting entry."""
    places = range(place + step, len(order) if step > 0 else -1, step)
    return next((other for other in places if order[other].recorded or order[other].is_added), None)


def _after_fixed(meanwhile: Meanwhile, order: Order) -> Order:
    """Move waiting entries down until none is before a fixed one."""
    end = max((place + 1 for place, line in enumerate(order) if is_fixed(meanwhile, line)), default=0)
    return _gathered(order[:end], first=False) + order[end:]


def _paired(game: Game[Any], meanwhile: Meanwhile, dropped: set[str | None]) -> Order:
    """Merge both lists of entries, with one line for each entry that both phones made."""
    theirs = list(meanwhile.recorded.values())
    mine = [entry for entry in meanwhile.waiting.values() if entry.action is not None]
    in_turn = {str(entry.action.get("type")) for entry in mine if entry.action and entry.action.get("by") == DUE}
    their_marks = [_mark(game, entry.action, in_turn) if entry.is_new else entry.id.encode() for entry in theirs]
    my_marks = [b"" if entry.key in dropped else _mark(game, entry.action or {}, in_turn) for entry in mine]
    order, their_start, my_start = [], 0, 0
    for their_end, my_end, size in SequenceMatcher(None, their_marks, my_marks, autojunk=False).get_matching_blocks():
        order += _by_time(theirs[their_start:their_end], mine[my_start:my_end])
        their_start, my_start = their_end + size, my_end + size
        pairs = zip(theirs[their_end:their_start], mine[my_end:my_start], strict=True)
        order += [Line(recorded.id, waiting.key) for recorded, waiting in pairs]
    # A result is the same wherever it stands in the other list. A call or a card is the same only in its place.
    marks = {
        entry.id: mark for entry, mark in zip(theirs, their_marks, strict=True) if entry.action["type"] not in in_turn
    }
    order = _with_crossed_pairs(order, marks, {entry.key: mark for entry, mark in zip(mine, my_marks, strict=True)})
    return _with_undos(
        meanwhile, [line._replace(is_dropped=not line.recorded and line.waiting in dropped) for line in order]
    )


def _mark(game: Game[Any], action: Action, in_turn: set[str]) -> bytes:
    """Give what makes two entries the same. Hidden cards are left out, or a pair would confirm a guess at them."""
    kind = str(action.get("type"))
    ignored = {"irregular", "hidden", *(secret_fields(game, action) if kind in game.moves else ())}
    compared = {
        name: value for name, value in action.items() if name not in ignored and (name != "by" or kind not in in_turn)
    }
    return orjson.dumps(_without_nothings(compared), option=orjson.OPT_SORT_KEYS)


def _without_nothings(value: object) -> object:
    """Leave out zeros and empty parts, since one scorer types a 0 where another leaves a blank."""
    if not isinstance(value, dict):
        return str(value)
    parts = ((name, _without_nothings(part)) for name, part in value.items() if part)
    return {name: part for name, part in parts if part}


def _by_time(theirs: Sequence[Recorded], mine: Sequence[Waiting]) -> Order:
    """Interleave two runs of entries by when they were made. One of unknown age goes last."""
    order, left = [], deque(mine)
    last_seen = max((entry.step for entry in theirs if not entry.is_new), default=-1)
    for recorded in theirs:
        while left and recorded.step > last_seen and (made := left[0].made) and made < recorded.recorded:
            order.append(Line(None, left.popleft().key))
        order.append(Line(recorded.id, None))
    return order + [Line(None, entry.key) for entry in left]


def _with_crossed_pairs(order: Order, their_marks: dict[str, bytes], my_marks: dict[str, bytes]) -> Order:
    """Pair the equal entries that the two phones made in a different order."""
    unpaired: defaultdict[bytes | None, deque[str]] = defaultdict(deque)
    for line in order:
        if line.waiting and not line.recorded:
            unpaired[my_marks[line.waiting]].append(line.waiting)
    twins = {
        line.recorded: keys.popleft()
        for line in order
        if line.recorded and not line.waiting and (keys := unpaired[their_marks.get(line.recorded)])
    }
    taken = set(twins.values())
    kept = (line for line in order if line.waiting not in taken)
    return [line._replace(waiting=twins[line.recorded]) if line.recorded in twins else line for line in kept]


def _with_undos(meanwhile: Meanwhile, order: Order) -> Order:
    """Let each undo strike its entry if the caller may. Otherwise it is dropped."""
    for key, action_id in meanwhile.undone.items():
        line = Line(action_id, None)
        if line in order and meanwhile.may_strike and not is_fixed(meanwhile, line):
            order[order.index(line)] = Line(action_id, key, is_dropped=True)
        else:
            order.insert(order.index(line) + 1 if line in order else 0, Line(None, key, is_dropped=True))
    return order
