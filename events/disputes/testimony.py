"""Judging one side's testimony in a dispute against the record and the rules.

A testimony is treated as a proposed correction: it contests the actions that it changes, and must fit all the others.
It is judged on the record as the viewer may see it, so the judgement cannot give a card away.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from events.games.cards import CARD
from events.games.fields import PLAYER, ListOf, MapOf
from events.games.game import Game
from events.games.hands import must_be_distinct
from events.games.play import Play, not_at_table
from events.refusal import Refusal
from events.tables.changes import ENTERED, EditedStep
from events.tables.corrections import Trial, try_out
from events.tables.events import StoredChange
from events.tables.redaction import RedactedTable
from events.tables.rounds import laid, round_of
from events.tables.table import Table
from events.wording import Sentence, say

CONSISTENT, CONTRADICTED, CANNOT_TELL = JUDGEMENTS = ("consistent", "contradicted", "cannot_tell")
HANDS = MapOf(PLAYER, ListOf(CARD, 1, 52))


class Judgement(NamedTuple):
    kind: str
    sentence: Sentence
    rule: str | None = None
    step: int | None = None  # the recorded action that contradicts the testimony
    trial: Trial | None = None  # the table had it gone that way, less any recorded action that then does not fit


def read_hands(table: Table, given: object) -> dict[str, list[str]]:
    """Read some or all of the cards that players remember being dealt."""
    try:
        hands: dict[str, list[str]] = HANDS.read(given)
        must_be_distinct([card for cards in hands.values() for card in cards])
        for player in hands:
            if player not in table.play.tally.chips:
                raise not_at_table(player)
    except Refusal as refusal:
        raise refusal.in_field("hands").adding(field="hands") from None
    return hands


def has_standard_pack(game: Game[Any]) -> bool:
    """Tell whether a game uses the standard pack. Only then can a testimony name the cards in a hand."""
    kinds = (kind for move in game.moves.values() for kind in (*move.required.values(), *move.optional.values()))
    return any(kind is CARD for kind in kinds)


def judge(
    table: RedactedTable,
    disputed: str | None,
    changes: Sequence[StoredChange],
    hands: Mapping[str, Sequence[str]],
    position: int,
) -> Judgement:
    try:
        lines = table.edited(changes, position)
        trial = try_out(table.opening(changes), lines)
    except Refusal as refusal:
        return Judgement(CANNOT_TELL, refusal.sentence)
    if not changes and not hands:
        return Judgement(CANNOT_TELL, say("The account is in words alone, which the record cannot test."), trial=trial)
    if trial.misfits:
        return _contradicted(table, trial)
    holders = dict(_holders(trial.play, lines, round_of(table.play, table.step_of(disputed) or 0)))
    for judgement in _clashes(hands, holders):
        return judgement._replace(trial=trial)
    if changes:
        return Judgement(CONSISTENT, say("It fits the rules and everything else on the record."), trial=trial)
    if all(card in holders for cards in hands.values() for card in cards):
        return Judgement(CONSISTENT, say("The record bears out every card."), trial=trial)
    return Judgement(CANNOT_TELL, say("The record neither bears out these cards nor rules them out."), trial=trial)


def parting(first: Sequence[EditedStep], second: Sequence[EditedStep]) -> int | None:
    """Count the actions that two versions share before they differ. Return None if they never do."""
    for number, (one, other) in enumerate(zip(first, second, strict=False)):
        if one.action != other.action:
            return number
    return None if len(first) == len(second) else min(len(first), len(second))


def _contradicted(table: Table, trial: Trial) -> Judgement:
    line, refusal = trial.misfits[0]
    facts = {"what": table.play.game.narrate(line.action), "cause": trial.misfits[0].cause}
    if line.origin != ENTERED:
        return Judgement(CONTRADICTED, say("This cannot have happened: {what} {cause}", **facts), refusal.rule)
    sentence = say("This is on the record: {what} By this account it cannot be: {cause}", **facts)
    return Judgement(CONTRADICTED, sentence, refusal.rule, line.step, trial)


class _Holder(NamedTuple):
    player: str
    line: EditedStep
    whole_hand: bool


def _holders(play: Play, lines: Sequence[EditedStep], span: range) -> Iterator[tuple[str, _Holder]]:
    """Yield each card with who was dealt it, as far as the round's actions tell. `span` is in the record's steps."""
    within = [line for line in lines if line.step in span]
    for number, player, card in laid(play.game, [line.action for line in within]):
        yield card, _Holder(player, within[number], False)
    for line in within:
        for name in play.game.moves[line.action["type"]].secret:
            if isinstance(line.action.get(name), dict):
                for player, cards in line.action[name].items():
                    yield from ((card, _Holder(player, line, True)) for card in cards)


def _clashes(hands: Mapping[str, Sequence[str]], holders: Mapping[str, _Holder]) -> Iterator[Judgement]:
    whole = {holder.player: holder for holder in holders.values() if holder.whole_hand}
    for player, cards in hands.items():
        for card in cards:
            holder = holders.get(card) or whole.get(player)
            if holder and not (card in holders and holder.player == player):
                facts = {"player": player, "card": card}
                if holder.line.origin == ENTERED:
                    sentence = say("By the record, {player} was not dealt {card}.", **facts)
                    yield Judgement(CONTRADICTED, sentence, "card_not_held", holder.line.step)
                else:
                    sentence = say("By the account's own actions, {player} was not dealt {card}.", **facts)
                    yield Judgement(CONTRADICTED, sentence, "card_not_held")
