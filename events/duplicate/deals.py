"""Whole deals, and the questions that a double-dummy solver answers about them."""

from collections.abc import Mapping, Sequence
from math import factorial
from typing import TypedDict

from events.games.bridge.calls import SEATS
from events.games.bridge.tricks import TRICKS
from events.games.cards import PACK_ORDER, PACKS

PACK = PACKS[52]
DEALS = factorial(len(PACK)) // factorial(TRICKS) ** len(SEATS)

Deal = dict[str, list[str]]  # by seat


class BoardQuestion(TypedDict):
    hands: Deal
    dealer: str
    vulnerable: str


class ParContract(TypedDict):
    contract: str
    declarer: str
    tricks: int


class BoardAnswer(TypedDict):
    tricks: dict[str, dict[str, int]]  # by declarer's seat and strain
    par_ns: int
    par_contracts: list[ParContract]  # none if the board should be passed out


class PlayQuestion(TypedDict):
    hands: Deal  # the cards not yet played
    trumps: str
    leader: str
    trick: list[str]  # the cards of the trick in progress


class PlayAnswer(TypedDict):
    tricks: dict[str, int]  # for each card that may be played next, how many of the rest its side then takes


def numbered_deal(number: int) -> Deal:
    """Give the deal with this number, from 0 to below `DEALS`. Every deal has exactly one number."""
    hands: Deal = {seat: [] for seat in SEATS}
    room, deals = dict.fromkeys(SEATS, TRICKS), DEALS
    for left, card in zip(range(len(PACK), 0, -1), PACK, strict=True):
        # The deals that remain are shared among the seats in proportion to the room in their hands.
        for seat in SEATS:
            share = deals * room[seat] // left
            if number < share:
                break
            number -= share
        hands[seat].append(card)
        room[seat], deals = room[seat] - 1, share
    return hands


def in_order(hands: Mapping[str, Sequence[str]]) -> Deal:
    return {seat: sorted(hands[seat], key=PACK_ORDER.__getitem__) for seat in SEATS}


def whole_deal(known: Mapping[str, Sequence[str]]) -> Deal | None:
    """Give all four hands if at least three are wholly known, since the fourth has the rest."""
    hands = {seat: known.get(seat, ()) for seat in SEATS}
    short = [seat for seat in SEATS if len(hands[seat]) != TRICKS]
    if len(short) == 1:
        hands[short[0]] = list(set(PACK).difference(*(hands[seat] for seat in SEATS if seat not in short)))
    cards = [card for hand in hands.values() for card in hand]
    return in_order(hands) if len(short) <= 1 and sorted(cards) == sorted(PACK) else None
