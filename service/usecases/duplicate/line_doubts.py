"""Doubts about the pair numbers of a line, about giving a number to other players, and about showing boards."""

from collections import Counter
from collections.abc import Iterator, Sequence

from events.duplicate.evening import boards_to_play, pairs_of
from events.duplicate.evening_projections import NightMovement
from events.duplicate.lines import Line, is_known
from events.duplicate.projections import NightBoard, Pair
from events.duplicate.travellers import traveller
from events.roster.players import current_id
from events.wording import say
from service.storage.read import Read
from service.usecases.doubts import Doubt
from service.usecases.duplicate.own_play import evening_of


def strange_pairs(log: Read, night_id: str, typed: Sequence[str]) -> Iterator[Doubt]:
    """Doubt the numbers that this night does not know, once it is clear who is playing."""
    boards = log.find(NightBoard, night=night_id)
    seen = Counter(pair for board in boards for line in traveller(board) for pair in (line.ns, line.ew))
    listed = {pair.pair for pair in log.find(Pair, night=night_id)}
    if movement := log.get(NightMovement, night_id):
        listed.update(set(pairs_of(movement)) - set(evening_of(log, movement).absent_pairs()))
    is_settled = bool(listed) or (len(seen) > 2 and min(seen.values()) > 1)
    if is_settled and (strange := [pair for pair in typed if is_known(pair) and pair not in listed and not seen[pair]]):
        yield Doubt("unknown_pair", say("This night has no pair {pair} so far.", pair=list(dict.fromkeys(strange))))


def struck_by_the_way(struck: Sequence[Line], ns: str, ew: str) -> Iterator[Doubt]:
    """Doubt a line that takes the place of another table's."""
    if others := [f"{line.ns}–{line.ew}" for line in struck if {line.ns, line.ew} != {ns, ew}]:
        yield Doubt("strikes_other_lines", say("This strikes the scores of {pairs} on that board.", pairs=others))


def shown_too_soon(log: Read, night_id: str, boards: Sequence[int]) -> Iterator[Doubt]:
    movement = log.get(NightMovement, night_id)
    if movement and (unplayed := boards_to_play(evening_of(log, movement).sittings).intersection(boards)):
        words = say(
            "Some pairs have still to play these boards, and could see their cards: {boards}.", boards=sorted(unplayed)
        )
        yield Doubt("boards_still_to_play", words)


def number_taken(log: Read, night_id: str, pair: str, players: Sequence[str]) -> Iterator[Doubt]:
    before = log.get(Pair, night_id, pair)
    holders = [current_id(log, player) for player in before.players] if before else []
    if holders and players and set(holders).isdisjoint(players):
        words = say("Pair {pair} is {players}. Its scores would go to the new players.", pair=pair, players=holders)
        yield Doubt("pair_replaced", words)
