"""Lines of a traveller that were probably entered wrongly, judged by the other lines and by the cards."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from events.duplicate.lines import Line
from events.games.bridge.calls import SEATS, parts
from events.wording import Sentence, say

FEWEST_WITNESSES = 2
FEWEST_TRUMPS = 5  # between declarer and dummy
ODD_TRICKS = 4


class Slip(NamedTuple):
    line: Line
    rule: str
    sentence: Sentence


class _Played(NamedTuple):
    line: Line
    strain: str
    declarer: int
    tricks: int

    @property
    def side(self) -> int:
        return self.declarer % 2

    @property
    def leader(self) -> str:
        return SEATS[(self.declarer + 1) % 4]


def likely_slips(lines: Sequence[Line], hands: Mapping[str, Sequence[str]]) -> Iterator[Slip]:
    """Yield at most one likely slip for each line of a board. `hands` is empty where the cards are not known."""
    played = [
        _Played(line, parts(line.contract).strain, SEATS.index(line.declarer), line.tricks)
        for line in lines
        if line.contract and line.declarer and line.tricks is not None
    ]
    for one in played:
        others = [other for other in played if other is not one]
        doubts = (*_about_the_lead(one, others, hands), *_about_the_contract(one, others, hands))
        for rule, sentence in doubts[:1]:
            yield Slip(one.line, rule, sentence)


def _about_the_lead(
    one: _Played, others: Sequence[_Played], hands: Mapping[str, Sequence[str]]
) -> Iterator[tuple[str, Sentence]]:
    if not (card := one.line.lead):
        return
    if any(card in held for seat, held in hands.items() if seat != one.leader):
        yield "lead_not_held", say("The player on lead did not hold {card}.", card=card)
    leaders = [other.leader for other in others if other.line.lead == card]
    if not hands and len(leaders) >= FEWEST_WITNESSES and one.leader not in leaders:
        yield "lead_not_held", say("At other tables {card} was led from another seat.", card=card)


def _about_the_contract(
    one: _Played, others: Sequence[_Played], hands: Mapping[str, Sequence[str]]
) -> Iterator[tuple[str, Sentence]]:
    alike = [other for other in others if other.strain == one.strain]
    same_side = [other.tricks for other in alike if other.side == one.side]
    if len(alike) >= FEWEST_WITNESSES and not same_side:
        yield "other_side_declared", say("Everyone else in these trumps declared from the other side.")
    held = [card for seat in SEATS[one.side :: 2] for card in hands.get(seat, ())]
    if len(held) == 26 and one.strain != "NT" and sum(card[-1] == one.strain for card in held) < FEWEST_TRUMPS:
        yield "few_trumps", say("Declarer and dummy held hardly any trumps.")
    if len(same_side) >= FEWEST_WITNESSES and min(abs(one.tricks - tricks) for tricks in same_side) >= ODD_TRICKS:
        yield "odd_tricks", say("Nobody else took nearly this number of tricks.")
